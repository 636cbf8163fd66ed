"""Nobody loses a turn to the clock unless they could have taken it.

For a full clock, the turn must have stood in the chat or on a live page of theirs, and the bot
must have been reachable. No tap of theirs may be waiting, at Telegram or in a page.

What cannot hold: trouble that falls between two of the bot's probes goes unseen, which costs the
mover at most `_UNSEEN`; a tap may lose the race with the clock; and a bot is not told when its
message is deleted.
"""

from tests.simulation import allowances
from tests.simulation.checks.sightings import Sightings
from tests.simulation.rooms import Turn, turn_shown
from tgbot.core.screens import player_id
from tgbot.miniapp.limits import CONFIRM_SECONDS, SILENCE_SECONDS
from tgbot.simulator.updates import PRESS_LIFE

_UNSEEN = 10
_LAST_MOMENT = 4
_TRIP = 1  # that a frame or a tap takes when nothing is wrong, with the store's calls on its way


class Clocks:
    def __init__(self, fleet, network, ledger, journal):
        self._fleet = fleet
        self._network = network
        self._ledger = ledger
        self._journal = journal
        self._sightings = Sightings(fleet, network)
        self._tapped_at = {}  # by an order's id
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
            self._unseen(room, turn, player, since)
            or self._out_of_reach(room, since)
            or self._overtaken(room, table, player)
        )
        if fault:
            self._journal.object("clock", key, f"table {table.id} step {table.step}: {fault}")

    def _unseen(self, room, turn, player, since):
        now, in_chat = self._fleet.world.now(), self._sightings.first_in_chat
        shown_at = in_chat.get((room.chat.id, turn))
        has_stood = shown_at is not None and shown_at <= since
        if has_stood and any(turn_shown(message) == turn for message in room.chat.messages):
            return None
        lost = self._sightings.time_unseen(room.chat, player, turn, since, now)
        if lost is not None and lost <= _TRIP:
            return None
        deletions = [at for message, at in room.deleted.items() if turn_shown(message) == turn]
        if has_stood and deletions:
            return self._journal.allow(allowances.DELETED_TURN, room, min(deletions))
        has_stood_before = in_chat.get((room.first_chat.id, turn), now) <= since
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
            if is_theirs and press.get("data", "").startswith(starts) and not parcel.is_repeat:
                yield parcel.expires - PRESS_LIFE

    def _taps_in_pages(self, table, player):
        turn = "svara" if table.svara else "move", table.id, table.step
        for page in self._network.pages:
            order = page.pending if page.player == player and page.back_since is not None else None
            if order and (order["do"], order["table"], order["step"]) == turn:
                yield max(self._tapped_at.get(page.request(order).id, 0), page.back_since)
