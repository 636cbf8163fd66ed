"""Tables whose players watch their private chats: quiet ones in a forum, and clubs by link."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

from tests.bench.evening.cases import NAMES
from tests.bench.evening.guests import Watcher
from tests.bench.evening.night import LATENCY_SECONDS
from tests.bench.evening.phone import Phone
from tests.bench.evening.screen import Screen, Switchboard
from tests.bench.evening.waits import Stopwatch, Waits, follow_commits
from tests.support.private import link_of
from tests.support.stage import Stage
from tests.support.virtual_time import VirtualLoop
from tgbot.simulator.people import Person

CLUB_SEATS = 4
_SPREAD_SECONDS = 60  # over which tables begin, so that their hands do not end together
_PATIENCE_SECONDS = 600

Seating = dict[tuple[str, int | None], list[Watcher]]
"""Each table's players, by its group's key and its topic."""


@dataclass
class Run:
    tables: list[Waits]
    calls: int  # sends and edits, in all chats
    violations: list[str]

    @property
    def hours(self) -> float:
        return self.tables[0].hours

    def total(self, count: str) -> int:
        return sum(getattr(table, count) for table in self.tables)

    def seconds(self, kind: str) -> list[float]:
        return [wait for table in self.tables for wait in getattr(table, kind)]


def play_forum(tables: int, hours: float, seed: int = 0, seats: int = len(NAMES)) -> Run:
    """Quiet tables of one group, each in a topic of its own."""

    async def gather(stage: Stage) -> Seating:
        telegram, switchboard = stage.telegram, Switchboard(stage.telegram)
        parties = [_party(switchboard, seats, f"{seed} {number}") for number in range(tables)]
        people = [guest.phone.person for party in parties for guest in party]
        forum, seating = telegram.group("Friday", *people, forum=True, with_bot=True), {}
        for number, party in enumerate(parties):
            topic = people[0].create_topic(forum, f"Table {number}")
            party[0].phone.person.say(forum, "/seka quiet", topic=topic)
            await asyncio.sleep(10)
            [board] = [message for message in forum.bot_messages if message.topic == topic]
            for guest in party:
                person = guest.phone.person
                person.open_link((await person.press(board, "Join")).url)
                await _until(guest, lambda guest=guest: guest.screen.table and guest.seat)
            seating[str(forum.id), topic] = party
        return seating

    return _run(gather, hours, seed)


def play_clubs(tables: int, hours: float, seed: int = 0, **settings: int) -> Run:
    """Tables of four with no group, all on one token."""

    async def gather(stage: Stage) -> Seating:
        switchboard, seating = Switchboard(stage.telegram), {}
        for number in range(tables):
            party = _party(switchboard, CLUB_SEATS, f"{seed} {number}")
            await _found_club(party)
            seating[await _club_of(stage, party[-1].phone.person), None] = party
        return seating

    return _run(gather, hours, seed, **settings)


def _party(switchboard: Switchboard, seats: int, seed: str) -> list[Watcher]:
    party = []
    for name in NAMES[:seats]:
        person = switchboard.telegram.user(name)
        screen = Screen(switchboard, person.private)
        party.append(Watcher(Phone(person, screen), screen, Random(f"{seed} {name}")))
    return party


async def _until(guest: Watcher, is_so: Callable[[], object]) -> None:
    await guest.screen.chat.until(is_so, _PATIENCE_SECONDS)


async def _found_club(party: list[Watcher]) -> None:
    founder = party[0].phone.person
    founder.say(founder.private, "/invite")
    await _until(party[0], lambda: founder.private.find(lambda m: "Send this link" in m.text))
    for guest in party[1:]:
        guest.phone.person.open_link(link_of(founder))
        await _until(guest, lambda guest=guest: guest.screen.table)
        await guest.tap("Join")
        await _until(guest, lambda guest=guest: guest.seat)


async def _club_of(stage: Stage, member: Person) -> str:
    known = await next(iter(stage.copies)).groups.known_to(member.id)
    [club] = [group.key for group in known if group.view.tables]
    return club


def _run(
    gather: Callable[[Stage], Awaitable[Seating]], hours: float, seed: int, **settings: int
) -> Run:
    async def play() -> Run:
        stage = Stage(seed, **settings)
        try:
            await stage.start_copy()
            stage.telegram.latency = LATENCY_SECONDS
            return await _measure(stage, await gather(stage), hours, Random(seed))
        finally:
            await stage.close()

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(play())


async def _measure(stage: Stage, seating: Seating, hours: float, rng: Random) -> Run:
    """Counting begins once every table has had time for its first hand."""
    telegram = stage.telegram
    stopwatches = {
        place: Stopwatch({guest.name: guest.screen for guest in party}, LATENCY_SECONDS / 2)
        for place, party in seating.items()
    }
    follow_commits(stage, stopwatches)
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(_play(party, rng.uniform(0, _SPREAD_SECONDS)))
            for party in seating.values()
        ]
        await asyncio.sleep(2 * _SPREAD_SECONDS)
        for stopwatch in stopwatches.values():
            stopwatch.start(hours)
        before = len(telegram.calls)
        await asyncio.sleep(hours * 3600)
        for task in tasks:
            task.cancel()
    calls = sum(call.method.startswith(("send", "edit")) for call in list(telegram.calls)[before:])
    return Run([each.close() for each in stopwatches.values()], calls, telegram.violations)


async def _play(party: list[Watcher], delay: float) -> None:
    async def play(guest: Watcher) -> None:
        await _until(guest, lambda: guest.screen.hand)
        await guest.run()

    await asyncio.sleep(delay)
    await party[-1].tap("Deal")
    async with asyncio.TaskGroup() as group:
        for guest in party:
            group.create_task(play(guest))
