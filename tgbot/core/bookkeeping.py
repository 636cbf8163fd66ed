"""Enter each paid bank in the books, sum up a night, and close a season."""

from typing import TypeVar

from engine.group.commands import Ending
from engine.group.events import BankPaid, SeasonBegan, TableClosed
from engine.group.periods import seasons_at_stake
from engine.group.tally import Tally
from tgbot.core.loaded import LoadedGroup
from tgbot.core.screens import Event, NightEnded, SeasonEnded
from tgbot.core.stored import books, champions
from tgbot.core.stored.accounts import TALLY, tally_name, whole_tally
from tgbot.core.stored.books import BOOKS, EARLIER, LATEST, Books
from tgbot.core.stored.formats import Format
from tgbot.core.stored.night import NIGHT, Night, night_name, winners
from tgbot.store.protocol import Newer, Unreadable

T = TypeVar("T")


def record_for(paid: BankPaid) -> str:
    return night_name(paid.table) if paid.season is None else LATEST


async def keep_books(change: LoadedGroup) -> None:
    events: list[Event] = []  # those of the group's own chips
    for event in change.events[:]:
        match event:
            case TableClosed(is_extra=True):
                pass
            case BankPaid(season=None):
                page = await _take(change, NIGHT, record_for(event))
                page.enter(event)
                change.writes[record_for(event)] = NIGHT.encode(page)
            case TableClosed(_, record) if record.tournament:
                _sum_up(change, event, await _take(change, NIGHT, night_name(record.id)))
            case BankPaid() | TableClosed() | SeasonBegan():
                events.append(event)
    if events:
        await _keep_nights(change, events)


async def _keep_nights(change: LoadedGroup, events: list[Event]) -> None:
    latest, group = await _take(change, BOOKS, LATEST), change.group
    for event in events:
        if isinstance(event, BankPaid):
            (await _night_of(change, latest, event)).enter(event)
    playing = {group.season, *seasons_at_stake(group)}
    for night in latest.nights:
        if night.season not in playing and not night.is_past:
            await _close_season(change, night)
    for event in events:
        if isinstance(event, TableClosed):
            nights = (night for night in latest.nights if event.record.id in night.tables)
            _sum_up(change, event, max(nights, key=lambda night: night.season, default=Night()))
    for night in latest.nights:
        night.tables = [table for table in night.tables if group.find_table(table)]
    latest.nights = [night for night in latest.nights if night.tables or not night.is_past]
    _put(change, LATEST, latest)


async def _night_of(change: LoadedGroup, latest: Books, paid: BankPaid) -> Night:
    assert paid.season is not None
    for night in latest.of(paid.season):
        if night.number == paid.night:
            return night
        earlier = await _take(change, BOOKS, EARLIER)
        earlier.file(night)
        _put(change, EARLIER, earlier)
        latest.nights.remove(night)
    latest.nights.append(Night(season=paid.season, number=paid.night))
    return latest.nights[-1]


def _sum_up(change: LoadedGroup, closed: TableClosed, night: Night) -> None:
    if night.hands and closed.record.ending is not Ending.CUT_OFF:
        change.events.append(NightEnded(closed, night.excerpt()))


async def _close_season(change: LoadedGroup, last: Night) -> None:
    """Crown its champions, and carry its nets over to the players' tallies."""
    earlier, last.is_past = await _take(change, BOOKS, EARLIER), True
    nights = [*earlier.of(last.season), last]
    _put(change, EARLIER, Books([night for night in earlier.nights if night.season != last.season]))

    nets, scores = books.nets(nights), books.scores(nights)
    names = await change.names(scores)
    people = [player for player in scores if names[player] and nets.get(player)]
    records = await change.records([tally_name(player) for player in people])
    for player, record in zip(people, records, strict=True):
        tally = whole_tally(record, Tally(net=nets[player]))
        change.writes[tally_name(player)] = TALLY.encode(tally)

    past = await change.champions()
    new = tuple(champions.Champion(last.season, p, scores[p]) for p in winners(scores, names))
    # Before format 3, a season was crowned without waiting for its last hand.
    if new and all(champion.season != last.season for champion in past):
        kept = champions.latest((*past, *new), champions.TITLES_KEPT)
        change.writes[champions.NAME] = champions.CHAMPIONS.encode(champions.Champions(kept))
        change.events.append(SeasonEnded(new))


async def _take(change: LoadedGroup, form: Format[T], name: str) -> T:
    """Take a record out, to be put back if it is still wanted."""
    value = await change.record(name)
    change.writes[name] = None
    try:
        return form.kind() if value is None else form.decode(value)
    except Newer:
        raise
    except Unreadable:  # It holds no chips, so it is no reason to stop the game.
        change.writes[f"aside:{name}"] = value
        return form.kind()


def _put(change: LoadedGroup, name: str, value: Books) -> None:
    change.writes[name] = BOOKS.encode(value) if value.nights else None
