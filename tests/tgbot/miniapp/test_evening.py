"""A whole evening on the page: its home, the choice of game, Rematch and the standings."""

from itertools import pairwise
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import pytest

from engine.group.accounts import with_account
from engine.proof import verify
from engine.values import replace
from tests.conformance.scenes.alone import blind_or_most
from tests.support.felt import rig
from tests.support.party import BEST, POOR
from tests.support.private import copy_of, follow, quiet_table, write
from tests.tgbot.core.test_forgetting import delete
from tests.tgbot.miniapp.pages import Page, app_story, launch, open_all


async def at_home(party, person, **hello):
    page = Page(next(iter(party.stage.copies)), launch(party, person).init_data, **hello)
    await party.wait(0.5)
    return page


async def wish(party, person, what):
    """Returns the page at the table that it leads to."""
    go = (await at_home(party, person, start="home", wish=what)).last("go")
    return await at_home(party, person, start=go["start"]), go["link"]


async def sheet(page, name, number=0):
    await page.send({"is": "read", "sheet": name, "number": number})
    return page.last("sheet")


@app_story()
async def test_home_lists_ones_tables_with_the_turns_first(party):
    await write(party, party.anna, "/invite")
    await party.deal(2)
    home = (await at_home(party, party.anna, start="home")).last("home")
    assert [(t["label"][:4], t["isTurn"]) for t in home["tables"]] == [
        ("Frid", True),
        ("Club", False),
    ]
    labels = [label for _wish, label in home["wishes"]]
    assert labels == ["Practice", "🪜 Ladder 1/6: Pearl", "Invite friends"]
    home = (await at_home(party, party.boris, start="home")).last("home")
    assert [table["note"] for table in home["tables"]] == ["Anna is to move."]
    assert (await at_home(party, party.anna, start=home["tables"][0]["start"])).moves


@app_story()
async def test_home_opens_practice_the_ladder_and_a_club(party):
    await party.seat(2)
    await write(party, party.dina, "/start")
    page, _link = await wish(party, party.dina, "practice")
    assert page.buttons == ["Easy", "Normal", "Hard"]
    for _ in range(2):  # The second finds the match that the first began.
        page, _link = await wish(party, party.dina, "ladder")
        assert (page.table["id"], page.table["seats"][1]["name"]) == (2, "Pearl")
    page, link = await wish(party, party.dina, "invite")
    assert page.table["venue"].startswith("Club") and page.me["inviteLink"] == link
    await follow(party, party.chary, parse_qs(urlsplit(link).query)["url"][0])
    assert [seat.name for seat in copy_of(party.chary).seats] == ["Dina"]


@pytest.mark.parametrize("what", ["practice", "ladder", "invite"])
@app_story()
async def test_home_asks_for_leave_to_write_before_it_opens_anything(party, what):
    await party.seat(2)
    home = (await at_home(party, party.dina, start="home", wish=what)).last("home")
    assert home["refusal"] == "First let me write to you in private." and home["callLink"]
    assert await party.stage.store.load(str(party.dina.id)) is None


@app_story()
async def test_the_game_is_chosen_on_the_page_and_the_chat_hears_of_lost_cuts(party):
    await party.seat(2)
    await party.say(party.boris, "/cut banana")
    anna, watcher = await Page.open(party, party.anna), await Page.open(party, party.dina)
    assert [offer.get("isOn") for offer in (await sheet(anna, "games"))["offers"]] == [
        True,
        *[None] * 3,
    ]
    assert "not seated" in await watcher.do("choose", value="seka21")
    assert await anna.do("choose", value="seka21") is None
    assert anna.table["title"] == "Seka 21" and "earlier cuts do not count" in party.last.text


@app_story()
async def test_rematch_keeps_the_game_the_limits_and_the_computers(party):
    await party.say(party.anna, "/seka svara 20 200")
    await party.say(party.anna, "/addbot hard")
    await party.tap(party.boris, "Join")
    anna, boris = await open_all(party, 2)
    await anna.do("deal")
    await party.say(party.anna, "/stop")
    for page in anna, boris:
        await page.do("auto")
    await party.wait(5)
    assert anna.buttons == boris.buttons == ["Rematch"]
    assert "Season 1" in await anna.read("standings")
    taps = [page.tap("open") for page in (anna, boris)]
    for page, tap in zip((anna, boris), taps, strict=True):
        await page.send(tap)
    assert (anna.table["title"], anna.table["about"]) == ("Svara", ["20–200"])
    assert [seat["name"] for seat in anna.table["seats"]] == ["Anna", "Amber", "Boris"]


