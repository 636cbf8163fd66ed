"""What the coach says. A verdict and a hint tell of cards, and each fits the answer to a tap."""

from collections.abc import Mapping

from engine.coach.verdict import Advice, Mistake, Verdict, costliest
from engine.hand.moves import Kind, Move
from tgbot.core.questions import Why
from tgbot.core.stored.history import HANDS_KEPT
from tgbot.languages.language import N_, Language
from tgbot.play.text import words

# Translators: a review is up to four such sentences, and has 200 characters in all.
_ODDS = N_("Your chance was {chance}%, and {price} for a bank of {prize} needs {needed}%.")
_REASONS = {
    Mistake.FOLDED: _ODDS,
    Mistake.OVERPAID: _ODDS,
    Mistake.OUTMATCHED: N_("Your chance was {chance}%, and better hands would keep raising."),
    Mistake.BLUFFED: N_("Your chance was {chance}%, too little to put more in."),
    Mistake.OVERBET: N_("At that price, only better hands stay in."),
    Mistake.HELD_BACK: N_("Your chance was {chance}%, so worse hands could have paid more."),
    Mistake.LINGERED: N_("With a chance of {chance}%, it was time to see the cards."),
    Mistake.BLIND: N_("That is too much to pay for unseen cards."),
    Mistake.LOOKED: N_("A cheap blind makes your rival pay double."),
}
# Translators: these follow "Your most frequent mistake:".
_HABITS = {
    Mistake.FOLDED: N_("folding a hand that was worth the price"),
    Mistake.OVERPAID: N_("paying more than your chance was worth"),
    Mistake.OUTMATCHED: N_("staying in against better hands"),
    Mistake.BLUFFED: N_("raising with a weak hand"),
    Mistake.OVERBET: N_("betting so much that worse hands fold"),
    Mistake.HELD_BACK: N_("betting too little on a strong hand"),
    Mistake.LINGERED: N_("betting on when it was time to see the cards"),
    Mistake.BLIND: N_("paying too much for unseen cards"),
    Mistake.LOOKED: N_("passing up a cheap blind"),
}
_WHY_NOT = {
    Why.NONE_PLAYED: N_("You have not finished a hand here yet."),
    Why.UNKNOWN: N_("That is not among the last {hands} hands."),
    Why.IN_PLAY: N_("That hand is still in play. Ask when it is over."),
    Why.NOT_DEALT_IN: N_("You were not in that hand, and a review is only for its players."),
    Why.NO_MOVE: N_("You made no move in that hand."),
    Why.TOO_LONG: N_("That hand has too many moves for the coach."),
    Why.CARDS_GONE: N_(
        "Your cards in that hand were never shown. I forget such cards when the next hand ends "
        "or the table closes."
    ),
    Why.NOT_PRACTICE: N_(
        "Hints are for practice, not for the ladder or a game with people. "
        "After a hand, try /review."
    ),
    Why.NOT_THEIR_TURN: N_("Ask for a hint on your turn."),
    Why.BUSY: N_("The coach is busy. Ask in a moment."),
}


def review_lines(_: Language, verdicts: list[Verdict]) -> list[str]:
    if (worst := costliest(verdicts)) is None or worst.mistake is None:
        lines = [_("Nicely played: I found no mistake.")]
        return lines + _doubt(_, any(verdict.advice.is_estimate for verdict in verdicts))
    cost = _(
        "Your move {number}, {move}, lost about {chips}. Better: {best}.",
        number=verdicts.index(worst) + 1,
        move=_label(_, worst.played),
        chips=words.chips(_, max(1, round(worst.loss))),
        best=_label(_, worst.advice.best),
    )
    why = _(_REASONS[worst.mistake], **_figures(worst.advice))
    return [cost, why, *_doubt(_, worst.advice.is_estimate)]


def hint_lines(_: Language, advice: Advice) -> list[str]:
    lines = [_("I would play: {move}.", move=_label(_, advice.best))]
    if advice.chance is None and advice.best.kind is not Kind.SHOW:
        lines.append(_("I have not looked at your cards, as you can still play blind."))
    elif advice.chance is not None:
        lines.append(_(_ground(advice, advice.chance), **_figures(advice)))
    return lines + _doubt(_, advice.is_estimate)


def habit(_: Language, counts: Mapping[Mistake, int]) -> str:
    kind = max(counts, key=counts.__getitem__)
    text = _("Your most frequent mistake: {mistake}", mistake=_(_HABITS[kind]))
    return f"🎓 {text} (×{counts[kind]})."


def why_not(_: Language, why: Why) -> str:
    return _(_WHY_NOT[why], hands=HANDS_KEPT)


def _ground(advice: Advice, chance: float) -> str:
    """The price is named only where it speaks for the move."""
    folds = advice.best.kind is Kind.FOLD
    if folds == (chance < advice.needed):
        return N_("Your chance is {chance}%, and {price} for a bank of {prize} needs {needed}%.")
    if folds:
        return N_("Your chance is {chance}%, but better hands could make it cost more.")
    return N_("Your chance is {chance}%.")


def _label(_: Language, move: Move) -> str:
    return words.move_label(_, move.kind, move.amount)


def _figures(advice: Advice) -> dict[str, int]:
    return {
        "chance": min(99, max(1, round(100 * (advice.chance or 0)))),  # Nothing is certain.
        "needed": round(100 * advice.needed),
        "price": advice.price,
        "prize": advice.prize,
    }


def _doubt(_: Language, is_estimate: bool) -> list[str]:
    return [_("This is an estimate.")] * is_estimate
