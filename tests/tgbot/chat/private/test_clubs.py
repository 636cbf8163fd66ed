"""A table by link: the founder's club, which has no group."""

import re

import pytest

from tests.support.party import story
from tests.support.private import (
    club,
    copy_of,
    follow,
    link_of,
    move,
    showdown,
    sounds,
    tables_of,
    tap,
    write,
)
from tgbot.chat.handlers import clubs
from tgbot.upkeep.bans import BanSync
from tgbot.upkeep.groups import list_groups, titles
from tgbot.upkeep.moderation import Action, Moderation

DAY = 24 * 3600
CLOSED = "My host has closed that club."


async def card(party, person):
    greeting = await write(party, person, "/start")
    await tap(party, person, greeting.button("Menu") or "Club", greeting)
    return person.private.last_from_bot


async def days_later(party, days):
    await party.stage.kill_copies()
    await party.wait(days * DAY)
    await party.stage.start_copy()
    await party.wait(5)


async def delete_data(party, person):
    page = await write(party, person, "/privacy")
    for _ in range(2):
        await tap(party, person, "Delete", page)
    await party.wait(5)


@story()
async def test_two_friends_play_by_a_link_and_find_their_chips_next_week(party):
    anna, boris = pair = party.anna, party.boris
    await tap(party, anna, "Invite friends", await write(party, anna, "/start"))
    link = link_of(anna)
    await follow(party, boris, link)
    assert [seat.name for seat in copy_of(boris).seats] == ["Anna"]
    await tap(party, boris, "Join")
    await tap(party, boris, "Deal")
    await write(party, boris, "/stop")
    await move(party, pair, "Skip")
    loser = await move(party, pair, "Fold")
    assert "Summary of the night" in boris.private.last_from_bot.text
    await days_later(party, 40)
    await follow(party, loser, link)
    await tap(party, loser, "Join")
    assert [(s.name, s.chips) for s in copy_of(loser).seats] == [(loser.first_name, 990)]
    assert f"{loser.first_name} -10" in (await write(party, loser, "/top")).text
    assert party.group.sends == 0


@story()
async def test_the_lobby_waits_for_days_and_tells_those_in_it_who_comes(party):
    link = await club(party, party.anna)
    await days_later(party, 5)
    await follow(party, party.boris, link)
    assert sounds(party, party.anna.private) == []
    await tap(party, party.boris, "Join")
    [lobby] = tables_of(party.anna)
    assert "🔔 Boris has joined." in lobby.text and lobby.message.buzzes(party.anna)
    assert sounds(party, party.boris.private) == []
    await days_later(party, 8)
    assert "The table is closed." in copy_of(party.anna).text


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("svara 20 200", "bets 20–200"),
        ("50", "bets 50–500"),
        ("tournament", "· tournament"),
        ("tournament fast", "tournament · fast"),
        ("fast tournament svara", "tournament · fast"),
    ],
)
@story()
async def test_invite_takes_a_game_limits_or_a_tournament(party, words, ending):
    await club(party, party.anna, command=f"/invite {words}")
    heading = copy_of(party.anna).text.splitlines()[0]
    assert heading.lower().endswith(ending) and heading.startswith("Svara") == ("svara" in words)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("/invite 1", "The minimum must be at least 2"),
        ("/invite Boris", "like this: /invite"),
        ("/invite @boris", "like this: /invite"),
        ("/invite tournament 20", "like this: /invite"),
        ("/invite new", "You have no club yet."),
        ("/schedule", "/invite starts a club"),
        ("/start cAAAAAAAAAAAAAAAAAAAAAAAAAAAA", "no longer works"),
        ("/start cQAAAAAAAAAAAAAAAAAAAAAAAAAAA", "no longer works"),
        ("/start cQHjDqWcR63-GWJV430", "no longer works"),
        ("/start t1-0-AADpS9qkAS088Rj3", "did not confirm"),
    ],
)
@story()
async def test_what_cannot_work_says_why(party, text, answer):
    assert answer in (await write(party, party.anna, text)).text
    assert tables_of(party.anna) == []


@story()
async def test_invite_in_a_group_points_to_the_private_chat(party):
    assert "in private" in (await party.say(party.anna, "/invite")).text


@story()
async def test_a_new_link_shuts_strangers_out_and_keeps_the_members(party):
    old = await club(party, party.anna, party.boris)
    assert "Only the club's founder" in (await write(party, party.boris, "/invite new")).text
    await write(party, party.anna, "/invite new")
    assert link_of(party.anna) != old
    assert "no longer works" in (await follow(party, party.chary, old)).text
    await follow(party, party.boris, old)
    await follow(party, party.chary, link_of(party.anna))
    assert party.boris.private.last_from_bot.button("Deal") and copy_of(party.chary).button("Join")


