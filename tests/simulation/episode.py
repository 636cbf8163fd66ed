"""One seed: play under faults, play on without them, then fall silent until every table closes."""

import asyncio
import logging
import random
from contextlib import contextmanager
from typing import NamedTuple

from tests.simulation.checks.answers import Answers
from tests.simulation.checks.clocks import Clocks
from tests.simulation.checks.copies import Copies
from tests.simulation.checks.crowds import Crowds
from tests.simulation.checks.departures import Departures
from tests.simulation.checks.errors import Errors
from tests.simulation.checks.ledger import Ledger
from tests.simulation.checks.limits import Limits
from tests.simulation.checks.readers import Readers
from tests.simulation.checks.recovery import Recovery
from tests.simulation.checks.secrecy import Secrecy
from tests.simulation.checks.sounds import Sounds
from tests.simulation.checks.stakes import Stakes
from tests.simulation.checks.thumbs import Thumbs
from tests.simulation.checks.views import Views
from tests.simulation.checks.watchers import Watchers
from tests.simulation.checks.wishes import Wishes
from tests.simulation.correspondents import Correspondent
from tests.simulation.crowds import Crowd, Throng, ebb_and_flow, make_hall
from tests.simulation.fleet import Fleet
from tests.simulation.journal import Journal
from tests.simulation.players import Players
from tests.simulation.rooms import Room, make_rooms
from tests.simulation.sockets import Network
from tests.simulation.trouble import Trouble
from tests.simulation.visitors import Visitor
from tests.support.virtual_time import VirtualLoop

_HEALING_SECONDS = 130  # Telegram may wait two minutes before it retries an update
_CALM_SECONDS = 120
_LINGERING = 120  # seconds for which a page may stay open once its player has fallen silent
# Ten silent players lose two turns each, and the table then stands empty for 15 minutes.
_LONGEST_WIND_DOWN = 45 * 60
_RESTING_SECONDS = 60


class Plan(NamedTuple):
    """What a seed chooses before it begins."""

    polls: bool
    on_redis: bool
    has_pages: bool
    copies: int
    groups: int
    global_rate: int
    turn_seconds: int
    pause_seconds: int
    has_private: bool
    dwells_on: str | None = None  # one of `Trouble`'s events, which then come thick and alone
    crowd: Crowd | None = None

    @classmethod
    def of(cls, seed, has_private=None, crowd=None):
        """Any 24 seeds in a row have every mix of the first three."""
        if crowd:  # Its people take about as many calls as the overall limit allows.
            return cls.of(seed, True)._replace(groups=1, global_rate=30, crowd=crowd)
        rng = random.Random(f"plan {seed}")
        has_private = seed % 5 not in (0, 3) if has_private is None else has_private
        return cls(
            polls=seed % 3 == 1,
            on_redis=seed % 4 == 2,
            has_pages=seed % 8 not in (3, 6),
            copies=rng.randint(1, 3),
            # Each person's chat takes about as many calls as a group.
            groups=rng.choice((1, 2, 3, 4) if has_private else (1, 2, 3, 4, 5, 6, 7)),
            global_rate=rng.choice((4, 30, 30) if has_private else (1, 2, 2, 30)),
            turn_seconds=rng.choice((15, 30, 60)),
            pause_seconds=rng.choice((0, 2, 8)),
            has_private=has_private,
        )

    @property
    def kinds(self):
        return (
            "by polling" if self.polls else "by webhook",
            "on Redis" if self.on_redis else "on SQLite",
            "with pages" if self.has_pages else "in the chat alone",
            "with private chats" if self.has_private else "in groups alone",
            *[str(self.crowd)] * bool(self.crowd),
        )


