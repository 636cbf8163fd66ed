"""Tables that are played wholly in the Mini App, over real WebSockets, at a human pace."""

import asyncio
import time

import msgspec

from tests.bench.speed.players import SekaGroup
from tests.support.offers import moves_in
from tests.tgbot.miniapp.pages import link_in

# The odds of the chat's players in `Table.random_move`.
_WEIGHTS = {"call": 4, "declare": 4, "show": 4, "bet": 3, "skip": 3, "blind": 2}
_PING_SECONDS = 40


class _Table(msgspec.Struct):
    id: int
    hand: int
    step: int


class _Frame(msgspec.Struct):
    kind: str = msgspec.field(name="is")
    table: _Table | None = None
    me: dict = {}
    refusal: str | None = None


_read = msgspec.json.Decoder(_Frame).decode


def _is_asked(view):
    return view.me["isAwaited"] or "rebuy" in str(view.me.get("buttons"))


class Pace:
    """What all tables share: how long they think, whether they play, and what they have done."""

    def __init__(self, seconds):
        self.seconds, self.playing = seconds, asyncio.Event()
        self.lags = []


class AppGroup(SekaGroup):
    def __init__(self, telegram):
        super().__init__(telegram, seats=4)
        self._telegram, self._views, self._links = telegram, {}, {}
        self._changed, self._said, self._orders, self._done = asyncio.Event(), {}, 0, set()

    async def connect(self, session, url, tasks):
        button = link_in(self.chat)
        for name, person in self.people.items():
            self._links[name] = link = await session.ws_connect(f"{url}/app/socket")
            data = self._telegram.open_app(person, self.chat, button).init_data
            await self._say(name, {"is": "hello", "session": "bench", "initData": data})
            tasks.append(asyncio.create_task(self._listen(name, link)))
        await self._until_views(lambda views: len(views) == len(self.people))

    async def keep_playing(self, pace):
        """Notes the seconds from each move's sending to its showing on the last of the screens."""
        while True:
            await pace.playing.wait()
            await asyncio.sleep(self._rng.uniform(0, pace.seconds))
            while pace.playing.is_set():
                due = time.monotonic() + pace.seconds * self._rng.uniform(0.5, 1.5)
                pace.lags.append(await self._act())
                await asyncio.sleep(due - time.monotonic())

    async def play(self, tally):
        """As the chat's players do: on into the next hand, as fast as the frames come."""
        hands = self.hands
        while self.hands == hands:
            await self._act()
            tally.moves += 1
            await self._until_views(lambda views: any(map(_is_asked, views.values())))

    async def scatter(self):
        """Play part of a hand, or every table would end its first in the same minute."""
        hands = self.hands
        for _ in range(self._rng.randrange(9)):
            if self.hands == hands and any("moves" in view.me for view in self._views.values()):
                await self._act()

    async def keep_alive(self):
        for name, said in self._said.items():
            if time.monotonic() - said > _PING_SECONDS:
                await self._say(name, {"is": "seen"})

    async def _act(self):
        while True:
            self._changed.clear()
            for name, view in list(self._views.items()):
                if moves := [m for m in moves_in(view.me) if m[1] <= 40]:
                    weights = [_WEIGHTS.get(kind, 1) for kind, _, _ in moves]
                    [(kind, cost, _)] = self._rng.choices(moves, weights)
                    return await self._move(name, view, kind, cost)
                for button in view.me.get("buttons", ()):
                    action = name, view.table.hand, button["do"]
                    if button["do"] in ("pass", "rebuy") and action not in self._done:
                        self._done.add(action)
                        await self._order(name, view, do=button["do"])
            await self._changed.wait()

    async def _move(self, name, view, kind, cost):
        began, step = time.monotonic(), view.table.step
        await self._order(name, view, do="move", value=kind, amount=cost)
        await self._until_views(lambda views: all(v.table.step > step for v in views.values()))
        return time.monotonic() - began

    async def _order(self, name, view, **action):
        self._orders += 1
        where = {"table": view.table.id, "hand": view.table.hand, "step": view.table.step}
        await self._say(name, {"is": "tap", "id": self._orders} | where | action)

    async def _say(self, name, frame):
        self._said[name] = time.monotonic()
        await self._links[name].send_str(msgspec.json.encode(frame).decode())

    async def _listen(self, name, link):
        async for message in link:
            frame = _read(message.data)
            assert frame.kind != "goodbye" and not frame.refusal, message.data
            if frame.table:
                self._views[name] = frame
                self._changed.set()
                if frame.me["isAwaited"]:
                    await self._say(name, {"is": "seen"})
        raise ConnectionError("the bot closed a socket")

    async def _until_views(self, fits):
        while not fits(self._views):
            self._changed.clear()
            await self._changed.wait()

    @property
    def hands(self):
        return next(iter(self._views.values())).table.hand