@story()
async def test_someone_removed_plays_their_hand_out_and_never_comes_back(party):
    people = party.anna, party.boris, party.chary
    link = await club(party, *people)
    await tap(party, party.anna, "Deal")
    menu = await write(party, party.anna, "/kick")
    await tap(party, party.anna, "Boris", menu)
    assert "Tap again" in (await tap(party, party.anna, "Remove from the club", menu)).text
    await tap(party, party.anna, "Remove from the club", menu)
    old = copy_of(party.boris)
    while "last hand" in copy_of(party.anna).text:
        await showdown(party, people)
    await party.wait(10)
    assert [seat.name for seat in copy_of(party.anna).seats] == ["Anna", "Chary"]
    assert tables_of(party.boris)[-1].is_result
    assert "removed you" in party.boris.private.last_from_bot.text
    assert "removed you" in (await party.boris.press(old.message, old.buttons[0])).text
    assert "removed you" in (await follow(party, party.boris, link)).text
    await delete_data(party, party.boris)
    assert "removed you" in (await follow(party, party.boris, link)).text


@story()
async def test_only_a_second_tap_on_the_same_member_removes_them(party):
    await club(party, party.anna, party.boris, party.chary)
    menu = await card(party, party.anna)
    for label in "New link", "Members", "✖ Boris", "✖ Chary":
        await tap(party, party.anna, label, menu)
    await party.wait(60)
    answer = await tap(party, party.anna, "✖ Boris", menu)
    assert answer.show_alert and "This removes Boris from the club." in answer.text
    assert len(copy_of(party.anna).seats) == 3 and not menu.button("↩")


@story()
async def test_a_member_is_never_told_of_a_group_or_an_admin(party):
    people = party.anna, party.boris
    await club(party, *people, command="/invite tournament")
    await follow(party, party.chary, link_of(party.anna))
    await tap(party, party.anna, "Deal")
    await write(party, party.anna, "/stop 5")
    asked = "/stop, /stop cancel, /kick, /addbot, /settings, /invite new, /schedule, /top, /stats"
    for person in (party.boris, party.chary):
        for text in [*asked.split(", "), "/notify", "/rules", "/balance"]:
            await write(party, person, text)
    await write(party, party.anna, "/settings")
    said = "\n".join(call.string("text") or "" for call in party.telegram.calls)
    assert "The founder can" in said
    assert re.findall(r"(?i).*(?:group|admin).*", said) == []


@story()
async def test_the_founder_can_take_a_removal_back(party):
    link = await club(party, party.anna, party.boris)
    menu = await card(party, party.anna)
    for label in "Members", "✖ Boris", "✖ Boris":
        await tap(party, party.anna, label, menu)
    assert tables_of(party.boris) == [] and "Boris" not in copy_of(party.anna).text
    assert "removed you" in party.boris.private.last_from_bot.text
    await tap(party, party.anna, "↩ Boris", menu)
    await follow(party, party.boris, link)
    assert copy_of(party.boris).button("Join")


@story()
async def test_house_rules_are_the_founders_and_the_clubs_own(party):
    await club(party, party.anna, party.boris)
    await write(party, party.anna, "/settings minimum 50")
    assert "bets 50–500" in copy_of(party.boris).text
    assert (
        "Only the club's founder" in (await write(party, party.boris, "/settings minimum 5")).text
    )
    assert "bets 10–500" in (await write(party, party.anna, "/seka")).text


@story()
async def test_every_member_gets_the_plan_and_those_who_come_are_called(party):
    await club(party, party.anna, party.boris, party.chary)
    await write(party, party.anna, "/schedule in 2 hours tournament")
    await write(party, party.anna, "Paris")
    cards = [person.private.last_from_bot for person in (party.anna, party.boris, party.chary)]
    await tap(party, party.boris, "I am in", cards[1])
    assert all("Coming: Anna and Boris" in each.text for each in cards)
    await party.wait(2 * 3600)
    call = party.boris.private.last_from_bot
    assert "It is time for the game" in call.text and call.buzzes(party.boris)
    assert not party.chary.private.find(lambda message: "🔔 Chary" in message.text)
    await tap(party, party.boris, "Join", call)
    assert "tournament" in copy_of(party.boris).text.lower()


@story()
async def test_a_tournament_ends_with_its_places_in_each_chat(party):
    pair = party.anna, party.boris
    await club(party, *pair, command="/invite tournament fast")
    await tap(party, party.anna, "Deal")
    await write(party, party.anna, "/stop")
    while "🥇" not in party.anna.private.last_from_bot.text:
        await showdown(party, pair)
    assert party.boris.private.last_from_bot.text == party.anna.private.last_from_bot.text
    await tap(party, party.boris, "Rematch", party.boris.private.last_from_bot)
    assert "fast" in copy_of(party.boris).text


