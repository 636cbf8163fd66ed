"""Whatever the coach says fits the answer to a tap."""

from itertools import product

from engine.coach.verdict import Advice, Mistake, Verdict
from engine.hand.moves import Kind, Move
from engine.rules import MOST_CHIPS
from tgbot.core.questions import Why
from tgbot.play.text.coaching import hint_lines, review_lines, why_not
from tgbot.telegram.api.outgoing import LONGEST_ANSWER

MOVES = [Move(kind, MOST_CHIPS) for kind in Kind]
FOLD = Move(Kind.FOLD)


def advice(best):
    return Advice(best, is_estimate=True, chance=0.55, price=MOST_CHIPS, prize=9 * MOST_CHIPS)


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
