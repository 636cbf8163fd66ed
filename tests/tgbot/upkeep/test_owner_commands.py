"""The owners' commands in their private chats."""

import pytest

from tests.support.bot_process import eventually
from tests.support.friends import Friends
from tgbot.chat.render.private_buttons import club_link
from tgbot.cli.audit import audit_store
from tgbot.core.stored.memberships import groups_of
from tgbot.host.chat_ids import FIRST_CLUB
from tgbot.store.opening import open_store
from tgbot.upkeep import owner_commands
from tgbot.upkeep.moderation import read_target

OWNERS_COMMANDS = {"status", "groups", "ban", "unban", "erase"}


@pytest.fixture
def olga(telegram):
    return telegram.user("Olga")


@pytest.fixture
async def bot(host, olga):
    return await host(webhook=True, owners=olga.id)


@pytest.fixture
async def party(bot, telegram):
    friends = Friends(telegram, 2)
    await friends.sit_down()
    return friends


async def ask(person, text):
    asked = person.say(person.private, text)
    return await person.private.until(
        lambda: person.private.find(lambda m: m.from_bot and m.id > asked.id), 60
    )


async def confirm(person, text):
    question = await ask(person, text)
    return (await person.press(question, question.buttons[0])).text


async def shown(person, label):
    chat = person.private
    return await chat.until(lambda: chat.find(lambda message: message.button(label)), 60)


async def books(bot):
    async with open_store(bot.settings) as store:
        return await audit_store(store)


async def test_status_and_groups_keep_a_title_as_text(party, olga):
    party.chat.title = "<b>/erase @admin\u202e\nevil.com & co"
    await party.step()
    status = (await ask(olga, "/STATUS@seka_bot")).text
    assert all(text in status for text in ("✅ The store works", "Open tables: 1", "start: 1"))

    listing = await ask(olga, "/groups")
    assert f"<b>/erase @admin evil.com & co\n{party.chat.id}: tables 1, seated 2" in listing.text
    assert {entity.type for entity in listing.entities} == {"code"}


async def test_a_ban_asks_first_returns_the_bets_and_outlasts_a_restart(bot, host, party, olga):
    question = await ask(olga, f"/ban {party.chat.id}")
    assert "Table of 2" in question.text
    ban = question.button("Ban")
    assert "Nothing was changed" in (await olga.press(question, "Cancel")).text
    assert "already" in (await olga.press(question, ban)).text
    assert bot.bot.chat_filter.allows(party.chat.id)

    message = party.table.message
    assert await confirm(olga, f"/ban {party.chat.id}") == f"{party.chat.id} is banned."
    await party.until(lambda: not message.button("My cards"))
    assert (await books(bot))[1:] == (2000, 2000, [])

    await bot.stop()
    again = await host(webhook=True, owners=olga.id)
    party.host.say(party.chat, "/seka@seka_bot")
    await party.until(lambda: "I only deal in chats" in party.chat.last_from_bot.text)
    assert ", banned" in (await ask(olga, "/groups")).text

    assert "no longer banned" in await confirm(olga, f"/unban {party.chat.id}")
    await eventually(lambda: again.bot.chat_filter.allows(party.chat.id))
    party.host.say(party.chat, "/seka@seka_bot")
    await party.until(lambda: party.chat.last_from_bot.button("Join"))


async def test_erasing_an_upgraded_group_in_play_leaves_nothing_of_it(bot, party, telegram, olga):
    anna = party.host
    old = telegram.group("Old", anna, supergroup=False, with_bot=True)
    anna.say(old, "/seka@seka_bot")
    await old.until(lambda: old.last_from_bot, 60)
    new = anna.upgrade(old)
    await new.until(lambda: new.find(lambda message: message.button("Join")), 60)
    await telegram.delivered(60)

    assert await confirm(olga, f"/erase {new.id}") == f"{new.id} is erased."
    async with open_store(bot.settings) as store:
        assert await store.load(str(new.id)) is None
        assert b"Anna" not in repr(await store.snapshot(str(old.id))).encode()
        assert await groups_of(store, anna.id) == [str(party.chat.id)]
    assert (await books(bot))[1:] == (2000, 2000, [])
    assert not new.find(lambda message: message.button("Join"))
    await party.step()
    anna.say(new, "/seka@seka_bot")
    await new.until(lambda: new.find(lambda message: message.button("Join")), 60)


