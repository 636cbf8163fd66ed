"""The simulator finds no fault with any call: not with its content, nor with its timing.

One thing cannot hold. A 429 is known only to the copy that got it until that copy has stored it.
If it dies or loses the store first, another copy calls once too early, and is told again.
"""

from tests.simulation import allowances

_MOMENT = 0.5  # from a call's end to its commit, when nothing is wrong


class Limits:
    def __init__(self, fleet, ledger, journal):
        self._fleet = fleet
        self._ledger = ledger
        self._journal = journal
        self._told = {}  # who got the latest 429 and when, by chat id
        fleet.telegram.watch(self._called)

    def check(self):
        violations = self._fleet.telegram.violations
        while violations:
            self._journal.object("limits", "Telegram", violations.pop(0))

    def _called(self, call):
        if call.chat_id is None:
            return self.check()
        caller, target = self._fleet.last_caller.get(call.chat_id), call.string("message_id")
        what = f"{call.method} {target} from {self._journal.now() - call.time:.1f} s ago"
        outcome = call.error or call.string("text").partition("\n")[0][:60]
        self._journal.note(call.chat_id, f"{what}: {outcome}", repr(call.params).encode())
        self._journal.figures["calls to chats"] += 1
        is_early = len(call.warnings) == 1 and "before its retry_after" in call.warnings[0]
        if is_early and self._was_never_stored(call):
            self._fleet.telegram.violations.pop()
            room = self._ledger.room_of(str(call.chat_id))
            self._journal.allow(allowances.EARLY_CALL, room, self._told[call.chat_id][1])
        if call.status == 429:
            self._told[call.chat_id] = caller, call.time
        return self.check()

    def _was_never_stored(self, call):
        process, told_at = self._told[call.chat_id]
        chat = self._ledger.chats[self._ledger.key_of(call.chat_id)].chat
        is_news = chat.outbox.quiet_until <= call.time or process.troubled_at > call.time - _MOMENT
        return is_news and process.troubled_at >= told_at
