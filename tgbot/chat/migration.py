"""Follow a group to its new id when Telegram upgrades it to a supergroup."""

from tgbot.chat.change import Change
from tgbot.chat.chats import Chats


async def migrate(chats: Chats, old: int, new: int) -> None:
    """Safe to repeat, and to hear of from either chat first."""

    async def point_home(change: Change) -> None:
        # Updates can overtake the news and start a group under the new id. The old one wins.
        change.cut_off()
        change.chat.home, change.chat.lease = str(old), None

    async def move(change: Change) -> None:
        chat = change.chat
        if chat.id == new:
            return
        chat.id = new
        # Message ids do not carry over, so every table is posted afresh.
        chat.sheets = [s for s in chat.sheets if s.final is None or s.shown_step != s.final.step]
        for sheet in chat.sheets:
            sheet.message = sheet.prompt_message = sheet.shown = None
        chat.replies = [reply for reply in chat.replies if reply.edit is None]
        chat.litter = []
        chat.retry_at = 0

    if old != new:
        await chats.change_only(str(new), point_home)
        await chats.change_only(str(old), move)
