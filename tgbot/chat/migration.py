"""Follow a group to its new id when Telegram upgrades it to a supergroup."""

from engine.commands import SetClock
from tgbot.chat.change import Change
from tgbot.chat.chats import Chats
from tgbot.chat.forgetting import forget_everyone


async def migrate(chats: Chats, old: int, new: int) -> None:
    """Safe to repeat, and to hear of from either chat first."""

    async def point_home(change: Change) -> None:
        # Updates can overtake the news and start a group under the new id. The old one wins.
        chat = change.chat
        posted = [*chat.litter, *(sheet.message for sheet in chat.sheets if sheet.message)]
        change.cut_off()
        await forget_everyone(change)
        chat.home, chat.lease, chat.litter = str(old), None, posted

    async def move(change: Change) -> None:
        chat = change.chat
        if chat.id == new:
            return
        chat.id = new
        # Message ids do not carry over, so every table is posted afresh.
        chat.sheets = [s for s in chat.sheets if s.final is None or s.shown_step != s.final.step]
        for sheet in chat.sheets:
            sheet.message = sheet.prompt_message = sheet.shown = None
        for table in chat.game.tables:
            change.apply(table.id, SetClock(table.step, None))
        chat.replies = [reply for reply in chat.replies if reply.edit is None]
        # Telegram counts the calls that were made under the new id before the news came.
        chat.litter = list(early.litter)
        chat.spent_until = max(chat.spent_until, early.spent_until)
        chat.quiet_until = max(chat.quiet_until, early.quiet_until)
        chat.retry_at = 0

    if old != new:
        early = (await chats.change_only(str(new), point_home)).chat
        await chats.change_only(str(old), move)
