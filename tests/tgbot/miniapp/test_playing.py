"""A table played through frames and orders."""

import random

import pytest

from engine.games import GAMES
from tests.support.party import BEST, GOOD, POOR, TIED
from tests.support.table_reader import CARD
from tests.tgbot.miniapp.pages import Page, app_story, open_all

TOO_LATE = "Too late: the table had moved on, so that tap did not count."


def cards_sent(page):
    return set(CARD.findall("".join(page.texts)))


@app_story()
async def test_ones_own_cards_are_held_back_until_the_look(party):
    await party.deal(3, Anna=BEST, Boris=GOOD, Chary=POOR)
    anna, boris, chary, dina = await open_all(party, 4)
    greedy = await Page.open(party, party.chary, looked=anna.table["serial"])
    await anna.move("blind")
    assert [cards_sent(page) for page in (anna, boris, chary, dina, greedy)] == [set()] * 5

    await boris.move("skip")
    assert (boris.me["hand"]["points"], cards_sent(boris)) == (20, set(GOOD.split()))
    assert boris.me["hand"]["counting"] == [True, True, False]
    assert cards_sent(anna) == cards_sent(dina) == set()
    assert await anna.do("look") is None
    assert cards_sent(anna) == set(BEST.split())


@pytest.mark.parametrize(
    ("game", "warned"), [("seka33", 3), ("svara32", 3), ("seka21", 1), ("seka36", 1)]
)
@app_story()
async def test_only_those_with_a_blind_to_lose_are_warned_of_it(party, game, warned):
    await party.say(party.anna, f"/settings game {game}")
    await party.deal(3)
    pages = await open_all(party, 3)
    assert [page.me["isBlind"] for page in pages] == [seat < warned for seat in range(3)]


@app_story()
async def test_a_look_out_of_turn_sends_the_others_no_frame(party):
    await party.deal(3)
    anna, _boris, chary = await open_all(party, 3)
    before = len(anna.frames)
    assert await chary.do("look") is None
    assert chary.me["hand"] and len(anna.frames) == before


@app_story()
async def test_an_order_sent_again_to_another_copy_counts_once(party):
    await party.seat(2)
    await party.stage.start_copy()
    page = await Page.open(party, party.anna)
    order = page.tap("bot")
    await page.send(order)
    page.close()
    page.connect(list(party.stage.copies)[1])
    await page.send(order)
    answers = [frame["refusal"] for frame in page.frames if frame["is"] == "done"]
    assert (answers, len(page.table["seats"])) == ([None, None], 3)


@app_story()
async def test_an_order_sent_again_when_its_sender_has_no_seat_gets_its_first_answer(party):
    await party.seat(3)
    page = await Page.open(party, party.boris)
    order = page.tap("leave")
    for each in (order, order, page.tap("leave")):
        await page.send(each)
    answers = [bool(frame["refusal"]) for frame in page.frames if frame["is"] == "done"]
    assert answers == [False, False, True]


@app_story()
async def test_a_move_on_one_copy_shows_on_the_other_and_in_the_chat(party):
    await party.stage.start_copy()
    await party.deal(3)
    anna, boris = await Page.open(party, party.anna), await Page.open(party, party.boris, copy=1)
    await anna.move("bet", 25)
    assert boris.seat("Anna")["note"] == "bet 25"
    assert boris.moves == [["fold", 0, 0], ["call", 25, 25], ["raise", 50, 500]]
    assert "moves" not in anna.me and anna.ticks == {
        "folds": False,
        "calls": False,
        "call": 25,
    }
    await boris.move("call")
    await party.play("Chary Raise 50")
    assert anna.table["bank"] == boris.table["bank"] == party.table.bank == 130


@app_story()
async def test_what_cannot_count_says_why(party):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    assert await boris.do("move", value="skip") == "It is not your turn."
    assert await anna.do("move", value="bet", amount=501) == "That move is not possible now."
    assert await anna.do("move", value="skip", step=0) == TOO_LATE
    assert "No table is open" in await anna.do("deal", table=9)


