"""Who gets in, and what one person may ask."""

import pytest

from tests.tgbot.miniapp.pages import Page, app_story, launch
from tgbot.miniapp import limits
from tgbot.miniapp.identity import LONGEST_AGE
from tgbot.simulator import Fault
from tgbot.simulator.launches import sign
from tgbot.upkeep.bans import BanSync, set_ban


def only_copy(party):
    return next(iter(party.stage.copies))


def sees_nothing(page):
    return [frame["is"] for frame in page.frames] == ["goodbye"] and not page.is_trusted


@app_story()
async def test_a_forwarded_link_shows_a_stranger_nothing_not_even_that_the_group_exists(party):
    await party.deal()
    stranger = party.telegram.user("Mallory")
    pages = [await Page.open(party, stranger, start=start) for start in ("", "-1009", "private")]
    assert all(sees_nothing(page) and not page.is_open for page in pages)
    assert pages[0].texts == pages[1].texts == pages[2].texts
    assert await party.stage.store.load("-1009") is None


@app_story()
async def test_forged_and_expired_data_show_nothing(party):
    await party.deal(2)
    data = launch(party, party.anna).init_data
    forged = Page(only_copy(party), data.replace(str(party.anna.id), str(party.boris.id)))
    user, date = f'{{"id":{party.anna.id}}}', party.telegram.date() - LONGEST_AGE - 5
    old = sign(party.telegram.token, {"user": user, "auth_date": str(date)})
    expired = Page(only_copy(party), old)
    await party.wait()
    assert (forged.goodbye, expired.goodbye) == ("forged", "expired")
    assert sees_nothing(forged) and sees_nothing(expired)


@app_story(turn_seconds=86400)
async def test_an_open_page_expires_too(party):
    await party.deal(2)
    page = await Page.open(party, party.anna)
    party.telegram.clock = lambda: party.stage.world.now() + LONGEST_AGE + 60
    await party.say(party.anna, "/help")  # The bot learns Telegram's time from its answers.
    await party.wait(11)
    assert (page.goodbye, page.is_open) == ("expired", False)


@app_story()
async def test_a_member_watches_and_joins(party):
    await party.deal(2)
    page = await Page.open(party, party.dina)
    assert (page.buttons, page.me.get("seat")) == (["Join"], None)
    assert await page.do("look") == "You are not seated at this table. Tap Join to play."
    assert await page.do("join") is None
    assert page.last("done")["note"] == "You play from the next hand."
    assert "Dina" in party.chips


@app_story()
async def test_where_members_are_hidden_a_tap_in_the_group_is_the_way_in(party):
    await party.seat(2)
    party.group.hides_members = True
    assert "tap Join in the chat" in (await Page.open(party, party.dina)).last("goodbye")["text"]
    await party.tap(party.dina, "Rules")
    page = await Page.open(party, party.dina)
    await party.wait(11 * 60)
    assert await page.do("join") is None and await page.do("leave") is None
    party.dina.leave(party.group)
    await party.wait()
    assert "Tap Join in the chat" in await page.do("join")
    assert "Dina" not in party.chips


@app_story()
async def test_old_data_gets_in_once_its_owner_has_vouched_for_that_page(party):
    await party.deal(2)
    user, date = f'{{"id":{party.anna.id}}}', party.telegram.date() - 2 * LONGEST_AGE
    old = sign(party.telegram.token, {"user": user, "auth_date": str(date)})

    async def opened(secret):
        page = Page(only_copy(party), old, secret=secret)
        await party.wait()
        return page

    link = (await opened("hers")).last("goodbye")["link"]
    party.boris.open_link(link)
    await party.wait()
    assert (await opened("hers")).goodbye == "expired"
    party.anna.open_link(link)
    await party.wait()
    assert (await opened("a thief's")).goodbye == "expired"
    assert (await opened("hers")).moves
    await party.stage.kill_copies()
    await party.wait(LONGEST_AGE + 60)
    await party.stage.start_copy()
    await party.say(party.anna, "/help")
    assert (await opened("hers")).goodbye == "expired"


@app_story(turn_seconds=3600)
async def test_whoever_leaves_the_group_loses_the_page_and_cannot_sit_down_again(party):
    await party.deal(3)
    quick, slow, watcher = [await Page.open(party, p) for p in (*[party.chary] * 2, party.dina)]
    party.chary.leave(party.group)
    party.dina.leave(party.group)
    await party.wait()
    await quick.send(quick.tap("join"))
    assert quick.goodbye == "stranger"
    await party.wait(10)
    assert slow.goodbye == "stranger"
    await party.wait(300)
    assert watcher.goodbye == "stranger"
    assert "back next hand" not in party.table.text


@app_story()
async def test_a_banned_group_is_closed_to_its_pages(party):
    await party.deal(2)
    page = await Page.open(party, party.anna)
    for copy in party.stage.copies:
        copy.chat_filter.banned.add(party.group.id)
    await page.send(page.tap("move", value="skip"))
    assert (page.goodbye, (await Page.open(party, party.boris)).goodbye) == ("closed", "stranger")
    assert (await party.game()).tables[0].hand.moves == 0


