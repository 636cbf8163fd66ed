"""Tell the host why updates are not being saved, without a line for each of them."""

import logging

from tgbot.host.throttle import Throttle

log = logging.getLogger(__name__)


class UnsavedUpdates:
    def __init__(self) -> None:
        self._reports = Throttle(60)

    def report(self, error: Exception) -> None:
        if self._reports.is_due():
            cause = str(error) or "the store is too slow"
            log.error("an update was not saved, and will be tried again: %s", cause)
