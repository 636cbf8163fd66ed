"""A notice of a pause or a stop, in any chat, lasts only as long as its button works."""

from collections.abc import Callable

from engine.group.views import GroupView
from tgbot.chat.state.posts import OrganiserMenu, PauseNotice, StopNotice
from tgbot.chat.state.queue import Outbox, Reply, Standing
from tgbot.core.screens import Change


def note(change: Change, outbox: Outbox, reply: Reply, message: int) -> None:
    """The reply has been posted as this message, or has taken its place."""
    post = reply.post
    outbox.standing.pop(message, None)
    if not isinstance(post, OrganiserMenu | PauseNotice | StopNotice):
        return
    change.require_whole()
    table = change.view.table_in(reply.topic)
    if isinstance(post, OrganiserMenu) and not (table and table.is_paused):
        return
    new = Standing(table.id if table else 0, is_pause=not isinstance(post, StopNotice))
    if isinstance(post, StopNotice):  # An earlier one gives another time.
        withdraw(outbox, lambda old: old == new)
    outbox.standing[message] = new


def withdraw_lapsed(outbox: Outbox, view: GroupView) -> None:
    def has_lapsed(notice: Standing) -> bool:
        table = view.table(notice.game) if notice.game in view.tables else None
        return not (table and (table.is_paused if notice.is_pause else table.stopping))

    withdraw(outbox, has_lapsed)


def withdraw(outbox: Outbox, is_due: Callable[[Standing], bool] = lambda notice: True) -> None:
    """One that is about to say something else is spared."""
    for message in [message for message, notice in outbox.standing.items() if is_due(notice)]:
        del outbox.standing[message]
        if all(reply.edit != message for reply in outbox.replies):
            outbox.delete(message)
