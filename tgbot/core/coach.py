"""Put a player's question to the engine's coach: outside any commit, and on a line of its own.

Their cards go from here to the engine, and only verdicts go on to a screen.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from cachetools import TTLCache

from engine.coach.verdict import Advice, Verdict
from engine.games.cards import Cards
from engine.group.events import HandEnded
from engine.hand.moves import PlayerId
from engine.hand.views import HandView, public_view
from tgbot.core import bookkeeping
from tgbot.core.cases import Case
from tgbot.core.groups import Groups
from tgbot.core.loaded import LoadedGroup
from tgbot.core.questions import AboutHand, AboutTurn, Unanswered, Why, why_no_hint
from tgbot.core.transaction import Transaction
from tgbot.host.metrics import Metrics
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.store.protocol import StoreDown, Unreadable

T = TypeVar("T")

_MOST_IN_LINE = 4
_PATIENCE_SECONDS = 4  # A press has about 5 s to be answered.
_MOST_KEPT, _KEPT_SECONDS = 256, 5 * 60
_REST = 3  # times as long as it has worked unasked, since it shares a core with every table


class Coach:
    def __init__(self, groups: Groups, world: World, metrics: Metrics) -> None:
        self._groups = groups
        self._world = world
        self._metrics = metrics
        # Whoever asks again, having waited in vain, finds the same work done or under way.
        self._work = TTLCache[str, asyncio.Future[Any]](_MOST_KEPT, _KEPT_SECONDS, world.steady)
        self._in_line: dict[PlayerId | None, asyncio.Future[Any]] = {}  # by who asked, if anyone
        self._rests_until = 0.0
        self._tasks = Tasks()

    async def review(self, key: str, player: PlayerId, question: AboutHand) -> list[Verdict]:
        """For that player's eyes alone, as is a hint. Both raise `Unanswered`."""
        async with self._patience():
            case = await (await self._read(key)).case_to_review(player, question.serial)
            return await self._ask(player, partial(_review, case, self._world.effort))

    async def hint(self, key: str, player: PlayerId, question: AboutTurn) -> Advice:
        async with self._patience():
            group = await self._read(key)
            table = group.group.find_table(question.table)
            if table is None or table.step != question.step or table.hand is None:
                raise Unanswered(Why.NOT_THEIR_TURN)
            if why := why_no_hint(group.view.table(table.id), player):
                raise Unanswered(why)
            assert table.hand.mover is not None
            hand, cards = public_view(table.hand), table.hand.mover.cards
            return await self._ask(player, partial(_hint, hand, cards, self._world.effort))

    def before_commit(self, change: Transaction) -> None:
        pass

    def after_commit(self, group: Transaction, due: float | None) -> None:
        for event in group.events:
            if isinstance(event, HandEnded) and event.place_in_history is not None:
                table = group.group.find_table(event.table)
                if table and table.solo and not table.tournament:
                    self._tasks.start(self._count_mistakes(group, event))

    async def stop(self) -> None:
        await self._tasks.stop()
        for work in self._in_line.values():
            work.cancel()

    async def _count_mistakes(self, group: LoadedGroup, ended: HandEnded) -> None:
        accounts, clock = group.group.accounts, self._world.steady
        person = next((p.id for p in ended.hand.players if not accounts[p.id].level), None)
        with suppress(Unanswered, TimeoutError, StoreDown, Unreadable):
            if person is None or self._in_line or (began := clock()) < self._rests_until:
                return
            case = await group.case_to_review(person, ended.serial)
            verdicts = await self._ask(None, partial(_review, case, self._world.effort))
            self._rests_until = clock() + _REST * (clock() - began)
            if mistakes := [verdict.mistake for verdict in verdicts if verdict.mistake]:
                count = partial(bookkeeping.count_mistakes, table=ended.table, mistakes=mistakes)
                await self._groups.change_only(group.key, count)

    async def _read(self, key: str) -> LoadedGroup:
        if (group := await self._groups.load(key)) is None:
            raise Unanswered(Why.NONE_PLAYED)
        return group

    async def _ask(self, asker: PlayerId | None, work: "partial[T]") -> T:
        """Each asker has one place in line, so that nobody can crowd the others out."""
        which = repr(work.args)  # A view cannot be hashed.
        while which not in self._work and asker in self._in_line:
            await asyncio.wait([self._in_line[asker]])
        if (future := self._work.get(which)) is None:
            if len(self._in_line) >= _MOST_IN_LINE:
                raise TimeoutError  # It would come to that.
            future = asyncio.ensure_future(self._world.offload_coaching(work))
            self._work[which] = self._in_line[asker] = future
            future.add_done_callback(lambda _: self._in_line.pop(asker))
        answer: T = await asyncio.shield(future)
        return answer

    @asynccontextmanager
    async def _patience(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                yield
        except (TimeoutError, StoreDown):
            self._metrics.coach_refusals.inc()
            raise Unanswered(Why.BUSY) from None


def _review(case: Case, effort: float) -> list[Verdict]:
    from engine.coach.review import review  # It loads NumPy, so that is left to the thread.

    return review(*case, effort)


def _hint(hand: HandView, cards: Cards, effort: float) -> Advice:
    from engine.coach.review import hint

    return hint(hand, cards, effort)
