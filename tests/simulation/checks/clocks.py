"""Nobody loses a turn to the clock unless they could have taken it.

For a full clock, the turn must have stood in the group, in their private chat or on a live page of
theirs, and the bot must have been reachable. No tap of theirs may be waiting, at Telegram or in a
page.

What cannot hold: trouble that falls between two of the bot's probes goes unseen, which costs the
mover at most `_UNSEEN`; a tap may lose the race with the clock; and a bot is not told when its
message is deleted. A club has no place for a member who has blocked the bot, or whose chat alone
has failed for five minutes, and plays on.
"""

from tests.simulation import allowances
from tests.simulation.checks.sightings import Sightings, place_of
from tests.simulation.requests import Request
from tests.simulation.rooms import Turn, turn_shown
from tgbot.core.screens import player_id
from tgbot.miniapp.limits import CONFIRM_SECONDS, SILENCE_SECONDS
from tgbot.simulator.updates import PRESS_LIFE

_UNSEEN = 10
_LAST_MOMENT = 4
_HOPELESS, _RETRY = 300, 40  # seconds of failing calls, and the most between two
_TRIP = 1  # that a frame or a tap takes when nothing is wrong, with the store's calls on its way


class Clocks:
    def __init__(self, fleet, network, ledger, journal):
        self._fleet = fleet
        self._network = network
        self._ledger = ledger
        self._journal = journal
        self._sightings = Sightings(fleet, network)
        self._tapped_at = {}  # by an order's id
        self._unblocked_at = {}  # when the bot last heard of a change of its rights, by who made it
        self._failing_since = {}  # by chat id
        self._hopeless_at = {}  # until when, likewise
        fleet.telegram.watch(self._called)
        fleet.on_handled.append(self._handled)
        network.on_tap.append(self._tap)
        ledger.on_entry.append(self._entered)

    def _tap(self, page, request):
        self._tapped_at[request.id] = self._fleet.world.now()

    def _entered(self, entry):
        for table in entry.old_tables:
            if any(made.played.late and made.serial == table.serial for made in entry.moves):
                self._judge(entry.key, table, table.hand.mover.id)
            elif table.svara and entry.request is None:
                # An offer that runs out leaves no move in a hand's log.
                after = entry.after.group.find_table(table.id)
                for player in table.svara.waiting if after and after.step != table.step else ():
                    if entry.before.group.accounts[player].level is None:
                        self._journal.figures["svara offers lost to the clock"] += 1
                        self._judge(entry.key, table, player)

    def _judge(self, key, table, player):
        room, seconds = self._ledger.room_of(key), self._fleet.settings.pace.turn
        if not table.svara and table.hand.turn == table.hand.opener:
            seconds /= 6
        elif not table.svara and table.sitter(player).hurried:
            seconds /= 3
        turn = Turn(table.id, -table.number if table.svara else table.step)
        since = self._fleet.world.now() - seconds
        fault = (
            self._unseen(room, table, turn, player, since)
            or self._out_of_reach(room, since)
            or self._overtaken(room, table, player)
        )
        if fault:
            self._journal.object("clock", key, f"table {table.id} step {table.step}: {fault}")

    def _unseen(self, room, table, turn, player, since):
        now, in_chat = self._fleet.world.now(), self._sightings.first_in_chat
        person = self._ledger.person_of(room.key, player)
        places = {(room.chat.id, None): room}
        if home := person and self._ledger.room_of(str(person.id)):
            places[person.id, room.key] = home

        def shows_it(message):
            return turn_shown(message) == turn and place_of(message) in places

        shown = {places[at]: in_chat[at, turn] for at in places if (at, turn) in in_chat}
        stood_in = [where for where, at in shown.items() if at <= since]
        shown_at, has_stood = min(shown.values(), default=None), bool(stood_in)
        if any(where.chat.find(shows_it) for where in stood_in):
            return None
        lost = self._sightings.time_unseen(places, player, turn, since, now)
        has_drawn = self._sightings.was_on_a_page(player, turn)
        if lost <= _TRIP and (has_drawn or len(shown) > 1):
            return None
        lost = lost if has_drawn else None
        if room in self._ledger.clubs and self._was_blocked(person, table.step_began):
            self._journal.figures["turns lost by a club's member who had blocked the bot"] += 1
            return None
        if room in self._ledger.clubs and self._hopeless_at.get(person.id, 0) >= table.step_began:
            return self._journal.allow(allowances.LOST_MEMBER, home, table.step_began - _RETRY)
        for where in stood_in:
            if deletions := [at for message, at in where.deleted.items() if shows_it(message)]:
                return self._journal.allow(allowances.DELETED_TURN, where, min(deletions))
        has_stood_before = in_chat.get(((room.first_chat.id, None), turn), now) <= since
        if now - room.upgraded_at < _LAST_MOMENT and has_stood_before:
            return self._journal.allow(allowances.OVERTAKEN_UPGRADE, room, room.upgraded_at)
        if lost is not None and lost <= _UNSEEN:
            return self._journal.allow(allowances.LATE_PAGE, room, since - _UNSEEN)
        has_page = any(player_id(room.key, person.id) == player for person in room.visitors)
        if has_page and now - since < CONFIRM_SECONDS:
            # No other clock is so short, and running out of it makes the only move that there is.
            return self._journal.allow(allowances.ONLY_MOVE, room, since - SILENCE_SECONDS)
        if lost is not None:
            return f"the turn was neither in the chat nor on a page for {lost:.1f} s"
        if shown_at is None:
            return "the turn was never shown"
        if has_stood:
            return "the turn is no longer in the chat"
        return f"the turn was shown only {now - shown_at:.1f} s ago"

    def _was_blocked(self, person, since):
        """Or the news that it is lifted was still on its way."""
        return (
            person.private.bot_status == "kicked" or self._unblocked_at.get(person.id, 0) >= since
        )

    def _called(self, call):
        if call.method.startswith(("send", "edit")):
            now = self._fleet.world.now()
            if call.status == 200:
                self._failing_since.pop(call.chat_id, None)
            elif now - self._failing_since.setdefault(call.chat_id, call.time) >= _HOPELESS:
                self._hopeless_at[call.chat_id] = now + _RETRY

    def _handled(self, request):
        if not (request.press or request.message):
            self._unblocked_at[request.user] = self._fleet.world.now()

    def _out_of_reach(self, room, since):
        lost = max(self._sightings.outages.within(since, self._fleet.world.now()), default=0)
        if lost > _UNSEEN:
            return f"the bot was out of reach for {lost:.1f} s of the clock"
        if lost:
            # A copy that has died is started again within 8 s.
            self._journal.allow(allowances.UNSEEN_OUTAGE, room, since - _UNSEEN)
        return None

    def _overtaken(self, room, table, player):
        now = self._fleet.world.now()
        taps = [*self._taps_at_telegram(room, table, player), *self._taps_in_pages(table, player)]
        tapped_at = min(taps, default=now)
        if now - tapped_at > _LAST_MOMENT:
            return f"the mover's tap has waited for {now - tapped_at:.1f} s"
        if now - tapped_at > _TRIP:
            self._journal.allow(allowances.LAST_MOMENT, room, tapped_at - _LAST_MOMENT)
        return None

    def _taps_at_telegram(self, room, table, player):
        where = f"{table.id}:{table.number}:"
        starts = (
            (f"svara:{where}", f"pass:{where}") if table.svara else f"move:{where}{table.step}:"
        )
        for parcel in self._fleet.telegram.updates.pending:
            press = parcel.update.payload
            is_theirs = player_id(room.key, press["from"]["id"]) == player
            if not (is_theirs and press.get("data", "").startswith(starts)) or parcel.is_repeat:
                continue
            request = Request(parcel.update.id, press["from"]["id"], press)
            if self._ledger.key_of(request.pressed_for) == room.key:
                yield parcel.expires - PRESS_LIFE

    def _taps_in_pages(self, table, player):
        turn = "svara" if table.svara else "move", table.id, table.step
        for page in self._network.pages:
            order = page.pending if page.player == player and page.back_since is not None else None
            if order and (order["do"], order["table"], order["step"]) == turn:
                yield max(self._tapped_at.get(page.request(order).id, 0), page.back_since)
