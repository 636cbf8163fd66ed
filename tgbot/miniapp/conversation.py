"""Answer what an admitted page sends, one frame at a time."""

import logging
from functools import partial

import msgspec

from engine.hand.moves import Kind
from engine.refusal import Reason, Refused
from engine.rules import Pace
from tgbot.core.groups import Groups
from tgbot.core.screens import Reading
from tgbot.host.world import World
from tgbot.languages.language import Language
from tgbot.miniapp import limits
from tgbot.miniapp.deeds import carry_out, request_id
from tgbot.miniapp.door import Door, TurnedAway, Why
from tgbot.miniapp.members import Membership
from tgbot.miniapp.orders import Deed, Order, Read, Seen, read_frame
from tgbot.miniapp.reader import Reader
from tgbot.miniapp.render.sheets import sheet_frame
from tgbot.miniapp.render.words import UNCONFIRMED, note_after
from tgbot.miniapp.roster import HERE, Roster
from tgbot.store.protocol import Newer, StoreDown
from tgbot.telegram.render.refusals import refusal

log = logging.getLogger(__name__)


class Conversations:
    def __init__(
        self, groups: Groups, roster: Roster, door: Door, pace: Pace, world: World
    ) -> None:
        self._groups = groups
        self._roster = roster
        self._rooms = roster.rooms
        self._door = door
        self._pace = pace
        self._world = world

    async def hold(self, reader: Reader) -> None:
        roster = self._roster
        while (text := await reader.socket.receive()) is not None and reader in roster:
            frame, reader.heard_at = read_frame(text), self._world.now()
            if not roster.rates.allows(reader.person.id, reader.heard_at, _cost(reader, frame)):
                raise TurnedAway(Why.TOO_FAST)
            if isinstance(frame, Seen):
                reader.is_visible = frame.is_visible
            self._rooms.note_looking(reader, reader.is_visible)
            roster.busy_since[reader] = reader.heard_at
            if isinstance(frame, Order):
                answer = await self._answer(roster.speech(reader), reader, frame)
                await self._rooms.catch_up(
                    reader.key
                )  # so that the page never waits on old buttons
                await roster.send(
                    reader, msgspec.json.encode({"is": "done", "id": frame.id} | answer)
                )
            elif isinstance(frame, Read):
                _, group = roster.speech(reader), self._rooms[reader.key].group
                await roster.send(reader, await sheet_frame(_, group, reader, frame, self._pace))
            elif frame.wants_answer:
                await roster.send(reader, HERE)
            roster.busy_since.pop(reader, None)

    async def _answer(self, _: Language, reader: Reader, order: Order) -> dict[str, str | None]:
        try:
            return await self._obey(_, reader, order)
        except Refused as refused:
            return {"refusal": refusal(_, refused.reason)}
        except (StoreDown, Newer, TurnedAway):
            raise
        except Exception:
            # With no answer, the page would send it again for ever.
            log.exception("an order could not be carried out", extra={"chat": reader.key})
            text = _("Something is wrong on my side, and nothing was changed. Please tell my host.")
            return {"refusal": text}

    async def _obey(self, _: Language, reader: Reader, order: Order) -> dict[str, str | None]:
        if self._roster.is_banned(reader):
            raise TurnedAway(Why.CLOSED)
        room = self._rooms[reader.key]
        if order.do is Deed.LOOK:
            group = room.group
            serial = _look_in(group, order)
            if serial and group.view.own_cards(order.table, reader.player):
                return self._show_cards(reader, serial)  # It costs no blind, so nothing is stored.
        elif order.do is Deed.JOIN and not (group := room.group).view.is_seated(reader.player):
            membership = await self._door.members.ask(group, reader.person.id)
            if membership is Membership.NO:
                raise TurnedAway(Why.STRANGER)
            if membership is not Membership.YES:
                return {"refusal": _(UNCONFIRMED)}
        edit = partial(carry_out, reader=reader, order=order)
        request = request_id(reader, order)
        try:
            changed = await self._groups.change(reader.key, edit, request)
        except Refused:
            # It may have counted while they had a seat, and have been sent again since.
            if await self._groups.answer_to(reader.key, request) != b"":
                raise
            return {"refusal": None}
        if changed.answer:
            return {"refusal": refusal(_, Reason[changed.answer.decode()])}
        if serial := _look_in(changed, order):
            return self._show_cards(reader, serial)
        return {"refusal": None, "note": note_after(_, order, changed.view, reader.player)}

    def _show_cards(self, reader: Reader, serial: int) -> dict[str, str | None]:
        reader.looked = serial
        self._rooms.redraw(reader.key)
        return {"refusal": None}


def _cost(reader: Reader, frame: Order | Read | Seen) -> int:
    if isinstance(frame, Seen):
        return 0 if reader.unseen_since is not None else 1  # Others decide when turns come.
    if isinstance(frame, Read):
        return limits.SHEET_COST
    return limits.OPENING_COST if frame.do is Deed.JOIN else 1


def _look_in(group: Reading, order: Order) -> int:
    """The serial of the hand whose cards this order turns over, or 0."""
    table = group.view.tables.get(order.table)
    is_look = order.do is Deed.LOOK or (order.do is Deed.MOVE and order.kind is Kind.SKIP)
    return table.serial if table and is_look and table.number == order.hand else 0
