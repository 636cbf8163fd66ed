"""Play whole evenings against the real bot, on virtual time and within Telegram's limits."""

import asyncio
from random import Random

from tests.bench.evening.cases import CASES, NAMES, Calls, Case
from tests.bench.evening.figures import Figures
from tests.bench.evening.guests import Distracted, Guest, Watcher
from tests.bench.evening.phone import Phone
from tests.bench.evening.screen import Screen, Switchboard
from tests.support.stage import Stage
from tests.support.virtual_time import VirtualLoop
from tgbot.simulator.chats import Message

LATENCY_SECONDS = 0.1
CHATTER_A_MINUTE = 6
_LONGEST_HAND_SECONDS = 900
_REMARKS = ("ha", "no way", "who is making tea?", "I had it!", "did you see the match?", "😂")


def measure(seeds=3, hours=2, cases=CASES):
    """The `Figures` of each case, summed over the seeds. `missed_goals` judges them."""
    return {
        case: sum((play_evening(case, seed, hours) for seed in range(seeds)), Figures())
        for case in cases
    }


def play_evening(case, seed=0, hours=2, reader=None, write=print):
    """One evening's `Figures`. `write` is given the chat as the person named `reader` meets it."""
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(_evening(case, seed, hours, {reader: write}))


async def _evening(case, seed, hours, writers):
    stage = Stage(seed)
    telegram = stage.telegram
    try:
        await stage.start_copy()
        telegram.latency = LATENCY_SECONDS
        people = [telegram.user(name) for name in NAMES]
        chat = telegram.group("Friday", *people, supergroup=case.supergroup, with_bot=True)
        switchboard = Switchboard(telegram)
        screen = Screen(switchboard, chat, case.distracted)
        guests = [
            (Distracted if name in case.distracted else Watcher)(
                Phone(person, screen, writers.get(name)), screen, Random(f"{seed} {name}")
            )
            for name, person in zip(NAMES, people, strict=True)
        ]
        await _arrange_calls(switchboard, case, screen, guests)
        await _gather(screen, guests)

        screen.figures = Figures(hours=hours, violations=telegram.violations)
        screen.sounds.clear()
        await guests[0].tap("Deal")
        talkers = [person for person in people if person.first_name not in case.distracted]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(_chatter(chat, talkers, Random(f"{seed} chatter")))]
            await chat.until(lambda: screen.hand)
            tasks += [group.create_task(guest.run()) for guest in guests]
            await asyncio.sleep(hours * 3600)
            figures = screen.close()
            figures.sounds.append(await _stop(screen, guests[0]))
            for task in tasks:
                task.cancel()
        return figures
    finally:
        await stage.close()


async def _arrange_calls(
    switchboard: Switchboard, case: Case, screen: Screen, guests: list[Guest]
) -> None:
    if case.calls is Calls.ALWAYS:
        guests[0].phone.person.say(screen.chat, "/settings mentions always")
        await asyncio.sleep(5)
    for guest in guests:
        if case.calls is Calls.PRIVATE and isinstance(guest, Distracted):
            person = guest.phone.person
            person.say(person.private, "/start")
            await asyncio.sleep(5)
            private = Screen(switchboard, person.private)
            screen.include(private)
            guest.listen_to(private)


async def _stop(screen: Screen, host: Guest) -> list[float]:
    """End the game. Returns when the group sounded before its summary."""
    heard: asyncio.Future[list[float]] = asyncio.get_running_loop().create_future()

    def notice(message: Message) -> None:
        if "Summary of the night" in message.text and not heard.done():
            heard.set_result(screen.sounds[: None if message.is_silent else -1])

    screen.on_post.append(notice)
    host.phone.person.say(screen.chat, "/stop")
    return await asyncio.wait_for(heard, _LONGEST_HAND_SECONDS)


async def _gather(screen, guests):
    """Everyone, however distracted later, is there to take a seat."""
    host, *others = guests
    host.phone.person.say(screen.chat, "/seka")
    await screen.chat.until(lambda: screen.table)
    for guest in others:
        await guest.do("Join")
    await screen.chat.until(lambda: len(screen.table.seats) == len(guests))
    await asyncio.sleep(5)


async def _chatter(chat, talkers, rng):
    while True:
        await asyncio.sleep(rng.expovariate(CHATTER_A_MINUTE / 60))
        said = rng.choice(talkers).say(chat, rng.choice(_REMARKS))
        assert said.update is None, "privacy mode must hide chatter from the bot"
