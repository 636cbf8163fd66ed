"""A chat's own command menus may fail or wait. Nothing else does on their account."""

import pytest

from tests.support.party import story
from tgbot.simulator import Fault

METHOD = "setMyCommands"


def tries(party):
    return sum(call.method == METHOD for call in party.telegram.calls)


def menu(party, group=None):
    return party.telegram.commands("chat", "", (group or party.group).id)


@pytest.mark.parametrize(
    "fault", [Fault.flood(480), Fault.bad_gateway(), Fault.error(400, "chat not found")]
)
@story(group_rate=20)
async def test_play_goes_on_while_menus_are_refused(party, fault):
    await party.deal()
    await party.wait(10)
    party.telegram.inject(fault, method=METHOD, times=None)
    await party.say(party.anna, "/language en")
    await party.tap(party.anna, "Bet 10")
    assert (tries(party), party.table.mover) == (1, "Boris")
    await party.wait(61)
    assert party.table.mover == "Chary"


@story()
async def test_menus_wait_out_a_429_in_every_chat_and_then_have_the_latest_language(party):
    other = party.telegram.group("Other", party.anna, with_bot=True)
    party.telegram.inject(Fault.flood(480), method=METHOD)
    await party.say(party.anna, "/language tr")
    party.anna.say(other, "/language ru")
    await party.wait(10)
    await party.stage.kill_copies()
    await party.stage.start_copy()
    await party.say(party.anna, "/language ru")
    await party.wait(465)
    assert tries(party) == 1
    await party.wait(10)
    assert menu(party) == menu(party, other) != {}


@story()
async def test_menus_are_tried_again_after_an_outage(party):
    party.telegram.inject(Fault.bad_gateway(), method=METHOD)
    await party.say(party.anna, "/language ru")
    assert menu(party) == {}
    await party.wait(65)
    assert "seka" in menu(party)
