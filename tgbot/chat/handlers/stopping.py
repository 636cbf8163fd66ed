"""Closing a table, now or later, and taking that back."""

import re

from engine.group import commands
from engine.group.views import TableView
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import means_cancel
from tgbot.chat.render.buttons import Button
from tgbot.chat.state import posts
from tgbot.chat.state.queue import Standing
from tgbot.play.action import Declined
from tgbot.play.actions.closing import FOR_THE_ORGANISER
from tgbot.play.numbers import read_seconds
from tgbot.play.text.words import duration

_AT_ONCE = (
    *("", "now", "game", "the game", "table", "the table", "this", "this one", "this hand"),
    *("the hand", "игру", "раздачи", "этой раздачи"),
)


async def stop_command(request: Request, argument: str) -> None:
    _, table = request.language, request.table_here()
    is_admin = _role_at(request, table)
    if means_cancel(_, argument):
        request.apply(commands.PlayOn(table.id, is_admin))
        request.tell(_("The game goes on."))
        return
    hands, seconds = _stop_after(request, argument)
    request.apply(commands.Stop(table.id, hands, seconds, is_admin))
    if table.id in request.view.tables:  # The table says so too, but may be out of sight.
        request.show(posts.StopNotice())
    elif request.is_remote and not table.is_seated(request.player):
        request.tell(_("The table is closed."))


async def play_on_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    if button.table not in request.view.tables:
        raise Declined(_("That table has already closed."))
    table = request.view.table(button.table)
    if table.stopping is None:
        raise Refused(Reason.NOT_STOPPING)
    request.apply(commands.PlayOn(table.id, _role_at(request, table)))
    answer, _ = Feedback(_("The game goes on.")), request.group_language
    post = posts.Notice(_("The game goes on."))
    for message, notice in request.chat.outbox.standing.items():
        if notice == Standing(request.view.status(table.id).game_id):
            request.chat.outbox.reply(post, request.change.now, None, edit=message)
    if button.value:
        request.replace_message(post)
    return answer


def _role_at(request: Request, table: TableView) -> bool:
    """Whether the sender is an admin. A player or its organiser need not be."""
    if table.label and not (request.has_organised(table) or request.is_admin):
        raise Declined(request.language(FOR_THE_ORGANISER))
    if request.is_seated_at(table) or request.has_organised(table):
        return not request.role_failed and request.is_admin
    if not request.is_admin:
        _ = request.language
        raise Declined(_("You are not seated at this table, so you cannot close it."))
    return True


def _stop_after(request: Request, argument: str) -> tuple[int, int]:
    """In hands and in seconds."""
    _ = request.language
    text = re.sub(r"^(?:in|after|через|после) ", "", argument.lower())
    if text in _AT_ONCE:
        return 0, 0
    number = re.fullmatch(r"(\d{1,9})(?: (.+))?", text)
    count = int(number[1]) if number else 0
    in_hands = (_.plural("{count} hand", "{count} hands", count), f"{count} hands", f"{count} hand")
    if number and (not number[2] or text in in_hands or number[2] in ("more", "more hands")):
        return count, 0
    if seconds := read_seconds(_, text):
        return 0, seconds
    example = f"/stop, /stop 5, /stop {duration(_, 30 * 60)}"
    raise Declined(_("Give a number of hands or a time, like this: {example}", example=example))
