"""Copies that freeze, and clocks that are wrong."""

import asyncio
from itertools import count

import pytest

from tests.simulation.fleet import Fleet
from tests.support.party import story
from tgbot.telegram.intake.delivery import Delivery


async def tap_into_a_frozen_copy(party):
    """Anna bets with 10 s left. The copy that gets the tap freezes, and is sent no more."""
    fleet = party.stage
    await party.deal()
    [healthy] = fleet.processes
    frozen = await fleet.start_copy()
    await party.wait(50)
    frozen.freeze()
    fleet.processes = [frozen]
    party.anna.press(party.table.message, "Bet 10")
    await party.wait()
    fleet.processes = [healthy]
    return frozen


def chatter(party, rate):
    async def ask():
        while True:
            stranger = party.telegram.user("Stranger")
            stranger.say(party.telegram.group("Strangers", stranger, with_bot=True), "/start")
            await party.wait(1 / rate)

    return asyncio.create_task(ask())


@pytest.mark.parametrize("seconds", [20, 45])
@story(on=Fleet)
async def test_a_tap_in_a_frozen_copy_is_waited_for(party, seconds):
    frozen = await tap_into_a_frozen_copy(party)
    await party.wait(seconds)
    party.stage.processes.append(frozen)
    frozen.thaw()
    await party.wait(1)
    assert (party.table.mover, party.table.bank) == ("Boris", 40)


@story(on=Fleet)
async def test_a_busy_bot_notices_a_frozen_copy_too(party):
    frozen = await tap_into_a_frozen_copy(party)
    party.stage.processes.append(frozen)
    busy = chatter(party, rate=5)
    await party.wait(20)
    busy.cancel()
    frozen.thaw()
    await party.wait(1)
    assert (party.table.mover, party.table.bank) == ("Boris", 40)


@story()
async def test_a_pile_of_updates_beside_a_trickle_never_comes_to_look_usual(party):
    class Api:
        async def call(self, method, seconds):
            return {"pending_update_count": 30}

        def telegram_time(self, now):
            return now

    delivery = Delivery(Api(), party.stage.world, count().__next__)  # one arrives in each look
    for _ in range(5):
        assert (await delivery.works(), await delivery.is_held_up()) == (True, True)
        await party.wait(30)


@story(on=Fleet, turn_seconds=15)
async def test_a_bot_so_busy_that_an_update_is_always_pending_still_folds_the_silent(party):
    await party.deal()
    party.stage.store_round_trip = 0.1
    busy = chatter(party, rate=20)
    await party.wait(14)
    assert party.table.mover == "Anna"
    assert party.telegram.pending > 1
    await party.wait(6)
    busy.cancel()
    assert party.table.mover == "Boris"
    await party.wait(2)


@pytest.mark.parametrize("skew", [-120, -30, 3, 30, 120])
@story(on=Fleet)
async def test_a_turn_lasts_its_clock_whatever_a_copy_takes_the_time_to_be(party, skew):
    [first] = party.stage.processes
    await party.deal()
    await party.stage.start_copy(skew)
    await party.wait(5)
    await party.play("Anna Bet 10")
    first.skew = -skew  # Somebody sets its machine's clock.
    await party.wait(59)
    assert party.table.mover == "Boris"
    await party.wait(2)
    assert party.table.mover == "Chary"


def set_the_stores_clock(party, monkeypatch, ahead):
    async def time():
        return party.stage.world.now() + ahead

    monkeypatch.setattr(party.stage.store, "time", time)


@story()
async def test_nobody_is_folded_when_the_stores_clock_jumps_ahead(party, monkeypatch, caplog):
    await party.deal()
    await party.wait(10)
    set_the_stores_clock(party, monkeypatch, 55)
    await party.wait(45)
    assert party.table.mover == "Anna"
    assert "the store's clock jumped by +55 s" in caplog.text
    await party.wait(25)
    assert party.table.mover == "Boris"


@pytest.mark.parametrize("ahead", [-600, 600])
@story(on=Fleet, turn_seconds=15)
async def test_webhook_errors_are_dated_by_telegrams_clock(party, monkeypatch, ahead):
    fleet = party.stage
    await fleet.kill_copies()
    set_the_stores_clock(party, monkeypatch, ahead)
    await fleet.start_copy(ahead)
    await party.deal()
    await party.wait(5)
    # The webhook is out of reach for a while, and Telegram's next try is long after that.
    running, fleet.processes = fleet.processes, []
    tap = party.anna.press(party.table.message, "Bet 10").update
    await party.telegram.until(lambda: tap.deliveries == 6, 60)
    fleet.processes = running
    await party.telegram.until(lambda: tap.confirmed, 60)
    await party.wait(1)
    assert (party.table.mover, party.table.bank) == ("Boris", 40)

    # That error is past, whatever our own clock makes of its date.
    await party.wait(90)
    assert (await party.game()).hands > 1
