"""Opening a table or a tournament, and choosing what it plays."""

from collections.abc import Awaitable, Callable

from engine.computer.ladder import LADDER
from engine.group import commands
from engine.group.tournament import Tournament
from engine.group.views import TableView
from engine.rules import Limits
from tgbot.chat.handlers.quiet import way_in
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import means_fast, means_unlimited, read_game, read_quiet
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.rematch import read_rematch
from tgbot.chat.state import barred, posts
from tgbot.languages.language import Language
from tgbot.play.action import Choice, Declined
from tgbot.play.actions.again import PlayAgain
from tgbot.play.actions.choosing import ChooseGame
from tgbot.play.actions.computers import AddComputer
from tgbot.play.actions.joining import Join
from tgbot.play.numbers import parse_limits
from tgbot.play.opening import Setup, held_to_house, open_empty_table, require_room
from tgbot.play.text.games import GAME_WORDS
from tgbot.play.text.refusals import number_in_line


async def seka_command(request: Request, argument: str) -> None:
    _ = request.language
    is_quiet, argument = _read_quiet(request, argument)
    game, argument = read_game(_, argument)
    _fetch_stranded_table(request)
    if why := resume_ladder(request):
        request.tell(why)
    elif table := request.view.table_in(request.topic):
        await _bring_down(request, table)
        await _switch(request, table, game)
        if argument:
            request.tell(_("A table is already open here. To change its limits, /stop it first."))
        elif is_quiet:
            _tell_if_not_quiet(request, table)
    else:
        limits = _limits(request, argument) if argument else None
        await open_table(request, limits, game=game, is_quiet=is_quiet)


def opening(game: str) -> Callable[[Request, str], Awaitable[None]]:
    """For a game's own name as a command. In a tie, /svara means that, so it fetches the table."""

    async def command(request: Request, argument: str) -> None:
        table = request.view.table_in(request.topic)
        await seka_command(request, "" if table and table.svara else f"{game} {argument}")

    return command


async def tournament_command(request: Request, argument: str) -> None:
    _, table = request.language, request.view.table_in(request.topic)
    is_quiet, argument = _read_quiet(request, argument)
    game, argument = read_game(_, argument)
    if argument and not means_fast(_, argument):
        command = f"/invite {_('Tournament')}" if request.chat.is_club else "/tournament"
        example = _examples(_, command, "", _("fast"))
        raise Declined(_("Start one like this: {example}", example=example))
    if why := resume_ladder(request):
        request.tell(why)
        return
    if table and table.tournament:
        await _bring_down(request, table)
        await _switch(request, table, game)
        if argument and not table.tournament.fast:
            request.apply(commands.SetPace(table.id, request.player, fast=True))
        if is_quiet:
            _tell_if_not_quiet(request, table)
        return
    others = [s for s in table.seated() if not _is_sender(request, s.player)] if table else []
    if table and (
        table.has_begun or not all(s.level and request.is_seated_at(table) for s in others)
    ):
        raise Declined(_("A table is already open here. For a tournament, /stop it first."))
    if table:  # It is the sender's own lobby, so they have only changed their mind.
        is_quiet |= request.view.status(table.id).is_quiet
        request.apply(commands.Stop(table.id))
        if table.cuts:
            request.show(posts.CutsVoid())
        game = game or table.rules.game_key
    table = await open_table(
        request, tournament=Tournament(fast=bool(argument)), game=game, is_quiet=is_quiet
    )
    for computer in others:
        await request.act(AddComputer, table.id, computer.level or "")


async def rematch_command(request: Request, argument: str) -> None:
    if argument or request.view.table_in(request.topic):
        await seka_command(request, argument)
    elif why := (await request.choose(Choice(PlayAgain.name, 0))).text:
        request.tell(why)


async def play_press(request: Request, button: Button) -> Feedback:
    if why := resume_ladder(request):
        return Feedback(why, alert=True)
    await seka_command(request, "")
    return _where_to_look(request)


async def rematch_press(request: Request, button: Button) -> Feedback:
    is_open = request.view.table_in(request.topic) is not None
    return await _rematch(request, button, seka_command, is_open)


async def tournament_press(request: Request, button: Button) -> Feedback:
    table = request.view.table_in(request.topic)
    return await _rematch(request, button, tournament_command, bool(table and table.tournament))


async def game_press(request: Request, button: Button) -> Feedback:
    _, table = request.language, request.view.table(button.table)
    game = button.value or table.rules.game_key
    await request.act(ChooseGame, table.id, game)
    if not button.value:
        request.show(posts.GameMenu())
        return Feedback(_("One moment…"))
    request.outbox.delete(request.message.message_id)
    return Feedback(_(GAME_WORDS[game].name))


async def pace_press(request: Request, button: Button) -> Feedback:
    _, fast = request.language, button.value == "1"
    request.apply(commands.SetPace(button.table, request.player, fast))
    return Feedback(_("Six players need about {count} hands.", count=20 if fast else 45))


