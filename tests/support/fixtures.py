"""Fixtures for tests that run the bot as a process. A conftest.py imports them."""

import pytest

from tests.support.bot_process import TOKEN, UNHURRIED, BotProcess
from tests.support.redis_server import RedisCluster, RedisServer
from tgbot.simulator import Telegram, serve

__all__ = ["api_url", "cluster", "new_bot", "redis", "telegram"]


@pytest.fixture
async def telegram():
    rates = {name: UNHURRIED[name] for name in ("group_rate", "global_rate")}
    async with Telegram(TOKEN, **rates) as simulator:
        yield simulator
    assert simulator.violations == []


@pytest.fixture
async def api_url(telegram):
    async with serve(telegram) as url:
        yield url


@pytest.fixture
def new_bot(tmp_path, api_url):
    """Makes bots that are not yet started. None may ever write a traceback or the token."""
    bots = []

    def make(**settings):
        bots.append(BotProcess(tmp_path / f"bot-{len(bots)}", api_url, **UNHURRIED | settings))
        return bots[-1]

    yield make
    for bot in bots:
        bot.kill()
    for bot in bots:
        print(bot.output)
        assert "Traceback" not in bot.output
        assert TOKEN.partition(":")[2] not in bot.output


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def cluster(tmp_path):
    with RedisCluster(tmp_path / "cluster") as nodes:
        yield nodes
