"""Copies of the bot around one store, which take updates by webhook or by polling."""

import asyncio
import contextvars
import json
import random
from dataclasses import replace

from tests.simulation.process import REQUEST, Process, make_task
from tests.simulation.real_redis import RealRedis
from tests.simulation.requests import Request
from tests.simulation.wires import StoreWire, TelegramWire
from tests.support.stage import TOKEN, Stage
from tgbot.host.tasks import Tasks
from tgbot.service import _POLLER_SECONDS
from tgbot.store.sqlite import SqliteStore
from tgbot.telegram.api.client import Api
from tgbot.telegram.intake import registration
from tgbot.telegram.intake.polling import Poller
from tgbot.telegram.intake.webhook import Webhook
from tgbot.upkeep.leader_election import LeaderElection
from tgbot.wiring import Bot

_MINI_APP = "https://127.0.0.1:9/app/"


class Dice:
    """Decides the faults of single calls. These are the decisions of a quiet day."""

    def crashes(self, process, point):
        return False

    def store_fault(self, process, operation, arguments):
        """None, "refused", "reply lost", "lands late" or "slow"."""

    def loses_news(self, process):
        """Whether a subscription breaks, with news of a commit on its way."""
        return False

    def skew(self):
        """How wrong the clock of a new copy's machine is."""
        return 0

    def delivery_fault(self):
        """None, "delayed" or "response lost"."""


class Fleet(Stage):
    new_store = SqliteStore

    def __init__(self, seed=0, polls=False, on_redis=False, has_pages=False, **settings):
        if polls:
            settings["webhook_url"] = ""
        if has_pages:
            settings |= {"main_app": _MINI_APP, "app_url": _MINI_APP}
        super().__init__(seed, **settings)
        if on_redis:
            self.store = RealRedis(self.world)
        self.polls = polls
        self.chance = random.Random(f"wires {seed}")
        self.dice = Dice()
        self.processes = []  # those that take updates and pages
        self.store_is_down = self.store_is_slow = self.telegram_is_down = False
        self.store_round_trip = 0  # A call takes up to two, as it may wait for the batch before it.
        self.on_commit, self.on_answer, self.on_handled, self.on_outage = [], [], [], []
        self.on_discard = []
        self.last_caller = {}  # by chat id
        self.heard = {}  # who learnt a message's id and when, by chat id and message id
        self._started = 0
        self._background = {}
        asyncio.get_running_loop().set_task_factory(make_task)

    async def start_copy(self, skew=None):
        self._started += 1
        process = Process(self, f"copy{self._started}")
        store, line = StoreWire(process), TelegramWire(process)
        api = Api(self.settings.api_url, TOKEN, line, self.metrics)
        api.username = self.telegram.bot.username
        api.has_main_app = bool(self.telegram.main_app_url)
        process.skew = self.dice.skew() if skew is None else skew
        world = replace(self.world, now=lambda: self.world.now() + process.skew)
        process.copy = Bot(self.settings, store, api, self.metrics, world)
        process.webhook = Webhook(process.copy.router, self.settings.webhook_secret, self.metrics)
        process.polling = Tasks()

        async def start():
            process.copy.start()
            if self.polls:
                poller = Poller(_Polled(process, line), api, process.copy.uptime, self.metrics)
                election = LeaderElection("polling", _POLLER_SECONDS, store)
                process.polling.start(election.run(poller.run, yields=poller.is_contested))
            elif not self.telegram.webhook:
                await registration.choose_delivery(api, self.settings)

        self.processes.append(process)
        self.announce()
        await asyncio.wait([process.spawn(start())])
        return process

    async def stop_copy(self, process):
        """As SIGTERM does."""

        async def stop():
            await process.polling.stop()
            await process.copy.stop(grace=3)

        self.withdraw(process)
        await asyncio.wait([process.spawn(stop())])
        process.kill()

    async def kill_copies(self):
        for process in self.processes[:]:
            process.kill()

    async def change(self, key, edit):
        process = self.processes[0]
        await process.spawn(process.copy.groups.change(key, edit))

    def withdraw(self, process):
        if process in self.processes:
            self.processes.remove(process)
            self.announce()

    def announce(self):
        is_out = self.telegram_is_down or not any(each.is_well for each in self.processes)
        for watcher in self.on_outage:
            watcher(is_out)

    def answer(self, request, answer):
        for watcher in self.on_answer:
            watcher(request, answer)

    def note_handled(self, request):
        for watcher in self.on_handled:
            watcher(request)

    def later(self, seconds, work):
        """Run `work` after a while, whatever becomes of the copy that asked."""

        async def run():
            if seconds:
                await asyncio.sleep(seconds)
            return await work

        task = asyncio.get_running_loop().create_task(run(), context=contextvars.Context())
        self._background[task] = None
        task.add_done_callback(lambda _: (self._background.pop(task), work.close()))
        return task

    async def use_store(self, process, request, operation, arguments):
        result = await getattr(self.store, operation)(*arguments)
        if operation == "commit" and result is None:
            for watcher in self.on_commit:
                watcher(process, request, arguments[0])
        elif operation == "discard" and result is None:
            for watcher in self.on_discard:
                watcher(arguments[0])
        return result

    async def close(self):
        for task in self._background:
            task.cancel()
        await super().close()

    async def _deliver(self, url, headers, body):
        fault = self.dice.delivery_fault()
        if fault == "delayed":
            await asyncio.sleep(self.chance.uniform(0.1, 1.5))
        while self.telegram_is_down:
            await asyncio.sleep(1)
        if not self.processes:
            raise ConnectionRefusedError
        process, request = self.chance.choice(self.processes), Request.of_update(json.loads(body))
        status, answer = await process.spawn(_receive(process, body), request)
        if status == 200:
            self.note_handled(request)
            if answer:
                self.answer(request, json.loads(answer))
        if fault == "response lost":
            raise ConnectionResetError
        return status, answer


async def _receive(process, body):
    response = await process.webhook.receive(body)
    process.reach("before webhook response")
    return response


class _Polled:
    """Stands between the poller and the router, to tell which update each commit is for."""

    def __init__(self, process, line):
        self._process = process
        self._line = line

    async def handle(self, update):
        REQUEST.set(request := self._line.polled[update.update_id])
        answer = await self._process.copy.router.handle(update)
        self._process.fleet.note_handled(request)
        return answer
