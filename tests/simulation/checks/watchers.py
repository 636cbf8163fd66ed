"""Watchers cause no commit: not by coming, staying, tapping or going."""

from tgbot.core.screens import player_id
from tgbot.core.stored.document import DOCUMENT


class Watchers:
    def __init__(self, ledger, journal):
        self.is_at_rest = False  # so that only watchers are left to cause anything
        self._ledger = ledger
        self._journal = journal
        ledger.on_entry.append(self._entered)

    def _entered(self, entry):
        room, request = self._ledger.room_of(entry.key), entry.request
        if room is None or not room.watchers:
            return
        if self.is_at_rest:
            self._object(room, "there was a commit with only watchers left")
        if request and any(request.user == watcher.id for watcher in room.watchers):
            self._object(room, f"a watcher's {request.frame} caused a commit")
        if b'"audience"' in (stored := self._ledger.documents[entry.key]):
            watchers = {player_id(room.key, watcher.id) for watcher in room.watchers}
            for watch in DOCUMENT.decode(stored).audience.copies.values():
                if not watch.players or watchers.intersection(watch.players):
                    self._object(room, "a copy keeps a lease for watchers")

    def _object(self, room, text):
        self._journal.object("watchers", room.key, text)