@app_story()
async def test_no_note_names_a_button(party):
    await party.say(party.anna, "/tournament")
    page = await Page.open(party, party.anna)
    await party.tap(party.boris, "Join")
    await page.do("deal")
    await party.wait(3600)
    notes = {
        note for frame in page.frames if frame["is"] == "view" for note in frame["table"]["notes"]
    }
    assert {"Waiting for players.", "Waiting for the deal.", "The tournament is paused."} <= notes
    assert "It ended early, so the chips decided." in notes
    assert not [note for note in notes if "ap " in note or "/" in note]


@app_story()
async def test_a_past_hand_has_steps_that_add_up_and_a_proof(party):
    await party.deal(3, Anna=BEST, Boris=POOR)
    await party.play(
        "Anna Bet 10, Boris Raise 20, Chary Fold, Anna Open 20, Boris Call 20, Anna Open"
    )
    page = await Page.open(party, party.dina)
    [listed] = (await sheet(page, "hands"))["buttons"]
    assert listed == {"label": "#1 · Anna · Bank: 100", "sheet": "hand", "number": 1}
    replay = (await sheet(page, "hand", 1))["replay"]
    first, *moves, last = replay["steps"]
    assert (first["bank"], first["chips"], last["won"]) == (30, [990] * 3, [100, 0, 0])
    assert [(move["seat"], move["paid"], move["out"]) for move in moves] == [
        (0, 10, None), (1, 20, None), (2, 0, 2), (0, 20, None), (1, 20, None), (0, 0, None),
    ]  # fmt: skip
    assert replay["shown"][2] is None and replay["proof"]["seats"][2]["cards"] == []
    assert "not among the last 500" in str((await sheet(page, "hand", 7))["blocks"])
    assert "Boris · raised 20" in await page.read("log")


@app_story(pause_seconds=1)
async def test_the_list_of_past_hands_turns_its_pages(party):
    await party.deal(2)
    for _ in range(33):
        mover = await party.group.until(lambda: party.table.mover)
        await party.play(f"{mover} Skip, {mover} Fold")
    page = await Page.open(party, party.dina)
    *newest, earlier = (await sheet(page, "hands"))["buttons"]
    later, *oldest = (await sheet(page, "hands", earlier["number"]))["buttons"]
    assert [each["number"] for each in newest + oldest] == list(range(33, 0, -1))
    assert (earlier["label"], later["number"]) == ("Earlier", 0)
    verify((await sheet(page, "hand", 1))["replay"]["proof"])


@app_story()
async def test_cards_that_are_shown_during_the_next_hand_reach_both_screens(party):
    await party.deal(2, Anna=POOR)
    anna, boris = await open_all(party, 2)
    for kind in "skip", "fold":
        await anna.move(kind)
    result = party.last
    await party.wait(9)
    assert await anna.do("show", hand=1) is None
    assert boris.table["flashes"][0]["text"] == f"Anna shows the last hand: {POOR}"
    assert POOR in result.text


async def shelve_a_result(party):
    """Anna folds on the page, and the next hand is dealt."""
    await party.deal(3, Anna=POOR)
    pages = await open_all(party, 3)
    for page, kind in (pages[0], "skip"), (pages[0], "fold"), (pages[1], "fold"):
        await page.move(kind)
    result = party.last
    await party.wait(9)
    [message] = (await party.stage.document(party.group)).chat.messages
    assert message.hand == 2 and message.shelved
    return pages[0], result


@app_story()
async def test_a_result_is_shelved_again_once_it_has_the_shown_cards(party):
    anna, result = await shelve_a_result(party)
    assert await anna.do("show", hand=1) is None
    assert POOR in result.text
    [message] = (await party.stage.document(party.group)).chat.messages
    assert message.shelved


@app_story()
async def test_a_deleted_name_does_not_stay_in_a_shelved_result(party):
    await shelve_a_result(party)
    await delete(party, party.boris)
    assert b"Boris" not in await party.stage.store.load(party.key)


@app_story(group={"supergroup": False})
async def test_a_shelved_results_id_is_not_used_in_the_supergroup(party):
    anna, _result = await shelve_a_result(party)
    party.group = party.anna.upgrade(party.group)
    await party.wait(5)
    calls = len(party.telegram.calls)
    assert await anna.do("show", hand=1) is None
    assert "editMessageText" not in [call.method for call in list(party.telegram.calls)[calls:]]


