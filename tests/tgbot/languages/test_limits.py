"""Every language fits Telegram's limits and a phone, with the longest names and amounts."""

import asyncio
import html
import re
from itertools import chain, combinations
from types import SimpleNamespace

import pytest

from engine.computer.ladder import LADDER
from engine.games import USUAL
from engine.games.game import Betting
from engine.games.score import Ranking
from engine.group.tournament import Tournament
from engine.group.views import GroupView
from engine.hand.moves import Kind
from engine.refusal import Reason
from engine.rules import MOST_CHIPS
from tests.support.felt import Felt
from tests.support.stage import EPOCH, Stage
from tests.support.virtual_time import VirtualLoop
from tgbot.chat.render import guides, house, languages, plan_menus, planning, scores
from tgbot.chat.render.app_link import AppLinks
from tgbot.chat.render.command_list import command_menus
from tgbot.chat.render.games import game_menu
from tgbot.chat.render.keyboard import TableKeys
from tgbot.chat.render.remarks import Context
from tgbot.chat.state.posts import PlanMenu, Section, Summary, TimeMenu
from tgbot.chat.state.record import Chat
from tgbot.core.stored.night import Night
from tgbot.pictures import chips, ranking
from tgbot.pictures.text import drawable
from tgbot.planning.plans import Aim, Calendar, Draft, Plan
from tgbot.play.text import words
from tgbot.play.text.names import clean_name
from tgbot.play.text.refusals import refusal, standing

