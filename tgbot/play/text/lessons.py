"""Explain each idea to the player who faces it, until they have used it."""

from collections.abc import Sequence

from engine.games.game import Betting
from engine.games.score import ScoredCards
from engine.group.views import TableView
from engine.hand.moves import Kind
from engine.hand.views import HandView
from tgbot.languages.language import Language
from tgbot.play.text.words import percent


def lesson(
    _: Language, view: TableView, readers: Sequence[int], names: Sequence[str]
) -> str | None:
    """`readers` are the seats that will see it. Each fits two lines of 40 characters."""
    hand, tried = view.hand, view.mover_has_tried
    if any(seat in readers for seat in view.new_to_blinds):  # A look counts before one's turn too.
        return _("A blind (an unseen bet) counts double. If you look or Skip, you play no blind.")
    if hand is None or hand.blinds_open or hand.turn not in readers:
        return None
    kinds = [option.kind for option in hand.options]
    if Kind.SHOW in kinds:
        return _("Nobody raised. Tap Open to compare the cards.")
    if Kind.ALL_IN in kinds:
        return _("All-in keeps you in to the end, for a share of the bank.")
    if hand.opener is not None:
        if Kind.DECLARE in tried:
            return None
        return _("Unless someone raises, the cards are opened after this round.")
    if hand.rules.game.betting is Betting.LEVEL:
        if Kind.CALL not in kinds or Kind.CALL in tried:
            return None
        return _("A call makes your bets level. When all are, the cards are opened.")
    if compare := next((option for option in hand.options if option.kind is Kind.COMPARE), None):
        if compare.against is None:
            return _("Compare ends the betting, and the best hand wins.")
        return _(
            "Compare is a duel with {name}: the lower hand is out, yours on a tie.",
            name=names[compare.against],
        )
    if Kind.CALL in kinds and Kind.CALL not in tried:
        return _("Each turn costs the whole stake, whatever you paid before.")
    if Kind.DECLARE in kinds and Kind.DECLARE not in tried:
        return _("Open asks for the cards: if nobody raises, the best hand wins.")
    return None


def guide(_: Language, hand: HandView, cards: ScoredCards | None) -> str:
    """What to do next, in a newcomer's first hand. Each fits three lines of 40 characters."""
    kinds = [option.kind for option in hand.options]
    if cards is None:
        text = _(
            "The best three cards win. A blind is a bet made unseen. "
            "Tap Skip to look and play no blind."
        )
    elif Kind.SHOW in kinds:
        text = _("Nobody raised. Tap Open to compare the cards.")
    elif hand.opener is not None:
        text = _("The computer wants to compare cards. Pay the stake to do that, or fold.")
    elif Kind.DECLARE in kinds:
        text = _("Each turn costs the whole stake again. To end the betting, tap Open.")
    elif Kind.COMPARE in kinds:
        text = _("Compare ends the betting, and the best hand wins.")
    elif cards.beats >= 0.5:
        share = percent(cards)
        text = _(
            "Your cards beat {share}% of all hands, so stay in: pay the stake, or more.",
            share=share,
        )
    else:
        share = percent(cards)
        text = _("Your cards beat only {share}% of all hands. Fold, or pay and bluff.", share=share)
    return f"💡 {text}"
