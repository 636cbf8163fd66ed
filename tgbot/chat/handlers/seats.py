"""The typed ways to give up a seat, and seating or unseating others."""

import re

from engine.computer.level import Level
from engine.group import commands
from engine.group.record import PublicSitter
from engine.group.views import TableView
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.tables import open_table
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.markup import name_html
from tgbot.chat.state import posts
from tgbot.languages.language import Language, plain_letters
from tgbot.play.action import Declined
from tgbot.play.actions.computers import AddComputer
from tgbot.play.text import words
from tgbot.play.text.names import sitter_labels


async def addbot_command(request: Request, argument: str) -> None:
    _, _sender = request.language, request.person  # Only a person can seat one.
    levels = {word: level for level in Level for word in (level.value, _(words.LEVELS[level]))}
    level = levels.get(argument.lower() or Level.NORMAL)
    if level is None:
        example = ", ".join(f"/addbot {_(word)}" for word in words.LEVELS.values())
        raise Declined(_("Choose a level, like this: {example}", example=example))
    table = request.view.table_in(request.topic) or await open_table(request)
    await request.act(AddComputer, table.id, level)


async def kick_command(request: Request, argument: str) -> None:
    if request.chat.is_club and request.is_admin and not request.view.tables:
        request.show(posts.MemberMenu())
        return
    _, table = request.language, request.table_here()
    has_computers = any(sitter.level for sitter in table.seated())
    if not (request.is_admin or (has_computers and request.is_seated_at(table))):
        raise Declined(
            _("The founder can unseat anyone, and seated players can unseat a computer.")
            if request.chat.is_club
            else _("Admins can unseat anyone, and seated players can unseat a computer.")
        )
    named = _named(_, table, argument)
    if len(named) == 1:
        request.show(_kick(request, table, named[0]))
        return
    if argument and not named:
        request.tell(_("Nobody at the table has that name."))
    request.show(posts.KickMenu(lists_people=request.is_admin))


async def kick_press(request: Request, button: Button) -> Feedback:
    _, table = request.language, request.view.table(button.table)
    sitter = next((s for s in table.seated() if str(s.order) == button.value), None)
    if button.value and sitter is None:
        raise Refused(Reason.STALE)
    if sitter:
        request.replace_message(_kick(request, table, sitter))
        return Feedback(_("Done"))
    if not request.is_seated_at(table):
        request.require_admin()
    _ = request.group_language
    request.replace_message(posts.Notice(_("Everyone keeps their seat.")))
    return Feedback()


def _named(_: Language, table: TableView, text: str) -> list[PublicSitter]:
    """By the name that the table shows, or else by whole words of it."""
    labels, typed = sitter_labels(_, table.sitters), _words(text)
    seated = [(sitter, _words(labels[sitter.player])) for sitter in table.seated() if typed]
    namesakes = [sitter for sitter, _label in seated if _words(sitter.name) == typed]
    return (
        namesakes
        or [sitter for sitter, label in seated if label == typed]
        or [sitter for sitter, label in seated if set(typed) <= set(label)]
    )


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", plain_letters(name))


def _kick(request: Request, table: TableView, sitter: PublicSitter) -> posts.Post:
    if sitter.level is None or not request.is_seated_at(table):
        request.require_admin()
    request.apply(commands.Kick(table.id, sitter.player))
    text = _kicked(request, table, sitter)
    if request.chat.is_club and sitter.level is None and sitter.player != request.player:
        return posts.Unseated(text, sitter.player)
    return posts.Notice(text, to=sitter.player)


def _kicked(request: Request, before: TableView, sitter: PublicSitter) -> str:
    _ = request.group_language
    name = name_html(sitter_labels(_, before.sitters)[sitter.player])
    if request.view.is_seated(sitter.player):
        return _("{name} plays this hand out, and then leaves.", name=name)
    return _("{name} is no longer seated.", name=name)
