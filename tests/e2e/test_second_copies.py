"""Two programs with one token."""

import os
import signal

import pytest

from tests.support.friends import Friends
from tests.support.hosting import has_started, seka_at_a_terminal


@pytest.mark.slow
async def test_a_laptop_asks_first_and_the_live_bot_wins_its_updates_back(telegram, new_bot):
    olga, party = has_started(telegram.user("Olga")), Friends(telegram, 2)
    alarms, live = olga.private, new_bot(webhook=True, owners=olga.id)
    await live.start()
    await party.sit_down()

    unattended = await new_bot().command("run")
    assert (unattended.code, "--take-over" in unattended.err) == (2, True)
    with seka_at_a_terminal("\n") as program:
        declined = await new_bot(program=program).command("run")
    assert (declined.code, "Go on? [y/N]" in declined.err) == (2, True)
    assert "deleteWebhook" not in [call.method for call in telegram.calls]

    with seka_at_a_terminal("y\n") as program:
        laptop = new_bot(program=program)
        await laptop.start()
    await live.logged("registered it again")
    await laptop.logged("another program takes")
    assert "laptop" in (await alarms.until(lambda: alarms.last_from_bot, 60)).text
    await party.play(1)


@pytest.mark.slow
@pytest.mark.parametrize("shares_store", [True, False])
async def test_a_stopped_bots_webhook_is_taken_unattended(shares_store, telegram, new_bot):
    old = new_bot(webhook=True)
    await old.start()
    await old.stop()
    new = new_bot(**{"data_dir": old.settings["data_dir"]} if shares_store else {})
    await new.start()
    assert telegram.webhook is None
    assert ("now come here" in new.output) != shares_store


@pytest.mark.slow
@pytest.mark.parametrize(("store", "end"), [("sqlite", "SIGKILL"), ("redis", "SIGSTOP")])
async def test_of_two_copies_one_polls_and_the_other_stands_by(
    store, end, telegram, new_bot, request, tmp_path
):
    url = request.getfixturevalue("redis").url if store == "redis" else None
    first, second = (new_bot(redis_url=url, data_dir=tmp_path / "data") for _ in range(2))
    party = Friends(telegram, 2)
    await first.start()
    await party.sit_down()
    await second.start()
    await second.logged("another copy sees to polling")
    await party.play(2)
    assert (await second.metrics())["seka_moves_total"] == 0
    assert 409 not in [call.status for call in telegram.calls]
    os.kill(first.pid, signal.Signals[end])
    await party.play(2)
    if end == "SIGSTOP":
        table = await party.turn()
        os.kill(first.pid, signal.SIGCONT)
        await first.logged("another copy sees to polling")
        await first.metrics()
        # A call that it was frozen in has gone out by now. If that posted an old hand, it must go.
        await party.until(lambda: party.table.text == table.text)
        await party.play(2)
    party.check_banks()
    assert (await second.command("audit")).code == 0
