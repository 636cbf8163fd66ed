"""However fast a hand's frames come, the page shows it at a person's pace."""

import json
from itertools import groupby

import pytest
from playwright.async_api import expect

from tests.support.party import BEST, GOOD, POOR
from tests.tgbot.miniapp.rivals import deal_next, play
from tests.tgbot.miniapp.scenes import Scene, projector, show
from tests.tgbot.miniapp.wire import Wire
from tgbot.languages.language import language
from tgbot.miniapp.render.words import words_frame

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

STEP_MS = 250
# For each seat that matches, its name and the text of one of its parts.
SEATS = """window.seats = (selector, part) => [...document.querySelectorAll(selector)]
  .map((seat) => [".name", part].map((each) => seat.querySelector(each).textContent).join(" "))
  .sort().join(", ");"""


async def watch(wire, ms):
    """What `glance` has seen in turn."""
    wire.sights.clear()
    await wire.carry()
    await wire.run(ms, STEP_MS)
    return [sight for sight, _same in groupby(wire.sights)]


async def watcher(party, open_phone, glance):
    script = f"{SEATS} window.glance = () => {glance};"
    return await Wire.open(party, open_phone, script, party.dina)


async def test_moves_that_come_together_are_seen_in_turn_with_their_chips(friends, open_phone):
    await friends.deal(3)
    phone, wire = await watcher(friends, open_phone, 'seats(".seat.noted", ".wager")')
    await play(friends, "Anna Bet 10, Boris Raise 20, Chary Raise 40")
    await wire.run(500)
    await expect(phone.page.locator("#bank")).to_have_text("Bank: 40")
    assert await watch(wire, 2000) == [
        "Anna 10",
        "Anna 10, Boris 20",
        "Anna 10, Boris 20, Chary 40",
    ]
    await expect(phone.page.locator("#bank")).to_have_text("Bank: 100")


async def test_a_showdown_turns_the_openers_cards_first_and_names_the_winner_last(
    friends, open_phone
):
    await friends.deal(3, Anna=POOR, Boris=GOOD, Chary=BEST)
    await play(friends, "Anna Bet 10, Boris Call 10, Chary Call 10, Anna Call 10, Boris Open 10")
    await play(friends, "Chary Call 10, Anna Call 10")
    glance = '[seats(".showing", ".badge"), seats(".winner", ".note")]'
    phone, wire = await watcher(friends, open_phone, glance)
    await play(friends, "Boris Open")
    assert await watch(wire, 3500) == [
        ["", ""],
        ["Boris 20", ""],
        ["Boris 20, Chary 33", ""],
        ["Anna 9, Boris 20, Chary 33", ""],
        ["Anna 9, Boris 20, Chary 33", "Chary +70"],
    ]
    await expect(phone.page.locator("#notes")).to_contain_text("Chary wins")


async def test_a_duel_shows_who_fights_and_who_is_out_and_its_cards_come_at_the_end(
    friends, open_phone
):
    await friends.say(friends.anna, "/settings game seka36")
    await friends.deal(3, Anna="A♠ K♠ 7♥", Boris=POOR, Chary="A♦ K♦ 8♣")
    await play(friends, "Anna Bet 10, Boris Call 10, Chary Call 10")
    glance = '[".duelling", ".seat.out", ".showing"].map((each) => seats(each, ".badge").trim())'
    phone, wire = await watcher(friends, open_phone, glance)
    await play(friends, "Anna Compare 10")
    assert await watch(wire, 4000) == [["", "", ""], ["Anna , Chary", "", ""], ["", "Anna", ""]]
    await expect(phone.page.locator("#notes")).to_contain_text("Anna lost a duel to Chary.")
    await play(friends, "Boris Fold")
    shown = [cards for _duel, _out, cards in await watch(wire, 2500)]
    assert list(dict.fromkeys(shown)) == ["", "Anna 21", "Anna 21, Chary 21"]
    await expect(phone.page.locator("#notes")).to_contain_text("A tie at 21, so the one who asked")


@pytest.mark.parametrize(("command", "aside"), [("/top", "🎓 Review"), ("/stop", "Your tables")])
async def test_no_button_tells_the_end_before_the_cards_do(friends, open_phone, command, aside):
    await friends.deal(2, Anna=POOR, Boris=BEST)
    await friends.say(friends.anna, command)
    await play(friends, "Anna Bet 10, Boris Call 10, Anna Open 10, Boris Call 10")
    glance = """window.glance = () => [
      document.querySelectorAll(".seat.winner").length,
      document.querySelector("#aside:not([hidden])")?.textContent ?? "",
    ];"""
    _phone, wire = await Wire.open(friends, open_phone, glance, friends.boris)
    await play(friends, "Anna Open")
    assert await watch(wire, 2500) == [[0, ""], [1, aside]]


# Whatever could give the end away, up to the moment when the felt begins to tell it.
UNTOLD = """window.glance = () => document.querySelector("#notes p, .showing, .seat.out") ? null : [
  document.querySelector("#controls").innerText.trim(),
  document.querySelector("#open-react").hidden,
  [...document.querySelectorAll(".noted .note")]
    .map((note) => `${note.textContent}/${note.dataset.move}`).sort(),
];"""


@pytest.mark.parametrize("reader", ["anna", "chary"])
@pytest.mark.parametrize("cards", ["A♠ K♠ Q♠", POOR])
async def test_a_duel_looks_the_same_until_its_verdict_whoever_loses(
    friends, open_phone, cards, reader
):
    await friends.say(friends.anna, "/settings game seka36")
    await friends.deal(3, Anna=cards, Chary="A♦ K♦ 8♣")
    await play(friends, "Anna Bet 10, Boris Call 10, Chary Call 10")
    _phone, wire = await Wire.open(friends, open_phone, UNTOLD, getattr(friends, reader))
    await play(friends, "Anna Compare 10")
    notes = ["called 10/call", "called 10/call", "compared for 10/compare"]
    assert (await watch(wire, 2000))[-2:] == [["", False, notes], None]


