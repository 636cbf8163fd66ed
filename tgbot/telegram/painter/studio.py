"""Draw the pages that are pictures: one at a time, each once, and only while they can wait."""

import asyncio
import hashlib
import logging
import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import msgpack

from engine.rules import Rules
from tgbot.core.screens import Reading
from tgbot.core.stored.history import PastHand
from tgbot.host.world import World
from tgbot.languages.language import Language
from tgbot.telegram.api.outgoing import Outgoing
from tgbot.telegram.chat.pages import Chart
from tgbot.telegram.render import guides, scores, showdown

log = logging.getLogger(__name__)

# A table gets no call while its chat's picture waits for its turn, and a picture's words always
# stand in another message. So one that has held a table up for this long is left out.
PATIENCE_AT_A_TABLE = 3

RECENT_BYTES = 4_000_000  # about 40 pictures, for sends that have to be made again


class _Order(NamedTuple):
    subject: bytes  # a digest of all that the picture shows
    draw: Callable[[], Outgoing]
    lasts: bool
    start_by: float
    answer: asyncio.Future[Outgoing | None]


class Studio:
    """Each kind of picture is None if it could not be begun in time."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._orders: list[_Order] = []  # at most one for each chat that is being painted
        self._worker: asyncio.Task[None] | None = None
        self._lasting: dict[bytes, Outgoing] = {}  # the rankings, which every group shares
        self._recent: dict[bytes, Outgoing] = {}  # the others, oldest first

    async def ranking(self, _: Language, group: Reading, rules: Rules) -> Outgoing | None:
        game, ranking = rules.game, rules.ranking
        shown = "ranking", _.code, game.key, ranking if game.ranking_applies else None
        draw = partial(guides.ranking_picture, _, game, ranking)
        return await self._order(group, shown, draw, lasts=True)

    async def chart(self, _: Language, group: Reading, page: Chart) -> Outgoing | None:
        names = await group.names(page.night.nets)
        draw = partial(scores.chart_page, _, page.night, names, page.is_tournament)
        return await self._order(group, ("chart", _.code, page, names), draw)

    async def showdown(self, _: Language, group: Reading, past: PastHand) -> Outgoing | None:
        names = await group.names(player.id for player in past.hand.players)
        draw = partial(showdown.showdown_page, _, past, names)
        return await self._order(group, ("showdown", _.code, past.hand, names), draw)

    async def _order(
        self, group: Reading, shown: object, draw: Callable[[], Outgoing], lasts: bool = False
    ) -> Outgoing | None:
        subject = hashlib.sha256(msgpack.encode(shown)).digest()
        if picture := self._lasting.get(subject) or self._recent.get(subject):
            return picture
        patience = PATIENCE_AT_A_TABLE if group.view.tables else math.inf
        answer: asyncio.Future[Outgoing | None] = asyncio.get_running_loop().create_future()
        self._orders.append(_Order(subject, draw, lasts, self._world.steady() + patience, answer))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    async def _work(self) -> None:
        while self._orders:
            order = min(self._orders, key=lambda order: order.start_by)
            if order.answer.cancelled():
                self._orders.remove(order)
            elif order.start_by < self._world.steady():
                log.info("a picture was left out: too many are waiting to be drawn")
                self._orders.remove(order)
                order.answer.set_result(None)
            else:
                await self._draw(order)

    async def _draw(self, order: _Order) -> None:
        try:
            picture = await self._world.offload_drawing(order.draw)
        except Exception as error:
            for answer in self._take_answers(order.subject):
                answer.set_exception(error)
        else:
            self._keep(order, picture)
            for answer in self._take_answers(order.subject):
                answer.set_result(picture)

    def _take_answers(self, subject: bytes) -> list[asyncio.Future[Outgoing | None]]:
        """Of everyone who waits for this picture."""
        answers = [order.answer for order in self._orders if order.subject == subject]
        self._orders = [order for order in self._orders if order.subject != subject]
        return [answer for answer in answers if not answer.cancelled()]

    def _keep(self, order: _Order, picture: Outgoing) -> None:
        (self._lasting if order.lasts else self._recent)[order.subject] = picture
        while sum(len(p.photo.content) for p in self._recent.values() if p.photo) > RECENT_BYTES:
            del self._recent[next(iter(self._recent))]
