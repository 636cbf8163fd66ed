"""A page without a browser: it speaks the socket's protocol to a copy in the same process."""

import asyncio
import itertools
import json
from functools import partial

from tests.support.offers import moves_in, tap_on, ticks_in
from tests.support.party import story

_PAGES = itertools.count()

app_story = partial(story, main_app="https://127.0.0.1:9/app/")


async def open_all(party, count):
    return [await Page.open(party, person) for person in list(party.people.values())[:count]]


def link_in(chat):
    """The newest button that opens the Mini App, or None."""
    buttons = (b for m in reversed(chat.bot_messages) for row in m.keyboard for b in row)
    return next((b for b in buttons if b.web_app or "startapp" in (b.url or "")), None)


def launch(party, person, chat=None):
    chat = chat or party.group
    return party.telegram.open_app(person, chat, link_in(chat))


class Page:
    """Like the real one, it confirms each of its turns, unless it `is_frozen`."""

    def __init__(self, copy, init_data, **hello):
        self.frames, self.texts = [], []
        self.is_frozen = self.is_slow = self.is_trusted = False
        self.hello = {"is": "hello", "initData": init_data, "session": str(next(_PAGES))} | hello
        self._taps = itertools.count(1)
        self.connect(copy)

    @classmethod
    async def open(cls, party, person, copy=0, chat=None, **hello):
        page = cls(list(party.stage.copies)[copy], launch(party, person, chat).init_data, **hello)
        await party.wait()
        return page

    def connect(self, copy):
        self._socket = _Socket(self)
        self.say(self.hello)
        self._serving = asyncio.create_task(copy.app.serve(self._socket))
        self._beating = asyncio.create_task(self._beat(self._serving))

    @property
    def is_open(self):
        if self._serving.done():
            self._serving.result()
        return not self._serving.done()

    @property
    def table(self):
        return self.last("view")["table"]

    @property
    def me(self):
        return self.last("view")["me"]

    @property
    def moves(self):
        return moves_in(self.me)

    @property
    def ticks(self):
        return ticks_in(self.me)

    @property
    def buttons(self):
        return [button["label"] for button in self.me.get("buttons", ())]

    @property
    def goodbye(self):
        return (self.last("goodbye") or {}).get("why")

    def seat(self, name):
        return next(seat for seat in self.table["seats"] if seat["name"] == name)

    def last(self, kind):
        return next((frame for frame in reversed(self.frames) if frame["is"] == kind), None)

    def say(self, frame):
        self._socket.inbox.put_nowait(frame if isinstance(frame, str) else json.dumps(frame))

    def close(self):
        self._socket.close()

    def tap(self, do, **details):
        return tap_on(self.last("view"), do, id=next(self._taps), **details)

    async def send(self, frame):
        self.say(frame)
        await asyncio.sleep(0.2)

    async def do(self, do, **details):
        """Returns the refusal, or None."""
        await self.send(tap := self.tap(do, **details))
        assert self.last("done")["id"] == tap["id"]
        return self.last("done")["refusal"]

    async def move(self, kind, amount=None):
        least = next(low for each, low, _high in self.moves if each == kind)
        assert await self.do("move", value=kind, amount=amount or least) is None

    async def read(self, sheet, **which):
        await self.send({"is": "read", "sheet": sheet} | which)
        blocks = self.last("sheet")["blocks"]
        return "\n".join("".join(runs) for lines in blocks for runs in lines)

    async def _beat(self, serving):
        while not (await asyncio.wait([serving], timeout=40))[0]:
            if not self.is_frozen:
                self.say({"is": "seen", "isVisible": self.hello.get("isVisible", True)})


class _Socket:
    def __init__(self, page):
        self.inbox, self._page, self._confirmed = asyncio.Queue(), page, None

    async def receive(self):
        return await self.inbox.get()

    async def send(self, frame):
        page = self._page
        if page.is_slow:
            return False
        page.texts.append(frame.decode())
        page.frames.append(json.loads(frame))
        if page.frames[-1].get("me", {}).get("isAwaited") and not page.is_frozen:
            if self._confirmed == (turn := (page.table["id"], page.table["step"])):
                return True
            self._confirmed = turn
            page.say({"is": "seen", "isVisible": page.hello.get("isVisible", True)})
        return True

    def trust(self):
        self._page.is_trusted = True

    def close(self):
        self.inbox.put_nowait(None)
