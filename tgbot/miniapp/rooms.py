"""The pages that this copy holds, by group, and the frames that keep them up to date."""

import asyncio
import logging
from collections.abc import Callable, Iterator

from engine.hand.moves import PlayerId
from engine.rules import Pace
from tgbot.core.live import Live
from tgbot.core.screens import Reading
from tgbot.host.world import World
from tgbot.languages.language import language
from tgbot.miniapp.door import Why
from tgbot.miniapp.reader import Reader
from tgbot.miniapp.render.own import own_part
from tgbot.miniapp.render.scene import Scene, scene_at
from tgbot.miniapp.render.words import words_frame
from tgbot.telegram.chat.notes import chat_of

log = logging.getLogger(__name__)


class Room:
    """Between frames it holds no decoded group: a thousand would stall Python's collector."""

    def __init__(self, group: Reading) -> None:
        self.key = group.key
        self.readers: list[Reader] = []
        self.update(group)

    def update(self, group: Reading) -> None:
        self.undrawn: Reading | None = group
        self.language = group.language
        self.chat_ids = int(group.key), chat_of(group).id
        self._reopen = group.shelved()

    @property
    def group(self) -> Reading:
        return self.undrawn or self._reopen()


class Rooms:
    def __init__(
        self, live: Live, pace: Pace, world: World, cut_off: Callable[[Reader, Why], None]
    ) -> None:
        self.unconfirmed: dict[Reader, None] = {}  # in order, so that a run can be replayed
        self._live = live
        self._pace = pace
        self._world = world
        self._cut_off = cut_off
        self._rooms: dict[str, Room] = {}
        self._behind: dict[str, bool] = {}
        self._wake = asyncio.Event()
        live.on_change = self._changed

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._rooms.values()))

    def __getitem__(self, key: str) -> Room:
        return self._rooms[key]

    def readers(self, key: str) -> list[Reader]:
        return self._rooms[key].readers if key in self._rooms else []

    def enter(self, reader: Reader, group: Reading) -> None:
        if reader.key not in self._rooms:
            self._rooms[reader.key] = Room(group)
            self._live.open(reader.key)
        self._rooms[reader.key].readers.append(reader)
        self._report(reader.key)
        self.redraw(reader.key)

    def leave(self, reader: Reader) -> None:
        room, missed = self._rooms[reader.key], self._missed(reader)
        room.readers.remove(reader)
        self._report(reader.key, missed)
        if not room.readers:
            del self._rooms[reader.key]
            self._live.close(reader.key)

    def note_looking(self, reader: Reader, is_looking: bool) -> None:
        missed = self._missed(reader)
        if is_looking != reader.is_looking:
            reader.is_looking = is_looking
            self._report(reader.key, None if is_looking else missed)

    def redraw(self, key: str) -> None:
        self._behind[key] = True
        self._wake.set()

    async def run(self) -> None:
        """Like the painter, it draws the newest state, so a burst of commits costs one frame."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            for key in list(self._behind):
                await self.catch_up(key)

    async def catch_up(self, key: str) -> None:
        if self._behind.pop(key, False) and (room := self._rooms.get(key)):
            try:
                await self._draw(room)
            except Exception:
                log.exception("a live table could not be drawn", extra={"chat": key})

    async def _draw(self, room: Room) -> None:
        group, room.undrawn, now, scenes = room.group, None, self._world.now(), {}
        places = [table.place for table in group.view.tables.values()]
        watchers_parts: dict[tuple[int | None, str], bytes] = {}
        for reader in sorted(room.readers, key=lambda each: not each.has_seat):
            if reader.place not in places:
                self._follow_seat(reader, group)
            _ = language(reader.own_language or group.language)
            which = reader.place, _.code
            if which not in scenes:
                scenes[which] = scene_at(_, group, reader.place, self._pace)
            scene = scenes[which]
            reader.has_seat = reader.player in scene.seated
            if reader.player in scene.labels:
                own = own_part(_, group.view, scene, reader.player, reader.looked)
            elif (own := watchers_parts.get(which, b"")) == b"":
                own = watchers_parts[which] = own_part(_, group.view, scene, reader.player, 0)
            shown = scene.json, own
            # A frame that changed nothing would tell of another player's look.
            if shown == reader.shown:
                continue
            if reader.spoken != _.code:
                reader.spoken = _.code
                await reader.socket.send(words_frame(_))
            reader.shown = shown
            self._note_turn(reader, scene, now)
            frame = b'{"is":"view","now":%.2f,"table":%b,"me":%b}' % (now, *shown)
            if not await reader.socket.send(frame):
                self._cut_off(reader, Why.TOO_SLOW)

    def _follow_seat(self, reader: Reader, group: Reading) -> None:
        """A table moves when its topic is closed."""
        if table := group.view.table_of(reader.player):
            reader.place = group.view.status(table.id).place
            self._report(reader.key)

    def _note_turn(self, reader: Reader, scene: Scene, now: float) -> None:
        if scene.view and reader.player in scene.awaited:
            turn = scene.view.id, scene.view.step
            if turn != reader.turn and reader.is_looking:
                reader.turn, reader.unseen_since = turn, now
                self.unconfirmed[reader] = None

    def _missed(self, reader: Reader) -> PlayerId | None:
        """Their player, if the page owes a confirmation. It owes none afterwards."""
        if reader.unseen_since is None:
            return None
        reader.unseen_since = None
        self.unconfirmed.pop(reader, None)
        return reader.player

    def _changed(self, group: Reading) -> None:
        if room := self._rooms.get(group.key):
            room.update(group)
            self.redraw(group.key)

    def _report(self, key: str, missed: PlayerId | None = None) -> None:
        lookers = {(r.player, r.place) for r in self._rooms[key].readers if r.is_looking}
        self._live.look(key, lookers, missed)
