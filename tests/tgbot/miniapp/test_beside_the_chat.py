"""The link in the chat, what the chat posts while people are in the app, and whose clock runs."""

import re

import pytest

from tests.support.party import BEST, POOR, story
from tests.tgbot.miniapp.pages import Page, app_story, launch, link_in, open_all
from tgbot.simulator import Fault

APP = "https://127.0.0.1:9/app/"


async def play_hand(party, pages):
    """To a showdown, and on to the first turn of the next."""
    serial = pages[0].table["serial"]
    while pages[0].table["serial"] == serial:
        for page in pages:
            if kinds := [kind for kind, _low, _high in page.moves]:
                await page.move(next(k for k in ("show", "declare", "call", "bet") if k in kinds))
            elif "Pass" in page.buttons:
                await page.do("pass")
        await party.wait(3)


async def rush(party, pages, serial):
    """Fold every hand at once, until that one is dealt."""
    while pages[0].table["serial"] < serial:
        await party.wait(0.05)
        for page in pages:
            if kinds := [kind for kind, _low, _high in page.moves]:
                await page.move("fold" if "fold" in kinds else "skip")


async def clock(party):
    return (await party.game()).tables[0].clock


@pytest.mark.parametrize(
    ("settings", "in_group", "in_private"),
    [
        ({}, False, False),
        ({"app_url": APP}, False, True),
        ({"main_app": APP}, True, False),
        ({"main_app": APP, "webhook_url": "https://127.0.0.1:8443/webhook"}, True, True),
        ({"main_app": APP, "app_url": "off"}, False, False),
    ],
)
def test_a_link_is_offered_only_where_it_can_work(settings, in_group, in_private):
    @story(**settings)
    async def run(party):
        await party.seat(2)
        assert bool(link_in(party.group)) == in_group
        has_app = "IP address" in (await party.say(party.anna, "/privacy")).text
        assert has_app == (in_group or in_private)
        party.use_group(party.anna.private)
        await party.say(party.anna, "/seka")
        assert bool(link_in(party.group)) == in_private

    run()


@app_story()
async def test_a_hand_keeps_its_four_rows_and_ten_buttons(party):
    await party.deal(3, {"Chary": 0})
    for move in ("Skip", "Bet 10", "Call 10", "Open 10"):
        assert len(party.rows) <= 4 and sum(map(len, party.rows)) <= 10
        assert party.table.button("Rebuy") and party.table.button("Amount")
        await party.play(f"{party.table.mover} {move}")
    await party.tap(party.chary, "Rebuy")
    assert party.rows[-1] == ["Join", "Leave", "📱 Live table"]


@app_story(group={"forum": True})
async def test_each_topic_has_its_own_link(party):
    topic = party.anna.create_topic(party.group, "Cards")
    await party.say(party.boris, "/seka svara32")
    general = await Page.open(party, party.anna)
    await party.say(party.anna, "/seka", topic=topic)
    assert ((await Page.open(party, party.anna)).table["title"], general.table["title"]) == (
        "Seka",
        "Svara",
    )


@pytest.mark.parametrize("command", ["/seka", "/tournament"])
@app_story(group={"forum": True}, pause_seconds=600)
async def test_a_page_left_open_at_an_old_table_does_not_stand_for_the_new_one(party, command):
    topic, movers = party.anna.create_topic(party.group, "Cards"), (party.chary, party.dina)
    await party.say(party.anna, command)
    for person in (party.boris, *movers):
        await party.tap(person, "Join")
    await party.tap(party.anna, "Deal")
    for person in movers:
        await Page.open(party, person)
        await party.say(person, "/leave")
    while party.table.mover:
        await party.say(party.people[party.table.mover], "/fold")
        await party.say(party.people[party.table.mover or "Anna"], "/skip")
    await party.say(party.chary, "/seka", topic=topic)
    await party.tap(party.dina, "Join")
    await party.tap(party.dina, "Deal")
    assert party.last.topic == topic and party.last.button("Skip")