@app_story()
async def test_a_fold_in_advance_is_played_and_the_cards_can_be_shown(party):
    await party.deal(2, Anna=BEST, Boris=POOR)
    anna, boris = await open_all(party, 2)
    assert await boris.do("auto") is None
    assert boris.ticks["folds"] and "isOn" not in str(anna.frames)
    await anna.move("bet")
    assert anna.table["notes"] == [
        "Anna takes the bank: nobody else stayed in.",
        "Anna: 10 returned",
    ]
    assert cards_sent(boris) == set() and anna.buttons == ["Show cards"]
    await anna.do("show")
    assert boris.seat("Anna")["shown"]["points"] == 33

    await party.wait(9)
    assert "Anna · A♠ A♥ A♦ · 33" in await boris.read("last")
    assert await boris.do("show", hand=boris.last("sheet")["offers"][0]["hand"]) is None
    assert POOR in await anna.read("last")


@app_story()
async def test_an_order_that_meets_a_fault_of_ours_is_answered(party, monkeypatch):
    await party.deal(2)
    page = await Page.open(party, party.anna)
    monkeypatch.setattr("engine.hand.betting.play", None)
    assert "nothing was changed" in await page.do("move", value="skip")
    assert party.errors.pop().getMessage() == "a tap could not be carried out"


@app_story()
async def test_an_order_that_comes_hands_late_does_not_count(party):
    await party.deal(2)
    pages = await open_all(party, 2)
    late = pages[0].tap("leave")
    for _ in range(2):
        await pages[0].do("auto")
        await pages[1].do("auto")
        await party.wait(9)
    await pages[0].send(late)
    assert pages[0].last("done")["refusal"] == TOO_LATE
    assert pages[0].me["isSeated"]


@app_story()
async def test_a_svara(party):
    await party.deal(3, Chary=POOR, **TIED)
    await party.play("Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10")
    anna, _boris, chary = await open_all(party, 3)
    await anna.move("show")
    assert chary.buttons == ["Pass", "Svara 35"] and chary.me["isAwaited"]
    assert not anna.table["isPaid"] and anna.table["clock"]["seconds"] == 60
    await chary.do("svara")
    assert (anna.table["about"], anna.table["bank"]) == (["hand 2 · svara · 10–500"], 105)


@app_story()
async def test_a_side_pots_winner_is_a_winner_and_is_named(party):
    await party.deal(3, {"Anna": 20}, Anna=BEST, Boris=GOOD, Chary=POOR)
    await party.play("Anna Bet 10, Boris Raise 20, Chary Call 20, Boris Open 20, Chary Call 20")
    anna, boris = await open_all(party, 2)
    await boris.move("show")
    assert [seat.get("isWinner") for seat in anna.table["seats"]] == [True, True, None]
    assert anna.table["notes"][1] == "Boris: side pot 60"