@app_story()
async def test_a_reaction_reaches_the_pages_and_costs_no_call(party):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    watcher = await Page.open(party, party.dina)
    await party.wait(1)
    calls = party.calls
    assert await boris.do("react", value="😂") is None
    assert await boris.do("react", value="👏") == "One reaction at a time."
    assert "not seated" in await watcher.do("react", value="👏")
    assert [(f["seat"], f["reaction"]) for f in watcher.table["flashes"]] == [(2, "😂")]
    await party.wait(4)
    assert await boris.do("react", value="👏") is None and party.calls == calls
    await anna.send(anna.tap("react", value="hello"))
    assert anna.goodbye == "malformed"


@app_story()
async def test_cards_turn_over_by_themselves_but_never_while_a_blind_is_at_stake(party):
    await party.deal(3)
    anna = await Page.open(party, party.anna)
    boris = await Page.open(party, party.boris, turnsCards=True)
    await anna.move("blind")
    assert "hand" not in boris.me and boris.me["isBlind"]
    await boris.move("skip")
    assert "hand" in boris.me and "hand" not in anna.me


@pytest.mark.parametrize(
    ("is_watched", "folds", "gap"), [(True, False, 1), (True, True, 0.5), (False, False, 0)]
)
@app_story()
async def test_computers_move_at_a_persons_pace_on_the_page_alone(party, is_watched, folds, gap):
    await party.seat(1)
    for _ in range(5):
        await party.say(party.anna, "/addbot easy")
    await party.fix_dealer(6)
    await party.tap(party.anna, "Deal")
    page = await Page.open(party, party.anna) if is_watched else None
    for move in ("/skip", "/fold") if folds else ("/bet 10",):
        party.anna.say(party.group, move)
        await party.wait(0.01)
    began = []
    while len(began) < 4 and party.stage.world.now() < max(began, default=1e12) + 2:
        step_began = (await party.game()).tables[0].step_began
        began += [step_began] * (step_began not in began)
        await party.wait(0.05)
    gaps = [round(b - a, 1) for a, b in pairwise(began)]
    assert (gaps == [gap] * 3 and page.is_open) if gap else gaps == []


@pytest.mark.parametrize("is_quiet", [False, True])
@pytest.mark.parametrize("move", ["/call", "/fold"])
@app_story()
async def test_a_chat_keeps_up_with_computers_that_wait_for_a_page(party, move, is_quiet):
    if is_quiet:
        await quiet_table(party, party.anna, party.boris)
    else:
        await party.seat(2)
    for _ in range(9):
        await party.say(party.anna, "/addbot normal")
    await party.fix_dealer(11)
    await party.say(party.anna, "/deal")
    await Page.open(party, party.anna)
    for command in ("/skip", "/bet 10"):
        await party.say(party.anna, command)
    await party.wait(3)

    def mover_shown():
        chat = party.boris.private if is_quiet else party.group
        [line] = [line for m in chat.bot_messages for line in m.text.splitlines() if "▶" in line]
        return line

    assert "Boris" in mover_shown()
    await party.say(party.boris, move)
    calls = party.calls
    await party.wait(7)
    assert (await party.game()).tables[0].hand.turn not in (None, 0, 1)
    assert "🤖" in mover_shown()
    assert party.calls - calls <= 2


@app_story()
async def test_a_duel_says_why_without_giving_its_cards_away(party):
    await party.say(party.anna, "/settings game seka36")
    await party.deal(3, Anna="A♠ K♠ 7♥", Chary="A♦ K♦ 8♣", Boris="7♠ 8♥ 9♦")
    await party.play("Anna Bet 10, Boris Call 10, Chary Call 10, Anna Compare 10")
    page = await Page.open(party, party.boris)
    assert page.table["duel"] == [1, 3] and "reveal" not in page.table
    assert page.table["notes"] == [
        "Anna lost a duel to Chary. The lower hand folds, or on a tie the one who asked."
    ]
    await page.move("fold")
    assert page.table["notes"][0].endswith("A tie at 21, so the one who asked folds.")
    assert page.table["reveal"] == [1, 3]


