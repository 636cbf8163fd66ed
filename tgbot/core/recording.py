"""Write a change's events into the records: the history, the tallies and the books."""

from engine.group.accounts import take_tallies
from engine.group.events import BankPaid, CardsShown, HandEnded, TableClosed
from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.core.bookkeeping import keep_books, record_for
from tgbot.core.loaded import LoadedGroup
from tgbot.core.stored import champions
from tgbot.core.stored.accounts import TALLY, tally_name, whole_tally
from tgbot.core.stored.history import PAST_HAND, SLOTS, PastHand, slot_of, unlink
from tgbot.core.stored.seasons import PAST


async def record_events(change: LoadedGroup) -> None:
    if not {HandEnded, TableClosed}.isdisjoint(map(type, change.events)):
        await _record_tallies(change)
    for event in change.events:
        match event:
            case HandEnded():
                await _record_hand(change, event)
            case CardsShown():
                await _record_cards(change, event)
    await keep_books(change)


async def unlink_history(change: LoadedGroup, player: PlayerId) -> None:
    names = [*SLOTS, champions.NAME, PAST]
    for name, value in zip(names, await change.records(names), strict=True):
        if value and player.encode() in value:
            change.writes[name] = unlink(value, player, change.world.entropy(8))


async def _record_tallies(change: LoadedGroup) -> None:
    change.document.group, taken = take_tallies(change.group)
    names = [tally_name(player) for player in taken]
    # A payment's night is wanted next, so it shares this trip to the store.
    names += [record_for(event) for event in change.events if isinstance(event, BankPaid)]
    change.writes |= zip(names, await change.records(names), strict=True)
    for name, recent in zip(names, taken.values(), strict=False):
        change.writes[name] = TALLY.encode(whole_tally(change.writes[name], recent))


async def _record_hand(change: LoadedGroup, ended: HandEnded) -> None:
    numbers, is_ladder = (ended.serial, ended.number), _is_ladder(change, ended.table)
    past = PastHand(*numbers, ended.place, change.now, ended.hand, ended.opening, is_ladder)
    value = PAST_HAND.encode(past)
    for player in ended.hand.players:
        if not change.group.accounts[player.id].name:  # They deleted their data during the hand.
            value = unlink(value, player.id, change.world.entropy(8))
    if ended.place_in_history is not None:
        change.writes[slot_of(ended.place_in_history, change.document.history_widened_at)] = value
    elif found := await _find_hand(change, ended.serial):
        change.writes[found[0]] = value


def _is_ladder(change: LoadedGroup, table_id: int) -> bool:
    """A match's last hand has closed its table by now."""
    closed = (e.record for e in change.events if type(e) is TableClosed and e.record.id == table_id)
    table = change.group.find_table(table_id) or next(closed, None)
    return bool(table and table.tournament and table.tournament.rung is not None)


async def _record_cards(change: LoadedGroup, shown: CardsShown) -> None:
    if found := await _find_hand(change, shown.serial):
        slot, past = found
        seats = list(past.opening.seats)
        seats[shown.seat] = shown.salted
        hand, opening = past.hand.showing(shown.seat, shown.cards), past.opening
        past = replace(past, hand=hand, opening=replace(opening, seats=tuple(seats)))
        change.writes[slot] = PAST_HAND.encode(past)


async def _find_hand(change: LoadedGroup, serial: int) -> tuple[str, PastHand] | None:
    kept = await change.kept_around(serial)
    return next(((slot, past) for slot, past in kept.items() if past.serial == serial), None)