@story()
async def test_a_member_who_blocks_the_bot_does_not_hold_the_table_up(party):
    pair = party.anna, party.boris
    await club(party, *pair)
    await tap(party, party.anna, "Deal")
    (await move(party, pair, "Skip")).block_bot()
    await party.wait(65)
    assert any(table.winners for person in pair for table in tables_of(person))


@story()
async def test_a_member_can_leave_and_keeps_their_chips(party):
    await club(party, party.anna, party.boris)
    menu = await card(party, party.boris)
    assert "again" in (await tap(party, party.boris, "Leave the club", menu)).text
    await tap(party, party.boris, "Leave the club", menu)
    assert "not in that club" in (await tap(party, party.boris, "Play", menu)).text
    assert "Club" not in (await write(party, party.boris, "/start")).text
    assert "Boris" not in copy_of(party.anna).text


@story()
async def test_when_the_founder_deletes_their_data_the_next_member_leads(party):
    link = await club(party, party.anna, party.boris)
    await delete_data(party, party.anna)
    assert "Founder: Boris" in (await card(party, party.boris)).text
    keys = [key async for key in party.stage.store.keys()]  # noqa: SIM118
    stored = repr([await party.stage.store.snapshot(key) for key in keys])
    assert "Anna" not in stored and str(party.anna.id) not in stored
    await delete_data(party, party.boris)
    assert "no longer works" in (await follow(party, party.chary, link)).text


@story()
async def test_the_limits_on_members_and_clubs(party, monkeypatch):
    monkeypatch.setattr(clubs, "MOST_MEMBERS", 2)
    monkeypatch.setattr(clubs, "MOST_CLUBS", 1)
    link = await club(party, party.anna, party.boris)
    assert "limit is 2 members" in (await follow(party, party.chary, link)).text
    assert (
        "1 clubs at most" in (await follow(party, party.boris, await club(party, party.dina))).text
    )


@story(allowed_chats="5000000001,5000000002")
async def test_with_a_list_of_allowed_chats_each_member_needs_their_own_id(party):
    link = await club(party, party.anna, party.boris)
    assert len(copy_of(party.anna).seats) == 2
    assert f"id is {party.chary.id}" in (await follow(party, party.chary, link)).text
    assert f"id is {party.dina.id}" in (await write(party, party.dina, "/invite")).text


@story()
async def test_owners_see_ban_and_erase_a_club(party):
    link, store = await club(party, party.anna, party.boris), party.stage.store
    [listed], [copy] = await list_groups(store), party.stage.copies
    name = copy_of(party.anna).text.split(" · ")[1]
    assert await titles(None, [listed]) == {
        listed.chat: f"{name}: members 2, founder {party.anna.id}"
    }
    await Moderation(Action.BAN, listed.chat).apply(store, copy.deletions)
    await BanSync(copy.chat_filter, store, copy.groups).refresh()
    await party.wait(1)
    assert "The table is closed." in copy_of(party.boris).text
    assert (await write(party, party.anna, "/invite")).text == CLOSED
    assert (await follow(party, party.chary, link)).text == CLOSED
    await Moderation(Action.UNBAN, listed.chat).apply(store, copy.deletions)
    await Moderation(Action.ERASE, listed.chat).apply(store, copy.deletions)
    await BanSync(copy.chat_filter, store, copy.groups).refresh()
    assert "no longer works" in (await follow(party, party.boris, link)).text
    assert await list_groups(store) == []


@pytest.mark.parametrize("has_table", [True, False])
@story()
async def test_a_ban_takes_a_plan_away_and_tells_each_member_once(party, has_table):
    people = party.anna, party.boris
    await club(party, *people)
    for text in ("/schedule Paris", "/schedule in 2 hours", *["/stop"] * (not has_table)):
        await write(party, party.anna, text)
    await party.wait(5)
    cards = [person.private.find(lambda message: message.button("I am in")) for person in people]
    [listed], [copy] = await list_groups(party.stage.store), party.stage.copies
    assert listed.tables == has_table
    await Moderation(Action.BAN, listed.chat).apply(party.stage.store, copy.deletions)
    for _start in range(2):
        await BanSync(copy.chat_filter, party.stage.store, copy.groups).refresh()
        await party.wait(5)
    assert all(card.is_deleted for card in cards)
    for person in people:
        assert sum(CLOSED in message.text for message in person.private.bot_messages) == 1


