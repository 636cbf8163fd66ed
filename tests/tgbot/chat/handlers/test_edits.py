"""An edit is answered, and changes nothing."""

import pytest

from tests.support import private
from tests.support.party import story
from tests.tgbot.chat.handlers.test_planning import plan

ANSWER = "An edit does not count. Send it as a new message."


async def edit(party, person, chat, first, second, **how):
    """Returns what the bot posts about the edit."""
    message = person.say(chat, first, **how)
    await party.wait(1)
    before = chat.last_from_bot.id
    person.edit(message, second)
    await party.wait(1)
    return [message.text for message in chat.bot_messages if message.id > before]


@pytest.mark.parametrize(
    ("first", "second"),
    [("/fodl", "/fold"), ("hm", "/bet 50"), ("/skip", "/fold"), ("/tpo", "/top")],
)
@story()
async def test_the_player_to_move_is_told_and_keeps_the_turn(party, first, second):
    party.anna.promote(party.group, party.telegram.bot)
    await party.deal()
    [answer] = await edit(party, party.anna, party.group, first, second)
    assert answer.startswith(f"Anna: {ANSWER} Your move: ")
    assert (party.table.mover, party.table.bank) == ("Anna", 30)


@story()
async def test_what_has_counted_does_not_count_again_in_a_later_turn(party):
    await party.deal(2)
    bet = party.anna.say(party.group, "/bet 10")
    await party.play("Boris Call 10")
    party.anna.edit(bet, "/bet 100")
    await party.wait(1)
    assert ANSWER in party.last.text and (party.table.mover, party.table.bank) == ("Anna", 40)
    assert await edit(party, party.boris, party.group, "/addbot", "/addbot 2") == [
        f"Boris: {ANSWER}"
    ]
    assert party.table.text.count("🤖") == 1


@story()
async def test_an_edit_that_leaves_the_text_as_it_was_gets_no_answer(party):
    await party.deal()
    assert await edit(party, party.anna, party.group, "/bet 10", "/bet 10") == []
    await private.reach(party, party.dina)
    assert await edit(party, party.dina, party.dina.private, "/help", "/help") == []


@story()
async def test_an_edited_reply_to_a_question_is_answered(party):
    await plan(party, "sat 20:00")
    question = await party.say(party.boris, "/schedule add")
    typed = party.boris.say(party.group, "sun 8pn", reply_to=question)
    await party.wait(1)
    party.boris.edit(typed, "sun 8pm")
    await party.wait(1)
    assert party.last.text == f"Boris: {ANSWER}"

    await party.deal()
    await party.tap(party.anna, "Amount")
    answer, prompt = await edit(party, party.anna, party.group, "7o", "70", reply_to=party.last)
    assert ANSWER in answer and "reply with your amount" in prompt and party.table.bank == 30


@pytest.mark.parametrize("text", ["/fold", "fold", "/invite", "hello"])
@story()
async def test_in_private_every_edit_is_answered(party, text):
    await private.club(party, party.anna, party.boris)
    await private.write(party, party.anna, "deal")
    mover = private.mover_among((party.anna, party.boris))
    assert await edit(party, mover, mover.private, "/fodl", text) == [ANSWER]
    assert private.copy_of(mover).button("Skip")
