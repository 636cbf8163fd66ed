"""The league, past seasons, and what an admin can see and strike."""

import re

import pytest

from engine.group.events import BankPaid
from tests.conformance.tour import Tour
from tests.support import league
from tests.support.party import BEST, GOOD, POOR, story
from tests.support.private import club, move, write
from tests.support.private import tap as tap_in_private
from tests.support.stored import everything_in
from tests.tgbot.core.test_books import block, sleep_on_it
from tests.tgbot.core.test_forgetting import delete
from tests.tgbot.miniapp.pages import Page, app_story
from tgbot.chat.render.markup import HTML
from tgbot.core.screens import player_id
from tgbot.core.stored.seasons import PAST, Entry
from tgbot.languages.language import language
from tgbot.play.text.names import clean_name
from tgbot.play.text.night import places_blocks
from tgbot.simulator.markup import parse_html

TABLE = "🥇 Anna 20\n🥈 Boris 14\n🥉 Chary 12\n4. Dina 10"
PODIUM = "League, season 1\n🥇 Anna 20\n🥈 Boris 14\n🥉 Chary 12\n\n"
WIDEST = "𝐖\U000e0100" * 20  # 80 of Telegram's units


def english(party):
    return Tour(party, "en")


async def top(party):
    return (await party.say(party.dina, "/top")).text


def said(party, words):
    return [message.text for message in party.group.bot_messages if words in message.text]


def menu(party):
    return party.group.find(lambda message: message.button("Back"))


@app_story()
async def test_a_tournaments_points_are_on_its_last_message_under_top_and_on_the_page(party):
    tour = english(party)
    await league.begin_cup(tour)
    page = await Page.open(party, party.anna)
    await league.finish_cup(tour)
    places = "🥇 Anna · 20\n🥈 Boris · 14\n🥉 Chary · 12\n4. Dina · 10\n\nThe figures are points"
    assert places in party.last.text
    assert (await top(party)).startswith(f"League, season 1\n{TABLE}\n\nPoints for places.")
    assert party.last.buttons == []
    assert TABLE in await page.read("standings")
    assert "Boris · 14" in await page.read("summary")
    await league.cup(tour, boris=20, chary=30, dina=30)
    assert "🥇 Anna 40\n🥈 Chary 26\n🥉 Boris 24\n🥉 Dina 24\n" in await top(party)


@story()
async def test_a_tournament_that_is_stopped_gives_no_points_and_shows_no_league(party):
    tour = english(party)
    await league.begin_cup(tour)
    await party.play("Anna Skip, Anna Fold, Boris Fold")
    await party.say(party.anna, "/stop")
    await party.play("Chary Fold")
    assert "It ended early" in party.last.text and "points" not in party.last.text
    await league.pass_chips(tour)
    assert "League" not in await top(party) and party.last.buttons == []


@pytest.mark.parametrize("is_played_out", [True, False])
@story()
async def test_a_season_waits_for_a_tournament_that_it_began(party, is_played_out):
    tour = english(party)
    await league.pass_chips(tour, 50)
    await league.begin_cup(tour)
    await league.new_season(tour)
    assert said(party, "A new season has") and not said(party, "👑 Season 1")
    if is_played_out:
        await league.finish_cup(tour)
    else:
        await party.say(party.anna, "/stop")
        await party.play("Anna Skip, Anna Fold, Boris Fold, Chary Fold")
    assert party.last.text == PODIUM * is_played_out + "👑 Season 1: Anna +60"
    assert "League" not in await top(party)
    await tour.tap(party.boris, "Past seasons")
    assert party.last.text.startswith("Season 1\n🥇 Anna +60\n2. Boris -60\n")
    assert (TABLE in party.last.text) == is_played_out


@story()
async def test_a_month_of_nothing_but_tournaments_ends_with_its_podium(party):
    tour = english(party)
    await party.say(party.anna, "/settings seasons monthly")
    await league.cup(tour)
    await tour.skip_to("02-01 00:00")
    assert party.last.text == PODIUM + "A new season has begun, with fresh chips for everyone."
    await tour.skip_to("03-01 00:00")
    assert (await party.game()).season == 2
    stats = await party.say(party.anna, "/stats")
    assert stats.text.endswith("Champions\nLeague, season 1: Anna 20")


@story()
async def test_past_seasons_are_leafed_through_and_an_empty_one_is_skipped(party):
    tour = english(party)
    for chips in 20, None, 40:
        if chips:
            await league.pass_chips(tour, chips)
        await league.new_season(tour)
    await top(party)
    await tour.tap(party.dina, "Past seasons")
    assert party.last.text.startswith("Season 3\n🥇 Anna +50\n")
    await party.tap(party.dina, "Season 1", party.last)
    assert party.last.text.startswith("Season 1\n🥇 Anna +30\n")
    assert [button.text for button in party.last.buttons] == ["Season 3 ›", "Back"]
    await tour.tap(party.dina, "Back")
    assert "No hand has been played this season" in party.last.text