@app_story()
async def test_a_bet_that_nobody_could_match_is_said_to_be_returned(party):
    await party.deal(2, {"Anna": 30}, Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 10, Boris Raise 40, Anna All-in 10")
    anna = await Page.open(party, party.anna)
    assert "20 returned" in party.table.text
    assert anna.table["notes"][1] == "Boris: 20 returned"
    assert [seat.get("isWinner") for seat in anna.table["seats"]] == [True, None]


@app_story()
async def test_whoever_the_clock_has_unseated_is_told_so(party):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    while anna.me.get("isSeated"):
        if "moves" in boris.me:
            await boris.move("bet")
        await party.wait(1)
    await boris.do("leave")
    assert (anna.me.get("hasTimedOut"), boris.me.get("hasTimedOut")) == (True, None)


@app_story()
async def test_leaving_and_sitting_out_in_a_hand_show_on_ones_own_page(party):
    await party.deal(3)
    anna, _boris, chary = await open_all(party, 3)
    await chary.do("leave")
    assert (chary.buttons, chary.me.get("advance")) == (["Join"], None)
    await anna.do("out")
    assert anna.moves and anna.me["hint"].startswith("You sit out from the next hand.")


@app_story()
async def test_a_rebuy_and_sitting_out(party):
    await party.deal(2, {"Boris": 20}, Anna=BEST, Boris=POOR)
    anna, boris = await open_all(party, 2)
    await anna.move("bet", 50)
    await boris.move("all-in")
    assert boris.buttons == ["Rebuy"] and party.table.button("Rebuy")
    await boris.do("rebuy")
    await boris.do("out")
    assert (boris.buttons, anna.seat("Boris")["note"]) == (["Join"], "sitting out")
    await boris.do("join")
    await party.wait(9)
    assert boris.seat("Boris")["chips"] == 990


@app_story()
async def test_a_tournament_ends_with_its_places_and_the_page_goes_on_to_the_rematch(party):
    await party.stage.start_copy()
    await party.say(party.anna, "/tournament")
    anna, boris = await Page.open(party, party.anna), await Page.open(party, party.boris, copy=1)
    await boris.do("join")
    await anna.do("deal")
    await party.rig(Anna=BEST, Boris=POOR)
    assert anna.table["about"][1].startswith("Level 1")
    while mover := next((page for page in (anna, boris) if "moves" in page.me), None):
        kind, _low, most = max(mover.moves, key=lambda move: move[2])
        await mover.move(kind, most)
    assert boris.table["isOver"] and boris.seat("Anna")["isWinner"]
    assert await boris.read("summary") == "🥇 Anna\n🥈 Boris"
    await party.tap(party.boris, "Rematch", party.last)
    assert "isOver" not in anna.table and anna.buttons == ["Join"]


@app_story()
async def test_each_reader_gets_their_own_language_and_the_groups_rules(party):
    await party.deal(2)
    await party.stage.change(party.key, lambda c: c.choose_language(party.boris.id, "ru"))
    anna, boris = await open_all(party, 2)
    await anna.move("skip")
    assert boris.last("words")["words"]["rules"] == "Правила"
    assert boris.seat("Anna")["note"] != anna.seat("Anna")["note"] == "no blind"
    assert "Everyone antes 10." in await anna.read("rules")
    await party.say(party.anna, "/language tr")
    assert (anna.last("words")["language"], boris.last("words")["language"]) == ("tr", "ru")


@app_story(app_url="https://127.0.0.1:9/app/")
async def test_practice_in_private(party):
    party.use_group(party.anna.private)
    await party.say(party.anna, "/seka")
    page = await Page.open(party, party.anna, start="private")
    assert page.buttons == ["Easy", "Normal", "Hard"]
    await page.do("solo", value="easy")
    assert [seat.get("isComputer") for seat in page.table["seats"]] == [None, True]
    await page.do("leave")
    await party.wait(1)
    assert page.table["isOver"]


@app_story()
async def test_a_deleted_name_leaves_the_page_of_a_closed_table(party):
    await party.seat(2)
    page = await Page.open(party, party.anna)
    await party.say(party.anna, "/stop")
    assert page.table["isOver"] and page.seat("Boris")
    await party.stage.change(party.key, lambda change: change.forget(party.boris.id))
    await party.wait()
    assert page.table["seats"] == []
    assert b"Boris" not in await party.stage.store.load(party.key)


def public_cards(hand):
    if hand.turn is not None:
        return set()
    stayed = [player for player in hand.players if not player.folded]
    duelled = [hand.players[seat] for duel in hand.duels for seat in (duel.asker, duel.rival)]
    shown = [*stayed * (len(stayed) > 1), *duelled, *(p for p in hand.players if p.revealed)]
    return {card for player in shown for card in player.cards}


@pytest.mark.parametrize("game", GAMES)
@app_story(pause_seconds=1)
async def test_in_random_play_no_frame_holds_a_card_that_its_reader_may_not_see(party, game):
    rng, kinds = random.Random(game), set()
    await party.stage.start_copy()
    await party.say(party.anna, f"/seka {game}")
    people = list(party.people.values())
    pages = [await Page.open(party, person, copy=at % 2) for at, person in enumerate(people)]
    for page in pages[1:3]:
        await page.do("join")
    await pages[0].do("deal")
    has_looked = set()
    for _ in range(250):
        at = rng.choice(
            [at for at, page in enumerate(pages) if page.me["isAwaited"]] * 4 + [0, 1, 2]
        )
        page, serial = pages[at], pages[at].table["serial"]
        if page.moves and rng.random() < 0.9:
            kind, low, high = rng.choice(page.moves + page.moves[1:] * 2)
            await page.move(kind, min(high, rng.choice([low, 2 * low])))
            kinds.add(kind)
            has_looked |= {(at, serial)} if kind == "skip" else set()
        elif page.me.get("buttons"):
            await page.do(rng.choice(page.me["buttons"])["do"])
        elif await page.do("look") is None:
            has_looked.add((at, serial))
        hand = (await party.game()).tables[0].hand
        public = public_cards(hand)
        for at, page in enumerate(pages):
            own = [p.cards for p in hand.players if p.id == party.player(people[at].first_name)]
            allowed = public.union(*own if (at, page.table["serial"]) in has_looked else ())
            view = next(text for text in reversed(page.texts) if text.startswith('{"is":"view"'))
            assert set(CARD.findall(view)) <= allowed
    assert pages[3].table["serial"] > 8 and len(kinds) >= 5
    assert all(cards_sent(page) for page in pages)
