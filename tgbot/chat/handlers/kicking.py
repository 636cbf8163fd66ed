"""Unseating a computer, keeping a person out, and letting them back in."""

import re

from engine.computer.names import computer_name
from engine.group import commands
from engine.group.views import TableView
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.kicking import labels_of, listed
from tgbot.chat.render.markup import name_html
from tgbot.chat.render.records import nobody_called
from tgbot.chat.state import invitations, posts
from tgbot.languages.language import plain_letters
from tgbot.play.action import Declined
from tgbot.play.text.names import Names


async def kick_command(request: Request, argument: str) -> None:
    _, view = request.language, request.view
    table = view.table_in(request.topic, request.player if request.user else None)
    if not request.is_admin:
        table = request.table_here()
        if not (any(map(computer_name, view.players_of(table.id))) and request.is_seated_at(table)):
            raise Declined(
                _("The founder can unseat anyone, and seated players can unseat a computer.")
                if request.chat.is_club
                else _("Admins can unseat anyone, and seated players can unseat a computer.")
            )
    named = _named(request, table, await request.change.names(listed(view, table)), argument)
    if argument and not named and request.is_admin:  # To leave first must be no way round it.
        everyone = await request.change.names(await request.change.tallies())
        people = {p: name for p, name in everyone.items() if name and not computer_name(p)}
        named = _named(request, None, people, argument)
    if len(named) == 1:
        request.show(await _kick(request, table, named[0]))
        return
    if table is None and not view.kept_out:
        if not request.chat.is_club:
            raise Refused(Reason.NO_TABLE)
        request.show(posts.MemberMenu())
        return
    if argument and not named:
        request.tell(_("Nobody at the table has that name."))
    request.show(posts.KickMenu(lists_people=request.is_admin))


async def kick_press(request: Request, button: Button) -> Feedback:
    _, view, player = request.language, request.view, PlayerId(button.value)
    table = view.table(button.table) if button.table in view.tables else None
    if player:
        is_in_game = table is not None and view.is_in_game(table.id, player)
        has_name = not computer_name(player) and (await request.change.names([player]))[player]
        if not (is_in_game or has_name):
            raise Refused(Reason.STALE)
        request.replace_message(await _kick(request, table, player))
        return Feedback(_("Done"))
    if table is None or not request.is_seated_at(table):
        request.require_admin()
    if button.step:
        request.replace_message(posts.KickMenu(request.is_admin, button.step - 1, not button.table))
        return Feedback()
    _ = request.group_language
    request.replace_message(posts.Notice(_("Everyone keeps their seat.")))
    return Feedback()


async def let_in_command(request: Request, argument: str) -> None:
    _ = request.language
    request.require_admin()
    if not request.view.kept_out:
        raise Declined(_("Nobody is kept out."))
    named = _named(request, None, await request.change.names(request.view.kept_out), argument)
    if argument and not named:
        request.tell(nobody_called(_))
    menu = posts.KickMenu(lists_people=True, only_kept_out=True)
    request.show(await _let_in(request, named[0]) if len(named) == 1 else menu)


async def let_in_press(request: Request, button: Button) -> Feedback:
    _, player = request.language, PlayerId(button.value)
    request.require_admin()
    is_listed = player in request.view.kept_out  # or else they may have deleted their data since
    post = await _let_in(request, player if is_listed else request.change.pseudonym(player))
    request.replace_message(post)
    return Feedback(_("Done"))


def _named(request: Request, table: TableView | None, names: Names, text: str) -> list[PlayerId]:
    """By the name that the table shows, or else by whole words of it."""
    labels, typed = labels_of(request.language, table, names), _words(text)
    known = [(player, _words(labels[player])) for player in names if typed]
    return (
        [player for player, _label in known if _words(names[player]) == typed]
        or [player for player, label in known if label == typed]
        or [player for player, label in known if set(typed) <= set(label)]
    )


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", plain_letters(name)) or name.split()


async def _kick(request: Request, table: TableView | None, player: PlayerId) -> posts.Post:
    _, is_self = request.group_language, request.user is not None and player == request.player
    if not (computer_name(player) and table and request.is_seated_at(table)):
        request.require_admin()
    if not (is_self or computer_name(player)):
        _keep_out(request, player)
        return posts.Kicked(player)
    if table is None:
        raise Refused(Reason.NO_TABLE)
    name = name_html(labels_of(_, table, await request.change.names([player]))[player])
    request.apply(commands.Kick(table.id, player))
    if request.view.is_seated(player):
        return posts.Notice(_("{name} plays this hand out, and then leaves.", name=name), player)
    return posts.Notice(_("{name} is no longer seated.", name=name), player)


def _keep_out(request: Request, player: PlayerId) -> None:
    is_news, now = player not in request.view.kept_out, request.change.now
    request.apply(commands.KeepOut(player))
    invitations.drop(request.chat, player, now)
    is_unseen = request.is_remote or any(player in m.copies for m in request.chat.messages)
    if is_news and is_unseen and request.chat.can_reach(player):
        request.chat.people[player].outbox.reply(posts.Kicked(player), now, request.topic)


async def _let_in(request: Request, player: PlayerId) -> posts.Post:
    _ = request.group_language
    request.apply(commands.LetIn(player))
    if player in request.chat.club.removed:
        request.chat.club.removed.remove(player)
    name = name_html(labels_of(_, None, await request.change.names([player]))[player])
    return posts.Notice(_("{name} may come back to the game.", name=name), player)