@story()
async def test_an_admin_sees_two_friends_pass_chips_and_strikes_the_night(party):
    tour = english(party)
    await party.deal(Anna=POOR, Boris=GOOD, Chary=BEST)
    await party.play("Anna Skip, Anna Fold, Boris Fold")
    await party.say(party.anna, "/stop")
    await sleep_on_it(party)
    await league.pass_chips(tour, 400)
    honest, before = "Season 1\n🥇 Chary +20\n2. Anna -10\n2. Boris -10", await top(party)
    await league.scrutinise(tour)
    assert "Who won from whom\nAnna +410 ← Boris\n\n" in menu(party).text
    for label in "Strike this night", "Strike a player":
        assert "Only an admin" in (await party.tap(party.boris, label, menu(party))).text
    assert await top(party) == before

    page = tour.find("Strike this night")
    await tour.tap(party.anna, page, page)
    [told] = said(party, "An admin has")
    assert re.match(r"⚖️ An admin has struck this from season 1: Night · Fri, Jan 15 15:0", told)
    after = await top(party)
    assert after.startswith(honest) and after.endswith("Struck by an admin: 1 night")
    assert await party.balance(party.anna) == "Anna: You have 1,400 chips."
    assert "Net result: +400" in (await party.say(party.anna, "/stats")).text
    assert "👑" not in (await league.pass_chips(tour, 10)).text
    assert await top(party) == after

    await league.scrutinise(tour, "Other nights")
    first, second, _back = menu(party).buttons
    assert re.fullmatch(r"✖ .* 15:0\d · \+430 / .* 08:00 · \+20", f"{first.text} / {second.text}")
    await party.tap(party.anna, second, menu(party))
    assert "Chary +10 ← Anna\nChary +10 ← Boris" in menu(party).text
    await tour.tap(party.anna, "Strike this night")
    assert await top(party) == "Struck by an admin: 2 nights"
    await league.scrutinise(tour, "Undo the strike")
    assert said(party, "has put this back in season 1: Night")
    assert "Season 1\n🥇 Anna +430" in await top(party)


@story()
async def test_a_struck_player_takes_no_night_no_points_and_no_title(party):
    tour = english(party)
    await league.cup(tour)
    await league.scrutinise(tour, "Strike a player", "Anna", "Strike this player")
    assert said(party, "struck this from season 1: Anna. Chips stay")
    assert "👑" not in (await league.pass_chips(tour)).text
    text = await top(party)
    assert block(text, "Tonight") == "Tonight\n1. Boris -410"
    assert block(text, "League") == "League, season 1\n🥇 Boris 14\n🥈 Chary 12\n🥉 Dina 10"
    assert "Struck by an admin: Anna" in text
    await delete(party, party.anna)
    await league.pass_chips(tour, 10)
    assert await top(party) != text and "Struck by an admin: Anna" in party.last.text
    await league.new_season(tour)
    [end] = said(party, "A new season has")
    assert "🥇 Boris 14" in end and "Anna" not in end
    await league.pass_chips(tour)
    assert "Season 2\n🥇 Anna +410" in await top(party)


@story()
async def test_a_struck_players_place_shows_no_points_when_a_tournament_ends(party):
    tour = english(party)
    await league.cup(tour)
    await league.scrutinise(tour, "Strike a player", "Boris", "Strike this player")
    await league.cup(tour)
    assert "🥇 Anna · 20\n🥈 Boris\n🥉 Chary · 12" in said(party, "The tournament is over")[-1]


@story()
async def test_the_last_season_can_be_put_right_until_the_next_one_ends(party):
    tour = english(party)
    await league.cup(tour)
    await party.deal(Anna=POOR, Boris=GOOD, Chary=BEST)
    await party.play("Anna Skip, Anna Fold, Boris Fold")
    await party.say(party.anna, "/stop")
    await league.pass_chips(tour)
    await league.new_season(tour)
    assert said(party, "👑 Season 1: Anna +400")
    await league.scrutinise(tour, "Strike a player", "Anna", "Strike this player")
    assert party.last.text.endswith("🥉 Dina 10\n\n👑 Season 1: Chary +20")
    undo = tour.find("Undo the strike")
    titles = "Champions\nSeason 1: Chary +20\nLeague, season 1: Boris 14"
    assert (await party.say(party.anna, "/stats")).text.endswith(titles)
    await league.scrutinise(tour, "Strike this night")
    assert "👑" not in party.last.text
    await tour.tap(party.anna, "Undo the strike")

    await league.pass_chips(tour)
    await league.new_season(tour)
    assert "no longer" in (await party.tap(party.anna, undo[1], undo[0])).text
    assert "Season 1: Chary +20" in (await party.say(party.anna, "/stats")).text


