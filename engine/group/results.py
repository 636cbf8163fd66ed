"""The end of a hand: paying it, or holding the bank for a svara."""

from engine.group import bank, closing
from engine.group.draft import Draft
from engine.group.events import HandEnded, KnockedOut
from engine.group.record import Svara
from engine.group.state import Presence, Sitter
from engine.hand.deck import open_deck
from engine.hand.pots import svara_price
from engine.hand.record import HandRecord
from engine.hand.state import Hand
from engine.hand.views import hand_record, recorded_view
from engine.values import replace

_MOST_QUIET_HANDS = 3


def end_hand(draft: Draft, hand: Hand) -> None:
    bank.stake(draft, {player.id: player.paid for player in hand.players})
    table = draft.table
    stayed = {s.player: s for s in table.sitters if s.presence is Presence.HERE}
    accounts = draft.group.accounts
    had_a_move = any(p.last for p in hand.players if accounts[p.id].level is None)
    quiet_hands = table.quiet_hands if had_a_move else max(0, table.quiet_hands - 1)
    sitters = _with_idle_hands(table.sitters, hand) if table.tournament else table.sitters
    draft.table = replace(
        table,
        last_hand=None,
        quiet_hands=quiet_hands,
        sitters=tuple(_after_hand(sitter) for sitter in sitters),
        idle_since=draft.now,
        needs_deal=table.solo or (quiet_hands >= _MOST_QUIET_HANDS and not table.tournament),
    )
    record = hand_record(hand)
    tied = tuple(hand.players[seat].id for seat in record.outcome.tied)
    if not tied:
        _conclude(draft, hand, record, None)
    elif any(player not in stayed for player in tied):
        split(draft, hand)
    else:
        price = svara_price(hand)
        invited = tuple(
            p.id
            for p in hand.players
            if p.id in stayed and p.id not in tied and not stayed[p.id].away and p.chips > price
        )
        _conclude(draft, hand, record, Svara(price, tied, invited, waiting=invited))


def split(draft: Draft, hand: Hand) -> None:
    """Share a tied bank out, in place of a svara."""
    hand = replace(hand, split=True)
    _conclude(draft, hand, hand_record(hand), None)


def _conclude(draft: Draft, hand: Hand, record: HandRecord, svara: Svara | None) -> None:
    ended = None
    if draft.table.svara is None:
        ended = draft.group.hands_ended + 1
        draft.group = replace(draft.group, hands_ended=ended)
    table = draft.table = replace(draft.table, hand=hand, svara=svara).at_next_step(draft.now)
    if ended is not None:
        seen = recorded_view(record)
        for seat, player in enumerate(hand.players):
            if table.is_absent(player.id) and player.folded and not player.wagered:
                continue  # Their chips were dealt in without them.
            draft.put_tally(player.id, draft.group.accounts[player.id].tally.after_hand(seen, seat))
    assert table.deck is not None
    opening = open_deck(table.deck, len(hand.players), record.shown)
    draft.events.append(
        HandEnded(table.id, table.place, table.number, table.serial, record, opening, ended)
    )
    if svara is None:
        bank.pay(draft, record)
    if tournament := draft.table.tournament:
        for sitter in sorted(table.sitters, key=lambda s: -(tournament.final_place(s.player) or 0)):
            if tournament.is_out(sitter.player):
                draft.put_sitter(replace(sitter, presence=Presence.GONE))
                if tournament.is_large and (place := tournament.final_place(sitter.player)):
                    out = KnockedOut(table.id, sitter.player, place, len(tournament.stacks))
                    draft.events.append(out)
    chips = {s.player: draft.group.chips_at(draft.table, s.player) for s in table.sitters}
    chips |= {p.id: p.chips + record.outcome.won(seat) for seat, p in enumerate(hand.players)}
    draft.table = replace(draft.table, result_chips=chips)
    if svara is None:
        closing.close_if_over(draft)


def _with_idle_hands(sitters: tuple[Sitter, ...], hand: Hand) -> tuple[Sitter, ...]:
    moved = {hand.players[played.seat].id for played in hand.log if not played.late}
    return tuple(
        replace(s, idle_hands=0 if s.player in moved else s.idle_hands + 1) for s in sitters
    )


def _after_hand(sitter: Sitter) -> Sitter:
    if sitter.returning:
        return Sitter(sitter.player, sitter.order, away=sitter.away, kicked=sitter.kicked)
    presence = Presence.HERE if sitter.presence is Presence.HERE else Presence.GONE
    return replace(sitter, presence=presence, auto_fold_at=None, auto_call=None)
