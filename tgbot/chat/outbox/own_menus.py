"""A chat's own command menus. They are no message, so their failures hold up nothing else."""

from typing import TypeGuard

from tgbot.chat.outbox.jobs import Job, Say
from tgbot.chat.outbox.outcomes import drop_replies
from tgbot.chat.state.posts import CommandMenu
from tgbot.chat.state.record import Chat
from tgbot.telegram.api.failures import CallFailed, Failure

_RETRY_SECONDS = {Failure.TIMEOUT: 60, Failure.UNAVAILABLE: 60, Failure.MIGRATED: 1}


def is_menus(job: Job | None) -> TypeGuard[Say]:
    return isinstance(job, Say) and isinstance(job.replies[0].post, CommandMenu)


class OwnMenus:
    def __init__(self) -> None:
        self._quiet_until = 0.0  # A 429 is about the method, whichever chat it was for.

    def plan(self, chat: Chat, now: float) -> None:
        """Keep the menus out of the replies while they must wait, and put them back afterwards."""
        if chat.menus_at is not None and chat.menus_at <= now:
            chat.menus_at = None
            chat.reply(CommandMenu(), now, None)
        if asked := [reply for reply in chat.replies if isinstance(reply.post, CommandMenu)]:
            chat.has_menus = True
            if (at := max(chat.menus_at or 0, self._quiet_until)) > now:
                chat.menus_at = at
                drop_replies(chat, asked)

    def settle(self, chat: Chat, job: Say, failed: CallFailed | None, now: float) -> None:
        drop_replies(chat, job.replies)
        if failed and failed.kind is Failure.FLOOD:
            chat.menus_at = self._quiet_until = now + failed.number
        elif failed and failed.kind in _RETRY_SECONDS:
            chat.menus_at = now + _RETRY_SECONDS[failed.kind]
