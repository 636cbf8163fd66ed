"""Enter each paid bank and each result of the league, sum up a night, and close a season."""

from typing import TypeVar

from engine.coach.verdict import Mistake
from engine.group.commands import Ending
from engine.group.events import BankPaid, PointsWon, SeasonBegan, TableClosed
from engine.group.periods import seasons_in_play
from engine.group.tally import Tally
from engine.values import replace
from tgbot.core.loaded import LoadedGroup
from tgbot.core.screens import Event, NightEnded, SeasonEnded
from tgbot.core.stored.accounts import TALLY, tally_name, whole_tally
from tgbot.core.stored.books import BOOKS, LATEST, Books
from tgbot.core.stored.formats import Format
from tgbot.core.stored.history import unlink
from tgbot.core.stored.night import NIGHT, Night, night_name
from tgbot.core.stored.seasons import (
    OPEN,
    PAST,
    SEASONS,
    SEASONS_KEPT,
    Contest,
    Entry,
    Season,
    Seasons,
)
from tgbot.store.protocol import Newer, Unreadable

T = TypeVar("T")


def record_for(paid: BankPaid) -> str:
    return night_name(paid.table) if paid.season is None else LATEST


async def keep_books(change: LoadedGroup) -> None:
    events: list[Event] = []  # those that bear on a season
    for event in change.events[:]:
        match event:
            case TableClosed(is_extra=True):
                pass
            case BankPaid(season=None):
                page = await _take(change, NIGHT, record_for(event))
                page.enter(event)
                change.writes[record_for(event)] = NIGHT.encode(page)
            case TableClosed(_, record) if record.tournament:
                page = await _take(change, NIGHT, night_name(record.id))
                for won in events:
                    if isinstance(won, PointsWon) and won.table == record.id:
                        page = await _with_strikes(change, replace(page, season=won.season))
                _sum_up(change, event, page)
                events.append(event)
            case BankPaid() | PointsWon() | TableClosed() | SeasonBegan():
                events.append(event)
    if events:
        await _keep_nights(change, events)


async def strike(change: LoadedGroup, entry: Entry, is_struck: bool) -> None:
    await change.open_books()
    latest = await _take(change, BOOKS, LATEST)
    records = {name: await _take(change, SEASONS, name) for name in (OPEN, PAST)}
    season = records[PAST].find(entry.season) or records[OPEN].of(entry.season)
    if entry.player:
        season.struck = [p for p in season.struck if p != entry.player] + [entry.player] * is_struck
    else:
        nights = [night for night in latest.of(season.number) if not night.is_past]
        replace(season, nights=season.nights + nights).pages[entry].is_struck = is_struck
    _put_nights(change, latest)
    for name, seasons in records.items():
        _put_seasons(change, name, seasons)


async def count_mistakes(change: LoadedGroup, table: int, mistakes: list[Mistake]) -> None:
    """Of the person who practises there, unless it has closed meanwhile."""
    latest = await _take(change, BOOKS, LATEST)
    for night in [night for night in latest.nights if table in night.tables][-1:]:
        for kind in mistakes:
            night.mistakes[kind] = night.mistakes.get(kind, 0) + 1
    _put_nights(change, latest)


async def _keep_nights(change: LoadedGroup, events: list[Event]) -> None:
    latest, group = await _take(change, BOOKS, LATEST), change.group
    for event in events:
        if isinstance(event, BankPaid):
            (await _night_of(change, latest, event)).enter(event)
    playing = {group.season, *seasons_in_play(group)}
    is_late = any(night.season not in playing and not night.is_past for night in latest.nights)
    if is_late or not all(isinstance(event, BankPaid) for event in events):
        await _keep_seasons(change, events, latest, playing)
    for night in latest.nights:
        night.tables = [table for table in night.tables if group.find_table(table)]
    latest.nights = [night for night in latest.nights if night.tables or not night.is_past]
    _put_nights(change, latest)


async def _keep_seasons(
    change: LoadedGroup, events: list[Event], latest: Books, playing: set[int]
) -> None:
    """An ordinary hand does not come here."""
    open_ = await _take(change, SEASONS, OPEN)
    for event in events:
        if isinstance(event, PointsWon):
            open_.of(event.season).enter(Contest(event.points, event.table, int(change.now)))
    for night in latest.nights:
        if night.season not in playing and not night.is_past:
            open_.of(night.season).file(night)
            night.is_past = True
    for season in open_.seasons:
        if season.number not in playing:
            await _close_season(change, season)
    _put_seasons(change, OPEN, Seasons([each for each in open_.seasons if not each.is_past]))
    for event in events:
        if isinstance(event, TableClosed) and not event.record.tournament:
            nights = (night for night in latest.nights if event.record.id in night.tables)
            last = max(nights, key=lambda night: night.season, default=Night())
            _sum_up(change, event, await _with_strikes(change, last))


async def _night_of(change: LoadedGroup, latest: Books, paid: BankPaid) -> Night:
    assert paid.season is not None
    for night in latest.of(paid.season):
        if night.number == paid.night:
            night.at = night.at or int(change.now)  # Format 2 may have dealt its first hand.
            return night
        open_ = await _take(change, SEASONS, OPEN)
        open_.of(night.season).file(night)
        _put_seasons(change, OPEN, open_)
        latest.nights.remove(night)
    latest.nights.append(Night(season=paid.season, number=paid.night, at=int(change.now)))
    return latest.nights[-1]


async def _with_strikes(change: LoadedGroup, night: Night) -> Night:
    """Its summary crowns nobody whom the standings leave out."""
    name = PAST if night.is_past else OPEN
    seasons = await _take(change, SEASONS, name)
    _put_seasons(change, name, seasons)
    season = seasons.find(night.season) or Season(night.season)
    page = season.pages.get(Entry(night.season, night.number), night)
    return replace(night, is_struck=page.is_struck, struck=season.struck)


def _sum_up(change: LoadedGroup, closed: TableClosed, night: Night) -> None:
    if night.hands and closed.record.ending is not Ending.CUT_OFF:
        change.events.append(NightEnded(closed, night.excerpt()))


async def _close_season(change: LoadedGroup, season: Season) -> None:
    """Carry its nets over to the players' tallies, and put it with the past ones."""
    nets, names = season.nets, await change.names(season.players)
    people = [player for player, name in names.items() if name and nets.get(player)]
    records = await change.records([tally_name(player) for player in people])
    for player, record in zip(people, records, strict=True):
        tally = whole_tally(record, Tally(net=nets[player]))
        change.writes[tally_name(player)] = TALLY.encode(tally)

    nameless = [player for player, name in names.items() if not name]
    season.close(nameless)
    # Before format 3, a season was crowned without waiting for its last hand.
    if not season.players or any(c.season == season.number for c in await change.old_champions()):
        return
    past = await _take(change, SEASONS, PAST)
    past.add(season)
    for older in past.seasons[:-1]:
        older.settle()
    value = SEASONS.encode(Seasons(past.seasons[-SEASONS_KEPT:]))
    for player in nameless:  # Others have won from them.
        value = unlink(value, player, change.world.entropy(8))
    change.writes[PAST] = value
    if season.champions or season.podium:
        change.events.append(SeasonEnded(season.champions, season.podium))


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


def _put_nights(change: LoadedGroup, latest: Books) -> None:
    change.writes[LATEST] = BOOKS.encode(latest) if latest.nights else None


def _put_seasons(change: LoadedGroup, name: str, value: Seasons) -> None:
    change.writes[name] = SEASONS.encode(value) if value.seasons else None
