"""Copies of the bot that can die at any await, and the unreliable wires around them."""

import asyncio
import contextvars
import json
import math
import random
from dataclasses import replace

from tests.support.stage import TOKEN, DirectRequest, Stage
from tgbot.store.protocol import StoreDown
from tgbot.telegram.api.client import Api
from tgbot.telegram.intake import registration
from tgbot.telegram.intake.webhook import Webhook
from tgbot.wiring import Bot

_PROCESS = contextvars.ContextVar("process", default=None)
_UPDATE = contextvars.ContextVar("update", default=None)


class Process:
    """One copy. Every task and timer that it starts inherits it from the context."""

    def __init__(self, fleet, name):
        self.fleet = fleet
        self.name = name
        self.tasks = {}
        self.copy = self.webhook = None
        self.is_dead = self.is_frozen = False
        self.skew = 0  # how far its machine's clock is ahead
        self.troubled_at = 0  # when the store last failed it or kept it waiting, or it died
        self.failed_at = {}  # when a commit of its last failed, by key
        self.committed_at = {}  # when the store last answered its commit, by key

    def spawn(self, work, update=None):
        context = contextvars.Context()
        context.run(_PROCESS.set, self)
        context.run(_UPDATE.set, update)
        return asyncio.get_running_loop().create_task(work, context=context)

    def freeze(self):
        self.is_frozen, self.troubled_at = True, math.inf
        asyncio.get_running_loop().freeze(_PROCESS, self)
        self.fleet.announce()

    def thaw(self):
        if self.is_frozen:
            self.is_frozen, self.troubled_at = False, self.fleet.world.now()
            asyncio.get_running_loop().thaw(self)
            self.fleet.announce()

    def kill(self):
        self.thaw()
        self.is_dead, self.troubled_at = True, self.fleet.world.now()
        self.fleet.withdraw(self)
        for task in self.tasks:
            task.cancel()

    def reach(self, point):
        """Die here if a crash is due. Clean-up code of a dead copy gets no further either."""
        if not self.is_dead and self.fleet.dice.crashes(self, point):
            self.kill()
        if self.is_dead:
            raise asyncio.CancelledError


class Dice:
    """Decides the faults of single calls. These are the decisions of a quiet day."""

    def crashes(self, process, point):
        return False

    def store_fault(self, process, operation, arguments):
        """None, "refused", "reply lost", "lands late" or "slow"."""

    def skew(self):
        """How wrong the clock of a new copy's machine is."""
        return 0

    def delivery_fault(self):
        """None, "delayed" or "response lost"."""


class _Wire:
    """One copy's connection to the store."""

    def __init__(self, process):
        self._process = process
        self._fleet = process.fleet

    def __getattr__(self, operation):
        return lambda *arguments: self._call(operation, arguments)

    async def commit(self, commit):
        try:
            return await self._call("commit", (commit,))
        except StoreDown:
            self._process.failed_at[commit.key] = self._fleet.world.now()
            raise

    async def _call(self, operation, arguments):
        process, fleet = self._process, self._fleet
        process.reach(f"before store {operation}")
        fault = fleet.dice.store_fault(process, operation, arguments)
        if fault == "refused" or fleet.store_is_down:
            await self._stall(fleet.chance.choice((0.001, 0.001, 2)))
            raise StoreDown("no connection")
        await self._travel()
        effect = fleet.use_store(process, _UPDATE.get(), operation, arguments)
        if fault == "lands late":
            fleet.later(fleet.chance.uniform(1, 8), effect)
            await self._stall(2)
            raise StoreDown("timed out")
        result = await asyncio.shield(fleet.later(0, effect))
        await self._travel()
        process.reach(f"after store {operation}")
        if fault == "reply lost":
            await self._stall(fleet.chance.choice((0.001, 2)))
            raise StoreDown("connection reset")
        if fault == "slow":
            await self._stall(fleet.chance.uniform(0.2, 2))
        elif operation == "commit":
            await asyncio.sleep(fleet.chance.uniform(0.001, 0.01))
        if operation == "commit":
            process.committed_at[arguments[0].key] = fleet.world.now()
        return result

    async def _travel(self):
        fleet = self._fleet
        if fleet.store_is_slow:
            await self._stall(fleet.chance.uniform(0.1, 0.6))
        elif fleet.store_round_trip:
            await asyncio.sleep(fleet.store_round_trip * fleet.chance.uniform(0.5, 1))

    async def _stall(self, seconds):
        self._process.troubled_at = self._fleet.world.now() + seconds
        await asyncio.sleep(seconds)


