"""The real bot and the simulator in one process, on virtual time and with seeded chance."""

import asyncio
import random

from telegram.error import TimedOut
from telegram.request import BaseRequest

from tests.support.stored import contents
from tgbot.cli.audit import audit_store
from tgbot.core.stored.document import DOCUMENT
from tgbot.host.metrics import Metrics
from tgbot.host.settings import parse_settings
from tgbot.host.world import World
from tgbot.simulator import Telegram, Upload
from tgbot.store.protocol import Commit
from tgbot.store.sqlite import SqliteStore
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.transport import AiohttpRequest
from tgbot.telegram.intake import registration
from tgbot.telegram.intake.webhook import Webhook
from tgbot.wiring import Bot

TOKEN = "7000001:TEST-token-that-must-never-be-shown"
EPOCH = 1_800_000_000


class DirectRequest(BaseRequest):
    """Hands python-telegram-bot's requests to the simulator with no socket between."""

    read_timeout = None
    parse_json_payload = staticmethod(AiohttpRequest.parse_json_payload)

    def __init__(self, telegram):
        self._telegram = telegram
        self._in_flight = set()

    async def initialize(self):
        pass

    async def shutdown(self):
        pass

    async def do_request(self, url, method, request_data=None, read_timeout=None, **_timeouts):
        files = {
            name: Upload(file[0], file[1]) for name, file in request_data.multipart_data.items()
        }
        # Telegram goes on with a call whose caller has given up or died.
        call = asyncio.ensure_future(
            self._telegram.call(url.rpartition("/")[2], request_data.json_parameters, files)
        )
        self._in_flight.add(call)
        call.add_done_callback(self._in_flight.discard)
        try:
            async with asyncio.timeout(read_timeout):
                return await asyncio.shield(call)
        except TimeoutError:
            raise TimedOut from None


async def _inline(work):
    await asyncio.sleep(0)
    return work()


class _MostlyIdleStore(SqliteStore):
    """A bot sweeps once a second, and a story may wait for hours. Most sweeps find nothing."""

    async def claim(self, due_by, until):
        work = "SELECT 1 FROM documents WHERE due <= ? UNION ALL "
        work += "SELECT 1 FROM receipts WHERE expires < ? LIMIT 1"
        has_work = self._one(work, due_by, self._world.now())
        return await super().claim(due_by, until) if has_work else []


class Stage:
    """`settings` are the SEKA_ variables, by their names in lower case and without the prefix."""

    effort = 0.02
    new_store = _MostlyIdleStore

    def __init__(self, seed=0, file=":memory:", main_app=None, **settings):
        loop = asyncio.get_running_loop()
        self.rng = random.Random(seed)
        self.world = World(
            lambda: EPOCH + loop.time(), self.rng.randbytes, loop.time, *[_inline] * 5, self.effort
        )
        self.configure(**settings)
        self.telegram = Telegram(
            TOKEN,
            clock=self.world.now,
            rng=random.Random(seed),
            group_rate=self.settings.group_rate,
            global_rate=self.settings.global_rate,
            transport=self._deliver,
        )
        self.telegram.main_app_url = main_app
        self.store = self.new_store(file, self.world)
        self.metrics = Metrics()
        self.copies = {}  # each running copy, with its webhook
        self._deliveries = 0

    def configure(self, **settings):
        """Set what copies started from now on are told."""
        fixed = {"bot_token": TOKEN, "api_url": "http://127.0.0.1:9"}
        fixed["webhook_url"] = "http://127.0.0.1:9/webhook"
        values = {f"SEKA_{name.upper()}": str(value) for name, value in (fixed | settings).items()}
        self.settings = parse_settings(values)

    async def start_copy(self):
        api = Api(self.settings.api_url, TOKEN, DirectRequest(self.telegram), self.metrics)
        await registration.check_token(api, self.settings)
        copy = Bot(self.settings, self.store, api, self.metrics, self.world)
        self.copies[copy] = Webhook(copy.router, self.settings.webhook_secret, self.metrics)
        copy.start()
        if not self.telegram.webhook:
            await registration.choose_delivery(api, self.settings)
        return copy

    async def kill_copies(self):
        while self.copies:
            await self.kill_newest_copy()

    async def kill_newest_copy(self):
        await self.copies.popitem()[0].stop(grace=0)

    async def close(self):
        await self.kill_copies()
        await self.telegram.close()
        await self.store.close()

    async def document(self, chat):
        return contents(await self.store.load(str(chat.id)))

    async def rewrite(self, key, edit):
        """Replace a stored group by `edit(group)`, and have a running copy take note of it."""

        async def nothing(change):
            pass

        while True:
            old = await self.store.snapshot(key)
            document = DOCUMENT.decode(old.document)
            document.group = edit(document.group)
            commit = Commit(key, old.document, DOCUMENT.encode(document), old.due, old.tables)
            if await self.store.commit(commit) is None:
                break
        await self.change(key, nothing)

    async def change(self, key, edit):
        await next(iter(self.copies)).groups.change(key, edit)

    async def audit(self):
        return await audit_store(self.store)

    async def _deliver(self, url, headers, body):
        if not self.copies:
            raise ConnectionRefusedError
        self._deliveries += 1
        return await list(self.copies.values())[self._deliveries % len(self.copies)].receive(body)
