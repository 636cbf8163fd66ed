"""Whoever has left a group or a club, or deleted their data, is sent nothing more of it.

That holds from when the bot has heard of it, but for a call that another copy has under way. A
silent leaver is found out before any new message, and before an edit once an answer is 5 s old.

What cannot hold: while Telegram will not say who is a member, a seat is trusted.
"""

import math

from tests.simulation import allowances

_UNDER_WAY = 6  # a lease
_ANSWER_KEPT = 60  # for a page, or where Telegram would not say
_KEPT_FOR_EDITS = 5
_REMOVED = "The founder has removed you from that club."


class Departures:
    def __init__(self, fleet, network, ledger, journal):
        self._fleet = fleet
        self._ledger = ledger
        self._journal = journal
        # All by key and user.
        self._heard_at = {}  # of their leaving a group
        self._gone_at = {}  # from a club, or by deleting their data
        self._doubts = {}  # the times at which Telegram did not say, with whether each is counted
        self._paused_until = {}  # by a 429, by key
        fleet.telegram.watch(self._called)
        network.on_frame.append(self._sent)
        ledger.on_entry.append(self._entered)

    def _entered(self, entry):
        key, request, now = entry.key, entry.request, self._journal.now()
        room, chat = self._ledger.room_of(key), entry.after.chat
        if room is None or entry.before is None or chat.is_private:
            return
        self._paused_until[key] = chat.outbox.quiet_until
        if request and "left_chat_member" in (request.message or ()):
            if request.message["date"] + 1 > _left_at(room, request.user):
                self._heard_at.setdefault((key, request.user, _left_at(room, request.user)), now)
        elif request and _is_farewell(entry):
            self._gone_at[key, request.user] = now
        elif request and (request.press or request.message or request.frame):
            self._gone_at.pop((key, request.user), None)  # They may be asking to come back.
        for player in chat.club.removed:
            if not any(_has_a_line(table, player) for table in entry.after.group.tables):
                user = self._ledger.person_of(key, player).id
                self._heard_at.setdefault((key, user), now)
        for player in set(entry.before.chat.club.removed).difference(chat.club.removed):
            self._heard_at.pop((key, self._ledger.person_of(key, player).id), None)

    def _called(self, call):
        if call.method == "getChatMember":
            if call.status != 200 or self._journal.now() > call.time + 2:
                key, users = self._ledger.key_of(call.chat_id), [call.integer("user_id")]
                if call.status == 429 and (room := self._ledger.room_of(key)):
                    users = [person.id for person in (*room.people, *room.absent)]
                for user in users:
                    self._doubts.setdefault((key, user), {})[call.time] = False
        elif call.chat_id and call.chat_id > 0:
            text = call.string("text") + call.string("caption")
            keys = self._ledger.keys_calling(call)
            if len(keys) == 1 and not text.endswith(_REMOVED):
                self._judge(keys[0], call.chat_id, call.time, call.method.startswith("send"), text)

    def _sent(self, page, frame, text):
        room, user = page.room, page.person.id
        heard_at = self._heard_at.get((room.key, user, _left_at(room, user)), math.inf)
        if frame["is"] in ("view", "sheet") and self._journal.now() > heard_at + _ANSWER_KEPT:
            self._journal.object("departures", page.name, f"has left, and was sent {text[:80]!r}")

    def _judge(self, key, user, at, is_new, text):
        room = self._ledger.room_of(key)
        left_at = _left_at(room, user)
        known_at = min(
            self._heard_at.get((key, user, left_at), math.inf),
            self._heard_at.get((key, user), math.inf),
            self._gone_at.get((key, user), math.inf),
        )
        is_overdue = at > left_at + _UNDER_WAY + (0 if is_new else _KEPT_FOR_EDITS)
        if at > known_at + _UNDER_WAY or (is_overdue and not self._is_trusted(room, user, at)):
            since = at - min(known_at, left_at)
            self._journal.object("departures", key, f"{user} left {since:.0f} s ago: {text!r}")

    def _is_trusted(self, room, user, at):
        since, doubts = (
            at - _ANSWER_KEPT - _UNDER_WAY,
            self._doubts.setdefault((room.key, user), {}),
        )
        if self._paused_until[room.key] > at - _UNDER_WAY:
            doubts.setdefault(self._paused_until[room.key], False)
        if (latest := max(doubts, default=0)) < since:
            return False
        if not doubts[latest]:
            doubts[latest] = True
            self._journal.allow(allowances.TRUSTED_SEAT, room, since - _ANSWER_KEPT)
        return True


def _left_at(room, user):
    return next((at for person, at in room.absent.items() if person.id == user), math.inf)


def _has_a_line(table, player):
    """Whoever is removed from a club plays their hand out, and sees its result."""
    sitter = table.sitter(player)
    return sitter is not None and not (table.tournament and sitter.away)


def _is_farewell(entry):
    request, answer = entry.request, entry.receipt.answer if entry.receipt else b""
    if request.action == "forget" and request.is_private:
        return True  # Only the second tap reaches a group.
    return b"Your data is deleted" in answer or b"You have left the club" in answer