@story()
async def test_members_are_listed_by_name(party):
    names = ["ali", "Bela", "Cem", "dora", "Emil", "Zoya"]
    await club(party, party.anna, *map(party.telegram.user, reversed(names)))
    menu = await card(party, party.anna)
    await tap(party, party.anna, "Members", menu)
    assert [button.text for button in menu.buttons[:-1]] == [f"✖ {name}" for name in names]


@story()
async def test_a_plan_rings_for_members_and_calls_those_who_already_sit_in_the_lobby(party):
    await club(party, party.anna, party.boris)
    await write(party, party.anna, "/schedule zone Paris")
    await write(party, party.anna, "/schedule in 2 hours")
    plan = party.boris.private.last_from_bot
    assert plan.buzzes(party.boris) and not party.anna.private.last_from_bot.buzzes(party.anna)
    await tap(party, party.boris, "I am in", plan)
    await party.wait(2 * 3600)
    for person in party.anna, party.boris:
        soon, now = sounds(party, person.private)[-2:]
        assert "within half an hour" in soon and "It is time" in now
    await tap(party, party.boris, "Join", party.boris.private.last_from_bot)
    assert party.boris.private.last_from_bot.button("Deal")


@story()
async def test_members_hear_when_someone_sits_down_and_the_last_players_of_a_rematch(party):
    anna, boris, _chary = people = party.anna, party.boris, party.chary
    link = await club(party, *people)
    await write(party, anna, "/stop")
    await days_later(party, 8)
    heard = {person: len(sounds(party, person.private)) for person in people}

    def news():
        return [len(sounds(party, person.private)) - heard[person] for person in people]

    await follow(party, boris, link)
    assert news() == [0, 0, 0]
    await tap(party, boris, "Join")
    assert news() == [1, 0, 1]
    await tap(party, anna, "Join", anna.private.last_from_bot)
    await tap(party, anna, "Deal")
    await write(party, anna, "/stop")
    await move(party, people, "Skip")
    await move(party, people, "Fold")
    heard = {person: len(sounds(party, person.private)) for person in people}
    await tap(party, boris, "Rematch", boris.private.last_from_bot)
    assert news() == [1, 0, 0]


@story()
async def test_a_friend_who_was_slow_can_join_hands_later(party):
    pair = party.anna, party.boris
    await follow(party, party.chary, await club(party, *pair))
    assert "Chips are play money" in party.chary.private.bot_messages[0].text
    await tap(party, party.anna, "Deal")
    for _ in range(4):
        await showdown(party, pair)
    assert (await tap(party, party.chary, "Join")).text == "You play from the next hand."


@story()
async def test_stop_from_someone_without_a_seat_is_answered(party):
    await follow(party, party.chary, await club(party, party.anna, party.boris))
    assert "you cannot close it" in (await write(party, party.chary, "/stop")).text
    await tap(party, party.anna, "Leave")
    await write(party, party.anna, "/stop")
    assert "The table is closed." in party.anna.private.last_from_bot.text
    await tap(party, party.boris, "Play")
    assert [seat.name for seat in copy_of(party.boris).seats] == ["Boris"]


async def ban_the_club_of(party, founder):
    store, [copy] = party.stage.store, party.stage.copies
    [listed] = [each for each in await list_groups(store) if each.founder == founder.id]
    await Moderation(Action.BAN, listed.chat).apply(store, copy.deletions)
    await BanSync(copy.chat_filter, store, copy.groups).refresh()
    await party.wait(1)


@pytest.mark.parametrize("command", ["/invite new", "/schedule", "/notify", "/top"])
@story()
async def test_a_command_for_a_banned_club_is_told_that_it_is_closed(party, command):
    await club(party, party.anna, party.boris)
    await ban_the_club_of(party, party.anna)
    for person in (party.anna, party.boris):
        before = person.private.last_from_bot
        answer = await write(party, person, command)
        assert answer is not before and answer.text == CLOSED


@story()
async def test_a_banned_club_does_not_stand_in_the_way_of_another(party):
    await club(party, party.anna)
    await club(party, party.boris, party.anna)
    await write(party, party.anna, "/leave", reply_to=copy_of(party.anna).message)
    await ban_the_club_of(party, party.anna)
    assert "No hand has been" in (await write(party, party.anna, "/top")).text
    assert (await write(party, party.anna, "/invite new")).text == CLOSED


@story()
async def test_an_owner_is_never_told_to_ban_the_member_who_inherited_a_club(party):
    async def question():
        [listed] = [each for each in await list_groups(party.stage.store) if each.club]
        return Moderation(Action.BAN, listed.chat).question(listed) + listed.club

    await club(party, party.anna, party.boris, party.chary)
    await delete_data(party, party.chary)
    assert f"ban {party.anna.id} too" in await question()
    await delete_data(party, party.anna)
    assert "founder deleted" in (asked := await question()) and str(party.boris.id) not in asked
