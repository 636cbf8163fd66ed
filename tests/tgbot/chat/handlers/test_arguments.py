"""What follows a command is used, or else its sender is told that it was not."""

import dis

import pytest

from tests.support.party import story
from tests.support.private import write
from tgbot.chat.handlers.registry import COMMANDS, UNLISTED


def test_every_handler_reads_its_argument():
    def reads(handler):
        return any(
            "argument" in str(step.argval)
            for step in dis.get_instructions(handler)
            if step.opname.startswith("LOAD_FAST")
        )

    deaf = [name for name, handler in (COMMANDS | UNLISTED).items() if not reads(handler)]
    assert deaf == ["check"]  # It is always refused.


@story()
async def test_balance_gives_the_chips_of_whoever_is_named(party):
    await party.seat(2, chips={"Anna": 700, "Boris": 1300})
    for words in "Boris", "@boris", "bor", "Boris?":
        assert (await party.say(party.anna, f"/balance {words}")).text == "Boris · 1,300 chips"
    for words in "", "me", "my chips", "please", "🙂":
        assert "You have 700 chips." in (await party.say(party.anna, f"/balance {words}")).text
    assert "no record under that name" in (await party.say(party.anna, "/balance Zed")).text


@story()
async def test_a_command_that_only_shows_something_says_what_it_ignored(party):
    await party.seat(2)
    for name in "help", "top", "privacy", "organiser":
        answer = await party.say(party.anna, f"/{name} week")
        assert party.group.bot_messages[-2].text == f"Anna: I ignored what came after /{name}."
        assert (await party.say(party.anna, f"/{name} please")).text == answer.text
        assert party.group.bot_messages[-2] is answer


@pytest.mark.parametrize("name", ["ladder", "endguide", "cards"])
@story()
async def test_a_command_that_acts_waits_to_be_sent_alone(party, name):
    answer = await write(party, party.anna, f"/{name} 3")
    assert party.anna.private.bot_messages == [answer]
    assert answer.text == f"Send /{name} with nothing after it."


@story()
async def test_somebody_elses_name_is_not_passed_over(party):
    assert "nothing after it" in (await party.say(party.anna, "/notify Boris")).text
    assert "I will call you" in (await party.say(party.anna, "/notify on")).text
    await party.seat(2)
    await party.say(party.anna, "/kick Boris")
    await party.say(party.anna, "/unkick Zed")
    assert "no record under that name" in party.group.bot_messages[-2].text
