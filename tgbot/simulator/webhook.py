"""Posts updates to the bot's webhook: one in flight per queue, retried until they expire."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterator
from dataclasses import dataclass, field
from http.client import responses
from random import Random

import msgspec

from tgbot.simulator.transport import Transport
from tgbot.simulator.updates import Delivery, Update
from tgbot.simulator.world import World

RESPONSE_TIMEOUT = 60


@dataclass(frozen=True)
class Webhook:
    url: str
    secret: str = field(repr=False)
    max_connections: int


class WebhookSender:
    def __init__(
        self,
        world: World,
        rng: Random,
        transport: Transport,
        on_response: Callable[[bytes], Awaitable[None]],
    ) -> None:
        self.webhook: Webhook | None = None
        self.last_error: tuple[int, str] | None = None
        self._world = world
        self._updates = world.updates
        self._rng = rng
        self._transport = transport
        self._on_response = on_response
        self._queues: dict[Hashable, deque[Delivery]] = {}
        # A dict, not a set: the order in which tasks are cancelled must repeat from run to run.
        self._workers: dict[asyncio.Task[None], None] = {}

    def set_webhook(self, webhook: Webhook | None) -> None:
        """Start over with another webhook, or none. Unconfirmed updates stay pending."""
        if webhook == self.webhook:
            return
        for worker in self._workers:
            worker.cancel()
        self._queues = {}
        self.webhook, self.last_error = webhook, None
        self._updates.on_arrival = None
        if webhook is None:
            return
        connections = asyncio.Semaphore(webhook.max_connections)
        self._updates.on_arrival = lambda delivery: self._accept(delivery, webhook, connections)
        for delivery in self._updates.pending:
            self._accept(delivery, webhook, connections)

    async def close(self) -> None:
        self.set_webhook(None)
        await asyncio.gather(*self._workers, return_exceptions=True)

    def _accept(self, delivery: Delivery, webhook: Webhook, connections: asyncio.Semaphore) -> None:
        if delivery.queue in self._queues:
            self._queues[delivery.queue].append(delivery)
            return
        self._queues[delivery.queue] = deque([delivery])
        worker = asyncio.create_task(self._drain(delivery.queue, webhook, connections))
        self._workers[worker] = None
        worker.add_done_callback(self._workers.pop)

    async def _drain(self, key: Hashable, webhook: Webhook, connections: asyncio.Semaphore) -> None:
        queues = self._queues
        while queues[key]:
            await self._deliver(queues[key].popleft(), webhook, connections)
        del queues[key]

    async def _deliver(
        self, delivery: Delivery, webhook: Webhook, connections: asyncio.Semaphore
    ) -> None:
        for delay in self._retry_delays():
            async with connections:
                if not self._updates.is_live(delivery):
                    break
                response = await self._post(delivery.update, webhook)
            if response is not None:
                await self._on_response(response)
                self._updates.confirm(delivery)
                return
            if self._world.clock() + delay >= delivery.expires:
                break
            await asyncio.sleep(delay)
        self._updates.drop(delivery)

    def _retry_delays(self) -> Iterator[float]:
        yield from (0, 2, 4, 8, 16, 32)
        yield min(64, self._rng.randint(60, 120))
        while True:
            yield self._rng.randint(60, 120)

    async def _post(self, update: Update, webhook: Webhook) -> bytes | None:
        """Return the body of a 2xx response; note anything else as the last error."""
        headers = {"Content-Type": "application/json"}
        if webhook.secret:
            headers["X-Telegram-Bot-Api-Secret-Token"] = webhook.secret
        request = msgspec.json.encode(update.json())
        update.deliveries += 1
        try:
            async with asyncio.timeout(RESPONSE_TIMEOUT):
                await self._world.travel()
                status, body = await self._transport(webhook.url, headers, request)
                await self._world.travel()
        except TimeoutError:
            problem = "Read timeout expired"
        except OSError as error:
            problem = str(error) or "Connection reset by peer"
        except asyncio.CancelledError:
            # A bot in this process is killed by cancelling its tasks; the sender lives on.
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            problem = "Connection reset by peer"
        except Exception as error:
            # A quiet retry would hide the crash of a bot in this process.
            self._world.violations.append(f"the webhook raised {error!r} on update {update.id}")
            problem = "Connection reset by peer"
        else:
            if 200 <= status < 300:
                return body
            problem = f"Wrong response from the webhook: {status} {responses.get(status, '')}"
        self.last_error = (self._world.date(), problem)
        self._world.changes.announce()
        return None