ANSWER, CAPTION, DESCRIPTION = 200, 1024, 256
GROUPED_AMOUNT = re.compile(r"\d+(?:[,\u00a0]\d{3})+")
# Each of these letters takes two UTF-16 units. Namesakes also get a suffix.
LONG_NAME = "𝓐" * 64
# Characters that a phone shows of a button, by the number of buttons in its row.
BUTTON_WIDTHS = {1: 36, 2: 24, 3: 13}
# The moves that follow the first bet, up to the showdown.
ENDINGS = {
    Betting.OPEN: (Kind.CALL, Kind.DECLARE, Kind.CALL, Kind.SHOW),
    Betting.LEVEL: (Kind.CALL,),
    Betting.DUEL: (Kind.CALL, Kind.COMPARE),
}
# The last move in the longest list that a turn can offer.
LAST_OFFERS = {Betting.OPEN: Kind.DECLARE, Betting.LEVEL: Kind.BET, Betting.DUEL: Kind.COMPARE}
# Nothing says how the table stands after these.
NOT_ABOUT_A_TABLE = {
    Reason.NO_TABLE,
    Reason.BAD_LIMITS,
    Reason.MINIMUM_TOO_HIGH,
    Reason.BAD_CLOCK,
    Reason.BAD_STARTING_CHIPS,
    Reason.TOO_MANY_CUTS,
}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def visible(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def labels(keyboard):
    return [[key["text"] for key in row] for row in keyboard]


def too_wide(rows):
    return [
        label
        for row in rows
        for label in row
        if LONG_NAME[0] not in label
        and len(GROUPED_AMOUNT.sub("500", label)) > BUTTON_WIDTHS[len(row)]
    ]


async def play_for_billions(_, game):
    """Two namesakes play a hand to its end in language `_`, and look at every page."""
    stage = Stage()
    await stage.start_copy()
    players = [stage.telegram.user(LONG_NAME, language_code=_.code) for _seat in range(2)]
    host = players[0]
    group = stage.telegram.group("Friends", *players)
    seen = SimpleNamespace(standings=set(), rows=[], answers=[])

    async def look():
        await asyncio.sleep(5)
        state = (await stage.document(group)).group
        for table in state.tables:
            for sitter in table.sitters:
                seen.standings.add(
                    standing(_, GroupView(state, EPOCH), table.id, sitter.player, str)
                )
        seen.rows += [[b.text for b in row] for m in group.bot_messages for row in m.keyboard]

    async def say(*texts):
        for text in texts:
            host.say(group, text)
            await look()

    async def press(label):
        """Both tap it, so one of them is refused."""
        message = group.find(lambda message: message.button(label))
        button = message.button(label)
        for player in players:
            seen.answers.append((await player.press(message, button)).text)
        await look()

    host.add_bot(group)
    await look()
    await say(f"/settings chips {MOST_CHIPS}", "/settings max unlimited")
    await say(f"/seka {game.key} {MOST_CHIPS // 10} unlimited")
    for label in ("Join", "Deal", "Skip"):
        await press(_(label))
    for kind in (Kind.BET, *ENDINGS[game.betting]):
        await press(words.move_label(_, kind, MOST_CHIPS // 10))
    await say("/verify", "/history", "/kick", "/privacy", "/settings", "/rules", "/help")
    seen.proof = group.find(lambda message: message.document).text
    seen.view = GroupView((await stage.document(group)).group, EPOCH)
    seen.pace = stage.settings.pace
    seen.violations = list(stage.telegram.violations)
    await stage.close()
    return seen


@pytest.fixture(scope="module")
def evening(speech, game):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(play_for_billions(speech, game))


def test_a_hand_is_played_in_the_language_of_whoever_added_the_bot(speech, evening):
    assert speech("You are seated.") in evening.answers
    assert evening.violations == []


def test_a_refusal_fits_with_how_things_stand(speech, game, evening):
    billion = speech.number(MOST_CHIPS)
    longest = max((GROUPED_AMOUNT.sub(billion, text) for text in evening.standings), key=units)
    assert words.move_label(speech, LAST_OFFERS[game.betting], "") in longest
    assert any("… (b)" in text for text in evening.standings)
    answers = [
        refusal(speech, reason) + ("" if reason in NOT_ABOUT_A_TABLE else f" {longest}")
        for reason in Reason
    ]
    assert [text for text in answers if units(text) > ANSWER] == []


def test_every_text_of_a_handler_fits_an_answer(speech, template):
    moves = [words.move_label(speech, kind, MOST_CHIPS) for kind in Kind]
    longest = {"move": max(moves, key=units), "chips": words.chips(speech, MOST_CHIPS)}
    folders = re.compile("handlers/|actions/")
    texts = [m.id for m in template if any(folders.search(file) for file, _line in m.locations)]
    assert texts
    for text in texts:
        if isinstance(text, tuple):
            forms = [speech.plural(*text, MOST_CHIPS + last) for last in (0, 1, 2)]
        else:
            names = re.findall(r"\{(\w+)\}", text)
            forms = [speech(text, **{name: longest.get(name, "9" * 29) for name in names})]
        assert max(map(units, forms)) <= ANSWER, text


def test_every_hand_fits_the_private_alert(speech, game):
    hands = (game.scored(cards, Ranking.CLASS) for cards in combinations(game.deck, 3))
    assert max(units(words.own_cards(speech, game, hand)) for hand in hands) <= ANSWER


def test_move_buttons_fit_three_in_a_row(speech):
    for kind in Kind:
        assert len(words.move_label(speech, kind, 500)) <= BUTTON_WIDTHS[3]


@pytest.mark.parametrize(
    "row",
    [
        ("Join", "Leave", "Auto-fold"),
        ("Join", "Leave", "Sit out"),
        ("Join", "Leave", "Rebuy"),
        ("easy", "normal", "hard"),
        ("Leave", "End the guide"),
        ("My cards (no blind)", "Amount"),
        ("Show cards", "Play on"),
        ("Next",),
    ],
    ids="|".join,
)
def test_the_tables_buttons_fit_their_rows(speech, template, row):
    for label in row:
        assert label in template
        assert len(speech(label)) <= BUTTON_WIDTHS[len(row)], speech(label)


def test_the_other_buttons_fit_their_rows(speech, evening):
    pages = [
        house.settings_message(speech, b"", evening.view, evening.pace, part, Chat(-1, b""))
        for part in Section
    ]
    pages += [
        guides.greeting(speech, b"", "bot", rung, lists_languages)
        for rung in (None, *range(len(LADDER)))
        for lists_languages in (False, True)
    ]
    pages += [
        guides.privacy_message(speech, b"", True, 1),
        game_menu(speech, b"", Felt().view),
    ]
    pages += [
        languages.languages_message(speech, b"", is_personal, False)
        for is_personal in (True, False)
    ]
    pages.append(crowded_summary(speech))
    rows = [row for page in pages for row in labels(page.keyboard)]
    assert too_wide(rows + evening.rows) == []


def test_the_link_to_the_live_table_fits_three_in_a_row(speech):
    assert len(AppLinks(bot="bot").key(speech, "-1", None, False)["text"]) <= BUTTON_WIDTHS[3]


def test_a_tournaments_lobby_fits_its_rows(speech, game):
    view = Felt(tournament=Tournament(fast=True), game_key=game.key).view
    rows = labels(TableKeys(speech, view, b"", Context()).rows())
    assert f"✓ {words.sentence_case(speech, speech('fast'))}" in chain(*rows)
    assert too_wide(rows) == []


def test_the_buttons_of_a_plan_fit_their_rows_all_year(speech):
    chat = Chat(id=1, secret=b"", calendar=Calendar("Europe/Sofia"))
    days = tuple(int(EPOCH) + day * 24 * 3600 for day in range(366))
    choices = tuple((number, at) for number in (0, 1) for at in days)
    plans = chat.calendar.plans = [Plan(n, days[0], None, None, weekly_at=0) for n in (1, 2)]
    pages = [
        plan_menus.zone_menu(speech, chat, EPOCH),
        plan_menus.day_menu(speech, chat, Draft(1, 0), EPOCH),
        plan_menus.time_menu(speech, chat, Draft(1, 0), TimeMenu(1, days, "?")),
        plan_menus.plan_menu(speech, chat, Draft(1, 0), PlanMenu(1, choices), USUAL, EPOCH),
        plan_menus.plan_menu(
            speech, chat, Draft(1, 0, aim=Aim.CANCEL), PlanMenu(1, choices), USUAL, EPOCH
        ),
        plan_menus.plan_list(speech, chat, USUAL, EPOCH),
        planning.plan_card(speech, chat, plans[0], USUAL, {}, 0),
    ]
    assert too_wide(row for page in pages for row in labels(page.keyboard)) == []


def test_command_descriptions_fit():
    descriptions = {c["description"] for menu in command_menus() for c in menu["commands"]}
    assert 0 < min(map(units, descriptions)) <= max(map(units, descriptions)) <= DESCRIPTION


def crowded_night():
    players = [f"player {number}" for number in range(20)]
    night = Night(
        hands=99_999,
        biggest_bank=11 * MOST_CHIPS,
        biggest_hand=99_999,
        nets=dict.fromkeys(players, -MOST_CHIPS),
        marks=[0, 99_999],
        lines={player: [0, -MOST_CHIPS] for player in players},
    )
    return night, dict.fromkeys(players, clean_name(LONG_NAME))


def crowded_summary(_):
    night, names = crowded_night()
    return scores.summary_message(_, b"", Summary(1, night), names)


def test_captions_fit(speech, evening):
    summary = visible(crowded_summary(speech).html)
    assert (
        speech("… smaller wins and losses: {amount} in all", amount=speech.signed(-8 * MOST_CHIPS))
        in summary
    )
    assert units(summary) <= CAPTION
    assert units(visible(scores.chart_message(speech, *crowded_night()).html)) <= CAPTION
    assert units(evening.proof) <= CAPTION


def test_the_fonts_have_every_letter_of_the_pictures(speech, game, monkeypatch):
    drawn = [speech("Anonymous"), speech("The bank was {amount}.", amount=500)]
    drawn += map(speech, words.COMBINATIONS.values())  # These and the bank are the showdown's.

    def ranking_chart(title, rows, footer, joker):
        drawn.extend([title, footer, *(row.title for row in rows)])

    monkeypatch.setattr(ranking, "ranking_chart", ranking_chart)
    monkeypatch.setattr(chips, "chips_chart", lambda title, axis, *_: drawn.extend([title, axis]))
    for order in Ranking:
        guides.ranking_picture(speech, game, order)
    scores.chart_message(speech, *crowded_night())
    assert {speech("Hands and their points"), speech("Won and lost over the night")} <= set(drawn)
    assert [drawable(text) for text in drawn] == drawn
