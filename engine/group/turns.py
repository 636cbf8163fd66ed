"""Taking turns at a table: moves, looks, and the turns that are played for the absent."""

from engine.group import results
from engine.group.commands import AutoCall, AutoFold, Look, Play
from engine.group.draft import Draft
from engine.group.state import Presence, Sitter
from engine.hand import betting
from engine.hand.absence import fold_in_the_blind_pass
from engine.hand.legal import call_price
from engine.hand.moves import Kind, Move, PlayerId
from engine.hand.state import Hand
from engine.refusal import Reason, Refused
from engine.values import replace

_NEED_EXPLAINING = (Kind.BLIND, Kind.SKIP, Kind.CALL, Kind.DECLARE)


def take_turn(draft: Draft, command: Play) -> None:
    if command.step != draft.table.step:
        raise Refused(Reason.STALE)
    hand, seat = _place(draft, command.player, draft.table.number)
    if seat != hand.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
    _moved(draft, command.player, betting.play(hand, command.move))


def see_cards(draft: Draft, command: Look) -> None:
    hand, seat = _place(draft, command.player, command.hand)
    looked = betting.look(hand, seat)
    if looked.moves == hand.moves:
        draft.table = replace(draft.table, hand=looked)
    else:
        _moved(draft, command.player, looked)


def auto_fold(draft: Draft, command: AutoFold) -> None:
    _with_turns_left(draft, command.player, command.hand)
    _move_in_advance(draft, command.player, fold_at=draft.now if command.on else None)
    pass_over_absent(draft)


def auto_call(draft: Draft, command: AutoCall) -> None:
    hand, seat = _with_turns_left(draft, command.player, command.hand)
    if command.price not in (None, call_price(hand, seat)):
        raise Refused(Reason.STALE)
    _move_in_advance(draft, command.player, call=command.price)
    if seat == hand.turn and command.price is not None:
        advance(draft, hand)


def pass_over_absent(draft: Draft) -> None:
    """Give up the turn at once if its player has left or has folded in advance."""
    hand = draft.table.live_hand
    if hand and hand.mover and _is_absent(draft, draft.sitter(hand.mover.id)):
        advance(draft, hand)


def advance(draft: Draft, hand: Hand) -> None:
    """Carry `hand` on to the next turn that somebody will take, or to its end."""
    while played := _played_for_mover(draft, hand):
        hand = played
    if hand.turn is None:
        results.end_hand(draft, hand)
    else:
        draft.table = replace(draft.table, hand=hand).at_next_step(draft.now)


def _played_for_mover(draft: Draft, hand: Hand) -> Hand | None:
    """The hand after a turn that needs no waiting for, if this is one."""
    if hand.turn is None:
        return None
    sitter = draft.sitter(hand.players[hand.turn].id)
    if _is_absent(draft, sitter):
        if draft.table.tournament and hand.blinds_open and _has_gone(sitter):
            return fold_in_the_blind_pass(hand)
        return betting.give_up_turn(hand, late=False)
    if (price := sitter.auto_call) is None:
        return None
    draft.put_sitter(replace(sitter, auto_call=None))
    is_offered = price == call_price(hand, hand.turn)
    return betting.play(hand, Move(Kind.CALL, price)) if is_offered else None


def _move_in_advance(
    draft: Draft, player: PlayerId, fold_at: float | None = None, call: int | None = None
) -> None:
    sitter = replace(draft.sitter(player), auto_fold_at=fold_at, auto_call=call, lost_turns=0)
    draft.put_sitter(sitter)


def _with_turns_left(draft: Draft, player: PlayerId, number: int) -> tuple[Hand, int]:
    hand, seat = _place(draft, player, number)
    if not hand.players[seat].takes_turns:
        raise Refused(Reason.NO_TURNS_LEFT)
    return hand, seat


def _moved(draft: Draft, player: PlayerId, hand: Hand) -> None:
    if (sitter := draft.sitter(player)).lost_turns:
        draft.put_sitter(replace(sitter, lost_turns=0, hurried=False))
    account, kind = draft.group.accounts[player], hand.log[-1].kind
    if kind in _NEED_EXPLAINING and kind not in account.tried and account.level is None:
        draft.put_account(player, replace(account, tried=(*account.tried, kind)))
    advance(draft, hand)


def _is_absent(draft: Draft, sitter: Sitter) -> bool:
    if draft.group.accounts[sitter.player].level:
        return False  # It plays its hand out, or unseating it would be a way to take its chips.
    return sitter.auto_fold_at is not None or _has_gone(sitter)


def _has_gone(sitter: Sitter) -> bool:
    return sitter.presence is Presence.LEAVING or sitter.deserted


def _place(draft: Draft, player: PlayerId, number: int) -> tuple[Hand, int]:
    hand = draft.table.live_hand
    if hand is None or number != draft.table.number:
        raise Refused(Reason.STALE)
    seat = hand.seat_of(player)
    if seat is None:
        draft.require_seated(player)
        raise Refused(Reason.NOT_IN_HAND)
    return hand, seat
