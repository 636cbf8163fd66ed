"""A table makes at most six sounds in any hour in its group. No admin here asks for more."""

from collections import defaultdict

from tests.simulation.rooms import has_join, keys_of

_MOST, _HOUR = 6, 3600


class Sounds:
    def __init__(self, fleet, ledger, journal):
        self._fleet = fleet
        self._ledger = ledger
        self._journal = journal
        self._sounded = defaultdict(set)  # the messages, by key and table
        fleet.telegram.watch(self._called)

    def _called(self, call):
        if call.method != "sendMessage" or call.chat_id > 0 or call.flag("disable_notification"):
            return
        key = self._ledger.key_of(call.chat_id)
        # A send that hangs after its effect is no longer the newest message.
        for message in self._fleet.telegram.chats[call.chat_id].messages[-20:]:
            if message.is_silent or not has_join(message):
                continue
            table = keys_of(message)[0].data.split(":")[1]
            sounded = self._sounded[key, table]
            self._journal.figures["sounds of tables in groups"] += message not in sounded
            sounded.add(message)
            if sum(other.date > call.time - _HOUR for other in sounded) > _MOST:
                self._journal.object("sounds", key, f"table {table} has rung over {_MOST} times")
