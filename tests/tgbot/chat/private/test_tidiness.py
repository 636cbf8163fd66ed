"""A private chat holds nothing that misleads, and says whose table it shows."""

from urllib.parse import unquote

import pytest

from tests.support.party import story
from tests.support.private import (
    club,
    copy_of,
    follow,
    link_of,
    quiet_table,
    reach,
    sounds,
    tap,
    write,
)

CALLS = "https://t.me/seka_bot?start=calls"


def saying(person, words):
    return [message for message in person.private.bot_messages if words in message.text]


@story()
async def test_a_call_takes_one_request(party):
    await reach(party, party.anna)
    await party.deal(2)
    await party.play("Anna Skip")
    began = len(party.telegram.calls)
    await party.wait(25)
    calls = [c for c in [*party.telegram.calls][began:] if c.chat_id == party.anna.id]
    assert [call.method for call in calls] == ["sendMessage"]


@pytest.mark.parametrize("is_in_card", [False, True])
@story()
async def test_no_button_or_message_goes_on_sharing_a_replaced_link(party, is_in_card):
    anna = party.anna
    old = await club(party, anna, party.boris)
    await write(party, anna, "/invite")
    if is_in_card:
        await tap(party, anna, "Menu", await write(party, anna, "/start"))
        for card in [anna.private.last_from_bot] * 2:
            await tap(party, anna, "New link", card)
    else:
        await write(party, anna, "/invite new")
    await party.wait(3)
    shown = [*anna.private.bot_messages, *party.boris.private.bot_messages]
    links = [m.text for m in shown] + [unquote(b.url or "") for m in shown for b in m.buttons]
    assert not any(old in each for each in links)
    assert sum(link_of(anna) in each for each in links) == 4 + is_in_card


@story()
async def test_a_question_about_the_table_goes_when_something_else_is_typed(party):
    await club(party, party.boris, party.anna)
    await quiet_table(party, party.anna)
    for command in ("/top", "/leave", "/balance"):
        await write(party, party.anna, command)
        assert len(saying(party.anna, "Which table")) == 1
    await write(party, party.anna, "/help")
    assert saying(party.anna, "Which table") == []


@pytest.mark.parametrize(
    ("stop", "resume"), [("/mute", "/unmute"), ("Mute!", "unmute please"), ("🔕 Mute", "/UNMUTE")]
)
@story()
async def test_mute_can_be_typed_and_only_the_latest_answer_stays(party, stop, resume):
    anna = party.anna
    await follow(party, anna, CALLS)
    await write(party, anna, stop)
    await party.deal(2)
    await party.wait(21)
    assert (party.mentions(anna), sounds(party, anna.private)) == (1, [])
    await write(party, anna, resume)
    assert [message.text[:20] for message in saying(anna, "call you")] == ["I will call you here"]
    await party.play("Anna Bet 10, Boris Call 10")
    await party.wait(21)
    assert party.mentions(anna) == 1 and sounds(party, anna.private)


@story()
async def test_mute_in_a_group_is_left_to_its_moderators(party):
    await party.seat(2)
    before = party.calls
    await party.say(party.anna, "/mute")
    assert party.calls == before


@pytest.mark.parametrize("text", ["{}", "Come and play Seka with me.\n{}", "{}."])
@story()
async def test_a_pasted_link_leads_in_and_the_newcomer_hears_whose_club_it_is(party, text):
    link = await club(party, party.anna)
    await write(party, party.boris, text.format(link))
    assert saying(party.boris, "Founder: Anna") and copy_of(party.boris).button("Join")


@story()
async def test_a_call_to_a_table_in_the_group_offers_to_come_in_private(party):
    await party.say(party.boris, "/notify")
    call = await party.say(party.anna, "/seka")
    assert party.boris in call.mentioned and CALLS in call.links
