"""Who won a hand, and why."""

from collections.abc import Sequence

from engine.games.score import Combination, Ranking, ScoredCards
from engine.hand.moves import Duel
from engine.hand.record import Outcome
from engine.hand.views import HandView
from engine.rules import Rules, Ties
from tgbot.languages.language import Language


def side_payments(_: Language, hand: HandView, outcome: Outcome, seat: int) -> list[str]:
    """What a seat won beside the main pot, and what came back to it and so makes no record."""
    returned = hand.returned[seat]
    side = sum(pot.shares.get(seat, 0) for pot in outcome.pots[1:]) - returned
    parts = [_("side pot {amount}", amount=side)] if side > 0 else []
    return parts + ([_("{amount} returned", amount=returned)] if returned else [])


def is_winner(outcome: Outcome, seat: int) -> bool:
    """Of any pot. Getting one's own bet back is no win."""
    won = (pot for number, pot in enumerate(outcome.pots) if not (number and pot.returned))
    return any(seat in pot.shares for pot in won)


def winnings(_: Language, hand: HandView, outcome: Outcome, seat: int) -> list[str]:
    """A seat's side payments, and what it gained in all."""
    net = hand.net(seat) if is_winner(outcome, seat) else 0
    return side_payments(_, hand, outcome, seat) + ([_.signed(net)] if net else [])


def duel_line(_: Language, duel: Duel, names: Sequence[str]) -> str:
    return _("{loser} lost a duel to {winner}.", loser=names[duel.loser], winner=names[duel.winner])


def why_duel_went(_: Language, hand: HandView, duel: Duel) -> str:
    """Its cards stay hidden until the hand ends."""
    if duel.winner not in hand.shown:
        return _("The lower hand folds, or on a tie the one who asked.")
    won, lost = hand.shown[duel.winner], hand.shown[duel.loser]
    if won.strength == lost.strength:
        return _("A tie at {points}, so the one who asked folds.", points=won.points)
    return _why_better(_, won, lost, hand.rules)


def verdict(_: Language, hand: HandView, outcome: Outcome, names: Sequence[str]) -> str:
    """`names` are by seat, as the screen writes them."""
    best = outcome.tied or tuple(sorted(outcome.pots[0].shares))
    winners = _.listing([names[seat] for seat in best])
    if not outcome.shown:
        return _("{name} takes the bank: nobody else stayed in.", name=winners)

    top = hand.shown[best[0]]
    if outcome.tied:
        text = _("Svara! A tie at {points}, so the bank stays.", points=top.points)
        return f"{text} {_('{names} play for it.', names=winners)}"
    if len(best) > 1:
        text = _("A tie at {points}: {names} split the bank.", points=top.points, names=winners)
        return f"{text} {_why_no_svara(_, hand)}".strip()

    beaten = [hand.shown[seat] for seat in outcome.shown if seat not in best]
    second = max(beaten, key=lambda cards: cards.strength)
    text = f"{_('{name} wins.', name=winners)} {_why_better(_, top, second, hand.rules)}"
    if any(not pot.returned and best[0] not in pot.shares for pot in outcome.pots):
        text += " " + _("An all-in player wins from each only as much as they put in.")
    return text


def _why_better(_: Language, top: ScoredCards, second: ScoredCards, rules: Rules) -> str:
    if rules.game.ranking_applies and rules.ranking is Ranking.CLASS:
        match top.combination, second.combination:
            case best, other if best is other:
                pass
            case Combination.THREE_OF_A_KIND, Combination.THREE_OF_A_SUIT:
                return _("Three of a kind beats three of a suit.")
            case Combination.THREE_OF_A_KIND, _:
                return _("Three of a kind beats any other hand.")
    return _.plural(
        "{count} point beats {other}.",
        "{count} points beat {other}.",
        top.points,
        other=second.points,
    )


def _why_no_svara(_: Language, hand: HandView) -> str:
    if hand.rules.ties is Ties.SPLIT:
        return ""
    if any(player.chips == 0 and not player.folded for player in hand.players):
        return _("There is no svara when a player is all-in.")
    return _("There is no svara, as one of them has left.")
