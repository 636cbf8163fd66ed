"""A note with no room on the table is left out in silence, so each must fit in every language."""

import html
import re
import textwrap

import pytest

from engine.computer.ladder import LADDER
from engine.games import GAMES
from engine.games.game import Betting
from engine.games.score import Ranking
from engine.group.record import Progress, Stopping
from engine.group.tournament import HANDS_A_LEVEL, MINIMUMS, Tournament
from engine.group.views import table_record
from engine.values import replace
from tests.support.felt import Felt
from tgbot.chat.render.remarks import Context, extra_notes
from tgbot.chat.render.table import table_message
from tgbot.languages.language import language
from tgbot.play.text import lessons, tournaments
from tgbot.play.text.names import sitter_labels
from tgbot.play.text.table import countdown
from tgbot.play.text.words import duration

WIDTH, MOST_LINES = 40, 7
NAME = "Muhammet"
# Every game has these cards.
BEST, POOR, TIED = "A♠ A♥ A♦", "10♠ J♥ Q♦", ("A♠ K♠ 10♥", "A♦ K♦ 10♣")
OPENED = "A Bet 10, B Call 10, A Open 10"
CIRCLE = "A Bet 10, B Call 10, C Call 10"
# Between them, these reach every lesson. B starts with 100 chips, and C plays only where named.
_FIRST_TURNS = ["", "A Bet 10", "A Bet 200"]
TURNS = {
    Betting.OPEN: [*_FIRST_TURNS, "A Bet 10, B Call 10, A Call 10", OPENED, f"{OPENED}, B Call 10"],
    Betting.LEVEL: [*_FIRST_TURNS, "A Bet 10, B Raise 20"],
    Betting.DUEL: [*_FIRST_TURNS, "A Bet 10, B Call 10", CIRCLE],
}
SHOWDOWNS = {
    Betting.OPEN: f"{OPENED}, B Call 10, A Open",
    Betting.LEVEL: "A Bet 10, B Call 10",
    Betting.DUEL: "A Bet 10, B Call 10, A Compare 10",
}


def lines(markup):
    text = html.unescape(re.sub(r"<[^>]*>", "", markup))
    return [
        part
        for line in text.splitlines()
        for part in textwrap.wrap(line, WIDTH, break_on_hyphens=False)
    ]


def table_after(game, script, **cards):
    felt = Felt("ABC" if "C " in script else "AB", chips={"B": 100}, game_key=game.key)
    felt.deal(**cards)
    if script:
        felt.play(script)
    return felt


def turns(game):
    """Each as it was played, and for a mover who has yet to call or open."""
    views = [table_after(game, script).view for script in TURNS[game.betting]]
    return views + [replace(view, mover_has_tried=()) for view in views]


def taught(_, game):
    return {lessons.lesson(_, view, range(3), [NAME] * 3) for view in turns(game)}


def guided(_, game):
    held = [None, *(game.scored(game.parse_hand(cards), Ranking.CLASS) for cards in (BEST, POOR))]
    return {lessons.guide(_, view.hand, cards) for view in turns(game) for cards in held}


def test_these_turns_reach_every_lesson_and_every_step_of_the_guide(speech, template):
    texts = [m.id for m in template if any("lessons" in file for file, _line in m.locations)]
    said = {
        re.sub(r"\d+", "0", text).removeprefix("💡 ")
        for game in GAMES.values()
        for text in taught(speech, game) | guided(speech, game)
    }
    assert said == {speech(text, share=0, name=NAME) for text in texts}


def test_a_lesson_takes_two_lines(speech, game):
    assert [text for text in taught(speech, game) if len(lines(text)) > 2] == []


def test_the_lesson_of_a_duel_says_who_loses_a_tie():
    view = table_after(GAMES["seka21"], CIRCLE).view
    assert lessons.lesson(language("en"), view, range(3), "ABC").endswith("out, yours on a tie.")


def test_a_step_of_the_guide_takes_three_lines(speech, game):
    assert [text for text in guided(speech, game) if len(lines(text)) > 3] == []


def test_a_habit_of_the_ladder_takes_two_lines(speech):
    habits = [tournaments.habit(speech, rung) for rung in range(len(LADDER))]
    assert [text for text in habits if len(lines(text)) > 2] == []


def test_a_match_of_the_ladder_has_room_for_its_step_and_the_habit(speech, game):
    felt = Felt("AB", tournament=Tournament(fast=True, rung=3), game_key=game.key)
    felt.deal()
    felt.play("A Bet 50")
    assert notes_with_room(speech, felt.view, Context(seconds=60)) == [tournaments.habit(speech, 3)]
    assert tournaments.step_of(speech, 3) in table_message(speech, felt.view, b"", Context()).html


def test_every_level_takes_one_line(speech):
    texts = [
        tournaments.level_line(speech, Progress(False, level, False, None, minimum, hands))
        for level, minimum in enumerate([*MINIMUMS[1:], None], 1)
        for hands in range(1, HANDS_A_LEVEL + 1)
    ]
    assert [text for text in texts if len(text) > WIDTH] == []


def test_the_seal_takes_one_line(speech):
    assert len(lines(table_message(speech, Felt().view, b"", Context()).html.split("\n")[-1])) == 1


def test_every_countdown_takes_one_line(speech):
    view = Felt().view
    ends = [Stopping(hands=hands) for hands in range(1000)] + [Stopping(at=24 * 3600)]
    texts = [countdown(speech, view, end, now=0) for end in ends]
    assert [text for text in texts if len(text) > WIDTH] == []


def test_the_last_hand_takes_one_line_with_a_short_name(speech):
    won = speech("Last hand: {name} won, {net}.", name="Gulnara", net=speech.signed(1000))
    tied = speech("Last hand: a tie at {points}.", points=21)
    assert [text for text in (won, tied) if len(text) > WIDTH] == []


def test_a_call_to_ones_turn_takes_one_line(speech):
    text = speech("{name}, your move: {time} left", name=NAME, time=duration(speech, 60))
    assert len(f"⏰ {text}") <= WIDTH, text


def notes_with_room(_, view, context):
    """The notes that may be left out, after checking that none is."""
    text = table_message(_, view, b"", context).html
    notes = list(extra_notes(_, view, sitter_labels(_, view.sitters), context))
    assert [note for note in notes if note not in text] == []
    header, _seats, *rest = text.split("\n\n")
    assert len(lines("\n".join([header, *rest]))) <= MOST_LINES
    return notes


@pytest.mark.parametrize("last_cards", [(BEST, POOR), TIED], ids=["won", "tied"])
def test_a_table_has_room_for_its_lesson_and_the_last_hand(speech, game, last_cards):
    last = table_after(game, SHOWDOWNS[game.betting], **dict(zip("AB", last_cards, strict=True)))
    context = Context(seconds=60, last_result=table_record(last.group, last.table))
    for view in turns(game):
        notes = notes_with_room(speech, view, context)
        assert len(notes) == (2 if view.hand.moves < len(view.sitters) else 1)


@pytest.mark.parametrize("key", [key for key in GAMES if GAMES[key].betting is Betting.DUEL])
def test_a_table_has_room_for_a_duel_and_its_lesson(speech, key):
    view = table_after(GAMES[key], f"{CIRCLE}, A Compare 10", A=BEST, C=POOR).view
    duel, _lesson = notes_with_room(speech, view, Context(seconds=60))
    assert duel == speech("{loser} lost a duel to {winner}.", loser="<b>C</b>", winner="<b>A</b>")
