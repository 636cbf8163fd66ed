"""The live table of a game that has more players than one table seats."""

import json

import pytest

from engine.group.commands import Pause
from tests.support.crowd import Crowd
from tests.tgbot.miniapp.field import (
    STAYING_IN,
    favour,
    go_all_in,
    move,
    tables_of,
    views,
    watch,
)
from tests.tgbot.miniapp.pages import Page, app_story
from tgbot.core.screens import player_id
from tgbot.play.links import HOME
from tgbot.simulator import Fault

unhurried = app_story(turn_seconds=3600, pause_seconds=30)


class Field:
    """Twelve people at two tables in their first hands, each with the page open."""

    @classmethod
    async def deal(cls, party, unreached=0):
        self, crowd = cls(), await Crowd.gather(party, 12, "/tournament", unreached)
        self.party, self.pages = party, []
        for person in crowd.people:
            self.pages.append(page := await Page.open(party, person))
            page.person, page.player = person, player_id(party.key, person.id)
        self.watcher = await Page.open(party, party.dina)
        assert await self.pages[0].do("deal") is None
        await party.wait(31)
        self.ids = [table.id for table in (await party.game()).tables]
        self.first, self.second = ([p for p in self.pages if p.table["id"] == t] for t in self.ids)
        return self

    async def knock_out(self, table, count):
        """Returns the pages of those who stay in, the winner's first, and of those who are out."""
        table = sorted(table, key=lambda page: not page.moves)
        staying, out = table[:-count], table[-count:]
        await go_all_in(self.party, [page.player for page in out])
        await favour(self.party, staying[0].player)
        while page := next((p for p in table if p.moves), None):
            await move(page, *STAYING_IN)
        return staying, out

    async def viewers(self):
        return (await next(iter(self.party.stage.copies)).groups.read(self.party.key)).viewers


def names(page):
    return [seat["name"] for seat in page.table["seats"]]


@pytest.mark.parametrize("unreached", [0, 12])
@unhurried
async def test_each_page_shows_its_own_table_and_only_its_own_cards(party, unreached):
    field = await Field.deal(party, unreached)
    assert len(field.first) == len(field.second) == 6
    for label, table in enumerate((field.first, field.second), 1):
        for page in table:
            assert page.person.first_name in names(page) and page.table["bank"] == 60
            assert page.table["venue"] == f"Table {label} · Friday"
            assert "12 of 12 left" in page.table["about"][0]
            assert not any(seat.get("note") == "away" for seat in page.table["seats"])
    page = next(page for page in field.second if not page.moves)
    assert await page.do("look") is None
    cards = json.dumps(page.me["hand"]["cards"], ensure_ascii=False, separators=(",", ":"))
    await watch(page, field.ids[0])
    await watch(field.watcher, field.ids[1])
    assert "hand" not in page.me and "hand" not in field.watcher.me
    readers = [each for each in [*field.pages, field.watcher] if cards in "".join(each.texts)]
    assert readers == [page]


@unhurried
async def test_any_table_can_be_watched_and_its_sheets_are_its_own(party):
    field = await Field.deal(party)
    page, staying = field.watcher, (await field.knock_out(field.second, 1))[0]
    text, tables = await tables_of(page)
    winner = staying[0].person.first_name
    assert "Level 1" in text and "11 of 12 left" in text and f"1. {winner} " in text
    assert [(t["label"], t["isShown"]) for t in tables] == [("Table 1", True), ("Table 2", False)]
    assert winner in tables[1]["names"] and winner not in tables[0]["names"]
    assert "No hand has been finished" in await page.read("last")
    await watch(page, tables[1]["id"])
    assert f"{winner} wins" in await page.read("last") and winner in await page.read("log")
    page.close()
    again = await Page.open(party, party.dina, watches=tables[1]["id"])
    assert again.table["label"] == 2
    await watch(again, 999)
    assert again.table["label"] == 1
    text, tables = await tables_of(last := staying[-1])
    assert [table["note"] for table in tables] == ["", "Your table"]
    assert f". {last.person.first_name} " in text


@pytest.mark.parametrize("unreached", [0, 12])
@unhurried
async def test_a_player_who_looks_elsewhere_is_brought_back_by_their_turn(party, unreached):
    field = await Field.deal(party, unreached)
    mover = next(page for page in field.second if page.moves)
    following = names(mover)[(names(mover).index(mover.person.first_name) + 1) % 6]
    page = next(page for page in field.second if page.person.first_name == following)
    for each in (page, mover):
        await watch(each, field.ids[0])
    assert (page.table["label"], page.me["ownTable"], page.buttons) == (1, field.ids[1], [])
    assert mover.table["label"] == 2
    # The page is all that someone has whom the chat cannot call.
    assert (page.player in await field.viewers()) == bool(unreached)
    await move(mover, "fold", "skip")
    if mover.moves:
        await move(mover, "fold")
    assert page.table["label"] == 2 and page.moves and page.player in await field.viewers()
    await move(page, "bet", "call")
    assert page.table["label"] == 2


