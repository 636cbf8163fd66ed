"""The end of a hand: paying it, or holding the bank for a svara."""

from msgspec.structs import replace

from engine import bank
from engine.deck import open_deck
from engine.draft import Draft
from engine.events import HandEnded
from engine.hand import Hand, PlayerId
from engine.hand_view import public_view
from engine.pots import outcome
from engine.refusal import Reason, Refused
from engine.state import Presence, Seat, Svara

_MOST_QUIET_HANDS = 3


def end_hand(draft: Draft, hand: Hand) -> None:
    bank.stake(draft, {player.id: player.paid for player in hand.players})
    stayed = {seat.player: seat for seat in draft.table.seats if seat.presence is Presence.HERE}
    draft.edit_table(
        seats=tuple(_after_hand(seat) for seat in draft.table.seats),
        idle_since=draft.now,
        needs_deal=draft.table.quiet_hands >= _MOST_QUIET_HANDS,
    )
    tied = tuple(hand.players[seat].id for seat in outcome(hand).tied)
    if not tied:
        _conclude(draft, hand, None)
    elif any(player not in stayed for player in tied):
        _conclude(draft, replace(hand, split=True), None)
    else:
        price = -(-hand.bank // 2)
        invited = tuple(
            p.id
            for p in hand.players
            if p.id in stayed and p.id not in tied and not stayed[p.id].away and p.chips > price
        )
        _conclude(draft, hand, Svara(price, tied, invited, waiting=invited))


def answer_svara(draft: Draft, player: PlayerId, number: int, buys: bool) -> None:
    svara = draft.table.svara
    if svara is None or number != draft.table.number:
        raise Refused(Reason.STALE)
    if player not in svara.waiting:
        raise Refused(Reason.NOT_INVITED)
    _answer(draft, svara, player, buys)


def close_svara_offer(draft: Draft, svara: Svara) -> None:
    draft.next_step(svara=replace(svara, waiting=()))


def withdraw_from_svara(draft: Draft, player: PlayerId) -> None:
    """A tied player's leaving splits the bank; anyone else's is a pass."""
    svara, hand = draft.table.svara, draft.table.hand
    if svara is None or hand is None:
        return
    if player in svara.tied:
        _conclude(draft, replace(hand, split=True), None)
    elif player in svara.invited:
        _answer(draft, svara, player, buys=False)


def _answer(draft: Draft, svara: Svara, player: PlayerId, buys: bool) -> None:
    others = tuple(p for p in svara.buyers if p != player)
    answered = replace(
        svara,
        waiting=tuple(p for p in svara.waiting if p != player),
        buyers=(*others, player) if buys else others,
    )
    if svara.waiting == (player,):
        close_svara_offer(draft, answered)
    else:
        draft.show(svara=answered)


def _conclude(draft: Draft, hand: Hand, svara: Svara | None) -> None:
    draft.next_step(hand=hand, svara=svara)
    table, view = draft.table, public_view(hand)
    assert table.deck is not None and view.outcome is not None
    opening = open_deck(table.deck, len(hand.players), view.outcome.shown)
    draft.events.append(HandEnded(table.number, table.serial, view, opening))
    if svara is None:
        bank.pay(draft, hand, view.outcome)


def _after_hand(seat: Seat) -> Seat:
    if seat.returning:
        return Seat(seat.player, seat.order, away=seat.away)
    presence = Presence.HERE if seat.presence is Presence.HERE else Presence.GONE
    return replace(seat, presence=presence, auto_fold_at=None)