@app_story(turn_seconds=15)
async def test_a_player_hears_from_the_server_every_two_seconds_and_is_called_if_their_page_dies(
    party,
):
    await party.deal(2)
    anna, _boris = await open_all(party, 2)
    for _ in range(2):
        heard = len(anna.frames)
        await party.wait(2)
        assert len(anna.frames) > heard
    anna.is_frozen = True
    await party.wait(2)
    assert party.mentions(party.anna) == 1 and party.table.mover == "Anna"


@app_story()
async def test_a_player_closes_the_table_and_every_page_gets_the_nights_summary(party):
    await party.deal(2, Anna=BEST, Boris=POOR)
    anna, boris = await open_all(party, 2)
    watcher = await Page.open(party, party.chary)
    assert "close" not in [offer["do"] for offer in watcher.me["menu"]]
    assert await watcher.do("close") == "You are not seated at this table, so you cannot close it."
    [offer] = [offer for offer in boris.me["menu"] if offer["do"] == "close"]
    assert "for everyone" in offer["warnings"][0][1]
    assert await boris.do("close") is None
    assert anna.table["about"][1] == "The table closes after this hand."
    await anna.move("bet")
    await boris.move("fold")
    await party.wait(10)
    for page in (anna, boris, watcher):
        assert page.table["isOver"] and page.table["hasSummary"]
        summary = await page.read("summary")
        assert summary.startswith("Anna +10\nBoris -10") and "The night goes to Anna." in summary


def menu_of(page):
    return [offer["label"] for offer in page.me["menu"]]


@pytest.mark.parametrize("stop", [None, "/stop", "/stop 1", "/stop 5m"])
@app_story()
async def test_a_player_takes_a_stop_back(party, stop):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    watcher = await Page.open(party, party.chary)
    assert "Play on" not in menu_of(anna)
    await (party.say(party.boris, stop) if stop else boris.do("close"))
    assert "Play on" in menu_of(anna) and "Play on" not in menu_of(watcher)
    assert (await watcher.do("play_on")).startswith("You are not seated")
    assert await anna.do("play_on") is None
    assert anna.last("done")["note"] == "The game goes on."
    assert await boris.do("play_on") == "The table is not about to close."
    assert menu_of(boris) == ["Leave", "Sit out", "End the game"]
    await anna.move("bet")
    await boris.move("fold")
    await party.wait(10)
    assert anna.table["about"] == ["hand 2 · 10–500"]
    keys = [key.text for each in party.group.bot_messages for row in each.keyboard for key in row]
    assert "Play on" not in keys


@app_story()
async def test_a_player_cannot_take_an_admins_stop_back(party):
    await party.deal(2)
    boris = await Page.open(party, party.boris)
    await party.say(party.anna, "/stop")
    assert "Play on" not in menu_of(boris)
    assert (await boris.do("play_on")).startswith("An admin has set the end")


@app_story()
async def test_a_page_speaks_its_readers_private_language_at_any_table(party):
    await write(party, party.boris, "/start")
    await write(party, party.boris, "/language ru")
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    assert (anna.table["title"], boris.table["title"]) == ("Seka", "Сека")


@app_story()
async def test_a_ladder_match_says_its_aim_and_giving_it_up_wins_no_medal(party):
    await party.seat(1)
    await write(party, party.anna, "/start")
    go = (await at_home(party, party.anna, start="home", wish="ladder")).last("go")
    assert go["note"].startswith("Beat Pearl to take step 1 of 6.")
    home = (await at_home(party, party.anna, start="home")).last("home")
    assert [table["label"] for table in home["tables"]] == ["Ladder", "Friday"]
    assert [wish for wish, _label in home["wishes"]] == ["invite"]
    page = await at_home(party, party.anna, start=go["start"])
    await page.do("leave")
    await party.wait(10)
    assert page.table["notes"][-1] == "The match was not played out."
    assert [button["label"] for button in page.me["buttons"]] == ["Rematch"]
    told = await page.read("summary"), party.anna.private.messages[-1].text
    assert all("not played out" in text and "🥇" not in text for text in told)


async def play_out(party, page, *hands):
    """The hands are by seat."""

    def deal(game):
        [table] = game.tables
        players = (player.id for player in table.hand.players)
        return rig(game, table.id, dict(zip(players, hands, strict=False)))

    for _ in range(2000):
        if page.table.get("isOver"):
            break
        if kinds := [move["value"] for move in page.me.get("moves", ())]:
            await party.stage.rewrite(party.key, deal)
            await page.move(
                next(k for k in ("show", "call", "all-in", "bet", "skip") if k in kinds)
            )
        elif "Next" in page.buttons:
            await page.do("deal")
        await party.wait(1)