class _Line(DirectRequest):
    """One copy's connection to Telegram."""

    def __init__(self, process):
        super().__init__(process.fleet.telegram)
        self._process = process

    async def do_request(self, url, method, request_data=None, **timeouts):
        process, fleet, name = self._process, self._process.fleet, url.rpartition("/")[2]
        process.reach(f"before api {name}")
        # The call is Telegram's from here on, and must outlive the copy.
        owner = _PROCESS.set(None)
        try:
            chat = int(request_data.parameters.get("chat_id", 0))  # An edit gives it as text.
            fleet.last_caller[chat] = process
            status, body = await super().do_request(url, method, request_data, **timeouts)
        finally:
            _PROCESS.reset(owner)
            if process.is_frozen:
                await asyncio.sleep(0)
        process.reach(f"after api {name}")
        if name == "sendMessage" and status == 200:
            posted = json.loads(body)["result"]["message_id"]
            fleet.heard[chat, posted] = process, fleet.world.now()
        if chat:
            await asyncio.sleep(fleet.chance.uniform(0.02, 0.2))
        return status, body


class Fleet(Stage):
    def __init__(self, seed=0, **settings):
        super().__init__(seed, **settings)
        self.chance = random.Random(f"wires {seed}")
        self.dice = Dice()
        self.processes = []  # those that take updates
        self.store_is_down = self.store_is_slow = self.telegram_is_down = False
        self.store_round_trip = 0  # A call takes up to two, as it may wait for the batch before it.
        self.on_commit, self.on_answer, self.on_outage = [], [], []
        self.last_caller = {}  # by chat id
        self.heard = {}  # who learnt a message's id and when, by chat id and message id
        self._started = 0
        self._background = {}
        asyncio.get_running_loop().set_task_factory(_make_task)

    async def start_copy(self, skew=None):
        self._started += 1
        process = Process(self, f"copy{self._started}")
        api = Api(self.settings.api_url, TOKEN, _Line(process), self.metrics)
        api.username, api.has_main_app = (
            self.telegram.bot.username,
            bool(self.telegram.main_app_url),
        )
        process.skew = self.dice.skew() if skew is None else skew
        world = replace(self.world, now=lambda: self.world.now() + process.skew)
        process.copy = Bot(self.settings, _Wire(process), api, self.metrics, world)
        process.webhook = Webhook(process.copy.router, self.settings.webhook_secret, self.metrics)

        async def start():
            process.copy.start()
            if not self.telegram.webhook:
                await registration.choose_delivery(api, self.settings)

        self.processes.append(process)
        self.announce()
        await asyncio.wait([process.spawn(start())])
        return process

    async def stop_copy(self, process):
        """As SIGTERM does."""
        self.withdraw(process)
        await asyncio.wait([process.spawn(process.copy.stop(grace=3))])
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
        is_out = (
            self.store_is_down or self.telegram_is_down or all(p.is_frozen for p in self.processes)
        )
        for watcher in self.on_outage:
            watcher(is_out)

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

    async def use_store(self, process, update, operation, arguments):
        result = await getattr(self.store, operation)(*arguments)
        if operation == "commit" and result is None:
            for watcher in self.on_commit:
                watcher(process, update, arguments[0])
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
        process, update = self.chance.choice(self.processes), json.loads(body)
        status, answer = await process.spawn(_receive(process, body), update)
        if status == 200:
            for watcher in self.on_answer:
                watcher(update, json.loads(answer) if answer else None)
        if fault == "response lost":
            raise ConnectionResetError
        return status, answer


async def _receive(process, body):
    response = await process.webhook.receive(body)
    process.reach("before webhook response")
    return response


def _make_task(loop, work, context=None):
    if context is None:
        # A task that an update starts belongs to the same copy, but does the update no service.
        context = contextvars.copy_context()
        context.run(_UPDATE.set, None)
    task = asyncio.Task(work, loop=loop, context=context)
    if process := context.get(_PROCESS):
        process.tasks[task] = None
        task.add_done_callback(process.tasks.pop)
        if process.is_dead:
            task.cancel()  # A timer of a dead copy has rung.
    return task
