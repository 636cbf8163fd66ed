"""The bot logs no error but the true report of a fault that has just been injected."""

import logging

from tests.simulation import allowances

_REPORTS = {
    "the store does not answer": allowances.STORE_ERROR,
    "an update was not saved": allowances.UNSAVED_ERROR,
    "another program takes this bot's updates": allowances.RIVAL_ERROR,
}
_GARBLED = "Can not load invalid JSON"  # python-telegram-bot's words for a 502
_PATIENCE = 12  # The webhook gives an update 10 s, and the store's call 2.

TRUE_ERRORS = ("the store does not answer", "an update was not saved", _GARBLED)


class Errors(logging.Handler):
    def __init__(self, fleet, journal):
        super().__init__(logging.ERROR)
        self._journal = journal
        self._unreported = 0  # 502s
        fleet.telegram.watch(self._called)

    def emit(self, record):
        journal, text = self._journal, record.getMessage()
        if report := next((a for start, a in _REPORTS.items() if text.startswith(start)), None):
            journal.allow(report, None, journal.now() - _PATIENCE)
        elif text.startswith(_GARBLED) and self._unreported:
            self._unreported -= 1
            journal.allowances["logged: the answer to a call was a 502"] += 1
        else:
            journal.object("log", getattr(record, "chat", "all"), self.format(record))

    def _called(self, call):
        self._unreported += call.status == 502
