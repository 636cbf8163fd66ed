"""Updates that the bot has not yet confirmed, and long polling for them."""

import contextlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import islice

from tgbot.simulator.changes import Changes
from tgbot.simulator.errors import Json, conflict

PRESS_LIFE = 150
MESSAGE_LIFE = 24 * 3600


@dataclass(eq=False, slots=True)
class Update:
    id: int
    kind: str
    payload: Json = field(repr=False)
    deliveries: int = 0  # times handed to the bot, whatever came of it
    confirmed: bool = False

    def json(self) -> Json:
        return {"update_id": self.id, self.kind: self.payload}


@dataclass(eq=False, slots=True)
class Delivery:
    """One journey of an update to the bot. A repeated update makes two."""

    update: Update
    queue: Hashable
    expires: float
    is_repeat: bool = False
    is_polled: bool = False


class Updates:
    def __init__(self, clock: Callable[[], float], first_id: int, changes: Changes) -> None:
        self.allowed: list[str] = []  # empty allows every kind that is simulated
        self.on_arrival: Callable[[Delivery], None] | None = None
        self.pending: OrderedDict[Delivery, None] = OrderedDict()
        self._clock = clock
        self._next_id = first_id
        self._changes = Changes(changes)
        self._newest_poll = 0
        self._poll_ended_by = ""

    def add(self, kind: str, payload: Json, queue: Hashable) -> Update | None:
        if self.allowed and kind not in self.allowed:
            return None
        update = Update(self._next_id, kind, payload)
        self._next_id += 1
        self._enqueue(update, queue)
        return update

    def repeat(self, update: Update) -> None:
        # A queue of its own lets the copy race the original, as it does after a time-out.
        self._enqueue(update, object(), is_repeat=True)

    def confirm(self, delivery: Delivery) -> None:
        delivery.update.confirmed = True
        self.drop(delivery)

    def drop(self, delivery: Delivery) -> None:
        self.pending.pop(delivery, None)
        self._changes.announce()

    def drop_all(self) -> None:
        self.pending.clear()
        self._changes.announce()

    def drop_expired(self) -> None:
        for delivery in [delivery for delivery in self.pending if not self.is_live(delivery)]:
            self.drop(delivery)

    def is_live(self, delivery: Delivery) -> bool:
        return delivery in self.pending and self._clock() < delivery.expires

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Update]:
        self.end_poll(
            "terminated by other getUpdates request; "
            "make sure that only one bot instance is running"
        )
        this_poll = self._newest_poll
        self._confirm_below(offset)
        if timeout > 0:
            with contextlib.suppress(TimeoutError):
                await self._changes.until(
                    lambda: self._newest_poll != this_poll or self._oldest(1), timeout
                )
        if self._newest_poll != this_poll:
            raise conflict(self._poll_ended_by)
        deliveries = self._oldest(limit)
        for delivery in deliveries:
            delivery.is_polled = True
            delivery.update.deliveries += 1
        return sorted((delivery.update for delivery in deliveries), key=lambda update: update.id)

    def end_poll(self, reason: str) -> None:
        self._newest_poll += 1
        self._poll_ended_by = reason
        self._changes.announce()

    def _enqueue(self, update: Update, queue: Hashable, *, is_repeat: bool = False) -> None:
        life = PRESS_LIFE if update.kind == "callback_query" else MESSAGE_LIFE
        delivery = Delivery(update, queue, self._clock() + life, is_repeat)
        self.pending[delivery] = None
        if is_repeat:
            self.pending.move_to_end(delivery, last=False)
        if self.on_arrival is not None:
            self.on_arrival(delivery)
        self._changes.announce()

    def _oldest(self, limit: int) -> list[Delivery]:
        while True:
            deliveries = list(islice(self.pending, limit))
            expired = [delivery for delivery in deliveries if not self.is_live(delivery)]
            if not expired:
                return deliveries
            for delivery in expired:
                self.drop(delivery)

    def _confirm_below(self, offset: int) -> None:
        done = []
        for delivery in self.pending:
            is_below = delivery.update.id < offset
            if not is_below and not delivery.is_repeat:
                break
            # A repeat is below the offset from the start, and must still be seen once.
            if is_below and (delivery.is_polled or not delivery.is_repeat):
                done.append(delivery)
        for delivery in done:
            self.confirm(delivery)