@app_story()
async def test_a_ban_ends_a_page_before_it_can_offer_a_rematch(party):
    await party.deal(2)
    page, [copy] = await Page.open(party, party.anna), party.stage.copies
    await set_ban(party.stage.store, {party.group.id}, is_banned=True)
    await BanSync(copy.chat_filter, party.stage.store, copy.groups).refresh()
    await party.wait()
    assert page.goodbye == "closed" and "Rematch" not in page.buttons


@app_story()
async def test_an_open_page_does_not_bring_an_erased_group_back(party):
    await party.seat(2)
    page = await Page.open(party, party.anna)
    await party.stage.store.delete(party.key)
    await party.wait(14)
    assert (page.goodbye, await party.stage.store.load(party.key)) == ("closed", None)


@app_story(turn_seconds=3600)
async def test_where_members_are_hidden_the_page_goes_with_the_seat(party):
    await party.deal(3)
    party.group.hides_members = True
    page = await Page.open(party, party.chary)
    party.chary.leave(party.group)
    await party.wait(11)
    assert page.goodbye == "stranger"


@app_story()
async def test_a_passing_error_of_telegrams_is_no_final_refusal_and_its_429_is_obeyed(party):
    await party.seat(2)
    party.telegram.inject(Fault.flood(30), method="getChatMember")
    for _ in range(3):
        goodbye = (await Page.open(party, party.dina)).last("goodbye")
        assert (goodbye["why"], goodbye["isFinal"]) == ("unconfirmed", False)
    assert sum(call.method == "getChatMember" for call in party.telegram.calls) == 1
    await party.wait(30)
    assert (await Page.open(party, party.dina)).is_open


@app_story()
async def test_a_link_that_has_lost_its_table_finds_the_readers_seats(party):
    await party.seat(2)
    fields = {"user": f'{{"id":{party.anna.id}}}', "auth_date": str(party.telegram.date())}
    bare = sign(party.telegram.token, fields)

    async def opened(data, **hello):
        page = Page(only_copy(party), data, **hello)
        await party.wait()
        return page

    assert (await opened(bare)).seat("Boris")
    party.use_group(party.telegram.group("Other", party.anna, with_bot=True))
    await party.say(party.anna, "/seka svara32")
    tables = (await opened(bare)).last("home")["tables"]
    assert [table["label"] for table in tables] == ["Friday", "Other"]
    assert (await opened(bare, start=tables[1]["start"])).table["title"] == "Svara"
    unseated = sign(party.telegram.token, fields | {"user": f'{{"id":{party.dina.id}}}'})
    assert (await opened(unseated)).last("home")["tables"] == []


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "[" * 4000,
        '{"is":"hello"}',
        '{"is":"tap","id":1,"do":"time_out","table":1}',
        '{"is":"tap","id":1,"do":"move","table":1,"value":"bet","amount":-10}',
        '{"is":"tap","id":1,"do":"move","table":1,"value":"bet","amount":10.5}',
        '{"is":"read","sheet":"\\ud800"}',
    ],
    ids=range(7),
)
@app_story()
async def test_a_malformed_frame_ends_its_socket_and_changes_nothing(party, frame):
    await party.deal(2)
    page = await Page.open(party, party.anna)
    await page.send(frame)
    assert (page.goodbye, page.is_open) == ("malformed", False)
    assert (await party.game()).tables[0].hand.moves == 0


@app_story()
async def test_a_flood_is_cut_off_and_a_new_socket_brings_no_new_allowance(party):
    await party.deal(2)
    page = await Page.open(party, party.anna)
    for _ in range(100):
        page.say({"is": "seen"})
    await party.wait()
    assert page.goodbye == (await Page.open(party, party.anna)).goodbye == "too_fast"
    assert (await Page.open(party, party.boris)).is_open
    await party.wait(2)
    assert (await Page.open(party, party.anna)).is_open


@app_story()
async def test_a_persons_oldest_page_gives_way(party):
    await party.seat(2)
    pages = [await Page.open(party, party.anna) for _ in range(limits.MOST_OF_A_PERSON + 1)]
    assert [page.goodbye for page in pages] == ["replaced", *[None] * limits.MOST_OF_A_PERSON]


@app_story()
async def test_a_full_room_still_takes_its_players(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_IN_A_GROUP", 1)
    await party.seat(2)
    pages = [await Page.open(party, person) for person in (party.chary, party.dina, party.anna)]
    assert [page.goodbye for page in pages] == [None, "full", None]


@app_story()
async def test_a_slow_reader_is_dropped_and_holds_up_nobody(party):
    await party.deal(3)
    slow, anna, boris = [await Page.open(party, p) for p in (party.dina, party.anna, party.boris)]
    slow.is_slow = True
    await anna.move("bet")
    assert boris.moves and not slow.is_open


@app_story()
async def test_a_silent_page_is_closed(party):
    await party.seat(2)
    silent, living = await Page.open(party, party.anna), await Page.open(party, party.boris)
    silent.is_frozen = True
    await party.wait(limits.SILENCE_SECONDS + 11)
    assert (silent.is_open, living.is_open) == (False, True)
