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
FOLD, CALL = Move(Kind.FOLD), Move(Kind.CALL, 10)
ODDS = "Playing to the end costs 10 to win 40: that needs 25%."


def advice(best):
    return Advice(best, is_estimate=True, chance=0.55, price=MOST_CHIPS, prize=9 * MOST_CHIPS)


@pytest.mark.parametrize(
    ("best", "chance", "ground"),
    [
        (FOLD, 0.2, f"Chance to win: 20%. {ODDS}"),
        (FOLD, 0.3, "Chance to win: 30%. Better hands would keep raising."),
        (CALL, 0.3, f"Chance to win: 30%. {ODDS}"),
        (Move(Kind.RAISE, 20), 0.2, "Chance to win: 20%."),
    ],
)
def test_a_hint_gives_no_odds_that_speak_against_it(best, chance, ground):
    assert hint_lines(language("en"), Advice(best, False, chance, 10, 40))[1] == ground


@pytest.mark.parametrize(
    ("earlier", "name"),
    [
        ([Move(Kind.SKIP), Move(Kind.CALL, 5)], "Call 10"),
        ([Move(Kind.SKIP), CALL], "Call 10 (no. 2)"),
    ],
)
def test_a_move_is_numbered_only_among_its_like(earlier, name):
    odds = Advice(FOLD, False, 0.2, 10, 40)
    verdicts = [Verdict(number, move, odds) for number, move in enumerate(earlier, 1)]
    verdicts.append(Verdict(5, CALL, odds, 7.2, Mistake.OVERPAID))
    assert review_lines(language("en"), verdicts) == [
        f"{name} loses 7 chips on average.",
        "Better: Fold.",
        f"Chance to win: 20%. {ODDS}",
    ]


def test_a_blind_is_judged_with_no_chance():
    unseen = Advice(Move(Kind.SKIP), False, None, 10, 40)
    verdict = Verdict(1, Move(Kind.BLIND, 250), unseen, 55, Mistake.BLIND)
    assert review_lines(language("en"), [verdict])[2] == "That is too much to pay for unseen cards."


def test_the_longest_answers_fit(speech):
    texts = [why_not(speech, why) for why in Why]
    texts += ["\n".join(hint_lines(speech, advice(best))) for best in MOVES]
    for mistake in Mistake:
        played = [FOLD] if mistake is Mistake.FOLDED else MOVES
        better = [FOLD] if mistake in (Mistake.OVERPAID, Mistake.OUTMATCHED) else MOVES
        for move, best in product(played, better):
            sound = [Verdict(1, move, advice(move))] * (0 if move == FOLD else 20)
            worst = Verdict(99, move, advice(best), MOST_CHIPS, mistake)
            texts.append("\n".join(review_lines(speech, [*sound, worst])))
    longest = max(texts, key=len)
    assert len(longest) <= LONGEST_ANSWER, longest
