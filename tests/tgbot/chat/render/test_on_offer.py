"""Only what can work is offered, and one table's messages come before the next one's."""

import re

import pytest

from tests.support.party import story
from tests.support.private import club, copy_of, follow, move, tap, write
from tests.tgbot.miniapp.pages import Page, app_story

IN_COMPANY = {"top", "sitout", "pause", "resume"}


def listed(message):
    return set(re.findall(r"^/(\w+) –", message.text, re.MULTILINE))


def labels(message):
    return [button.text for button in message.buttons]


@story()
async def test_help_lists_what_works_where_it_is_asked(party):
    in_group, alone = await party.say(party.anna, "/help"), await write(party, party.anna, "/help")
    assert listed(in_group) - listed(alone) == {"schedule", "notify", *IN_COMPANY}
    assert listed(alone) - listed(in_group) == {"invite", "hint"}
    assert not re.search("admin|quiet", alone.text)
    assert "Auto-fold" not in in_group.text + alone.text
    await party.seat(1)
    assert listed(await write(party, party.anna, "/help")) - listed(alone) == IN_COMPANY
    await club(party, party.anna)
    assert listed(in_group) - listed(await write(party, party.anna, "/help")) == {"notify"}


@story()
async def test_practice_has_no_settings_for_a_clock_or_a_group(party):
    alone = await write(party, party.anna, "/settings")
    in_group = await party.say(party.anna, "/settings")
    assert set(labels(in_group)) - set(labels(alone)) == {
        "Turn clock",
        "Mentions",
        "Quiet tables",
        "Higher limits",
    }


@pytest.mark.parametrize(
    "text", ["/seka quiet", "/tournament quiet", "/seka тихо 20", "/svara quiet"]
)
@story()
async def test_a_quiet_table_in_private_is_refused_with_the_way_to_friends(party, text):
    answer = await write(party, party.anna, text)
    assert ("/invite" in answer.text, party.anna.private.bot_messages) == (True, [answer])


@story()
async def test_a_copy_offers_join_only_to_someone_who_has_not_entered(party):
    link = await club(party, party.anna, party.boris, command="/invite tournament")
    lobby = await follow(party, party.chary, link)
    assert labels(lobby) == ["Rules", "Join", "📨 Invite friends"]
    assert "\nTo play, tap Join.\n" in lobby.text
    for _seat in range(9):
        await tap(party, party.anna, "Add computer")
    await party.wait(10)
    await tap(party, party.chary, "Join", lobby)
    assert "Also entered: Chary" in lobby.text and "Leave" in labels(lobby)
    assert "Join" not in [*labels(lobby), *re.findall(r"\w+", lobby.text)]
    assert "Join" not in copy_of(party.anna).text


@story()
async def test_a_leaver_is_not_offered_a_table_that_is_closing(party):
    people = party.anna, party.boris
    await club(party, *people)
    await tap(party, party.anna, "Deal")
    await move(party, people, "Skip")
    await write(party, party.anna, "/stop")
    await write(party, party.boris, "/leave")
    await party.wait(10)
    assert not party.boris.private.find(lambda message: message.button("Join"))


@app_story()
async def test_the_page_explains_the_blind_before_ones_turn_and_only_until_it_is_known(party):
    await party.deal(2)
    page = await Page.open(party, party.boris)
    assert page.me["hint"].endswith("If you look or Skip, you play no blind.")
    await party.play("Anna Skip, Anna Fold, Boris Skip, Boris Fold")
    await party.wait(9)
    assert (page.me["isBlind"], page.me.get("hint")) == (True, None)


@pytest.mark.parametrize("rate", [20, 10**5])
def test_the_first_match_of_the_ladder_comes_after_the_summary_of_practice(rate):
    @story(group_rate=rate)
    async def play(party):
        greeting = await write(party, party.anna, "/start")
        await tap(party, party.anna, "Play", greeting)
        await tap(party, party.anna, "Easy")
        while not copy_of(party.anna).is_result:
            await write(party, party.anna, "/skip")
            await write(party, party.anna, "/fold")
            await party.wait(10)
        await tap(party, party.anna, "Ladder", greeting)
        await party.wait(30)
        chart, summary, match = party.anna.private.bot_messages[-3:]
        assert chart.photo and summary.button("Rematch") and "Ladder 1/6" in match.text

    play()


@story(group_rate=20)
async def test_a_groups_next_table_comes_after_the_summary_of_its_last(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    party.anna.say(party.group, "/stop")
    party.anna.say(party.group, "/seka")
    await party.wait(30)
    summary, lobby = party.group.bot_messages[-2:]
    assert summary.button("Rematch") and lobby.button("Deal")
