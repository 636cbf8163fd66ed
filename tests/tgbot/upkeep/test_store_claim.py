"""Two bots' tokens and one data folder."""

import pytest

from tests.support.bot_process import UNHURRIED
from tests.support.friends import Friends
from tgbot.host.errors import BadSetting
from tgbot.host.world import World
from tgbot.simulator import Telegram, serve
from tgbot.store.opening import open_store
from tgbot.upkeep import store_claim
from tgbot.upkeep.store_claim import CLAIM, Claim, StoreClaim

OTHER = "7000002:another-token"


@pytest.fixture
async def other():
    async with Telegram(OTHER, group_rate=UNHURRIED["group_rate"]) as bot, serve(bot) as url:
        yield {"bot_token": OTHER, "api_url": url}, bot


async def test_a_second_bot_is_refused_until_the_first_has_stopped(host, telegram, other):
    settings, elsewhere = other
    first, party = await host(), Friends(telegram, 2)
    await party.sit_down()
    with pytest.raises(BadSetting, match=r"7000001, is running on SQLite.*own SEKA_DATA_DIR"):
        await host(**settings)
    assert [call.method for call in elsewhere.calls] == ["getMe"]
    await party.step()

    await first.stop()
    assert not (await host(**settings)).task.done()


async def test_a_killed_bots_claim_lapses_and_one_that_only_slept_must_go(host, monkeypatch):
    monkeypatch.setattr(store_claim, "RENEW_SECONDS", 0.01)
    first = await host()
    await first.stop()
    async with open_store(first.settings) as store:
        asleep = StoreClaim(first.settings, 5, store, World())
        await asleep.acquire()
        await host()
        with pytest.raises(BadSetting, match="7000001"):
            await asleep.renew()


async def test_a_running_bot_ends_when_another_has_moved_in(host):
    bot = await host()
    async with open_store(bot.settings) as store:
        await CLAIM.change(store, lambda _: Claim(5, {"copy": 0}))
    with pytest.raises(BadSetting, match="the id 5"):
        await bot.task
