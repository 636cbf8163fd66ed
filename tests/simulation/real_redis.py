"""The real `RedisStore`, on a redis-server of its own, for a bot that lives on virtual time.

Each call runs to its end on a real loop in another thread while the virtual loop stands still, and
so does the delivery of whatever it has published. A seed therefore replays exactly.
"""

import asyncio
import tempfile
import threading
from contextlib import ExitStack

from tests.support.redis_server import RedisServer
from tgbot.store.protocol import WATCH_SECONDS, StoreDown
from tgbot.store.redis import _TIMELINE, RedisStore, _keys
from tgbot.store.redis_client import client_for
from tgbot.store.redis_scripts import CHANNEL

_PATIENCE_SECONDS = 30
_MARK = "\0"  # is no key, and follows whatever was published before it


class RealRedis:
    def __init__(self, world):
        self._world = world
        self._subscriptions = {}  # by copy
        self._watched_until = {}  # by key
        self._held = ExitStack()
        folder = self._held.enter_context(tempfile.TemporaryDirectory())
        # No seed restarts the server, so the disk would only cost time.
        server = self._held.enter_context(RedisServer(folder, ["--appendonly", "no"]))
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._client = client_for(server.url)
        self._store = RedisStore(self._client)

    def __getattr__(self, operation):
        return lambda *arguments: self._call(operation, *arguments)

    async def time(self):
        await self._call("time")
        return self._world.now()

    async def commit(self, commit):
        return await self._change("commit", commit.key, commit)

    async def discard(self, key, expected):
        return await self._change("discard", key, key, expected)

    async def reserve(self, now, seconds):
        await asyncio.sleep(0)
        # Its expiry would be on real time. By then, a booking is in the past anyway.
        return self._wait(self._store.reserve(now, seconds), self._client.persist(_TIMELINE))

    async def watch(self, key, copy):
        await self._expire_watch(key)
        self._wait(self._store.watch(key, copy), self._client.persist(_keys(key)[-1]))
        self._watched_until[key] = self._world.now() + WATCH_SECONDS

    async def listen(self, copy, hear):
        subscription = _Subscription(hear)
        self._wait(subscription.begin(self._store, copy))
        self._subscriptions[copy] = subscription
        try:
            subscription.pass_on()
            await asyncio.Future()
        finally:
            if self._subscriptions.pop(copy, None):
                self._wait(subscription.end())

    async def keys(self):
        async def every_key():
            return [key async for key in self._store.keys()]  # noqa: SIM118

        for key in self._wait(every_key()):
            yield key

    async def close(self):
        with self._held:
            while self._subscriptions:
                self._wait(self._subscriptions.popitem()[1].end())
            self._wait(self._store.close(), self._loop.shutdown_default_executor())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _call(self, operation, *arguments):
        await asyncio.sleep(0)
        return self._wait(getattr(self._store, operation)(*arguments))

    async def _change(self, operation, key, *arguments):
        await self._expire_watch(key)
        result = self._wait(getattr(self._store, operation)(*arguments), self._flush_news())
        for subscription in self._subscriptions.values():
            subscription.pass_on()
        return result

    async def _expire_watch(self, key):
        await asyncio.sleep(0)
        if self._watched_until.get(key, float("inf")) <= self._world.now():
            del self._watched_until[key]
            self._wait(self._client.delete(_keys(key)[-1]))

    async def _flush_news(self):
        marks = [each.expect(_MARK) for each in self._subscriptions.values()]
        # Down the store's own line, which takes them all in one trip.
        sends = [self._store._call("PUBLISH", CHANNEL + to, _MARK) for to in self._subscriptions]  # noqa: SLF001
        await asyncio.gather(*sends, *marks)

    def _wait(self, first, *then):
        """Run these in turn on the real loop. Returns the first one's result."""

        async def in_turn():
            results = [await work for work in (first, *then)]
            return results[0]

        try:
            return asyncio.run_coroutine_threadsafe(in_turn(), self._loop).result(_PATIENCE_SECONDS)
        except (StoreDown, TimeoutError) as error:
            # The bot would take it for one of the seed's faults, and carry on.
            raise RuntimeError("the real Redis has failed") from error


class _Subscription:
    """It gathers news on the real loop, and passes it on from the virtual one."""

    def __init__(self, hear):
        self._hear = hear
        self._news = []
        self._task = self._expected = self._arrival = None

    async def begin(self, store, copy):
        subscribed = self.expect("")
        self._task = asyncio.create_task(store.listen(copy, self._note))
        await subscribed

    async def end(self):
        self._task.cancel()
        await asyncio.wait([self._task])

    def expect(self, key):
        self._expected, self._arrival = key, asyncio.get_running_loop().create_future()
        return self._arrival

    def pass_on(self):
        while self._news:
            self._hear(self._news.pop(0))

    def _note(self, key):
        if key != _MARK:
            self._news.append(key)
        if key == self._expected and not self._arrival.done():
            self._arrival.set_result(None)
