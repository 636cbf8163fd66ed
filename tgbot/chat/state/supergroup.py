"""Follow a group to its new id when Telegram upgrades it to a supergroup."""

from tgbot.chat.state import barred
from tgbot.chat.state.following import chat_of
from tgbot.core import turn_clock
from tgbot.core.groups import Groups
from tgbot.core.screens import Change


async def migrate(groups: Groups, old: int, new: int) -> None:
    """Safe to repeat, and to hear of from either chat first."""

    async def point_home(change: Change) -> None:
        # Updates can overtake the news and start a group under the new id. The old one wins.
        chat = chat_of(change)
        posted = [*chat.to_delete, *(message.id for message in chat.messages if message.id)]
        await change.retire(home=str(old))
        chat = chat_of(change)
        chat.lease, chat.to_delete = None, posted

    async def move(change: Change) -> None:
        chat = chat_of(change)
        if chat.id == new:
            return
        chat.id = new
        # Message ids do not carry over, so every table is posted afresh.
        chat.messages = [m for m in chat.messages if not m.final or m.shown_step != m.final.step]
        for message in chat.messages:
            message.id = message.prompt_message = message.stop_notice = message.shown = None
            message.repost |= message.is_aside and not message.final
        if chat.plan:
            chat.plan.cards = []
        for table in change.view.tables:
            turn_clock.lost(change, table)
        chat.replies = [reply for reply in chat.replies if reply.edit is None]
        # Telegram counts the calls that were made under the new id before the news came.
        chat.to_delete = list(early.to_delete)
        chat.spent_until = max(chat.spent_until, early.spent_until)
        chat.quiet_until = max(chat.quiet_until, early.quiet_until)
        barred.try_again(chat)

    if old != new:
        early = chat_of(await groups.change_only(str(new), point_home))
        await groups.change_only(str(old), move)
