"""A tournament of 100 in private chats: `python -m tests.bench.field`. Exits with 1 on a miss.

People think for 2 to 10 s, on virtual time and under Telegram's limits. Its CPU is set against
that of as many people at lone quiet tables of eight, each in a group of its own. The two take
turns, and only the bot's own callbacks are timed, without HTTP, which would cost both the same.
"""

import argparse
import asyncio
import contextvars
import statistics
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from engine.group.phase import Phase
from tests.bench.evening.guests import THINKING
from tests.bench.evening.night import LATENCY_SECONDS
from tests.bench.evening.waits import percentile
from tests.support.crowd import NAMES
from tests.support.stage import Stage
from tests.support.table_reader import press, read_table
from tests.support.virtual_time import VirtualLoop
from tgbot.store.sqlite import SqliteStore

MOST_SECONDS, MOST_CALLS, MOST_RATIO = 4, 6, 1.5
_SEATS = 8
_IS_BOT = contextvars.ContextVar("is_bot", default=False)


@dataclass
class Figures:
    cpu: float = 0
    moves: int = 0
    commits: int = 0
    whole_commits: int = 0
    waits: list[float] = field(default_factory=list)  # from a turn's start until its mover saw it
    group_calls: list[float] = field(default_factory=list)  # when

    @property
    def busiest_minute(self):
        calls = self.group_calls
        return max((sum(at <= other < at + 60 for other in calls) for at in calls), default=0)


class Hall(Stage):
    new_store = SqliteStore

    def __init__(self, seed):
        super().__init__(seed)
        self.figures, self.people, self.began, self.thinking = Figures(), {}, {}, {}
        self.thoughts, call = Random(seed), self.telegram.call

        async def telegrams_side(*arguments):
            _IS_BOT.set(False)
            return await call(*arguments)

        self.telegram.call = telegrams_side
        self.telegram.watch(self._see)

    async def open(self, count, seats, command):
        copy = await _as_bot(self.start_copy())
        copy.groups.listen(self)
        self.telegram.latency = LATENCY_SECONDS
        for start in range(0, count, seats):
            party = [self.telegram.user(name) for name in NAMES[start : min(start + seats, count)]]
            group = self.telegram.group("Friday", *party, with_bot=True)
            for person in party:
                self.people[person.id] = person, str(group.id)
                person.say(person.private, "/start")
                await asyncio.sleep(0.2)
            for person in party:
                person.say(group, command if person is party[0] else "/join@seka_bot")
                await asyncio.sleep(4)
            party[0].say(group, "/deal@seka_bot")

    def before_commit(self, change):
        return None

    def after_commit(self, group, due):
        self.figures.commits += 1
        self.figures.whole_commits += group.is_whole
        self.figures.moves += group.moves
        for table in group.view.tables.values():
            if table.phase is Phase.BETTING:
                self.began.setdefault((group.key, table.id, table.step), table.step_began)

    def _see(self, call):
        if call.chat_id and call.chat_id < 0 and call.method != "getChatMember":
            self.figures.group_calls.append(self.world.now())
        if call.chat_id not in self.people or not call.method.startswith(("send", "edit")):
            return
        person, key = self.people[call.chat_id]
        message = person.private.last_from_bot
        message = (
            person.private.by_id[call.integer("message_id")] if "edit" in call.method else message
        )
        if call.status == 200 and any(
            b.data and b.data.startswith(("move", "pass")) for b in message.buttons
        ):
            table = read_table(message, NAMES)
            turn = (table.moves[0].button if table.moves else table.button("Pass")).data.split(":")
            if table.moves and (began := self.began.pop((key, int(turn[1]), int(turn[3])), None)):
                self.began[key, int(turn[1]), int(turn[3])] = None
                self.figures.waits.append(self.world.now() - began)
            if self.thinking.get(person.id, (None,))[0] != turn[1:4]:
                self.thinking[person.id] = (
                    turn[1:4],
                    asyncio.ensure_future(self._play(person, table)),
                )

    async def _play(self, person, table):
        await asyncio.sleep(self.thoughts.uniform(*THINKING))
        with suppress(LookupError):
            button = (
                table.random_move(self.thoughts).button if table.moves else table.button("Pass")
            )
            answer = await person.press(table.message, button)
            if answer.show_alert and "again" in answer.text:
                await asyncio.sleep(2)
                await press(person, table, button)

    async def _deliver(self, url, headers, body):
        return await _as_bot(super()._deliver(url, headers, body))


def _as_bot(work):
    context = contextvars.copy_context()
    context.run(_IS_BOT.set, True)
    return asyncio.get_running_loop().create_task(work, context=context)


@contextmanager
def _timing(hall):
    run = asyncio.Handle._run  # noqa: SLF001

    def timed(handle):
        began = time.process_time()
        run(handle)
        if handle._context.get(_IS_BOT):  # noqa: SLF001
            hall.figures.cpu += time.process_time() - began

    with patch.object(asyncio.Handle, "_run", timed):
        yield


def measure(players, rounds, seconds, seed=0):
    """The tournament's figures and the lone tables', for each round."""
    runners = [asyncio.Runner(loop_factory=VirtualLoop) for _ in range(2)]
    setups = (players, players, "/tournament@seka_bot"), (players, _SEATS, "/seka@seka_bot quiet")

    async def start(count, seats, command):
        hall = Hall(seed)
        await hall.open(count, seats, command)
        await asyncio.sleep(30)
        return hall

    halls = [runner.run(start(*setup)) for runner, setup in zip(runners, setups, strict=True)]
    figures = [], []
    for _ in range(rounds):
        for runner, hall, kept in zip(runners, halls, figures, strict=True):
            hall.figures = Figures()
            with _timing(hall):
                runner.run(asyncio.sleep(seconds))
            kept.append(hall.figures)
    for runner, hall in zip(runners, halls, strict=True):
        hall.figures = Figures()
        assert hall.telegram.violations == []
        runner.run(hall.close())
        runner.close()
    return figures


def main():
    parser = argparse.ArgumentParser("python -m tests.bench.field", description=__doc__)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=10, help="of two minutes' play each")
    options = parser.parse_args()
    field, lone = measure(options.players, options.rounds, 120)
    pairs = [(a, b) for a, b in zip(field, lone, strict=True) if a.moves]
    ratios = [(a.cpu / a.moves) / (b.cpu / b.moves) for a, b in pairs]
    for name, rounds in (("Tournament", field), ("Lone tables", lone)):
        moves, waits = sum(r.moves for r in rounds), [w for r in rounds for w in r.waits]
        commits, whole = (sum(getattr(r, n) for r in rounds) for n in ("commits", "whole_commits"))
        print(
            f"{name}: {moves} moves, each {1000 * sum(r.cpu for r in rounds) / moves:.1f} ms and "
            f"{commits / moves:.1f} commits, {whole / moves:.2f} of them of the whole group. "
            f"A turn is shown in {percentile(waits, 50):.1f} s, "
            f"or {percentile(waits, 99):.1f} s at the 99th percentile."
        )
    late = percentile([wait for each in field for wait in each.waits], 99)
    busiest = Figures(group_calls=[at for r in field for at in r.group_calls]).busiest_minute
    ratio = statistics.median(ratios)
    print(f"The group's busiest minute had {busiest} calls.")
    print(
        f"A move's CPU is {ratio:.2f} of a lone table's ({min(ratios):.2f} to {max(ratios):.2f})."
    )
    return int(late > MOST_SECONDS or busiest > MOST_CALLS or ratio > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