@unhurried
async def test_whoever_is_moved_sees_their_last_result_first(party):
    field = await Field.deal(party)
    _staying, out = await field.knock_out(field.second, 2)
    assert {page.me["status"] for page in out} == {"You are out, in place 11 of 12."}
    assert all(page.table["label"] == 2 and page.buttons in ([], ["Show cards"]) for page in out)
    while page := next((page for page in field.first if page.moves), None):
        await move(page, "fold", "skip")
    [moved] = [page for page in field.first if page.table["label"] == 2]
    parting, arrival = [v for v in views(moved) if v["table"].get("isResult")][:2]
    assert parting["table"]["label"] == 1 and parting["me"]["isParting"]
    assert parting["me"]["status"] == "Your seat is at table 2."
    assert arrival["table"]["label"] == 2 and arrival["me"]["isSeated"]
    await party.wait(31)
    assert moved.seat(moved.person.first_name)["isDealt"] and moved.table["bank"] == 50
    assert moved.player in await field.viewers()


@unhurried
async def test_a_broken_table_sends_its_players_and_its_watchers_on(party):
    field = await Field.deal(party)
    await watch(field.watcher, field.ids[1])
    staying, out = await field.knock_out(field.second, 4)
    for page in (*staying, *out, field.watcher):
        parting = next(view for view in views(page) if view["me"].get("isParting"))
        notes = parting["table"]["notes"]
        assert parting["table"]["id"] == field.ids[1] and "isOver" not in parting["table"]
        assert f"{staying[0].person.first_name} wins" in notes[0] and "have moved" in notes[-1]
        assert not parting["me"]["buttons"]
        assert page.table["venue"] == "Final table · Friday" and "label" not in page.table
        assert page.me.get("isSeated", False) == (page in staying)
    assert all(page.me["status"].startswith("You are out, in place") for page in out)
    assert "status" not in field.watcher.me


@unhurried
async def test_a_paused_game_says_so(party):
    field = await Field.deal(party)

    async def pause(change):
        change.apply(Pause(field.ids[0], True))

    await party.stage.change(party.key, pause)
    staying, _out = await field.knock_out(field.second, 1)
    assert staying[0].table["notes"][-1].startswith("⏸ The organiser has paused the game.")


@pytest.mark.parametrize(
    ("command", "status", "note"),
    [
        ("/seka", "You are number 1 in line.", "In line: "),
        ("/tournament", "You are entered. Seats are drawn at the deal.", "Also entered: "),
    ],
)
@unhurried
async def test_someone_beyond_the_seats_sees_that_and_can_leave(party, command, status, note):
    crowd = await Crowd.gather(party, 12, command)
    asked = len(party.telegram.calls)
    page, watcher = await Page.open(party, crowd.people[11]), await Page.open(party, party.dina)
    assert [c.method for c in [*party.telegram.calls][asked:]].count("getChatMember") == 1
    assert page.me["status"] == status and page.buttons[0] == "Leave"
    assert watcher.table["notes"][0] == note + crowd.names[11] and watcher.buttons == ["Join"]
    home = await Page.open(party, crowd.people[11], start=HOME)
    assert [table["label"] for table in home.last("home")["tables"]] == ["Friday"]
    assert await page.do("leave") is None
    assert page.buttons == ["Join"] and "status" not in page.me


@unhurried
async def test_the_game_is_chosen_in_a_lobby_but_not_at_a_table_that_opens_later(party):
    crowd = await Crowd.gather(party, 13)
    page = await Page.open(party, crowd.people[0])
    assert page.me["mayChooseGame"]
    await page.do("deal")
    page = await Page.open(party, party.dina)
    await page.do("join")
    assert (page.table["label"], page.table["hand"]) == (2, 0)
    assert page.me["isSeated"] and "mayChooseGame" not in page.me


@unhurried
async def test_home_names_ones_own_table(party):
    field = await Field.deal(party)
    page = next(page for page in field.second if page.moves)
    [listed] = (await Page.open(party, page.person, start=HOME)).last("home")["tables"]
    assert (listed["label"], listed["isTurn"]) == ("Table 2 · Friday", True)
    assert (await Page.open(party, page.person, start=listed["start"])).moves


@unhurried
async def test_an_organiser_deals_without_a_seat(party):
    await party.seat(3)
    anna, dina = await Page.open(party, party.anna), await Page.open(party, party.dina)
    assert await anna.do("leave") is None
    assert anna.buttons == ["Join", "🤖 Add computer", "Deal"] and dina.buttons == ["Join"]
    assert await dina.do("deal") is not None
    assert await anna.do("deal") is None
    assert anna.table["bank"] == 20 and anna.buttons == ["Join"]


@unhurried
async def test_whoever_is_out_is_let_in_where_members_are_hidden(party):
    field = await Field.deal(party)
    _staying, [out, left] = await field.knock_out(field.second, 2)
    party.group.hides_members = True
    for person in Crowd(party, 55).people[12:]:  # Their taps push the entrants' out of mind.
        await party.say(person, "/balance")
    left.person.leave(party.group)
    await party.wait(61)
    assert "You are out" in (await Page.open(party, out.person)).me["status"]
    again = Page(next(iter(party.stage.copies)), left.hello["initData"])
    await party.wait()
    assert again.goodbye == "stranger"


@unhurried
async def test_a_join_that_has_counted_is_not_refused_when_it_is_sent_again(party):
    await Crowd.gather(party, 11)
    page = await Page.open(party, party.dina)
    await page.send(join := page.tap("join"))
    party.telegram.inject(Fault.bad_gateway(), method="getChatMember", times=None)
    await page.send(join)
    answers = [frame["refusal"] for frame in page.frames if frame["is"] == "done"]
    assert answers == [None, None] and page.me["status"] == "You are number 1 in line."