@app_story()
async def test_a_lost_match_gives_no_medal_and_its_last_hand_has_a_review(party):
    await party.seat(1)
    await write(party, party.anna, "/start")
    page, _link = await wish(party, party.anna, "ladder")
    party.use_group(party.anna.private)
    with patch("engine.computer.habits.styled_move", blind_or_most):
        await play_out(party, page, POOR, BEST)
    await party.wait(10)
    assert page.table["notes"][-1] == "The match is over."
    told = "Pearl has won this time.\nBeat Pearl to take step 1 of 6.\n💡 Folds all but the best"
    assert (await page.read("summary")).startswith(told)
    assert page.last("sheet")["title"] == "The match is over"
    title, rest = party.last.text.replace("\n\n", "\n").split("\n", 1)
    assert title.startswith("The match is over · ") and rest.startswith(told)
    assert page.buttons == ["🎓 Review", "Rematch"]
    review = page.me["buttons"][0]
    assert (await sheet(page, "last"))["offers"] == [review]
    assert await page.do("review", value=review["value"]) is None
    await party.wait(5)
    assert page.last("sheet")["title"] == f"Review of hand {page.table['serial']}"


@pytest.mark.parametrize(
    ("rungs", "label", "rival"),
    [(1, "🪜 Ladder 3/6: Ruby", "Ruby"), (5, "🪜 Ladder 6/6: Onyx", "Onyx")],
)
@app_story()
async def test_a_won_match_leads_on_by_a_button_unlike_that_for_a_hand(party, rungs, label, rival):
    def climb(game):
        account = game.accounts[party.player("Anna")]
        climbed = replace(account, tally=replace(account.tally, rungs=rungs))
        return with_account(game, party.player("Anna"), climbed)

    await party.seat(1)
    await write(party, party.anna, "/start")
    page, _link = await wish(party, party.anna, "ladder")
    party.use_group(party.anna.private)
    await party.stage.rewrite(party.key, climb)
    await page.do("leave")
    await party.wait(10)
    await page.do("open")
    await play_out(party, page, BEST)
    summary = await sheet(page, "summary")
    assert page.buttons == [offer["label"] for offer in summary["offers"]]
    assert page.buttons[-1] == label
    home = Page(next(iter(party.stage.copies)), page.hello["initData"], start="home")
    await party.wait(0.5)
    assert ["ladder", label] in home.last("home")["wishes"]
    await page.do("open")
    assert page.last("done")["note"].startswith(f"Beat {rival} ")


@app_story(pause_seconds=2)
async def test_shown_cards_are_not_called_the_last_hand_once_another_has_been_dealt(party):
    await party.deal(2, Anna=POOR)
    anna, boris = await open_all(party, 2)
    for kind in "skip", "fold":
        await anna.move(kind)
    await party.wait(4)
    await boris.move("skip")
    assert await anna.do("show", hand=1) is None and boris.table["flashes"]
    await boris.move("fold")
    await party.wait(2.5)
    assert boris.table["hand"] == 3 and not boris.table["flashes"]


@pytest.mark.parametrize("delay", [0.01, 3])
@app_story()
async def test_cards_shown_before_the_next_deal_reach_a_chat_that_has_stepped_aside(party, delay):
    await party.deal(2, Anna=POOR)
    anna, _boris = await open_all(party, 2)
    await anna.move("skip")
    await anna.send(anna.tap("move", value="fold"))
    await party.wait(delay)
    assert await anna.do("show", hand=1) is None
    await party.wait(20)
    [result] = [message for message in party.group.messages if "hand 1" in message.text]
    assert "live table" in result.text and POOR in result.text


@app_story()
async def test_home_offers_no_ladder_during_a_practice_hand(party):
    await party.seat(2)
    await write(party, party.dina, "/start")
    page, _link = await wish(party, party.dina, "practice")
    home = (await at_home(party, party.dina, start="home")).last("home")
    assert [wish for wish, _label in home["wishes"]] == ["ladder", "invite"]
    await page.do("solo", value="easy")
    home = (await at_home(party, party.dina, start="home")).last("home")
    assert page.table["bank"] and [wish for wish, _label in home["wishes"]] == ["invite"]
