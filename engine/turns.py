"""Taking turns at a table: moves, looks, and the turns that are played for the absent."""

from engine import betting, results
from engine.draft import Draft
from engine.hand import Hand, Move, PlayerId
from engine.refusal import Reason, Refused
from engine.state import Presence


def play(draft: Draft, player: PlayerId, step: int, move: Move) -> None:
    if step != draft.table.step:
        raise Refused(Reason.STALE)
    hand, seat = _place(draft, player, draft.table.number)
    if seat != hand.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
    _move(draft, player, betting.play(hand, move))


def look(draft: Draft, player: PlayerId, number: int) -> None:
    hand, seat = _place(draft, player, number)
    looked = betting.look(hand, seat)
    if looked.moves == hand.moves:
        draft.edit_table(hand=looked)
    else:
        _move(draft, player, looked)


def auto_fold(draft: Draft, player: PlayerId, number: int, on: bool) -> None:
    hand, seat = _place(draft, player, number)
    if not hand.players[seat].takes_turns:
        raise Refused(Reason.NO_TURNS_LEFT)
    draft.edit_seat(player, auto_fold_at=draft.now if on else None, lost_turns=0)
    pass_over_absent(draft)


def pass_over_absent(draft: Draft) -> None:
    """Give up the turn at once if its player has left or has folded in advance."""
    hand = draft.table.live_hand
    if hand is not None and _mover_is_absent(draft, hand):
        advance(draft, hand)


def advance(draft: Draft, hand: Hand) -> None:
    """Carry `hand` on to the next turn that somebody will take, or to its end."""
    while _mover_is_absent(draft, hand):
        hand = betting.give_up_turn(hand, late=False)
    if hand.turn is None:
        results.end_hand(draft, hand)
    else:
        draft.next_step(hand=hand)


def _move(draft: Draft, player: PlayerId, hand: Hand) -> None:
    if draft.seat(player).lost_turns:
        draft.edit_seat(player, lost_turns=0)
    advance(draft, hand)


def _mover_is_absent(draft: Draft, hand: Hand) -> bool:
    if hand.mover is None:
        return False
    if draft.group.accounts[hand.mover.id].level:
        return False  # It plays its hand out, or unseating it would be a way to take its chips.
    seat = draft.seat(hand.mover.id)
    return seat.presence is Presence.LEAVING or seat.auto_fold_at is not None


def _place(draft: Draft, player: PlayerId, number: int) -> tuple[Hand, int]:
    hand = draft.table.live_hand
    if hand is None or number != draft.table.number:
        raise Refused(Reason.STALE)
    seat = hand.seat_of(player)
    if seat is None:
        draft.require_seated(player)
        raise Refused(Reason.NOT_IN_HAND)
    return hand, seat
