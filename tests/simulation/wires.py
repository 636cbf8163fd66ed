"""One copy's unreliable connections to the store and to Telegram."""

import asyncio
import json
from contextlib import suppress

from tests.simulation.process import PROCESS, REQUEST
from tests.simulation.requests import Request
from tests.support.stage import DirectRequest
from tgbot.store.protocol import StoreDown
from tgbot.store.redis_client import TIMEOUT_SECONDS


class StoreWire:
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

    async def listen(self, copy, hear):
        """News takes its time to arrive, and what is on the way when the wire breaks is lost."""
        process, fleet, news = self._process, self._fleet, asyncio.Queue()
        await self._set_out("listen", (copy,))
        subscription = fleet.later(0, fleet.store.listen(copy, news.put_nowait))
        try:
            while True:
                keys = []
                with suppress(TimeoutError):
                    async with asyncio.timeout(TIMEOUT_SECONDS):
                        keys.append(await news.get())
                    keys += [news.get_nowait() for _ in range(news.qsize())]
                    await self._travel()
                if subscription.done():
                    subscription.result()
                if not process.has_store or (keys and fleet.dice.loses_news(process)):
                    raise StoreDown("connection reset")
                for key in keys:
                    hear(key)
        finally:
            subscription.cancel()

    async def _call(self, operation, arguments):
        process, fleet = self._process, self._fleet
        sent_at = fleet.world.now()
        fault = await self._set_out(operation, arguments)
        effect = fleet.use_store(process, REQUEST.get(), operation, arguments)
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
        if operation == "commit" and result is None:
            process.committed_at[arguments[0].key] = sent_at
        return result

    async def _set_out(self, operation, arguments):
        """Take a call as far as the store. Returns the fault that it has yet to meet."""
        process, fleet = self._process, self._fleet
        process.reach(f"before store {operation}")
        fault = fleet.dice.store_fault(process, operation, arguments)
        if fault == "refused" or not process.has_store:
            await self._stall(fleet.chance.choice((0.001, 0.001, 2)))
            raise StoreDown("no connection")
        await self._travel()
        return fault

    async def _travel(self):
        fleet = self._fleet
        if fleet.store_is_slow:
            await self._stall(fleet.chance.uniform(0.1, 0.6))
        elif fleet.store_round_trip:
            await asyncio.sleep(fleet.store_round_trip * fleet.chance.uniform(0.5, 1))

    async def _stall(self, seconds):
        self._process.troubled_at = self._fleet.world.now() + seconds
        await asyncio.sleep(seconds)


class TelegramWire(DirectRequest):
    def __init__(self, process):
        super().__init__(process.fleet.telegram)
        self.polled = {}  # what getUpdates has brought, by update id
        self._process = process
        self._presses = {}  # the same, by the id that an answer names

    async def do_request(self, url, method, request_data=None, **timeouts):
        process, fleet, name = self._process, self._process.fleet, url.rpartition("/")[2]
        process.reach(f"before api {name}")
        parameters = request_data.parameters
        if name == "answerCallbackQuery":
            fleet.answer(self._presses[parameters["callback_query_id"]], parameters)
        # The call is Telegram's from here on, and must outlive the copy.
        owner = PROCESS.set(None)
        try:
            chat = int(parameters.get("chat_id", 0))  # An edit gives it as text.
            if name.startswith(("send", "edit", "delete")):
                fleet.last_caller[chat] = process
            status, body = await super().do_request(url, method, request_data, **timeouts)
        finally:
            PROCESS.reset(owner)
            if process.is_frozen:
                await asyncio.sleep(0)
        process.reach(f"after api {name}")
        if name == "sendMessage" and status == 200:
            posted = json.loads(body)["result"]["message_id"]
            fleet.heard[chat, posted] = process, fleet.world.now()
        elif name == "getUpdates" and status == 200:
            await self._bring(json.loads(body)["result"])
        if chat:
            await asyncio.sleep(fleet.chance.uniform(0.02, 0.2))
        return status, body

    async def _bring(self, updates):
        fleet = self._process.fleet
        for request in map(Request.of_update, updates):
            self.polled[request.id] = request
            if request.press:
                self._presses[request.press["id"]] = request
        await asyncio.sleep(fleet.chance.uniform(0.02, 0.1))
