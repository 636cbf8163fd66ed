"""The simulator finds no fault with any call: not with its content, nor with its timing.

Two things cannot hold. A 429 is known only to the copy that got it until that copy has stored it.
If it dies or loses the store first, another copy calls once too early, and is told again.
And a private chat that several groups call has no one record, so its limit and its 429s bind each
group and each copy, but not two groups that are served by two copies.
"""

from collections import defaultdict, deque
from typing import NamedTuple

from tests.simulation import allowances

_MOMENT = 0.5  # from a call's end to its commit, when nothing is wrong
_ANSWER = 0.2  # for which a 429 is on its way
_PRIVATE_RATE, _LONGEST_PAUSE = 60, 41


class _Made(NamedTuple):
    time: float
    process: object
    key: str


class Limits:
    def __init__(self, fleet, ledger, journal):
        self._fleet = fleet
        self._ledger = ledger
        self._journal = journal
        self._told = {}  # who got the latest 429 and when, by chat id
        self._made = defaultdict(lambda: deque(maxlen=2 * _PRIVATE_RATE))  # by private chat
        self._refused = {}  # the latest of those that got a 429
        self._owners = {}  # keys, by private chat and message id
        ledger.on_entry.append(self._entered)
        fleet.telegram.watch(self._called)

    def check(self):
        violations = self._fleet.telegram.violations
        while violations:
            self._journal.object("limits", "Telegram", violations.pop(0))

    def _called(self, call):
        if call.chat_id is None:
            return self.check()
        caller, target = self._fleet.last_caller.get(call.chat_id), call.string("message_id")
        if call.method.startswith("send") and call.status == 200:
            target = self._fleet.telegram.chats[call.chat_id].last_message_id
        what = f"{call.method} {target} from {self._journal.now() - call.time:.1f} s ago"
        outcome = call.error or call.string("text").partition("\n")[0][:60]
        self._journal.note(call.chat_id, f"{what}: {outcome}", repr(call.params).encode())
        self._journal.figures["calls to chats"] += 1
        is_early = len(call.warnings) == 1 and "before its retry_after" in call.warnings[0]
        if call.chat_id > 0 and self._is_of_a_shared_chat(call, caller, is_early):
            self._fleet.telegram.violations.pop()
        elif is_early and self._was_never_stored(call):
            self._fleet.telegram.violations.pop()
            room = self._ledger.room_of(str(call.chat_id))
            self._journal.allow(allowances.EARLY_CALL, room, self._told[call.chat_id][1])
        if call.status == 429:
            self._told[call.chat_id] = caller, call.time
        return self.check()

    def _is_of_a_shared_chat(self, call, caller, is_early):
        user, journal = call.chat_id, self._journal
        made, refused = _Made(call.time, caller, self._sender_of(call)), self._refused.get(user)
        if call.status == 429:
            self._refused[user] = made
        elif call.method.startswith(("send", "edit")):
            self._made[user].append(made)
        if is_early:
            is_unheard = made.process is not refused.process or made.time < refused.time + _ANSWER
            if is_shared := is_unheard and made.key != refused.key:
                home = self._ledger.room_of(str(user))
                journal.allow(allowances.SHARED_PAUSE, home, made.time - _LONGEST_PAUSE)
            return is_shared
        if len(call.warnings) != 1 or "60 s in one private chat" not in call.warnings[0]:
            return False
        recent = [each for each in self._made[user] if each.time > call.time - 60]
        own = sum(e.process is caller for e in recent), sum(e.key == made.key for e in recent)
        if is_shared := max(own) < _PRIVATE_RATE:
            journal.fault("private chat filled by several copies", chat=user)
        return is_shared

    def _sender_of(self, call):
        if call.method == "deleteMessage":
            return self._owners.get((call.chat_id, call.integer("message_id")), str(call.chat_id))
        return next(iter(self._ledger.keys_calling(call)), str(call.chat_id))

    def _entered(self, entry):
        chat = entry.after.chat
        for person in (*chat.people.values(), *chat.former):
            self._owners |= {(person.id, each): entry.key for each in person.outbox.to_delete}
        for message in chat.messages:
            for player, copy in message.copies.items():
                self._owners[chat.people[player].id, copy.delivery.id] = entry.key

    def _was_never_stored(self, call):
        process, told_at = self._told[call.chat_id]
        key = self._sender_of(call) if call.chat_id > 0 else self._ledger.key_of(call.chat_id)
        chat = self._ledger.chats[key].chat
        outbox = (found[1] if (found := chat.private_chat(call.chat_id)) else chat).outbox
        is_news = outbox.quiet_until <= call.time or process.troubled_at > call.time - _MOMENT
        return is_news and process.troubled_at >= told_at
