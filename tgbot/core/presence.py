"""Which players look at their table on a live screen, and what that does to their clocks.

Each copy records its own in the group's document, on a lease. Mere watchers are recorded nowhere.
"""

import math
from collections.abc import Iterator

from engine.group.events import CardsShown, TableClosed, TableOpened
from engine.group.record import TableRecord
from engine.hand.moves import PlayerId
from engine.rules import Pace
from engine.values import replace
from tgbot.core import turn_clock
from tgbot.core.loaded import LoadedGroup
from tgbot.core.screens import Forgotten, Gone, NightEnded, Wiped
from tgbot.core.stored.audience import Audience, Ended, Flash, Parting, Watch
from tgbot.core.transaction import Transaction

_LEASE_SECONDS = 18  # under a third of the usual clock, when the chat reminds a player
_RENEW_AFTER_SECONDS = 12
# A copy shows that it is alive this long before the clock of one of its players ends.
_PROOF_SECONDS = 2
_FINDING_OUT_SECONDS = 4  # A page has 3 to confirm a turn.
_MOVED_SECONDS = 5 * 60
_MOST_ENDED = 4
_NEWS = {TableClosed, CardsShown}  # Other events only amend what these have left.


def note(change: Transaction, copy: str, players: list[PlayerId]) -> float | None:
    """Renew one copy's lease, and end those that have lapsed. Returns when the next one does."""
    has_news = not _NEWS.isdisjoint(map(type, change.events))
    if not (change.document.audience or players or has_news):
        return None
    audience = change.document.audience or Audience()
    audience.copies.pop(copy, None)
    lapsed = [other for other, watch in audience.copies.items() if watch.until <= change.now]
    for other in lapsed:
        _give_up_on(change, audience, other)
    if players:
        audience.copies[copy] = Watch(change.now + _LEASE_SECONDS, players)
    if has_news or audience.ended or audience.partings:
        _note_endings(change, audience)
    if audience.flashes:
        audience.flashes = [each for each in audience.flashes if each.is_recent(change.now)]
    is_kept = audience.copies or audience.ended or audience.flashes or audience.partings
    change.document.audience = audience if is_kept else None
    if not audience.copies:
        return None
    for table in change.group.tables:
        if table.clock is None and change.is_seen(table.id):
            turn_clock.start(change, table.id, table.step)
    return min([watch.until for watch in audience.copies.values()])


def doubt_silent_copies(change: Transaction, own: str, pace: Pace) -> None:
    """A clock may end while its player's move sits in a frozen copy. Nobody is folded for that."""
    audience = change.document.audience
    if audience is None:
        return
    for copy, watch in list(audience.copies.items()):
        if copy != own and any(end <= change.now for end in _unproven(change, watch, pace)):
            _give_up_on(change, audience, copy)


def renewal_at(group: LoadedGroup, copy: str, pace: Pace) -> float:
    watch = watch_of(group, copy)
    if watch is None:
        return math.inf
    proofs = [end - _PROOF_SECONDS for end in _unproven(group, watch, pace)]
    return min([watch.until - _LEASE_SECONDS + _RENEW_AFTER_SECONDS, *proofs])


def watch_of(group: LoadedGroup, copy: str) -> Watch | None:
    return group.document.audience.copies.get(copy) if group.document.audience else None


def look_away(change: Transaction, gone: Gone) -> None:
    """If their page has not drawn their turn, undo a clock that was started on trust in it.

    That is one which began with its step, so a page can gain this only once. They may have left
    several dead sockets, so any that is found out in the step's first seconds counts too. An
    outage moves that clock on, and shows nobody their turn. Then it can be undone for a while.
    """
    for table in change.view.tables.values():
        is_undrawn = gone.player in table.awaited and gone.turn != (table.id, table.step)
        if is_undrawn and table.clock is not None:
            was_moved = change.group.table(table.id).clock_extended
            is_early = change.now - table.step_began <= _FINDING_OUT_SECONDS
            if is_early or table.clock - table.step_began <= (_MOVED_SECONDS if was_moved else 0):
                turn_clock.missed(change, table.id)


def _unproven(group: LoadedGroup, watch: Watch, pace: Pace) -> Iterator[float]:
    """The ends of its players' clocks, of those for which a copy has yet to show itself."""
    for table in group.view.tables.values():
        if table.clock is not None and any(player in watch.players for player in table.awaited):
            end = group.view.waiting(table.id, pace).deadline
            if end is not None and watch.until - _LEASE_SECONDS < end - _PROOF_SECONDS:
                yield end


def _give_up_on(change: Transaction, audience: Audience, copy: str) -> None:
    players = audience.copies.pop(copy).players
    for table in change.view.tables.values():
        if table.clock is not None and any(player in players for player in table.awaited):
            turn_clock.cut_off(change, table.id)


def _note_endings(change: Transaction, audience: Audience) -> None:
    ended = [each for each in audience.ended if each.is_recent(change.now)]
    partings = [each for each in audience.partings if each.is_recent(change.now)]
    for event in change.events:
        if isinstance(event, Forgotten | Wiped):
            ended, partings = [], []
        elif isinstance(event, TableClosed) and event.is_extra:
            partings.append(Parting(_unseated(event.record), change.now))
        elif isinstance(event, CardsShown) and audience.copies:
            _flash_cards(change, audience, event)
        elif isinstance(event, TableOpened | TableClosed) and not event.is_extra:
            ended = [each for each in ended if each.place != event.place]
            if isinstance(event, TableClosed):
                record, again = _unseated(event.record), (event.limits, event.computers)
                ended.append(Ended(event.place, record, event.places, change.now, *again))
        elif isinstance(event, NightEnded):
            table, night = event.closed.record.id, replace(event.night, marks=[], lines={})
            ended = [replace(e, night=night) if e.record.id == table else e for e in ended]
    audience.ended, audience.partings = ended[-_MOST_ENDED:], partings


def _flash_cards(change: Transaction, audience: Audience, shown: CardsShown) -> None:
    table = change.group.find_table(shown.table)
    if table and table.last_hand and table.number != shown.number:
        player = table.last_hand.players[shown.seat]
        audience.flashes.append(Flash(table.id, player, change.now, "", shown.cards, table.number))


def _unseated(record: TableRecord) -> TableRecord:
    """A Telegram id is kept only with a seat."""
    return replace(record, sitters=tuple(replace(each, contact=0) for each in record.sitters))
