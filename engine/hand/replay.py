"""A hand played again from what everyone saw. Every seat holds the same stand-in cards."""

from typing import NamedTuple

from engine.hand.absence import fold_at_the_deal, fold_in_the_blind_pass
from engine.hand.betting import give_up_turn, play, start_hand
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move, Played, PlayerId
from engine.hand.state import Hand
from engine.hand.views import HandView
from engine.rules import Rules
from engine.values import replace


class Step(NamedTuple):
    before: Hand
    played: Played
    loser: int | None = None  # of the duel that it was
    is_chosen: bool = True  # and not made by the clock, or for someone who was absent

    @property
    def move(self) -> Move:
        return Move(self.played.kind, self.played.amount)


Past = tuple[Step, ...]


def is_whole(view: HandView) -> bool:
    """Whether the log still has every move."""
    return view.moves == len(view.log)


def is_heads_up(hand: Hand | HandView) -> bool:
    return [player.folded for player in hand.players].count(False) == 2


def replay(view: HandView) -> tuple[Past, Hand]:
    """Every step of a whole hand, and where they lead. Hands that were played alike are equal."""
    own = view.rules
    rules = Rules(own.minimum, own.maximum, ranking=own.ranking, game_key=own.game_key)
    cards = rules.game.ranking_table()[-1][0].cards
    seats = [(PlayerId(""), player.chips + player.paid, cards) for player in view.players]
    hand, steps = start_hand(rules, seats, view.dealer, view.carried), []
    only_folds = True
    for played, duel in view.story():
        is_fold = played.kind is Kind.FOLD and not played.late
        only_folds &= is_fold
        if only_folds and (hand.blinds_open or hand.turn != played.seat):
            steps.append(Step(hand, played, is_chosen=False))
            hand = fold_at_the_deal(hand, [played.seat])
        elif played.late:
            steps.append(Step(hand, played, is_chosen=False))
            hand = give_up_turn(hand, late=True)
        else:
            # The log has no trace of an early look, or of who was absent, so the move tells.
            move, loser = Move(played.kind, played.amount), duel.loser if duel else None
            is_offered = any(option.allows(move) for option in legal_moves(hand))
            before = hand if is_offered else replace(hand, blinds_open=not hand.blinds_open)
            steps.append(Step(before, played, loser))
            # The fold may have been an absent player's, which ends no blinds.
            hand = (
                fold_in_the_blind_pass(hand)
                if is_fold and hand.blinds_open
                else play_unseen(before, move, loser)
            )
    return tuple(steps), replace(hand, blinds_open=view.blinds_open)


def looking(hand: Hand) -> Hand:
    """With the blinds over, and no move made."""
    return replace(hand, blinds_open=False)


def play_unseen(hand: Hand, move: Move, loser: int | None = None) -> Hand:
    """Among stand-in cards. A duel is lost by `loser`."""
    if loser is None or loser == hand.turn:  # the asker loses a tie
        return play(hand, move)
    best = hand.rules.game.ranking_table()[0][0].cards
    players = (replace(p, cards=best) if p is hand.mover else p for p in hand.players)
    after = play(replace(hand, players=tuple(players)), move)
    cards = hand.players[loser].cards
    return replace(after, players=tuple(replace(p, cards=cards) for p in after.players))