@app_story(group_rate=20)
async def test_a_table_that_is_wholly_in_the_app_costs_one_call_a_hand(party):
    await party.seat(3)
    pages = await open_all(party, 3)
    await party.wait(20)
    calls = party.calls
    await pages[0].do("deal")
    await party.wait(1)
    assert "Played at the live table" in party.last.text and not party.last.button("Fold")
    await play_hand(party, pages)
    assert party.calls - calls == 2  # The lobby had to stop saying Deal.
    for _ in range(8):
        calls, serial = party.calls + party.group.deletes, pages[0].table["serial"]
        await play_hand(party, pages)
        assert party.calls + party.group.deletes - calls == 1
        assert f"hand {serial} · " in party.last.text and "result" in party.last.text
    assert (await party.tap(party.dina, "Join", party.last)).text == "You play from the next hand."
    await party.wait(4)
    assert party.table.mover and party.table.moves


@pytest.mark.parametrize("way", ["closes", "hides", "asks"])
@app_story()
async def test_the_chat_takes_over_at_once(party, way):
    await party.deal(2, Anna=BEST, Boris=POOR)
    anna, boris = await open_all(party, 2)
    await anna.move("bet")
    started = await clock(party)
    assert not party.last.button("Fold")
    await party.wait(10)
    if way == "closes":
        boris.close()
    elif way == "hides":
        boris.hello["isVisible"] = False
        boris.say({"is": "seen", "isVisible": False})
    else:
        party.boris.say(party.group, "/seka")
    await party.wait()
    assert "Boris to move, 50 s" in party.table.text and await clock(party) == started
    await party.play("Boris Fold")
    assert anna.seat("Anna")["isWinner"]


@app_story()
async def test_the_page_starts_its_readers_clock_while_the_chat_cannot(party):
    await party.deal(3)
    anna, boris = await open_all(party, 2)
    party.telegram.inject(Fault.flood(30), method="editMessageText")
    await anna.move("bet")
    started = await clock(party)
    assert started and boris.table["clock"]["ends"] == started + 60
    await boris.move("call")
    await party.wait(20)
    assert await clock(party) is None and "clock" not in anna.table
    await party.wait(11)
    assert await clock(party) and party.table.mover == "Chary"


@app_story()
async def test_a_page_that_dies_in_silence_costs_its_reader_no_time(party):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    boris.is_frozen = True
    await anna.move("bet")
    began = await clock(party)
    await party.wait(4)
    assert party.table.mover == "Boris" and await clock(party) >= began + 3


@pytest.mark.parametrize("copies", [(0, 0), (0, 1), (0, 1, 2), (0, 1, 1, 2)])
@app_story()
async def test_however_many_dead_sockets_a_player_has_left_no_clock_runs_unseen(party, copies):
    await party.deal(2)
    for _ in range(max(copies)):
        await party.stage.start_copy()
    anna = await Page.open(party, party.anna)
    for copy in copies:
        await party.wait(0.13)  # so that the copies notice one after another
        (await Page.open(party, party.boris, copy)).is_frozen = True
    party.telegram.inject(Fault.flood(100), method="sendMessage")
    await party.say(party.anna, "/help")  # Now the chat can show nothing.
    await anna.move("bet")
    await party.wait(70)
    assert anna.seat("Boris").get("isAwaited") and await clock(party) is None


@app_story()
async def test_dropping_ones_socket_again_and_again_does_not_stop_the_clock(party):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    boris.is_frozen = True
    await anna.move("bet")
    for _ in range(32):
        boris.close()
        boris.connect(next(iter(party.stage.copies)))
        await party.wait(2)
    assert anna.seat("Boris")["note"] == "folded, out of time"


@app_story()
async def test_the_turn_of_a_player_who_sat_out_and_closed_the_page_has_a_clock(party):
    await party.say(party.anna, "/tournament")
    pages = await open_all(party, 3)
    for page in pages[1:]:
        await page.do("join")
    await pages[0].do("deal")
    mover = next(page for page in pages if "moves" in page.me)
    gone = pages[(pages.index(mover) + 1) % 3]
    await gone.do("out")
    gone.close()
    await mover.move("bet")
    assert party.table.mover and await clock(party)


