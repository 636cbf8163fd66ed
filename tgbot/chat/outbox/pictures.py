"""Draw the posts that are pictures: one at a time, each once, and only while they can wait."""

import asyncio
import hashlib
import logging
import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import msgpack

from engine.rules import Rules
from tgbot.chat.render import guides, scores, showdown
from tgbot.chat.state.posts import Chart
from tgbot.core.screens import Reading
from tgbot.core.stored.history import PastHand
from tgbot.host.world import World
from tgbot.languages.language import Language
from tgbot.telegram.api.outgoing import Outgoing

log = logging.getLogger(__name__)

# A table gets no call while its chat's picture waits for its turn, and a picture's words always
# stand in another message. So one that has held a table up for this long is left out.
PATIENCE_AT_A_TABLE = 3

RECENT_BYTES = 4_000_000  # about 25 pictures, for sends that have to be made again


class _Request(NamedTuple):
    subject: bytes  # a digest of all that the picture shows
    draw: Callable[[], Outgoing]
    lasts: bool
    start_by: float
    answer: asyncio.Future[Outgoing | None]


class Pictures:
    """Each kind of picture is None if it could not be begun in time."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._requests: list[_Request] = []  # at most one for each chat that is being served
        self._worker: asyncio.Task[None] | None = None
        self._lasting: dict[bytes, Outgoing] = {}  # the rankings, which every group shares
        self._recent: dict[bytes, Outgoing] = {}  # the others, oldest first

    async def ranking(self, _: Language, group: Reading, rules: Rules) -> Outgoing | None:
        game, ranking = rules.game, rules.ranking
        shown = "ranking", _.code, game.key, ranking if game.ranking_applies else None
        draw = partial(guides.ranking_picture, _, game, ranking)
        return await self._request(group, shown, draw, lasts=True)

    async def chart(self, _: Language, group: Reading, post: Chart) -> Outgoing | None:
        names = await group.names(post.night.nets)
        draw = partial(scores.chart_message, _, post.night, names, post.is_tournament, post.rung)
        return await self._request(group, ("chart", _.code, post, names), draw)

    async def showdown(self, _: Language, group: Reading, past: PastHand) -> Outgoing | None:
        names = await group.names(player.id for player in past.hand.players)
        draw = partial(showdown.showdown_message, _, past, names)
        return await self._request(group, ("showdown", _.code, past.hand, names), draw)

    async def _request(
        self, group: Reading, shown: object, draw: Callable[[], Outgoing], lasts: bool = False
    ) -> Outgoing | None:
        subject = hashlib.sha256(msgpack.encode(shown)).digest()
        if picture := self._lasting.get(subject) or self._recent.get(subject):
            return picture
        patience = PATIENCE_AT_A_TABLE if group.view.tables else math.inf
        answer: asyncio.Future[Outgoing | None] = asyncio.get_running_loop().create_future()
        self._requests.append(
            _Request(subject, draw, lasts, self._world.steady() + patience, answer)
        )
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    async def _work(self) -> None:
        while self._requests:
            request = min(self._requests, key=lambda request: request.start_by)
            if request.answer.cancelled():
                self._requests.remove(request)
            elif request.start_by < self._world.steady():
                log.info("a picture was left out: too many are waiting to be drawn")
                self._requests.remove(request)
                request.answer.set_result(None)
            else:
                await self._draw(request)

    async def _draw(self, request: _Request) -> None:
        try:
            picture = await self._world.offload_drawing(request.draw)
        except Exception as error:
            for answer in self._take_answers(request.subject):
                answer.set_exception(error)
        else:
            self._keep(request, picture)
            for answer in self._take_answers(request.subject):
                answer.set_result(picture)

    def _take_answers(self, subject: bytes) -> list[asyncio.Future[Outgoing | None]]:
        """Of everyone who waits for this picture."""
        answers = [request.answer for request in self._requests if request.subject == subject]
        self._requests = [request for request in self._requests if request.subject != subject]
        return [answer for answer in answers if not answer.cancelled()]

    def _keep(self, request: _Request, picture: Outgoing) -> None:
        (self._lasting if request.lasts else self._recent)[request.subject] = picture
        while sum(len(p.photo.content) for p in self._recent.values() if p.photo) > RECENT_BYTES:
            del self._recent[next(iter(self._recent))]