async def open_table(
    request: Request,
    limits: Limits | None = None,
    tournament: Tournament | None = None,
    game: str | None = None,
    is_quiet: bool = False,
) -> TableView:
    _ = request.language
    require_room(_, request.view, is_quiet)
    setup = Setup(limits, tournament, game, is_quiet)
    setup, why = held_to_house(
        request.group_language, request.change, setup, lambda: request.is_admin
    )
    open_empty_table(request.change, request.topic, setup, request.player if request.user else None)
    if why:
        request.tell(why)
    if request.user is None:
        request.tell(_("I cannot tell who you are, so tap Join to take a seat."))
    else:
        await request.act(Join, request.table_here().id)
    return request.table_here()


def resume_ladder(request: Request) -> str | None:
    """Bring down an unfinished match of the ladder, if there is one, and give the reason."""
    _, table = request.language, request.view.table_in(request.topic)
    if table is None or table.tournament is None or table.tournament.rung is None:
        return None
    request.chat.message_of(table.id).position.repost = True
    return _(
        "Your ladder match with {name} is unfinished, so it goes on. To give it up, tap Leave.",
        name=LADDER[table.tournament.rung].name,
    )


def _fetch_stranded_table(request: Request) -> None:
    """A table that waits for a place to be shown in comes to where one of its players asks."""
    if request.is_remote:
        return
    topic = request.topic
    barred.try_again(request.chat)
    table = request.view.table_of(request.player) if request.user else None
    game = table and request.view.status(table.id).game_id
    is_stranded = game and request.chat.message_of(game).delivery.refused_since
    if game and is_stranded and not request.view.table_in(topic):
        barred.move(request.change, game, topic)


async def _bring_down(request: Request, table: TableView) -> None:
    request.bring_down(table.id)
    if request.user and not table.seated() and not table.closing:
        await request.act(Join, table.id)


def _tell_if_not_quiet(request: Request, table: TableView) -> None:
    _ = request.language
    if not (request.view.status(table.id).is_quiet or table.solo):
        request.tell(_("A table is already open here. For a quiet one, /stop it first."))


async def _switch(request: Request, table: TableView, game: str | None) -> None:
    if game and game != table.rules.game_key:
        await request.act(ChooseGame, table.id, game)


async def _rematch(
    request: Request,
    button: Button,
    command: Callable[[Request, str], Awaitable[None]],
    is_open: bool,
) -> Feedback:
    """The first tap opens the table with its computers, and each tap seats whoever made it."""
    if why := resume_ladder(request):
        return Feedback(why, alert=True)
    typed, computers = ("", []) if is_open else read_rematch(button)
    await command(request, typed)
    table = request.table_here()
    if not request.view.is_in_game(table.id, request.player):
        await request.act(Join, table.id)
    for level in computers:
        await request.act(AddComputer, table.id, level)
    return _where_to_look(request)


def _where_to_look(request: Request) -> Feedback:
    _ = request.language
    if request.chat.is_private or request.is_remote:
        return Feedback()
    if request.user and request.view.status((table := request.table_here()).id).is_quiet:
        return Feedback(start=way_in(request, table.id))
    if number := request.view.number_in_line(request.player):
        return Feedback(number_in_line(_, number), alert=True)
    if request.is_seated_at(request.table_here()):
        return Feedback(_("You are seated. The table is below."))
    return Feedback(_("The table is below. Tap Join to sit down."))


def _is_sender(request: Request, player: str) -> bool:
    return request.user is not None and player == request.player


def _read_quiet(request: Request, argument: str) -> tuple[bool, str]:
    _ = request.language
    is_quiet, rest = read_quiet(_, argument)
    if is_quiet and request.chat.is_private:
        raise Declined(_("Send that in a group. To play with friends from here, send /invite."))
    return is_quiet, rest


def _examples(_: Language, command: str, *arguments: str) -> str:
    game = _(GAME_WORDS["svara32"].name)
    return ", ".join(f"{command} {words}".strip() for words in (*arguments, game))


def _limits(request: Request, argument: str) -> Limits:
    _ = request.language
    first, _space, rest = argument.partition(" ")
    match parse_limits(f"{first} unlimited" if means_unlimited(_, rest) else argument):
        case [int(minimum)]:
            return Limits(minimum, None, usual_maximum=True)
        case [int(minimum), maximum]:
            return Limits(minimum, maximum)
    if request.chat.is_club:
        example = _examples(_, "/invite", "", "10 500", _("Tournament"))
        raise Declined(_("Start one like this: {example}", example=example))
    quiet = [] if request.chat.is_private else [_("quiet")]
    example = _examples(_, "/seka", "10 500", f"10 {_('unlimited')}", *quiet)
    raise Declined(_("Give the minimum and the maximum, like this: {example}", example=example))
