"""A chat's own command menus. They are no message, so their failures hold up nothing else."""

from typing import TypeGuard

from tgbot.chat.outbox.jobs import Job, Say
from tgbot.chat.state.posts import CommandMenu
from tgbot.chat.state.queue import Outbox
from tgbot.telegram.api.failures import CallFailed, Failure

_RETRY_SECONDS = {Failure.TIMEOUT: 60, Failure.UNAVAILABLE: 60, Failure.MIGRATED: 1}


def is_menus(job: Job | None) -> TypeGuard[Say]:
    return isinstance(job, Say) and isinstance(job.replies[0].post, CommandMenu)


class OwnMenus:
    def __init__(self) -> None:
        self._quiet_until = 0.0  # A 429 is about the method, whichever chat it was for.

    def plan(self, outbox: Outbox, now: float) -> None:
        """Keep the menus out of the replies while they must wait, and put them back afterwards."""
        if outbox.menus_at is not None and outbox.menus_at <= now:
            outbox.menus_at = None
            outbox.reply(CommandMenu(), now, None)
        if asked := [reply for reply in outbox.replies if isinstance(reply.post, CommandMenu)]:
            outbox.has_menus = True
            if (at := max(outbox.menus_at or 0, self._quiet_until)) > now:
                outbox.menus_at = at
                outbox.drop(asked)

    def settle(self, outbox: Outbox, job: Say, failed: CallFailed | None, now: float) -> None:
        outbox.drop(job.replies)
        if failed and failed.kind is Failure.FLOOD:
            outbox.menus_at = self._quiet_until = now + failed.number
        elif failed and failed.kind in _RETRY_SECONDS:
            outbox.menus_at = now + _RETRY_SECONDS[failed.kind]
