"""A group as it was loaded, and what can be read of it: `screens.Reading`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from engine.computer.names import computer_name
from engine.group.accounts import chips_in_hand
from engine.group.periods import night_is_on
from engine.group.record import TableRecord
from engine.group.state import Account, Group
from engine.group.tally import Tally
from engine.group.views import GroupView
from engine.group.waiting import awaited, people_in_play
from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.core.cases import Case, case_of
from tgbot.core.deletions import Codes
from tgbot.core.questions import AboutHand, Unanswered, Why
from tgbot.core.screens import Event, ScreenData
from tgbot.core.stored import champions
from tgbot.core.stored.accounts import (
    ACCOUNT,
    account_name,
    all_tallies,
    tally_name,
    whole_tally,
)
from tgbot.core.stored.audience import Ended, Flash
from tgbot.core.stored.books import BOOKS, LATEST
from tgbot.core.stored.document import DOCUMENT, Document
from tgbot.core.stored.first_books import first_books
from tgbot.core.stored.history import HANDS_AT_ONCE, HANDS_KEPT, PAST_HAND, PastHand, slot_of
from tgbot.core.stored.night import added
from tgbot.core.stored.reach import Reach
from tgbot.core.stored.seasons import OPEN, PAST, SEASONS, Seasons, Standings
from tgbot.host.world import World
from tgbot.store.protocol import Store, Unreadable

T = TypeVar("T")


class LoadedGroup:
    answer = b""
    missed_a_group = False
    is_whole = True
    _encoded: bytes | None = None  # what a change has made of it

    def __init__(
        self,
        key: str,
        stored: bytes | None,
        store: Store,
        world: World,
        codes: Codes,
        decoded: Document | None = None,
    ) -> None:
        """`decoded` is what `stored` holds, if that is at hand."""
        self.key = key
        self._codes = codes
        self.world = world
        self.now = world.now()
        self._stored = stored
        self._store = store
        self._load(decoded)

    def _load(self, decoded: Document | None = None) -> None:
        self.document = decoded or self._decoded()
        self.writes: dict[str, bytes | None] = {}  # the records to commit with it
        self.events: list[Event] = []
        self._viewed = self._as_loaded = self.document.group
        self._view = self._view_as_loaded = GroupView(self._viewed, self.now)
        # Each with the number of events that it has followed.
        self._screen_data: dict[ScreenData[Any], tuple[Any, int]] = {}

    def _decoded(self) -> Document:
        return Document() if self._stored is None else DOCUMENT.decode(self._stored)

    @property
    def group(self) -> Group:
        return self.document.group

    @property
    def view(self) -> GroupView:
        if self._viewed is not self.document.group:
            self._viewed = self.document.group
            self._view = GroupView(self._viewed, self.now)
        return self._view

    @property
    def language(self) -> str | None:
        return self.document.language

    @property
    def reach(self) -> Reach | None:
        return self.document.reach or (Reach.OPEN if self._stored else None)

    def stored_by(self, kind: ScreenData[T]) -> T:
        value: T
        value, followed = self._screen_data.get(kind) or (self._read_screen_data(kind), -1)
        if followed < len(self.events):
            for event in self.events[max(followed, 0) :]:
                kind.follow(value, event, self.now)
            self._screen_data[kind] = value, len(self.events)
        return value

    def whole(self) -> "LoadedGroup":
        return self if self.is_whole else self.shelved()()

    def shelved(self) -> Callable[[], "LoadedGroup"]:
        return partial(
            LoadedGroup,
            self.key,
            self._encoded or self._stored,
            self._store,
            self.world,
            self._codes,
        )

    @property
    def viewers(self) -> list[PlayerId]:
        audience = self.document.audience
        return [p for watch in audience.copies.values() for p in watch.players] if audience else []

    def is_watched(self, table_id: int) -> bool:
        if not (viewers := self.viewers):
            return False
        people = people_in_play(self.group, self.group.table(table_id))
        return bool(people) and people.issubset(viewers)

    def is_seen(self, table_id: int) -> bool:
        if not (viewers := self.viewers):
            return False
        players = awaited(self.group.table(table_id))
        return set(players).issubset(viewers) if players else self.is_watched(table_id)

    def ended_in(self, place: int | None) -> Ended | None:
        ended = self.document.audience.ended if self.document.audience else ()
        return next((e for e in ended if e.place == place and e.is_recent(self.now)), None)

    def parting_of(self, table_id: int) -> TableRecord | None:
        partings = self.document.audience.partings if self.document.audience else ()
        return next((each.record for each in partings if each.record.id == table_id), None)

    def flashes(self, table_id: int) -> list[Flash]:
        flashes = self.document.audience.flashes if self.document.audience else ()
        return [each for each in flashes if each.table == table_id and each.is_recent(self.now)]

    @property
    def page_pass(self) -> tuple[str, float] | None:
        return self.document.page_pass

    def pseudonym(self, player: PlayerId) -> PlayerId:
        return self._codes.pseudonym(player)

    async def own_language(self, player: PlayerId) -> str | None:
        _holder, account = await self.holding(player)
        return account.language if account else None

    async def holding(self, player: PlayerId) -> tuple[PlayerId, Account | None]:
        """A person's account and its code, which is their pseudonym once they have deleted it."""
        if account := self.group.accounts.get(player):
            return player, account
        codes = player, self.pseudonym(player)
        values = await self.records([account_name(code) for code in codes])
        for code, value in zip(codes, values, strict=True):
            if account := self.group.accounts.get(code) or (
                ACCOUNT.decode(value) if value else None
            ):
                return code, account
        return player, None

    async def record(self, name: str) -> bytes | None:
        if name in self.writes:
            return self.writes[name]
        return (await self._store.records(self.key, [name]))[0]

    async def records(self, names: list[str]) -> list[bytes | None]:
        stored = await self._store.records(self.key, names)
        return [self.writes.get(name, value) for name, value in zip(names, stored, strict=True)]

    async def account(self, player: PlayerId) -> Account | None:
        if player in self.group.accounts:
            return self.group.accounts[player]
        value = await self.record(account_name(player))
        return None if value is None else ACCOUNT.decode(value)

    async def balance(self, player: PlayerId) -> int:
        player, account = await self.holding(player)
        if player in self.group.accounts:
            return chips_in_hand(self.group, player)
        is_current = account and account.season == self.group.season and not account.is_untouched
        return account.chips if account and is_current else self.group.rules.starting_chips

    async def names(self, players: Iterable[PlayerId]) -> dict[PlayerId, str]:
        """Names are kept in accounts alone, so erasing one there erases it everywhere."""
        accounts = self.group.accounts
        names = {p: accounts[p].name if p in accounts else computer_name(p) for p in players}
        missing = [player for player, name in names.items() if name is None]
        values = await self.records([account_name(player) for player in missing])
        for player, value in zip(missing, values, strict=True):
            names[player] = ACCOUNT.decode(value).name if value else ""
        return {player: name or "" for player, name in names.items()}

    async def open_books(self) -> None:
        old = self.document.old_scores
        if old is not None and (snapshot := await self._store.snapshot(self.key)):
            self.writes |= first_books(self._as_loaded, old, snapshot)
            self.document.old_scores = None

    async def standings(self) -> Standings:
        group, seasons = self.group, await self._seasons(PAST, OPEN)
        nights = seasons.of(group.season).nights if night_is_on(group, self.world.now()) else []
        return Standings(seasons, next((n for n in nights[::-1] if n.number == group.night), None))

    async def rungs(self, player: PlayerId) -> int:
        account = await self.account(player)
        record = await self.record(tally_name(player))
        return whole_tally(record, account.tally if account else Tally()).rungs

    async def tallies(self) -> dict[PlayerId, Tally]:
        snapshot, active = await self._store.snapshot(self.key), self.group.accounts
        kept = await self.world.offload(partial(all_tallies, snapshot, active)) if snapshot else {}
        won = added(*(season.nets for season in (await self._seasons(OPEN)).seasons))
        return {p: replace(tally, net=tally.net + won.get(p, 0)) for p, tally in kept.items()}

    async def _seasons(self, *names: str) -> Seasons:
        """Those of these records, with their latest nights."""
        await self.open_books()
        seasons, (latest, *values) = Seasons(), await self.records([LATEST, *names])
        for value in filter(None, values):
            with suppress(Unreadable):
                for season in SEASONS.decode(value).seasons:
                    seasons.add(season)
        with suppress(Unreadable):
            for night in BOOKS.decode(latest).nights if latest else ():
                if not night.is_past:
                    seasons.of(night.season).nights.append(night)
        return seasons

    async def old_champions(self) -> tuple[champions.Champion, ...]:
        value = await self.record(champions.NAME)
        return champions.CHAMPIONS.decode(value).past if value else ()

    async def history(self, skip: int = 0) -> list[PastHand]:
        return _newest_first((await self._kept(skip, HANDS_AT_ONCE)).values())

    async def history_around(self, serial: int) -> list[PastHand]:
        return _newest_first((await self.kept_around(serial)).values())

    async def last_hand_in(self, place: int | None, of: PlayerId | None = None) -> PastHand | None:
        for skip in range(0, min(HANDS_KEPT, self.group.hands_ended), HANDS_AT_ONCE):
            for past in await self.history(skip):
                if past.topic == place and of in (None, *(each.id for each in past.hand.players)):
                    return past
        return None

    async def hand_to_review(
        self, player: PlayerId, serial: int | None, place: int | None
    ) -> AboutHand:
        if serial is None:
            own = self.group.table_of(player)
            if last := await self.last_hand_in(own.place if own else place, player):
                serial = last.serial
            else:
                raise Unanswered(Why.IN_PLAY if own and own.binds(player) else Why.NONE_PLAYED)
        past = await self._finished(serial)
        case_of(self.group, past, player)
        return AboutHand(serial, past.shown_as)

    async def case_to_review(self, player: PlayerId, serial: int) -> Case:
        return case_of(self.group, await self._finished(serial), player)

    async def _finished(self, serial: int) -> PastHand:
        if any(table.live_hand and table.serial == serial for table in self.group.tables):
            raise Unanswered(Why.IN_PLAY)
        for past in (await self.kept_around(serial)).values():
            if past.serial == serial:
                return past
        raise Unanswered(Why.UNKNOWN)

    async def kept_around(self, serial: int) -> dict[str, PastHand]:
        """By slot. Hands end nearly in the order of their serials, so one read is mostly enough."""
        near = await self._kept(
            max(0, self.group.hands - serial - HANDS_AT_ONCE // 2), HANDS_AT_ONCE
        )
        is_found = serial > self.group.hands or any(past.serial == serial for past in near.values())
        return near if is_found else await self._kept(0, HANDS_KEPT)

    async def _kept(self, skip: int, count: int) -> dict[str, PastHand]:
        newest, hands = self.group.hands_ended, {}
        places = range(newest - skip, max(newest - min(skip + count, HANDS_KEPT), 0), -1)
        slots = [slot_of(place, self.document.history_widened_at) for place in places]
        for slot, value in zip(slots, await self.records(slots) if slots else (), strict=True):
            with suppress(Unreadable):
                if value:
                    hands[slot] = PAST_HAND.decode(value)
        return hands

    def _read_screen_data(self, kind: ScreenData[T]) -> T:
        raw = self.document.screens.get(kind.name)
        value = kind.new(self.key, self.world) if raw is None else kind.format.decode(bytes(raw))
        kind.check(value, self._view_as_loaded)
        return value


def _newest_first(hands: Iterable[PastHand]) -> list[PastHand]:
    return sorted(hands, key=lambda past: -past.serial)