def simulate(seed, minutes, trace=None, heals=True, **choices):
    """Run one episode with `minutes` of faults, and return its journal.

    `choices` take the place of those in the seed's `Plan`. Unless it `heals`, it ends with the
    faults. It ends at its first objection anyway.
    """

    async def run():
        plan = Plan.of(seed, choices.get("has_private"), choices.get("crowd"))._replace(**choices)
        return await _Episode(seed, plan, trace).run(minutes, heals)

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(run())


class _Episode:
    def __init__(self, seed, plan, trace):
        settings = plan._asdict()
        for own in ("copies", "groups", "dwells_on", "has_private", "crowd"):
            del settings[own]
        self._plan = plan
        self._rng = random.Random(f"episode {seed}")
        self._fleet = fleet = Fleet(seed, **settings)
        self._journal = journal = Journal(fleet.world.now, trace)
        self._network = network = Network(fleet, journal)
        self._rooms = rooms = (
            [make_hall(fleet.telegram, self._rng, plan.crowd)]
            if plan.crowd
            else make_rooms(fleet.telegram, self._rng, plan.groups, plan.has_private)
        )
        self._onlookers = []

        self._circle = circle = {}
        for room in rooms if plan.has_private else ():
            room.correspondents = circle
            for person in (person for person in room.people if person not in circle):
                chance = self._own_chance()
                circle[person] = Correspondent(fleet, person, rooms, circle, chance, journal)
        for each in (
            list(circle.values())[: None if plan.crowd.in_club else -3] if plan.crowd else ()
        ):
            each.keenness = 1  # Extra tables are played in private.
        self._homes = homes = [Room(person.private, [person], [None]) for person in circle]

        ledger = Ledger(fleet, rooms, homes, journal)
        self._limits = Limits(fleet, ledger, journal)
        self._recovery = Recovery(fleet, network, rooms, ledger, journal)
        self._copies = Copies(fleet, network, homes, ledger, self._recovery, journal)
        self._crowds = Crowds(fleet, rooms, ledger, self._recovery, journal)
        self._views = Views(network, ledger, journal)
        self._watchers = Watchers(ledger, journal)
        self._log_readers = Errors(fleet, journal), Secrecy(fleet, network, ledger, journal)
        Answers(fleet, network, ledger, journal)
        Wishes(network, ledger, journal)
        Clocks(fleet, network, ledger, journal)
        Departures(fleet, network, ledger, journal)
        Readers(fleet, ledger, journal)
        Sounds(fleet, ledger, journal)
        Stakes(ledger, journal)
        Thumbs(fleet, ledger, journal)

    async def run(self, minutes, heals):
        journal = self._journal
        with _logging_to(*self._log_readers):
            story = asyncio.create_task(self._story(minutes, heals))
            try:
                while not story.done() and not journal.objections:
                    await asyncio.wait([story], timeout=10)
                    self._limits.check()
                if story.done():
                    story.result()
            finally:
                story.cancel()
                await asyncio.wait([story])
                journal.figures["virtual seconds"] = round(journal.seconds)
                for page in self._network.pages[:]:
                    page.close()
                await self._fleet.close()
                journal.close()
        return journal

    async def _story(self, minutes, heals):
        fleet, copies, places = self._fleet, self._plan.copies, (self._rooms, self._homes)
        trouble = Trouble(fleet, self._network, *places, self._plan, self._rng, self._journal)
        for _ in range(copies):
            await fleet.start_copy()
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(work) for work in self._cast()]
            await trouble.run(60 * minutes, self._plan.dwells_on)
            if heals:
                await self._heal(trouble)
            for task in playing:
                task.cancel()
        if heals:
            await self._wind_down()
            await self._rest()
            await self._recovery.check_end()
            self._copies.check_end()

    def _cast(self):
        for room in self._rooms:
            room.owner.add_bot(room.chat)
            if not self._plan.crowd:
                yield from self._cast_in_group(room)
        everyone = list(self._circle.values())
        yield from (each.play() for each in everyone)
        if self._plan.crowd:
            yield from self._cast_crowd(self._rooms[0], self._plan.crowd)
        elif everyone:
            for founder in self._rng.sample(everyone, self._rng.randint(1, 2)):
                yield founder.lead_a_club()

    def _cast_in_group(self, room):
        """What each of a group's people does. Some tables are all on the page, and some are not."""
        fleet, rng = self._fleet, self._rng
        for place in range(len(room.topics)):
            people = room.people[place :: len(room.topics)]
            yield Players(fleet, room, place, people, self._own_chance(), self._journal).play()
            share = rng.choice((0, 0.5, 0.5, 1, 1)) if self._plan.has_pages else 0
            for person in [person for person in people if rng.random() < share]:
                room.visitors[person] = self._visitor(room, place, person)
                yield room.visitors[person].play()
        if self._plan.has_pages:
            strangers = [fleet.telegram.user("Stranger")] if rng.random() < 0.5 else []
            for person in (*room.watchers, *strangers):
                self._onlookers.append(self._visitor(room, rng.randrange(len(room.topics)), person))
                yield self._onlookers[-1].watch()

    def _cast_crowd(self, hall, crowd):
        throng = Throng(self._fleet, hall, self._own_chance(), self._journal)
        if crowd.in_club:
            yield self._circle[hall.owner].lead_a_club(crowd.opening)
        else:
            yield throng.play()
            for person in self._rng.sample(hall.people, 3 * self._plan.has_pages):
                hall.visitors[person] = self._visitor(hall, -1, person)
                yield hall.visitors[person].play()
        if not crowd.is_tournament:
            leave = (lambda p: self._circle[p].say("/leave")) if crowd.in_club else throng.leave
            yield ebb_and_flow(hall, self._own_chance(), leave)

    def _visitor(self, room, place, person):
        return Visitor(self._network, room, place, person, self._own_chance())

    def _own_chance(self):
        return random.Random(self._rng.random())

    async def _heal(self, trouble):
        self._journal.note("all", "the faults have stopped")
        await asyncio.sleep(_HEALING_SECONDS)
        self._recovery.watch_calls()
        with trouble.one_private_chat_failing() as failing:
            for _ in range(_CALM_SECONDS // 3):
                await asyncio.sleep(3)
                self._recovery.check_tables()
                self._copies.check(but=failing)
                self._crowds.check(but=failing)
                self._views.check()

    async def _wind_down(self):
        fleet, recovery = self._fleet, self._recovery
        self._journal.note("all", "everyone falls silent")
        # Without its topic, a table begins to wind down only when General's has ended.
        end = fleet.world.now() + _LONGEST_WIND_DOWN * (1 + self._journal.faults["topic deleted"])
        for page in self._network.pages:
            asyncio.get_running_loop().call_later(self._rng.uniform(0, _LINGERING), page.close)
        while not recovery.is_over and fleet.world.now() < end:
            await asyncio.sleep(3)
            recovery.check_tables()
            self._crowds.check()
            if len(fleet.processes) > 1 and not self._network.pages:
                with self._journal.lasting("copy stopped"):
                    await fleet.stop_copy(fleet.processes[-1])

    async def _rest(self):
        if self._onlookers and self._recovery.is_over:
            self._watchers.is_at_rest = True
            watching = [asyncio.create_task(each.watch()) for each in self._onlookers]
            try:
                await asyncio.wait(watching, timeout=_RESTING_SECONDS)
            finally:
                for task in watching:
                    task.cancel()


@contextmanager
def _logging_to(*handlers):
    loggers = [logging.getLogger(name) for name in ("tgbot", "asyncio", "telegram")]
    kept = [(logger.handlers, logger.propagate) for logger in loggers]
    for logger in loggers:
        logger.handlers, logger.propagate = list(handlers), False
    try:
        yield
    finally:
        for logger, (old, propagate) in zip(loggers, kept, strict=True):
            logger.handlers, logger.propagate = old, propagate
