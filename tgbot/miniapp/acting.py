"""Turn a page's order into the engine's commands."""

import hashlib
from typing import assert_never

from engine.group import commands
from engine.group.views import TableView
from engine.hand.moves import Move, PlayerId
from engine.refusal import Reason, Refused
from tgbot.core.screens import Change
from tgbot.miniapp.frames import Deed, Order
from tgbot.miniapp.session import Session


def request_id(session: Session, order: Order) -> int:
    """The same on every copy. It is negative, so it is never the id of an update."""
    text = f"{session.person.id}:{session.page}:{order.id}"
    return -1 - int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())


async def carry_out(change: Change, session: Session, order: Order) -> None:
    """The answer is the reason why it could not count, or nothing.

    For a watcher it raises `Refused` instead, so that their taps cost no commit.
    """
    try:
        await _apply(change, session, order)
    except Refused as refused:
        change.undo()
        if change.view.table_of(session.player) is None:
            raise
        change.answer = refused.reason.name.encode()
    await change.see(session.player, session.person.name)


async def _apply(change: Change, session: Session, order: Order) -> None:
    table, player = change.view.status(order.table), session.player
    if table.number - order.hand > 1:  # A page that was cut off may send an order long after.
        raise Refused(Reason.TOO_LATE_TO_SHOW if order.do is Deed.SHOW_CARDS else Reason.STALE)
    match order.do:
        case Deed.MOVE:
            move = Move(order.kind, order.amount)
            change.apply(commands.Play(table.id, player, order.step, move))
        case Deed.LOOK:
            change.apply(commands.Look(table.id, player, order.hand))
        case Deed.AUTO_CALL:
            _require_same_turn(change.view.table(table.id), player, order)
            price = order.amount if order.yes else None
            change.apply(commands.AutoCall(table.id, player, order.hand, price))
        case Deed.AUTO_FOLD:
            _require_same_turn(change.view.table(table.id), player, order)
            change.apply(commands.AutoFold(table.id, player, order.hand, order.yes))
        case Deed.SVARA:
            change.apply(commands.AnswerSvara(table.id, player, order.hand, order.yes))
        case Deed.SHOW_CARDS:
            change.apply(commands.ShowCards(table.id, player, order.hand))
        case Deed.JOIN:
            _require_room(change.view.table(table.id), player)
            await change.admit(session.person.id, session.person.name)
            change.apply(commands.Join(table.id, player))
        case Deed.LEAVE:
            change.apply(commands.Leave(table.id, player))
            if table.solo and table.id in change.view.tables:
                change.apply(commands.Stop(table.id, by_admin=True))
        case Deed.SIT_OUT:
            change.apply(commands.SitOut(table.id, player))
        case Deed.REBUY:
            change.apply(commands.Rebuy(table.id, player))
        case Deed.DEAL:
            change.apply(commands.Deal(table.id, player, order.hand, change.entropy(40)))
        case Deed.ADD_COMPUTER:
            change.apply(commands.AddComputer(table.id, player, order.level))
        case Deed.PRACTISE:
            if any(sitter.level for sitter in change.view.table(table.id).seated()):
                raise Refused(Reason.STALE)
            change.apply(commands.AddComputer(table.id, player, order.level))
            change.apply(commands.Deal(table.id, player, order.hand, change.entropy(40)))
        case _:
            assert_never(order.do)


def _require_same_turn(table: TableView, player: PlayerId, order: Order) -> None:
    """A tick that was held up must not reach past a move that its player has made meanwhile."""
    players = table.hand.players if table.hand else ()
    if any(each.id == player and each.paid != order.paid for each in players):
        raise Refused(Reason.STALE)


def _require_room(table: TableView, player: PlayerId) -> None:
    """Before their account is read, which the next move would have to wait for."""
    if len(table.seated()) >= table.rules.game.most_players and not table.is_seated(player):
        raise Refused(Reason.TABLE_FULL)
