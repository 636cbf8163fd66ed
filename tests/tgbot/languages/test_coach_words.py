"""What the coach says makes sense, and fits the answer to a tap."""

from itertools import product

import pytest

from engine.coach.verdict import Advice, Mistake, Verdict
from engine.hand.moves import Kind, Move
from engine.rules import MOST_CHIPS
from tgbot.core.questions import Why
from tgbot.languages.language import language
from tgbot.play.text.coaching import hint_lines, review_lines, why_not
from tgbot.telegram.api.outgoing import LONGEST_ANSWER

MOVES = [Move(kind, MOST_CHIPS) for kind in Kind]
FOLD = Move(Kind.FOLD)


def advice(best):
    return Advice(best, is_estimate=True, chance=0.55, price=MOST_CHIPS, prize=9 * MOST_CHIPS)


@pytest.mark.parametrize(
    ("best", "chance", "ground"),
    [
        (FOLD, 0.2, "Your chance is 20%, and 10 for a bank of 40 needs 25%."),
        (FOLD, 0.3, "Your chance is 30%, but better hands could make it cost more."),
        (Move(Kind.CALL, 10), 0.3, "Your chance is 30%, and 10 for a bank of 40 needs 25%."),
        (Move(Kind.RAISE, 20), 0.2, "Your chance is 20%."),
    ],
)
def test_a_hint_gives_no_odds_that_speak_against_it(best, chance, ground):
    assert hint_lines(language("en"), Advice(best, False, chance, 10, 40))[1] == ground


def test_the_longest_answers_fit(speech):
    texts = [why_not(speech, why) for why in Why]
    texts += ["\n".join(hint_lines(speech, advice(best))) for best in MOVES]
    for mistake in Mistake:
        played = [FOLD] if mistake is Mistake.FOLDED else MOVES
        better = [FOLD] if mistake in (Mistake.OVERPAID, Mistake.OUTMATCHED) else MOVES
        for move, best in product(played, better):
            sound = [Verdict(1, FOLD, advice(FOLD))] * 20
            worst = Verdict(99, move, advice(best), MOST_CHIPS, mistake)
            texts.append("\n".join(review_lines(speech, [*sound, worst])))
    longest = max(texts, key=len)
    assert len(longest) <= LONGEST_ANSWER, longest
