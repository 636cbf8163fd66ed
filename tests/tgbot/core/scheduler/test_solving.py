"""A hard computer solves its turn while its group goes on, or else plays by the network."""

import asyncio
from dataclasses import replace
from unittest.mock import patch

import pytest

from engine.computer import player
from tests.support.party import story
from tests.support.stage import Stage
from tests.tgbot.miniapp.pages import Page


def taking(seconds, effort=Stage.effort):
    class Timed(Stage):
        def __init__(self, **settings):
            super().__init__(**settings)
            self.world = replace(self.world, offload_solving=self._solve, effort=effort)
            self.seconds, self.solves, self._thread = seconds, 0, asyncio.Lock()

        async def _solve(self, work):
            self.solves += 1
            async with self._thread:
                await asyncio.sleep(self.seconds)
                return work()

    return Timed


def fallbacks(party):
    return party.stage.metrics.registry.get_sample_value("seka_solver_fallbacks_total")


async def face_a_hard_computer(party):
    party.use_group(party.anna.private)
    await party.say(party.anna, "/seka")
    await party.fix_dealer(2)
    await party.tap(party.anna, "Hard", party.last)
    await party.play("Anna Skip")


async def reply_to_a_bet(party, meanwhile=None):
    """How long the computer took, and whether its move was the network's."""
    clock = party.stage.world.now
    with patch.object(player, "trained_move", wraps=player.trained_move) as network:
        party.anna.say(party.group, "/bet 10")
        began = clock()
        if meanwhile:
            await meanwhile()
        while (await party.game()).tables[0].hand.moves < 3:
            await party.wait(0.02)
    assert fallbacks(party) == network.call_count
    return round(clock() - began, 1), network.called


@story(on=taking(0.3, effort=1))
async def test_a_chat_gets_the_move_as_soon_as_it_is_solved(party):
    await face_a_hard_computer(party)
    assert await reply_to_a_bet(party) == (0.3, False)


@story(on=taking(0.6), app_url="https://127.0.0.1:9/app/")
async def test_a_live_table_waits_no_longer_than_it_would_have(party):
    await face_a_hard_computer(party)
    page = await Page.open(party, party.anna)
    assert await reply_to_a_bet(party) == (1, False)
    assert page.is_open


@story(on=taking(5))
async def test_a_slow_solve_holds_up_nobody_and_is_given_up_after_a_second(party):
    async def ask():
        assert "You have" in await party.balance(party.anna)

    await face_a_hard_computer(party)
    assert await reply_to_a_bet(party, ask) == (1, True)
    await party.wait(6)
    assert (await party.game()).tables[0].hand.moves == 3


@pytest.mark.parametrize(("seconds", "solved"), [(0.05, 5), (0.15, 3), (0.3, 2), (0.7, 1)])
@story(on=taking(0))
async def test_a_rush_of_turns_begins_no_solve_that_would_end_too_late(party, seconds, solved):
    party.stage.seconds = seconds
    people = [party.telegram.user(f"Anna {number}") for number in range(5)]
    for person in people:
        party.anna = party.people["Anna"] = person
        await face_a_hard_computer(party)
    for person in people:
        person.say(person.private, "/bet 10")
    await party.wait(5)
    assert (party.stage.solves, fallbacks(party)) == (solved, len(people) - solved)


@pytest.mark.parametrize(
    ("first", "pause", "solves"), [(0.9, 1, 2), (1.1, 2, 2), (2, 5, 1), (2, 8, 2), (60, 71, 2)]
)
@story(on=taking(0))
async def test_a_late_solve_is_followed_by_a_rest(party, first, pause, solves):
    party.stage.seconds = first
    await face_a_hard_computer(party)
    party.anna.say(party.group, "/bet 10")
    party.anna = party.people["Anna"] = party.telegram.user("Anna 2")
    await party.wait(pause)
    await face_a_hard_computer(party)
    party.anna.say(party.group, "/bet 10")
    await party.wait(1)
    assert party.stage.solves == solves


@story(on=taking(0.5))
async def test_a_solve_that_dies_with_its_copy_stops_no_table(party):
    async def restart():
        await party.wait(0.1)
        await party.stage.kill_copies()
        await party.stage.start_copy()

    await face_a_hard_computer(party)
    seconds, by_network = await reply_to_a_bet(party, restart)
    assert seconds <= 3 and by_network
