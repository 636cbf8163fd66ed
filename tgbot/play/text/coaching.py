"""What the coach says. A verdict and a hint tell of cards, and each fits the answer to a tap."""

from collections.abc import Mapping

from engine.coach.verdict import Advice, Mistake, Verdict, costliest
from engine.hand.moves import Kind, Move
from tgbot.core.questions import Why
from tgbot.core.stored.history import HANDS_KEPT
from tgbot.languages.language import N_, Language
from tgbot.play.text import words

# Translators: a review is up to five short sentences, and has 200 characters in all.
_ODDS = N_("Playing to the end costs {price} to win {prize}: that needs {needed}%.")
_OUTMATCHED = N_("Better hands would keep raising.")
_REASONS = {
    Mistake.FOLDED: _ODDS,
    Mistake.OVERPAID: _ODDS,
    Mistake.OUTMATCHED: _OUTMATCHED,
    Mistake.BLUFFED: N_("That is too little to risk so much."),
    Mistake.OVERBET: N_("At that price, only better hands stay in."),
    Mistake.HELD_BACK: N_("Worse hands could have paid more."),
    Mistake.LINGERED: N_("It was time to see the cards."),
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
        lines = [_("I found no mistake that cost much.")]
        return lines + _doubt(_, any(verdict.advice.is_estimate for verdict in verdicts))
    chips = words.chips(_, max(1, round(worst.loss)))
    return [
        _("{move} loses {chips} on average.", move=_which(_, worst, verdicts), chips=chips),
        _("Better: {move}.", move=_label(_, worst.advice.best)),
        _why(_, worst.advice, _REASONS[worst.mistake]),
        *_doubt(_, worst.advice.is_estimate),
    ]


def hint_lines(_: Language, advice: Advice) -> list[str]:
    lines = [_("I would play: {move}.", move=_label(_, advice.best))]
    if advice.chance is not None:
        lines.append(_why(_, advice, _ground(advice, advice.chance)))
    elif advice.best.kind is not Kind.SHOW:
        lines.append(_("I have not looked at your cards, as you can still play blind."))
    return lines + _doubt(_, advice.is_estimate)


def habit(_: Language, counts: Mapping[Mistake, int]) -> str:
    kind = max(counts, key=counts.__getitem__)
    text = _("Your most frequent mistake: {mistake}", mistake=_(_HABITS[kind]))
    return f"🎓 {text} (×{counts[kind]})."


def why_not(_: Language, why: Why) -> str:
    return _(_WHY_NOT[why], hands=HANDS_KEPT)


def _ground(advice: Advice, chance: float) -> str | None:
    """The price is named only where it speaks for the move."""
    folds = advice.best.kind is Kind.FOLD
    if folds == (chance < advice.needed):
        return _ODDS
    return _OUTMATCHED if folds else None


def _why(_: Language, advice: Advice, reason: str | None) -> str:
    said = []
    if advice.chance is not None:
        chance = min(99, max(1, round(100 * advice.chance)))  # Nothing is certain.
        said.append(_("Chance to win: {chance}%.", chance=chance))
    if reason:
        needed = round(100 * advice.needed)
        said.append(_(reason, price=advice.price, prize=advice.prize, needed=needed))
    return " ".join(said)


def _which(_: Language, verdict: Verdict, verdicts: list[Verdict]) -> str:
    """A move goes by its button, and has a number only among others just like it."""
    label = _label(_, verdict.played)
    alike = [each.number for each in verdicts if each.played == verdict.played]
    if len(alike) == 1:
        return label
    # Translators: "Call 20 (no. 2)" is the second time that the player called 20 in that hand.
    return _("{move} (no. {number})", move=label, number=alike.index(verdict.number) + 1)


def _label(_: Language, move: Move) -> str:
    return words.move_label(_, move.kind, move.amount)


def _doubt(_: Language, is_estimate: bool) -> list[str]:
    return [_("This is an estimate.")] * is_estimate
