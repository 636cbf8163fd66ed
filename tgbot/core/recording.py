"""Write a change's events into the records: the history, the tallies and each table's night."""

from engine.group.accounts import take_tallies
from engine.group.commands import Ending
from engine.group.events import BankPaid, CardsShown, HandEnded, SeasonBegan, TableClosed
from engine.group.standings import season_nets
from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.core.loaded import LoadedGroup
from tgbot.core.screens import NightEnded, SeasonEnded
from tgbot.core.stored import champions
from tgbot.core.stored.accounts import TALLY, tally_name, whole_tally
from tgbot.core.stored.history import PAST_HAND, SLOTS, PastHand, slot_of, unlink
from tgbot.core.stored.night import NIGHT, Night
from tgbot.store.protocol import Unreadable


async def record_events(change: LoadedGroup) -> None:
    if any(isinstance(event, HandEnded | TableClosed) for event in change.events):
        await _record_tallies(change)
    for event in change.events[:]:
        match event:
            case HandEnded():
                await _record_hand(change, event)
            case CardsShown():
                await _record_cards(change, event)
            case SeasonBegan():
                await _crown(change, event)
                for table in change.group.tables:
                    if not table.tournament:
                        await _end_night(change, table.id)
            case BankPaid():
                await _record_payment(change, event)
            case TableClosed(_, record):
                night = await _take_night(change, record.id)
                if night.hands and record.ending is not Ending.CUT_OFF:
                    change.events.append(NightEnded(event, night))


async def unlink_history(change: LoadedGroup, player: PlayerId) -> None:
    names = [*SLOTS, champions.NAME]
    for name, value in zip(names, await change.records(names), strict=True):
        if value and player.encode() in value:
            change.writes[name] = unlink(value, player, change.world.entropy(8))


async def _record_tallies(change: LoadedGroup) -> None:
    change.document.group, taken = take_tallies(change.group)
    names = [tally_name(player) for player in taken]
    # A payment's night is wanted next, so it shares this trip to the store.
    names += [night_name(event.table) for event in change.events if isinstance(event, BankPaid)]
    change.writes |= zip(names, await change.records(names), strict=True)
    for name, recent in zip(names, taken.values(), strict=False):
        change.writes[name] = TALLY.encode(whole_tally(change.writes[name], recent))


async def _record_hand(change: LoadedGroup, ended: HandEnded) -> None:
    past = PastHand(ended.serial, ended.number, ended.place, change.now, ended.hand, ended.opening)
    value = PAST_HAND.encode(past)
    for player in ended.hand.players:
        if not change.group.accounts[player.id].name:  # They deleted their data during the hand.
            value = unlink(value, player.id, change.world.entropy(8))
    if ended.place_in_history is not None:
        change.writes[slot_of(ended.place_in_history, change.document.history_widened_at)] = value
    elif found := await _find_hand(change, ended.serial):
        change.writes[found[0]] = value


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


async def _crown(change: LoadedGroup, began: SeasonBegan) -> None:
    nets = season_nets(await change.idle_accounts(), began.ended) | began.nets
    best = max(nets.values(), default=0)
    if best > 0:
        new = tuple(champions.Champion(began.ended, p, n) for p, n in nets.items() if n == best)
        kept = (*await change.champions(), *new)[-champions.SEASONS_KEPT :]
        change.writes[champions.NAME] = champions.CHAMPIONS.encode(champions.Champions(kept))
        change.events.append(SeasonEnded(new))


async def _end_night(change: LoadedGroup, table: int) -> None:
    """A summary must not mix two seasons' chips, so this one lasts until the next has a score."""
    night = await _take_night(change, table)
    night.is_past = True
    change.writes[night_name(table)] = NIGHT.encode(night)


async def _record_payment(change: LoadedGroup, paid: BankPaid) -> None:
    night, group = await _take_night(change, paid.table), change.group
    still_open = [table for table in group.tables if table.id == paid.table]
    onlookers = {s.player: group.chips_at(t, s.player) for t in still_open for s in t.seated()}
    if night.is_past and paid.counts:
        night = Night(earlier_hands=night.earlier_hands + night.hands)
    night.note(paid, onlookers if paid.counts else {})
    change.writes[night_name(paid.table)] = NIGHT.encode(night)


async def _take_night(change: LoadedGroup, table: int) -> Night:
    """Take a table's score out of the records."""
    name = night_name(table)
    value = await change.record(name)
    change.writes[name] = None
    try:
        return Night() if value is None else NIGHT.decode(value)
    except Unreadable:
        # A chart is no reason to stop the game.
        change.writes[f"aside:{name}"] = value
        return Night()


def night_name(table: int) -> str:
    return f"night:{table}"
