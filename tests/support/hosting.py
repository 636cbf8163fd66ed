"""Run the whole service in this process with its waits cut short, or `seka` in other settings."""

import asyncio
import logging
import os
import sys
from contextlib import contextmanager

import pytest

from tests.support.bot_process import SECRET, TOKEN, UNHURRIED, eventually
from tests.support.programs import free_port
from tgbot import service
from tgbot.host.settings import parse_settings
from tgbot.wiring import Bot

_SHORT_WAITS = {
    "tgbot.upkeep.health.RENEW_SECONDS": 0.1,
    "tgbot.upkeep.alarms._SETTLE_SECONDS": 0.05,
    "tgbot.upkeep.bans._REFRESH_SECONDS": 0.1,
    "tgbot.upkeep.heartbeat._BEAT_SECONDS": 0.1,
    "tgbot.upkeep.owner_sender._GAP_SECONDS": 0.01,
    "tgbot.telegram.intake.polling._RETRY_SECONDS": 0.1,
    "tgbot.telegram.intake.server._LINGERING_SECONDS": 0.3,
    "tgbot.telegram.intake.connection_limits._SWEEP_SECONDS": 0.1,
    "tgbot.telegram.intake.webhook_monitor._CHECK_SECONDS": 0.1,
}


def has_started(person):
    """The bot may write to this person, as after a /start long ago."""
    person.private.members[person.private.bot.id] = "member"
    return person


async def stop_table(friends):
    """Send /stop, and play the last hand out."""
    chat = friends.chat
    await friends.turn()
    friends.host.say(chat, "/stop@seka_bot")
    await eventually(lambda: chat.find(lambda message: message.button("Play on")))
    # Until the table says so too, a step would take that edit for its own move's.
    await friends.until(lambda: "closes after this hand" in friends.table.text)
    while not chat.find(lambda message: message.button("Rematch")):
        if friends.table.mover or friends.table.button("Svara"):
            await friends.step()
        await asyncio.sleep(0.02)


def seka_with(**variables):
    """A `program` for `BotProcess` that has these variables too."""
    assigned = [f"{name}={value}" for name, value in variables.items()]
    return ["env", *assigned, sys.executable, "-m", "tgbot"]


def seka_with_short_lease():
    """A `program` whose next start waits 1 s for a killed poller's lease, instead of 6."""
    start = "import tgbot.service as s; s._POLLER_SECONDS = 1; import tgbot.__main__"
    return [sys.executable, "-c", start]


@contextmanager
def seka_at_a_terminal(typed):
    """A `program` whose user types this."""
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, typed.encode())
        yield ["sh", "-c", f'exec "$@" <{os.ttyname(terminal)}', "sh", *seka_with()]
    finally:
        os.close(keyboard)
        os.close(terminal)


class Hosted:
    def __init__(self, settings):
        self.settings = settings
        self.bot = None  # once the service has put it together
        self.url = f"http://127.0.0.1:{settings.port}"
        self.task = asyncio.create_task(service.serve(settings))

    async def stop(self):
        self.task.cancel()
        await asyncio.wait([self.task])


@pytest.fixture
async def host(api_url, tmp_path, monkeypatch, caplog):
    """Starts copies, which share one data folder. Takes settings as `BotProcess` does."""
    for name, seconds in _SHORT_WAITS.items():
        monkeypatch.setattr(name, seconds)
    caplog.set_level(logging.INFO, "tgbot")
    copies = []

    def noted_bot(settings, *parts):
        copy = next(copy for copy in reversed(copies) if copy.settings is settings)
        copy.bot = Bot(settings, *parts)
        return copy.bot

    monkeypatch.setattr(service, "Bot", noted_bot)

    async def start(webhook=False, **given):
        port = free_port()
        values = {"bot_token": TOKEN, "api_url": api_url, "port": port, "data_dir": tmp_path}
        if webhook:
            values |= {"webhook_url": f"http://127.0.0.1:{port}/webhook", "webhook_secret": SECRET}
        values |= UNHURRIED | given
        starts = caplog.text.count("is dealing")
        copy = Hosted(parse_settings({f"SEKA_{k.upper()}": str(v) for k, v in values.items()}))
        copies.append(copy)
        await eventually(lambda: copy.task.done() or caplog.text.count("is dealing") > starts)
        if copy.task.done():
            copy.task.result()
        return copy

    yield start
    for copy in copies:
        await copy.stop()
    assert "a background task failed" not in [r.message for r in caplog.get_records("call")]
