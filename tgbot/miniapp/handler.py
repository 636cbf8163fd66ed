"""Answer what an admitted page sends, one frame at a time."""

import logging

import msgspec

from engine.hand.moves import Kind
from tgbot.core.screens import Reading
from tgbot.languages.language import Language
from tgbot.miniapp import limits
from tgbot.miniapp.access import Access, Services, TurnedAway, Why
from tgbot.miniapp.acting import Answer, commit_tap, refuse
from tgbot.miniapp.frames import Amount, Frame, Read, Seen, Tap, Watch, read_frame
from tgbot.miniapp.members import Membership
from tgbot.miniapp.render.sheets import coach_frame, sheet_frame
from tgbot.miniapp.session import Session
from tgbot.miniapp.sessions import HERE, Sessions
from tgbot.play.actions.again import PlayAgain
from tgbot.play.actions.joining import Join
from tgbot.play.actions.looking import Look, is_free_look
from tgbot.play.amounts import read_amount
from tgbot.play.text.refusals import UNCONFIRMED
from tgbot.store.protocol import Newer, StoreDown

log = logging.getLogger(__name__)

_WAYS_IN = (Join.name, PlayAgain.name)


class FrameHandler:
    def __init__(self, services: Services, sessions: Sessions, access: Access) -> None:
        self._services = services
        self._sessions = sessions
        self._rooms = sessions.rooms
        self._access = access

    async def hold(self, session: Session) -> None:
        sessions = self._sessions
        while (text := await session.socket.receive()) is not None and session in sessions:
            frame, now = read_frame(text), self._services.world.now()
            session.heard_at = now
            cost = _cost(frame, owes_confirmation=session in self._rooms.unconfirmed)
            if not sessions.rates.allows(session.identity.person.id, now, cost):
                raise TurnedAway(Why.TOO_FAST)
            if isinstance(frame, Seen):
                session.is_visible = frame.is_visible
                if frame.turns_cards != session.turns_cards:
                    session.turns_cards = frame.turns_cards
                    self._rooms.redraw(session.key)
            self._rooms.note_looking(session, session.is_visible)
            sessions.busy_since[session] = now
            if reply := await self._reply(sessions.speech(session), session, frame):
                await sessions.send(session, reply)
            sessions.busy_since.pop(session, None)

    async def _reply(self, _: Language, session: Session, frame: Frame) -> bytes | None:
        if isinstance(frame, Seen):
            return HERE if frame.wants_answer else None
        if isinstance(frame, Amount):
            amount = read_amount(frame.text)
            return msgspec.json.encode({"is": "amount", "text": frame.text, "amount": amount})
        if isinstance(frame, Watch):
            await self._rooms.watch(session, frame.table)
            return HERE
        if isinstance(frame, Read):
            group = self._rooms[session.key].group
            return await sheet_frame(_, group, session, frame, self._services)
        try:
            answer = await self._answer(_, session, frame)
            if answer.question:
                sheet = await coach_frame(_, session, answer.question, self._services)
                await self._sessions.send(session, sheet)
        except (StoreDown, Newer, TurnedAway):
            raise
        except Exception:
            # With no answer, the page would send it again for ever.
            log.exception("a tap could not be carried out", extra={"chat": session.key})
            text = _("Something is wrong on my side, and nothing was changed. Please tell my host.")
            answer = Answer(text)
        await self._rooms.catch_up(session.key)  # so that the page never waits on old buttons
        done = {"is": "done", "id": frame.id, "refusal": answer.refusal, "note": answer.note}
        return msgspec.json.encode(done)

    async def _answer(self, _: Language, session: Session, tap: Tap) -> Answer:
        if self._rooms.is_banned(session.key):
            raise TurnedAway(Why.CLOSED)
        room = self._rooms[session.key]
        if tap.do == Look.name:
            is_free = is_free_look((group := room.group).view, session.player, tap.choice)
            if is_free and self._turn_over(session, group, tap):
                return Answer()
        elif tap.do in _WAYS_IN and not (group := room.group).view.is_seated(session.player):
            membership = await self._access.members.ask(group, session.identity.person.id)
            if membership is Membership.NO:
                raise TurnedAway(Why.STRANGER)
            if membership is not Membership.YES:
                return await refuse(self._services.groups, session, tap, _(UNCONFIRMED))
        answer, changed = await commit_tap(_, self._services.groups, session, tap)
        if changed and not answer.refusal and (tap.do == Look.name or tap.value == Kind.SKIP):
            self._turn_over(session, changed, tap)
        return answer

    def _turn_over(self, session: Session, group: Reading, tap: Tap) -> bool:
        """Cards stay face down on the page until they are asked for, in each hand."""
        table = group.view.tables.get(tap.table)
        if table is None or table.number != tap.hand:
            return False
        session.looked = table.serial
        self._rooms.redraw(session.key)
        return True


def _cost(frame: Frame, owes_confirmation: bool) -> int:
    if isinstance(frame, Seen):
        return 0 if owes_confirmation else 1  # Others decide when turns come.
    if isinstance(frame, Read | Watch):
        return limits.SHEET_COST
    return limits.OPENING_COST if isinstance(frame, Tap) and frame.do in _WAYS_IN else 1
