"""Taking or giving up a seat, and seating or unseating others."""

from engine.computer.level import Level
from engine.group import commands
from engine.group.phase import BANK_AT_STAKE
from engine.group.record import PublicSitter
from engine.group.views import TableView
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.request import Declined, Feedback, Request
from tgbot.chat.handlers.tables import open_table, sit_down
from tgbot.chat.render import words
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.names import name_html, sitter_labels
from tgbot.chat.state import posts
from tgbot.languages.language import N_

_SITTING_OUT = N_("You sit out from the next hand. Tap Join to come back.")
_AWAY = N_("While you are away, you pay each ante and fold. Tap Join to come back.")


async def join_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    await sit_down(request, button.table)
    table = request.view.table(button.table)
    if not table.number:
        return Feedback(_("You are seated."))
    text, progress = _("You play from the next hand."), table.tournament
    if progress:
        is_rising = table.phase in BANK_AT_STAKE and progress.rises_in == 1
        ante = (progress.next_minimum if is_rising else None) or table.rules.minimum
        text += " " + _("Everyone antes {amount}.", amount=ante)
    return Feedback(text)


async def leave_command(request: Request, argument: str) -> None:
    table = request.view.table_of(request.player) or request.table_here()
    _leave(request, table)


async def leave_press(request: Request, button: Button) -> Feedback:
    _, table = request.language, request.view.table(button.table)
    if _warn_leaver(request, table):
        text = _("You are still in this hand. Tap Leave again to give it up.")
        if _ends_match(table):
            text = _("This ends the match. Tap Leave again to give it up.")
        return Feedback(text, alert=True)
    _leave(request, table)
    if _ends_match(table):
        return Feedback(_("You have given up the match."))
    if table.tournament and table.number:
        return Feedback(_(_AWAY), alert=True)
    return Feedback(_("You have left the table. Your chips are kept."))


def _leave(request: Request, table: TableView) -> None:
    request.apply(commands.Leave(table.id, request.player))
    if table.solo and not table.closing and table.id in request.view.tables:
        request.apply(commands.Stop(table.id, by_admin=True))


def _ends_match(table: TableView) -> bool:
    """A tournament in a private chat does not outlast its one person."""
    return bool(table.solo and table.tournament and table.number)


def _warn_leaver(request: Request, table: TableView) -> bool:
    """True the first time in a hand that a press would give up the presser's cards or match."""
    player, warned = request.player, request.chat.message_of(table.id).warned_leavers
    is_costly = table.holds_cards(player) or _ends_match(table)
    if table.is_seated(player) and is_costly and player not in warned:
        warned.append(player)
        return True
    return False


async def sit_out_command(request: Request, argument: str) -> None:
    _, table = request.language, request.view.table_of(request.player) or request.table_here()
    request.apply(commands.SitOut(table.id, request.player))
    request.tell(_(_AWAY if table.tournament else _SITTING_OUT))


async def sit_out_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.apply(commands.SitOut(button.table, request.player))
    is_tournament = request.view.table(button.table).tournament
    return Feedback(_(_AWAY if is_tournament else _SITTING_OUT), alert=True)


async def rebuy_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.apply(commands.Rebuy(button.table, request.player))
    chips = words.chips(_, await request.change.balance(request.player))
    return Feedback(_("You have {chips}.", chips=chips))


async def addbot_command(request: Request, argument: str) -> None:
    _, player = request.language, request.player
    levels = {word: level for level in Level for word in (level.value, _(words.LEVELS[level]))}
    level = levels.get(argument.lower() or Level.NORMAL)
    if level is None:
        raise Declined(
            _("Choose a level, like this: {example}", example="/addbot easy|normal|hard")
        )
    table = request.view.table_in(request.message.topic) or await open_table(request)
    request.apply(commands.AddComputer(table.id, player, level))


async def add_computer_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.apply(commands.AddComputer(button.table, request.player, Level.NORMAL))
    return Feedback(_("A computer is seated. For the strongest, send /addbot hard."))


async def kick_command(request: Request, argument: str) -> None:
    _, table = request.language, request.table_here()
    has_computers = any(sitter.level for sitter in table.seated())
    if not (request.is_admin or (has_computers and request.is_seated_at(table))):
        raise Declined(_("Admins can unseat anyone, and seated players can unseat a computer."))
    request.show(posts.KickMenu(lists_people=request.is_admin))


async def kick_press(request: Request, button: Button) -> Feedback:
    _, table = request.language, request.view.table(button.table)
    sitter = next((s for s in table.seated() if str(s.order) == button.value), None)
    if button.value and sitter is None:
        raise Refused(Reason.STALE)
    if (sitter and sitter.level is None) or not request.is_seated_at(table):
        request.require_admin()
    if sitter is None:
        _ = request.group_language
        request.replace_message(posts.Notice(_("Everyone keeps their seat.")))
        return Feedback()
    request.apply(commands.Kick(table.id, sitter.player))
    request.replace_message(posts.Notice(_kicked(request, table, sitter), to=sitter.player))
    return Feedback(_("Done"))


def _kicked(request: Request, before: TableView, sitter: PublicSitter) -> str:
    _ = request.group_language
    name = name_html(sitter_labels(_, before.sitters)[sitter.player])
    if request.view.table(before.id).is_seated(sitter.player):
        return _("{name} plays this hand out, and then leaves.", name=name)
    return _("{name} is no longer seated.", name=name)
