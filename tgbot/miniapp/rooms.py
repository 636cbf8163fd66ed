"""The pages that this copy holds, by group, and the frames that keep them up to date."""

import asyncio
import logging
from collections.abc import Callable, Iterator

from engine.group.views import GroupView
from tgbot.core.screens import Gone, Reading
from tgbot.languages.language import Language, language
from tgbot.miniapp.access import Services, Why
from tgbot.miniapp.chats import Chats
from tgbot.miniapp.drawing import Drawing
from tgbot.miniapp.following import follow
from tgbot.miniapp.render.table import SharedPart
from tgbot.miniapp.render.words import words_frame
from tgbot.miniapp.session import Session

log = logging.getLogger(__name__)


class Room:
    """Between frames it holds no decoded group: a thousand would stall Python's collector."""

    def __init__(self, group: Reading, chats: Chats) -> None:
        self._chats = chats
        self.key = group.key
        self.sessions: list[Session] = []
        self.update(group)

    def update(self, group: Reading) -> None:
        self.undrawn: Reading | None = group
        self.language = group.language
        self.chat_id = self._chats.id_of(group)
        self._reopen = group.shelved()

    @property
    def group(self) -> Reading:
        return self.undrawn or self._reopen()


class Rooms:
    def __init__(self, services: Services, cut_off: Callable[[Session, Why], None]) -> None:
        self.unconfirmed: dict[Session, float] = {}  # with when each was sent its player's turn
        self._services = services
        self._cut_off = cut_off
        self._rooms: dict[str, Room] = {}
        self._behind: dict[str, bool] = {}
        self._wake = asyncio.Event()
        services.live.on_change = self._changed

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._rooms.values()))

    def __getitem__(self, key: str) -> Room:
        return self._rooms[key]

    def sessions(self, key: str) -> list[Session]:
        return self._rooms[key].sessions if key in self._rooms else []

    def enter(self, session: Session, group: Reading) -> None:
        if session.key not in self._rooms:
            self._rooms[session.key] = Room(group, self._services.chats)
            self._services.live.open(session.key)
        self._rooms[session.key].sessions.append(session)
        self._report(session.key)
        self.redraw(session.key)

    def leave(self, session: Session) -> None:
        room, gone = self._rooms[session.key], self._going(session)
        room.sessions.remove(session)
        self._report(session.key, gone)
        if not room.sessions:
            del self._rooms[session.key]
            self._services.live.close(session.key)

    def note_looking(self, session: Session, is_looking: bool) -> None:
        gone = self._going(session)
        if is_looking != session.is_looking:
            session.is_looking = is_looking
            self._report(session.key, gone)

    async def watch(self, session: Session, table: int) -> None:
        session.table = table
        self.redraw(session.key)
        await self.catch_up(session.key)

    def redraw(self, key: str) -> None:
        self._behind[key] = True
        self._wake.set()

    async def run(self) -> None:
        """It draws the newest state, so a burst of commits costs one frame."""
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

    def is_banned(self, key: str) -> bool:
        return not self._services.chat_filter.allows(int(key), self._rooms[key].chat_id)

    async def _draw(self, room: Room) -> None:
        if self.is_banned(room.key):
            for session in room.sessions[:]:
                self._cut_off(session, Why.CLOSED)
            return
        group, room.undrawn, now = room.group, None, self._services.world.now()
        drawing = Drawing(group, self._services)
        for session in sorted(room.sessions, key=lambda each: not each.has_seat):
            seat = session.own_table
            self._place(session, drawing)
            session.own_language = session.own_language or drawing.chat.language_of(session.player)
            _ = language(session.own_language or group.language)
            if session.drawn != session.table and (last := drawing.parting(_, session, seat)):
                await self._send(_, session, last, now)
                if session not in room.sessions:  # It was too slow to take that.
                    continue
            shared = drawing.shared(_, session.place, session.table)
            session.has_seat, session.drawn = session.player in shared.seated, session.table
            shown = shared.json, drawing.own(_, shared, session)
            # A frame that changed nothing would tell of another player's look.
            if shown != session.shown:
                self._note_turn(session, shared, now)
                await self._send(_, session, shown, now)

    async def _send(
        self, _: Language, session: Session, shown: tuple[bytes, bytes], now: float
    ) -> None:
        if session.spoken != _.code:
            session.spoken = _.code
            await session.socket.send(words_frame(_))
        session.shown, session.told_at = shown, now
        frame = b'{"is":"view","now":%.2f,"table":%b,"me":%b}' % (now, *shown)
        if not await session.socket.send(frame):
            self._cut_off(session, Why.TOO_SLOW)

    def _place(self, session: Session, drawing: Drawing) -> None:
        if session.place not in drawing.tables:
            self._follow_seat(session, drawing.view)
        own = drawing.seating.get((session.place, session.player))
        follow(session, drawing.view, drawing.tables.get(session.place, []), own)
        # For someone whom the chat cannot call, this page is still the one way to their turn.
        is_elsewhere = session.own_table not in (None, session.table)
        has_strayed = is_elsewhere and drawing.chat.is_called(session.player)
        if has_strayed != session.has_strayed:
            session.has_strayed = has_strayed
            self._report(session.key)

    def _follow_seat(self, session: Session, view: GroupView) -> None:
        """A table moves when its topic is closed."""
        if table := view.table_of(session.player):
            session.place = view.status(table.id).place
            self._report(session.key)

    def _note_turn(self, session: Session, shared: SharedPart, now: float) -> None:
        if shared.view and session.player in shared.awaited:
            turn = shared.view.id, shared.view.step
            if turn != session.turn and session.is_looking:
                session.turn = turn
                self.unconfirmed[session] = now

    def _going(self, session: Session) -> Gone | None:
        """What to report if the page stops looking now. It owes no confirmation afterwards."""
        if self.unconfirmed.pop(session, None) is not None:
            return Gone(session.player, None)
        # Their turn may have begun in a commit that this copy has yet to hear of.
        is_trusted = session.has_seat and session.is_looking
        return Gone(session.player, session.turn) if is_trusted else None

    def _changed(self, group: Reading) -> None:
        if room := self._rooms.get(group.key):
            room.update(group)
            self.redraw(group.key)

    def _report(self, key: str, gone: Gone | None = None) -> None:
        sessions = self.sessions(key)
        viewers = {(s.player, s.place) for s in sessions if s.is_looking and not s.has_strayed}
        self._services.live.look(key, viewers, gone)