@story()
async def test_a_struck_tournament_gives_no_points_until_it_is_put_back(party):
    tour = english(party)
    await league.cup(tour)
    await league.scrutinise(tour, "Strike this tournament")
    assert (await top(party)).startswith("Struck by an admin: 1 tournament\n")
    await party.stage.kill_copies()
    await party.stage.start_copy()
    await tour.tap(party.anna, "Undo the strike")
    assert TABLE in await top(party)


@pytest.mark.parametrize("is_early", [True, False])
@story()
async def test_a_past_season_does_not_lead_to_someone_who_has_deleted_their_data(party, is_early):
    tour = english(party)
    await league.cup(tour)
    await league.pass_chips(tour)
    if is_early:
        await delete(party, party.boris)
        assert "Boris" not in await top(party)
    await league.new_season(tour)
    await delete(party, party.boris)
    await party.wait(9)
    stored = await everything_in(party.stage.store)
    assert "Boris" not in stored and party.player("Boris") not in stored
    assert b"anon-" not in (await party.stage.store.snapshot(party.key)).records[PAST]
    await party.say(party.boris, "/seka")
    await top(party)
    await tour.tap(party.dina, "Past seasons")
    assert ("🥈 Chary 12" if is_early else "🥈 Anonymous 14") in party.last.text
    await league.scrutinise(tour)
    assert "Anna +410 ← Anonymous" in menu(party).text


@story()
async def test_a_clubs_founder_strikes_in_private_and_every_member_is_told(party):
    anna, boris, chary, _dina = party.people.values()
    await club(party, anna, boris, chary)
    await tap_in_private(party, anna, "Deal")
    for _ in range(2):
        await move(party, [anna, boris, chary], "Fold", "Skip")
    await write(party, anna, "/stop")
    while not anna.private.find(lambda message: "Summary" in message.text):
        await move(party, [anna, boris, chary], "Fold", "Skip")
    page = await write(party, anna, "/settings")
    for label in "Who won from whom", "Strike a player", "Boris", "Strike this player":
        await tap_in_private(party, anna, label, anna.private.by_id[page.id])
    await party.wait(3)
    for person in anna, boris, chary:
        assert "struck this from season 1: Boris." in person.private.last_from_bot.text
    assert "Struck by an admin: Boris" in (await write(party, chary, "/top")).text
    await tap_in_private(party, anna, "Start a new", await write(party, anna, "/settings season"))
    await party.wait(3)
    page = await write(party, chary, "/top")
    await tap_in_private(party, chary, "Past seasons", page)
    assert "Season 1\n" in chary.private.last_from_bot.text


@pytest.mark.parametrize("name", ["Ann", "W" * 40, WIDEST, "א" * 40, "@a&b" * 9])
def test_a_hundred_places_and_their_points_fit_one_message(name):
    names = {f"p{at}": clean_name(name) for at in range(100)}
    for code in "en", "uz":
        blocks = places_blocks(
            language(code), HTML, tuple(enumerate(names, 1)), names, None, True, struck=()
        )
        text, entities = parse_html("\n\n".join(blocks), {}.get, pytest.fail)
        assert len(text.encode("utf-16-le")) // 2 <= 4000 and len(entities) <= 90
        assert re.findall(r" · (\d+)$", text, re.MULTILINE)[::99] == ["100", "10"]
        assert ("…" in text) == (name != "Ann")


@story()
async def test_every_page_of_a_season_of_a_hundred_fits_and_leaves_nobody_out(party):
    tour, people = english(party), [party.telegram.user(WIDEST) for _ in range(100)]
    players = [player_id(party.key, person.id) for person in people]
    await league.cup(tour)
    await league.pass_chips(tour)
    await league.enter_result(party, people)

    async def pay_and_strike(change):
        for winner, loser in zip(players[:50], players[50:], strict=True):
            nets = {winner: 10**9, loser: -(10**9)}
            change.events.append(BankPaid(1, 5, 1, 10, nets, nets, 1, change.group.night))
        for player in players[-12:]:
            await change.strike(Entry(1, player=player), True)

    await party.stage.change(party.key, pay_and_strike)
    assert "Tonight" in await top(party)
    await tour.tap(party.dina, "More places", "31–45", "46–60", "61–75", "76–90", "91–105")
    assert len(block(party.last.text, "League").splitlines()) == 1 + 92 - 90
    await league.scrutinise(tour)
    assert menu(party).text.count("+1,000,000,000 ←") == 12
    await tour.tap(party.anna, "Strike a player", *["›"] * 6)
    assert len(menu(party).buttons) == 104 - 6 * 16 + 2
    await league.new_season(tour)
    assert said(party, "👑 Season 1")
    assert "Champions" in (await party.say(party.anna, "/stats")).text