@app_story()
async def test_an_order_from_a_hidden_page_leaves_the_chat_its_buttons(party):
    await party.deal(2)
    anna = await Page.open(party, party.anna, isVisible=False)
    await Page.open(party, party.boris)
    await anna.move("bet")
    assert party.table.mover == "Boris"


@app_story(group={"supergroup": False})
async def test_a_new_supergroup_is_given_the_table(party):
    await party.deal(2)
    anna, _boris = await open_all(party, 2)
    party.group = party.anna.upgrade(party.group)
    await party.wait(1)
    assert party.table.mover == "Anna" and (await Page.open(party, party.dina)).is_open
    await anna.move("bet")


@pytest.mark.parametrize("seconds", [60, 15])
@app_story()
async def test_when_a_copy_dies_its_pages_turns_go_to_the_chat_on_a_fresh_clock(party, seconds):
    await party.say(party.anna, f"/settings clock {seconds}")
    await party.deal(2)
    assert (await party.game()).rules.clock == seconds
    await party.stage.start_copy()
    anna, _boris = await Page.open(party, party.anna), await Page.open(party, party.boris, copy=1)
    await party.stage.kill_newest_copy()
    await anna.move("bet")
    began = await clock(party)
    await party.wait(20)
    assert party.table.mover == "Boris" and await clock(party) >= began + 14


@app_story()
async def test_a_dead_socket_does_not_inherit_a_dead_copys_clock(party):
    await party.deal(2)
    await party.stage.start_copy()
    anna, _boris = await Page.open(party, party.anna), await Page.open(party, party.boris, copy=1)
    await party.stage.kill_newest_copy()
    party.telegram.inject(Fault.flood(200), method="sendMessage")
    await party.say(party.anna, "/help")  # Now the chat can show nothing.
    await anna.move("bet")
    await party.wait(16)
    again = Page(next(iter(party.stage.copies)), launch(party, party.boris).init_data)
    again.is_frozen = True
    await party.wait(71)
    assert anna.seat("Boris").get("isAwaited") and await clock(party) is None


@app_story()
async def test_a_reader_who_looks_away_is_reminded_as_anyone_is(party):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    await anna.move("bet")
    await party.wait(19)
    assert party.mentions(party.boris) == 0
    await party.wait(2)
    assert party.mentions(party.boris) == 1 and party.table.button("Fold")
    await boris.move("call")
    await anna.move("call")
    assert party.mentions(party.boris) == 1 and not party.last.button("Fold")


@app_story()
async def test_nothing_of_the_audience_is_kept_once_it_has_gone(party):
    await party.seat(2)
    page = await Page.open(party, party.anna)
    assert b"audience" in await party.stage.store.load(party.key)
    page.close()
    await party.wait()
    assert b"audience" not in await party.stage.store.load(party.key)


@app_story(group_rate=20, pause_seconds=0)
async def test_results_that_the_chat_has_fallen_behind_on_do_not_bury_a_later_hand(party):
    await party.deal(2)
    pages = await open_all(party, 2)
    await rush(party, pages, 20)
    pages[0].close()
    await party.wait(50)
    hands = [int(re.search(r"hand (\d+)", m.text)[1]) for m in party.group.bot_messages]
    assert hands == sorted(hands)
    assert party.last.button("My cards")


@pytest.mark.parametrize("kept", [12, 0])
@app_story(pause_seconds=0)
async def test_a_turn_is_not_left_in_the_chat_when_the_page_runs_far_ahead(
    party, monkeypatch, kept
):
    monkeypatch.setattr("tgbot.chat.state.following._MOST_FINAL_MESSAGES", kept)
    await party.deal(2)
    pages = await open_all(party, 2)
    await rush(party, pages, 2)
    await party.wait(1)
    await party.say(party.anna, "/seka")
    party.telegram.inject(Fault.flood(60), chat=party.group)
    await rush(party, pages, 16)
    await party.wait(59)
    assert not party.group.find(
        lambda message: message.button("My cards") and "hand 2 " in message.text
    )
    assert bool(party.group.find(lambda message: "hand 2 · result" in message.text)) == bool(kept)