async def test_a_club_that_is_erased_by_its_link_leaves_no_turn_on_show(bot, telegram, olga):
    people = anna, boris = telegram.user("Anna"), telegram.user("Boris")
    link = (await ask(anna, "/invite")).links[0]
    boris.open_link(link)
    for person, label in ((boris, "Join"), (anna, "Deal")):
        await person.press(await shown(person, label), label)
    hands = [await shown(person, "My cards") for person in people]

    question = await ask(olga, f"/erase {link}")
    assert f"ban {anna.id} too" in question.text
    assert "is erased" in (await olga.press(question, "Erase")).text
    for person, hand in zip(people, hands, strict=True):
        assert "The table is closed" in hand.text and not hand.buttons
        assert person.private.find(lambda message: "has closed that club" in message.text)
    assert "a club that they founded plays on" in (await ask(olga, f"/ban {anna.id}")).text


@pytest.mark.parametrize(
    "text",
    [
        " −1001234 ",
        "—1001234",
        "- 1001234",
        "-1 001 234",
        "-1\u202f001\u202f234",
        "-1,001,234",
        "\u200e-1001234\u2069",
        "`-1001234`",
        "-1001234.",
        "-1001234: tables 1, seated 2, hands dealt 0",
        "-1001234\tbanned",
    ],
)
def test_an_id_is_read_as_it_is_pasted(text):
    assert read_target(text) == -1001234


@pytest.mark.parametrize(
    "text",
    ["", "-", "0", "-1001234 5678", "-1001234 567", "-5, -6", "1.5", "9" * 19, "t.me/b?start=cQ"],
)
def test_what_is_not_one_id_is_not_guessed_at(text):
    assert read_target(text) is None


def test_the_links_of_two_clubs_are_not_one_target():
    clubs = FIRST_CLUB, FIRST_CLUB - 1
    first, second = (f"t.me/b?start={club_link(str(club), bytes(14))}" for club in clubs)
    assert read_target(f"t.me/b?start=play {second} {second}") == clubs[1]
    assert read_target(f"{first} {second}") is None


async def test_nobody_else_can_use_or_see_the_commands(bot, party, telegram, olga):
    anna = party.host
    question = await ask(olga, f"/erase {party.chat.id}")
    help_message = await ask(anna, "/help")
    for message in (help_message, party.table.message):
        await anna.press_data(message, question.button("Erase").data)
    await olga.press_data(party.table.message, question.button("Erase").data)
    for command in OWNERS_COMMANDS:
        anna.say(anna.private, f"/{command} {party.chat.id}")
        olga.say(party.chat, f"/{command}@seka_bot {party.chat.id}")
    await telegram.delivered(60)
    assert (await ask(anna, "/myid")).text == f"Your id is {anna.id}."

    seen = [m.text for m in (*anna.private.bot_messages, *party.chat.bot_messages)]
    assert not [text for text in seen if str(party.chat.id) in text or "The store" in text]
    assert (await books(bot)).held == 2000
    assert telegram.commands_for(olga, olga.private).keys() > OWNERS_COMMANDS | {"seka"}
    for person, chat in ((anna, anna.private), (olga, party.chat)):
        assert not telegram.commands_for(person, chat).keys() & OWNERS_COMMANDS


async def test_a_former_owner_loses_the_menu(bot, host, telegram, olga):
    await bot.stop()
    await host(webhook=True)
    assert not telegram.commands_for(olga, olga.private).keys() & OWNERS_COMMANDS


async def test_an_order_that_cannot_count_says_why(bot, olga, monkeypatch):
    for text, said in [
        ("/ban", "Add a chat's id"),
        ("/erase <Friday>", "Add a chat's id"),
        ("/erase −5", "Nothing is stored for -5"),
        ("/unban -5", "-5 is not banned"),
    ]:
        assert said in (await ask(olga, text)).text
    monkeypatch.setattr(owner_commands, "_CONFIRM_SECONDS", -1)
    assert "too old" in await confirm(olga, "/ban -5")
    assert "Also banned" not in (await ask(olga, "/groups")).text


async def test_an_order_is_not_confirmed_while_the_store_is_full(host, redis, olga):
    await host(webhook=True, owners=olga.id, redis_url=redis.url)
    question = await ask(olga, "/ban -5")
    redis.command("CONFIG", "SET", "maxmemory", 1)
    assert "may not have been done" in (await olga.press(question, "Ban")).text
    await olga.private.until(lambda: "Give Redis more memory" in question.text, 60)
