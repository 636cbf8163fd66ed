"""What running out of time does."""

from engine import betting, results, seating, turns
from engine.draft import Draft
from engine.refusal import Reason, Refused

_MOST_LOST_TURNS = 2


def set_clock(draft: Draft, step: int, started: float | None) -> None:
    _require_step(draft, step)
    draft.edit_table(clock=started)


def time_out(draft: Draft, step: int) -> None:
    _require_step(draft, step)
    hand, svara = draft.table.hand, draft.table.svara
    if svara and svara.waiting:
        results.close_svara_offer(draft, svara)
    elif hand and hand.mover:
        player = hand.mover.id
        lost = draft.seat(player).lost_turns + 1
        draft.edit_seat(player, lost_turns=lost)
        if lost >= _MOST_LOST_TURNS:
            seating.unseat(draft, player)
        turns.advance(draft, betting.give_up_turn(hand, late=True))
    else:
        raise Refused(Reason.STALE)


def _require_step(draft: Draft, step: int) -> None:
    # A late timer must not fold the next player.
    if step != draft.table.step:
        raise Refused(Reason.STALE)
