"""Answer what an admitted page sends, one frame at a time."""

import logging
from functools import partial

import msgspec

from engine.hand.moves import Kind
from engine.refusal import Reason, Refused
from engine.rules import Pace
from tgbot.chat.render.refusals import refusal
from tgbot.core.groups import Groups
from tgbot.core.screens import Reading
from tgbot.host.world import World
from tgbot.languages.language import Language
from tgbot.miniapp import limits
from tgbot.miniapp.access import Access, TurnedAway, Why
from tgbot.miniapp.acting import carry_out, request_id
from tgbot.miniapp.frames import Deed, Order, Read, Seen, read_frame
from tgbot.miniapp.members import Membership
from tgbot.miniapp.render.sheets import sheet_frame
from tgbot.miniapp.render.words import UNCONFIRMED, note_after
from tgbot.miniapp.session import Session
from tgbot.miniapp.sessions import HERE, Sessions
from tgbot.store.protocol import Newer, StoreDown

log = logging.getLogger(__name__)


class FrameHandler:
    def __init__(
        self, groups: Groups, sessions: Sessions, access: Access, pace: Pace, world: World
    ) -> None:
        self._groups = groups
        self._sessions = sessions
        self._rooms = sessions.rooms
        self._access = access
        self._pace = pace
        self._world = world

    async def hold(self, session: Session) -> None:
        sessions = self._sessions
        while (text := await session.socket.receive()) is not None and session in sessions:
            frame, session.heard_at = read_frame(text), self._world.now()
            if not sessions.rates.allows(
                session.person.id, session.heard_at, _cost(session, frame)
            ):
                raise TurnedAway(Why.TOO_FAST)
            if isinstance(frame, Seen):
                session.is_visible = frame.is_visible
            self._rooms.note_looking(session, session.is_visible)
            sessions.busy_since[session] = session.heard_at
            if isinstance(frame, Order):
                answer = await self._answer(sessions.speech(session), session, frame)
                await self._rooms.catch_up(
                    session.key
                )  # so that the page never waits on old buttons
                await sessions.send(
                    session, msgspec.json.encode({"is": "done", "id": frame.id} | answer)
                )
            elif isinstance(frame, Read):
                _, group = sessions.speech(session), self._rooms[session.key].group
                await sessions.send(
                    session, await sheet_frame(_, group, session, frame, self._pace)
                )
            elif frame.wants_answer:
                await sessions.send(session, HERE)
            sessions.busy_since.pop(session, None)

    async def _answer(self, _: Language, session: Session, order: Order) -> dict[str, str | None]:
        try:
            return await self._obey(_, session, order)
        except Refused as refused:
            return {"refusal": refusal(_, refused.reason)}
        except (StoreDown, Newer, TurnedAway):
            raise
        except Exception:
            # With no answer, the page would send it again for ever.
            log.exception("an order could not be carried out", extra={"chat": session.key})
            text = _("Something is wrong on my side, and nothing was changed. Please tell my host.")
            return {"refusal": text}

    async def _obey(self, _: Language, session: Session, order: Order) -> dict[str, str | None]:
        if self._sessions.is_banned(session):
            raise TurnedAway(Why.CLOSED)
        room = self._rooms[session.key]
        if order.do is Deed.LOOK:
            group = room.group
            serial = _look_in(group, order)
            if serial and group.view.own_cards(order.table, session.player):
                return self._show_cards(session, serial)  # It costs no blind, so nothing is stored.
        elif order.do is Deed.JOIN and not (group := room.group).view.is_seated(session.player):
            membership = await self._access.members.ask(group, session.person.id)
            if membership is Membership.NO:
                raise TurnedAway(Why.STRANGER)
            if membership is not Membership.YES:
                return {"refusal": _(UNCONFIRMED)}
        edit = partial(carry_out, session=session, order=order)
        request = request_id(session, order)
        try:
            changed = await self._groups.change(session.key, edit, request)
        except Refused:
            # It may have counted while they had a seat, and have been sent again since.
            if await self._groups.answer_to(session.key, request) != b"":
                raise
            return {"refusal": None}
        if changed.answer:
            return {"refusal": refusal(_, Reason[changed.answer.decode()])}
        if serial := _look_in(changed, order):
            return self._show_cards(session, serial)
        return {"refusal": None, "note": note_after(_, order, changed.view, session.player)}

    def _show_cards(self, session: Session, serial: int) -> dict[str, str | None]:
        session.looked = serial
        self._rooms.redraw(session.key)
        return {"refusal": None}


def _cost(session: Session, frame: Order | Read | Seen) -> int:
    if isinstance(frame, Seen):
        return 0 if session.unseen_since is not None else 1  # Others decide when turns come.
    if isinstance(frame, Read):
        return limits.SHEET_COST
    return limits.OPENING_COST if frame.do is Deed.JOIN else 1


def _look_in(group: Reading, order: Order) -> int:
    """The serial of the hand whose cards this order turns over, or 0."""
    table = group.view.tables.get(order.table)
    is_look = order.do is Deed.LOOK or (order.do is Deed.MOVE and order.kind is Kind.SKIP)
    return table.serial if table and is_look and table.number == order.hand else 0
