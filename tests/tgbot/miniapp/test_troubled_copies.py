"""A page is live only while its copy is, and nobody is folded for a copy's trouble."""

import pytest

from engine.group.commands import ExtendClock
from tests.simulation.fleet import Fleet
from tests.tgbot.miniapp.pages import Page, app_story, launch
from tgbot.simulator import Fault
from tgbot.store.protocol import Commit

two_copies = app_story(on=Fleet, turn_seconds=60)


class HeldPage(Page):
    """Its socket is served by one process of a `Fleet`, and so freezes with it."""

    def connect(self, process):
        async def connect():
            Page.connect(self, process.copy)

        process.spawn(connect())


async def annas_turn(party):
    """Her page is on the second copy, which takes no update."""
    await party.deal(2)
    first, second = party.stage.processes[0], await party.stage.start_copy()
    party.stage.withdraw(second)
    page = HeldPage(second, launch(party, party.anna).init_data)
    await party.wait(1)
    return first, second, page


async def until_left(party, seconds):
    clock = (await party.game()).tables[0].clock
    await party.wait(clock + 60 - seconds - party.stage.world.now())


async def annas_moves(party):
    return [(each.kind, each.late) for each in (await party.game()).tables[0].hand.log]


@pytest.mark.parametrize("left", [40, 19, 12, 4, 2.1])
@two_copies
async def test_a_tap_on_a_frozen_copy_counts_when_the_page_has_found_another(party, left):
    first, second, page = await annas_turn(party)
    await until_left(party, left)
    second.freeze()
    page.say(order := page.tap("move", value="bet", amount=10))
    await party.wait(left + 10)
    page.connect(first)
    await party.wait()
    await page.send(order)
    assert page.last("done")["refusal"] is None
    second.thaw()
    await party.wait(1)
    assert await annas_moves(party) == [("bet", False)]
    second.kill()


@two_copies
async def test_a_player_who_idles_at_a_well_copy_gets_no_extra_time(party):
    _first, second, _page = await annas_turn(party)
    await until_left(party, -1.5)
    assert await annas_moves(party) == [("fold", True)]
    second.kill()


@two_copies
async def test_a_copy_that_has_lost_the_store_says_so_and_sends_its_pages_away(party):
    first, second, page = await annas_turn(party)
    watcher = HeldPage(second, launch(party, party.chary).init_data)
    await until_left(party, 8)
    second.cut_off()
    await party.wait(7)
    assert [(each.goodbye, each.is_open) for each in (page, watcher)] == [("trouble", False)] * 2
    assert "cannot save" in page.last("goodbye")["text"]
    await party.wait(10)
    page.connect(first)
    await party.wait()
    await page.move("bet")
    second.kill()
    assert all("does not answer" in each.getMessage() for each in party.errors)
    party.errors.clear()


@two_copies
async def test_a_copy_that_meets_a_newer_format_sends_its_pages_to_another(party):
    _first, second, page = await annas_turn(party)
    store = party.stage.store
    old = await store.load(party.key)
    await store.commit(Commit(party.key, old, newer := old.replace(b'"format":', b'"format":9', 1)))
    await party.wait(1)
    assert (page.goodbye, page.is_open) == ("trouble", False)
    second.kill()
    await store.commit(Commit(party.key, newer, old))
    party.errors.clear()


@two_copies
async def test_a_copy_that_is_only_slow_with_an_order_keeps_its_page_from_giving_up(party):
    _first, second, page = await annas_turn(party)
    party.stage.store_is_slow = True
    for _ in range(9):  # The group's lock has a queue.
        second.spawn(second.copy.groups.change(party.key, lambda change: party.wait(0)))
    page.say(page.tap("move", value="bet", amount=10))
    gaps = 0
    while not page.last("done"):
        heard = len(page.frames)
        await party.wait(1.1)
        assert [frame for frame in page.frames[heard:] if frame["is"] in ("here", "done")]
        gaps += 1
    assert gaps > 3
    party.stage.store_is_slow = False
    await party.wait(3)
    heard = len(page.frames)
    await party.wait(3)
    assert page.frames[heard:] == [{"is": "here"}] * 2  # no more than any player's page gets
    second.kill()


@pytest.mark.parametrize("goes", ["closed", "hidden"])
@two_copies
async def test_a_page_that_goes_before_its_copy_hears_of_the_turn_costs_no_time(party, goes):
    first, second, page = await annas_turn(party)
    await page.move("bet")
    party.telegram.inject(Fault.flood(100), method="sendMessage")
    await party.say(party.anna, "/help")  # Now the chat can show nothing.
    boris = HeldPage(first, launch(party, party.boris).init_data)
    await party.wait(1)
    second.freeze()
    page.close() if goes == "closed" else page.say({"is": "seen", "isVisible": False})
    await boris.move("call")
    assert (await party.game()).tables[0].clock
    second.thaw()
    await party.wait(70)
    assert await annas_moves(party) == [("bet", False), ("call", False)]
    second.kill()


@two_copies
async def test_a_turn_that_no_page_has_drawn_gets_a_fresh_clock_though_an_outage_moved_it(party):
    await party.deal(2)
    [process] = party.stage.processes
    anna, boris = (HeldPage(process, launch(party, p).init_data) for p in (party.anna, party.boris))
    await party.wait(1)
    boris.is_frozen = True
    await anna.move("bet")

    async def make_good_an_outage(change):
        [table] = change.group.tables
        change.apply(ExtendClock(table.id, table.step, change.now))

    await party.stage.change(party.key, make_good_an_outage)
    await party.group.until(lambda: party.last.button("Call"))
    await party.wait(59)
    assert await annas_moves(party) == [("bet", False)]
