"""What a button or a menu shows is understood when it is typed back, in every language."""

from datetime import UTC, datetime, timedelta

import pytest
from babel.dates import get_day_names

from engine.hand.moves import Kind
from tgbot.chat.handlers.vocabulary import means_fast, read_game, read_setting, read_value
from tgbot.chat.render.house import SETTINGS, value_label
from tgbot.chat.render.plan_menus import examples
from tgbot.chat.state.posts import Section
from tgbot.languages.language import NAMES, typed_code
from tgbot.planning.dates import Wish, read_wish
from tgbot.planning.zones import USUAL_ZONES, city, read_zone
from tgbot.play.amounts import Size, TypedMove, read_move
from tgbot.play.text import words
from tgbot.play.text.games import game_words

FREE_MOVES = (Kind.SKIP, Kind.FOLD, Kind.SHOW)
MONDAY = datetime(2026, 3, 2, 12, tzinfo=UTC)


def evening(weekday, weekly=False):
    at = (MONDAY + timedelta(weekday, hours=8)).timestamp()
    return Wish((at,), has_day=True, has_hour=True, period=7, weekly=weekly)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_settings_title_names_it(speech, name):
    assert read_setting(speech, speech(SETTINGS[name].title)) == (name, "")


def test_the_new_season_button_names_its_page(speech):
    assert read_setting(speech, speech("New season")) == (Section.SEASON, "")


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.parametrize("form", ["{} {}", "{}: {}"])
def test_a_title_and_a_choice_set_that_choice(speech, name, form):
    setting = SETTINGS[name]
    for choice in setting.choices:
        text = form.format(speech(setting.title), value_label(speech, name, choice))
        found, rest = read_setting(speech, text)
        assert (found, read_value(speech, name, rest)) == (name, [choice]), text


@pytest.mark.parametrize("kind", Kind)
def test_a_moves_label_means_that_move_and_no_other(speech, kind):
    # The two kinds of Open share a word, and are never on offer together.
    meant = {Kind.DECLARE, Kind.SHOW} if kind in (Kind.DECLARE, Kind.SHOW) else {kind}
    size = Size.ALL if kind is Kind.ALL_IN else Size.COST
    for amount in (None,) if kind in FREE_MOVES else (5, 500, 1000, 10**9):
        label = words.move_label(speech, kind, amount or 0)
        for text in (label, label.lower(), label.upper()):
            typed = read_move([speech], text)
            assert typed is not None, text
            assert (set(typed.kinds), typed.amount, typed.size) == (meant, amount, size), text


def test_all_in_needs_no_amount(speech):
    word = words.move_label(speech, Kind.ALL_IN, "").strip()
    assert read_move([speech], word) == TypedMove((Kind.ALL_IN,), None, Size.ALL)


def test_a_games_name_and_title_choose_it(speech, game):
    about = game_words(game)
    for name in (speech(about.name), speech(about.title)):
        assert read_game(speech, f"{name} 10 500") == (game.key, "10 500"), name


def test_fast_is_one_word_that_can_follow_a_game(speech, game):
    label = words.sentence_case(speech, speech("fast"))
    assert read_game(speech, f"{speech(game_words(game).name)} {label}") == (game.key, label)
    assert label.isalpha() and means_fast(speech, label)


@pytest.mark.parametrize(("word", "ahead"), [("today", 0), ("tomorrow", 1)])
def test_today_and_tomorrow_are_understood(speech, word, ahead):
    wish = evening(ahead)._replace(period=0)
    for text in (speech(word), words.sentence_case(speech, speech(word))):
        assert read_wish(speech, f"{text} 20:00", MONDAY) == wish, text


def test_each_weekday_is_understood(speech):
    for ahead, name in get_day_names("wide", locale=speech.code).items():
        wish = evening(ahead)
        assert read_wish(speech, f"{name} 20:00", MONDAY) == wish, name


def test_a_weekdays_short_name_is_never_taken_for_another_day(speech):
    for ahead, name in get_day_names("abbreviated", locale=speech.code).items():
        wish = read_wish(speech, f"{name} 20:00", MONDAY)
        assert wish.unread or wish == evening(ahead), name


def test_every_week_makes_a_plan_weekly(speech):
    text = f"{speech('Every week')} {get_day_names('wide', locale=speech.code)[5]} 20:00"
    assert read_wish(speech, text, MONDAY) == evening(5, weekly=True)


def test_the_examples_of_a_plan_mean_what_the_english_ones_do(speech):
    once, weekly, soon = (text.removeprefix("/schedule ") for text in examples(speech))
    assert read_wish(speech, once, MONDAY) == evening(4)
    assert read_wish(speech, weekly, MONDAY) == evening(4, weekly=True)
    assert read_wish(speech, soon, MONDAY) == Wish((MONDAY.timestamp() + 7200,), has_hour=True)


def test_a_citys_button_names_its_zone(speech):
    assert tuple(read_zone(speech, city(speech, zone)) for zone in USUAL_ZONES) == USUAL_ZONES


def test_a_languages_button_names_it():
    assert [typed_code(name) for name in NAMES.values()] == list(NAMES)
