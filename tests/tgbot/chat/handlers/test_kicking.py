"""Keeping a player out, and letting them back in."""

import pytest

from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.private import club, copy_of, follow, sounds, tap, write
from tests.tgbot.miniapp.pages import Page, app_story

OUT = "is keeping you out of the game."


async def delete_data(party, person):
    policy = await party.say(person, "/privacy")
    for _ in range(2):
        await party.tap(person, policy.buttons[0], policy)


async def stored(party):
    snapshot = await party.stage.store.snapshot(party.key)
    return b"".join([await party.stage.store.load(party.key), *snapshot.records.values()]).decode()


@pytest.mark.parametrize("deletes", [False, True])
@story()
async def test_no_way_leads_back_until_an_admin_opens_one(party, deletes):
    boris = party.boris
    await party.say(party.anna, "/schedule zone London")
    card = await party.say(party.anna, "/schedule tomorrow 20:00")
    await party.tap(boris, "I am in", card)
    await party.seat()
    notice = await party.say(party.anna, "/kick Boris")
    assert "Boris" not in card.text + party.table.text
    if deletes:
        await delete_data(party, boris)
    assert OUT in (await party.tap(boris, "Join")).text
    assert OUT in (await party.tap(boris, "I am in", card)).text
    await party.say(party.anna, "/stop")
    for text in (
        "/seka",
        "/join",
        "/tournament",
        "/rematch",
        "/addbot",
        "/notify",
        "/schedule add sat 20:00",
    ):
        before = party.last
        answer = await party.say(boris, text)
        assert answer is not before and OUT in answer.text, text
    assert (await party.game()).tables == ()
    if deletes:
        assert "Boris" not in (left := await stored(party)) and party.player("Boris") not in left
    assert "Only an admin" in (await party.tap(boris, "Let back in", notice)).text
    await party.tap(party.anna, "Let back in", notice)
    assert notice.text.endswith("may come back to the game.")
    await party.say(boris, "/seka")
    assert list(party.chips) == ["Boris"]


@pytest.mark.parametrize("command", ["/kick", "/unkick", "/unkick boris", "/Let back in Boris"])
@story()
async def test_an_admin_finds_the_way_to_undo_it_with_no_table_open(party, command):
    await party.seat()
    assert "Nobody is kept out" in (await party.say(party.anna, "/unkick")).text
    for text in ("/kick Boris", "/kick Chary", "/stop", command):
        answer = await party.say(party.anna, text)
    if answer.buttons:
        await party.tap(party.anna, "↩ Boris", answer)
    assert answer.text == "Boris may come back to the game."
    assert (await party.game()).kept_out == (party.player("Chary"),)


@story()
async def test_to_leave_first_is_no_way_round_it_and_an_admin_keeps_themselves_in(party):
    await party.seat(4)
    menu = await party.say(party.anna, "/kick")
    for person in (party.boris, party.chary):
        await party.tap(person, "Leave")
    await party.tap(party.anna, "Boris", menu)
    await party.say(party.anna, "/kick chary")
    assert (await party.say(party.anna, "/kick Anna")).text == "Anna is no longer seated."
    answers = [(await party.tap(p, "Join")).text for p in (party.anna, party.boris, party.chary)]
    assert [OUT in answer for answer in answers] == [False, True, True]


@story()
async def test_it_reaches_every_table_and_the_line_by_name_and_by_pages(party):
    crowd = await Crowd.gather(party, 24)
    assert f"In line: {', '.join(crowd.names[22:])}" in crowd.table.text
    await party.say(party.anna, f"/kick {crowd.names[23]}")
    menu = await party.say(party.anna, "/kick")
    listed = [button.text for button in menu.buttons[:-2]]
    await party.tap(party.anna, "›", menu)
    listed += [button.text for button in menu.buttons[:-2]]
    assert listed == [*sorted(crowd.names[:23]), f"↩ {crowd.names[23]}"]
    await party.say(party.anna, f"/kick {crowd.names[12]}")
    await party.wait(60)
    assert [name for name in crowd.names if name not in crowd.board.text] == crowd.names[12::11]
    assert crowd.told(crowd.people[12], OUT)
    assert OUT in (await crowd.tap(crowd.people[12], "Join", crowd.board)).text


@story()
async def test_in_a_tournament_join_does_not_bring_them_back_nor_is_it_suggested(party):
    await party.say(party.anna, "/tournament")
    for person in (party.boris, party.chary):
        await party.tap(person, "Join")
    await party.tap(party.anna, "Deal")
    await party.say(party.anna, "/kick Chary")
    while party.table.mover:
        await party.play(f"{party.table.mover} {'Skip' if party.table.button('Skip') else 'Fold'}")
    assert "away" in party.table.seats[2].line and "Tap Join" not in party.table.text
    assert OUT in (await party.tap(party.chary, "Join")).text
    assert "Their chips stay" in (await party.say(party.anna, "/kick Chary")).text


@story()
async def test_a_club_neither_offers_them_a_seat_nor_calls_them(party):
    link = await club(party, party.anna, party.boris)
    await write(party, party.anna, "/kick Boris")
    notice = party.anna.private.find(lambda message: message.button("Let back in"))
    assert party.boris.private.find(lambda message: f"The founder {OUT}" in message.text)
    assert not (await follow(party, party.boris, link)).button("Join")
    await write(party, party.anna, "/stop")
    await party.wait(4 * 3600)
    heard = sounds(party, party.boris.private)
    await write(party, party.anna, "/invite")
    assert sounds(party, party.boris.private) == heard
    for _ in range(2):
        await tap(party, party.anna, "Remove from the club", notice)
    await tap(party, party.anna, "↩ Boris", notice)
    await follow(party, party.boris, link)
    await tap(party, party.boris, "Join")
    assert len(copy_of(party.anna).seats) == 2


@app_story()
async def test_the_page_neither_offers_nor_gives_a_seat(party):
    await party.seat()
    page = await Page.open(party, party.boris)
    await party.say(party.anna, "/kick Boris")
    await party.wait(1)
    assert not page.me.get("buttons")
    assert OUT in await page.do("join") and "Boris" not in party.chips


@pytest.mark.parametrize("command", ["/unkick", "/unkick Borsi"])
@story()
async def test_the_list_for_letting_back_in_can_unseat_nobody(party, command):
    await party.seat()
    await party.say(party.anna, "/kick Boris")
    menu = await party.say(party.anna, command)
    assert [button.text for button in menu.buttons] == ["↩ Boris", "Cancel"]
    assert "gives up their seat" not in menu.text