async def test_a_duel_between_others_leaves_ones_moves_in_advance(friends, open_phone):
    await friends.say(friends.anna, "/settings game seka36")
    await friends.deal(4)
    await play(friends, "Anna Bet 10, Boris Call 10, Chary Call 10, Dina Call 10")
    glance = (
        'window.glance = () => document.querySelectorAll("#buttons .toggle:not([hidden])").length;'
    )
    _phone, wire = await Wire.open(friends, open_phone, glance, friends.chary)
    await play(friends, "Anna Compare 10")
    assert await watch(wire, 2000) == [2]


@pytest.mark.parametrize("cards", [BEST, POOR])
async def test_an_all_in_looks_the_same_until_the_cards_whoever_is_out(friends, open_phone, cards):
    await friends.say(friends.anna, "/tournament")
    await friends.tap(friends.boris, "Join")
    await friends.fix_dealer(2)
    await friends.tap(friends.anna, "Deal")
    await friends.rig(Anna=GOOD, Boris=cards)
    for person, move in ("anna", "/bet 500"), ("boris", "/call"), ("anna", "/allin"):
        await friends.say(getattr(friends, person), move)
    _phone, wire = await Wire.open(friends, open_phone, UNTOLD, friends.boris)
    await friends.say(friends.boris, "/allin")
    notes = ["all-in 490/all-in", "called 490/call"]
    assert (await watch(wire, 1000))[-2:] == [["", False, notes], None]


async def test_a_hand_that_the_antes_decide_is_dealt_and_revealed_like_any(friends, open_phone):
    await friends.deal(2, chips={"Anna": 20})
    await play(friends, "Anna Skip, Anna Fold")
    glance = '[".showing", ".seat.winner"].map((each) => document.querySelectorAll(each).length)'
    phone, wire = await watcher(friends, open_phone, glance)
    await deal_next(friends)
    await wire.carry()
    await expect(phone.seat("Anna").locator(".chips")).to_have_text("0")
    *dealt, (shown, winners) = await watch(wire, 3000)
    assert dealt == [[0, 0], [1, 0], [2, 0]] and shown == 2 and winners


async def test_it_jumps_to_the_present_for_ones_turn(friends, open_phone):
    await friends.deal(4)
    phone, wire = await Wire.open(friends, open_phone, person=friends.dina)
    for script in "Anna Bet 10, Boris Raise 20", "Chary Raise 40":
        await play(friends, script)
        await wire.carry()
    await expect(phone.page.locator("#bank")).to_have_text("Bank: 110")
    await expect(phone.page.locator("#buttons .call")).to_have_text("Call 40")


async def test_it_jumps_when_it_has_fallen_far_behind(friends, open_phone):
    await friends.deal(2)
    await play(friends, "Anna Bet 10")
    phone, wire = await Wire.open(friends, open_phone, person=friends.dina)
    for _ in range(8):
        await play(friends, "Boris Call 10, Anna Call 10")
        await wire.carry()
    await wire.run(1000)  # It would take 9 s to show them all.
    await expect(phone.page.locator("#bank")).to_have_text("Bank: 190")


async def test_a_result_with_a_returned_bet_is_seen_before_the_next_deal(friends, open_phone):
    await friends.deal(2, chips={"Boris": 30}, Anna=POOR, Boris=BEST)
    await play(friends, "Anna Bet 100")
    glance = 'document.querySelector("#notes").textContent'
    phone, wire = await watcher(friends, open_phone, glance)
    await play(friends, "Boris All-in 20")
    await wire.carry()
    await deal_next(friends)
    before, result, after = await watch(wire, 5000)
    assert before == after == "" and "Boris wins" in result and "80 returned" in result
    await expect(phone.page.locator("#about")).to_contain_text("hand 2")


@pytest.mark.parametrize("is_turn", [False, True])
async def test_a_moved_player_reads_their_last_result_and_is_then_told(browser, is_turn):
    def view(table, me, **more):
        seats = [{"id": 1, "name": "Anna", "chips": 990}]
        shown = {"id": table, "label": table, "venue": f"Table {table}", "seats": seats}
        shown |= {"title": "Seka", "group": "g", "serial": table, "hand": 1, "notes": []}
        return {"is": "view", "now": 0, "table": shown | more, "me": {"seat": 1} | me}

    turn = {"moves": [{"do": "move", "label": "Fold", "value": "fold"}], "isAwaited": True}
    frames = [
        json.loads(words_frame(language("en"))),
        view(1, {"isSeated": True}, step=1),
        view(1, {"isParting": True}, step=2, isResult=True, notes=["Anna wins."]),
        *(view(2, {"isSeated": True} | (turn if is_turn else {}), step=step) for step in (1, 2)),
    ]
    async with projector(browser) as page:
        await show(page, Scene("moved", 1, "en", frames))
        await page.clock.run_for(3000)
        assert await page.locator("#notes").inner_text() == "Anna wins."
        assert await page.locator("#toast, #buttons").all_inner_texts() == ["", ""]
        await page.clock.run_for(2000)
        assert await page.locator("#venue").inner_text() == "Table 2"
        assert await page.locator("#toast").inner_text() == "You have been moved to table 2."
        assert await page.locator(".move.fold:visible").count() == is_turn
