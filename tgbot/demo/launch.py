"""Start the simulator, the bot and the page, all on the loopback interface."""

import asyncio
import logging
import os
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from tgbot import service, simulator
from tgbot.demo.group import Group
from tgbot.demo.site import serve_site
from tgbot.host.errors import Fault
from tgbot.host.settings import Settings, parse_settings
from tgbot.host.signals import until_stopped

_HOST = "127.0.0.1"
_USUAL_PORT = 8000
_START_SECONDS = 60
_MESSAGES_KEPT = 200

# Telegram's limits would make someone who plays three seats wait for their own moves.
_GROUP_RATE, _GLOBAL_RATE = 60_000, 1_000
# Nobody is folded while they read the rules.
_TURN_SECONDS = 3600
_PAUSE_SECONDS = 6


@dataclass(frozen=True)
class Demo:
    url: str
    group: Group
    bot: asyncio.Task[None]


async def run_demo(port: int | None) -> None:
    # The bot's usual first lines invite one to add it to a group on Telegram.
    logging.getLogger("tgbot").setLevel(logging.WARNING)
    await until_stopped(_serve(port))


async def _serve(port: int | None) -> None:
    async with open_demo(port) as demo:
        print(f"The demo is ready at {demo.url}\nOpen it in a browser. Ctrl-C ends it.", flush=True)
        await asyncio.shield(demo.bot)


@asynccontextmanager
async def open_demo(port: int | None) -> AsyncIterator[Demo]:
    """Yields once the table is open and the page is served."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(port))
        folder = stack.enter_context(TemporaryDirectory(prefix="seka-demo-"))
        telegram = simulator.Telegram(
            f"7000000000:{secrets.token_hex(18)}",
            group_rate=_GROUP_RATE,
            global_rate=_GLOBAL_RATE,
            calls_kept=0,
            messages_kept=_MESSAGES_KEPT,
        )
        await stack.enter_async_context(telegram)
        api_url = await stack.enter_async_context(simulator.serve(telegram))

        url = f"http://{_HOST}:{listener.getsockname()[1]}"
        telegram.main_app_url = f"{url}/app/"
        settings = _settings(telegram.token, api_url, telegram.main_app_url, folder)
        bot = asyncio.create_task(service.serve(settings))
        stack.push_async_callback(_stop, bot)
        group = Group(telegram)
        opening = asyncio.create_task(group.open_table())
        stack.push_async_callback(_stop, opening)
        done, _ = await asyncio.wait(
            (bot, opening), timeout=_START_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        if not done:
            raise Fault(f"The demo's bot opened no table in {_START_SECONDS} s. Start it again.")
        for task in done:
            task.result()

        bot_url = f"http://{_HOST}:{settings.port}"
        await stack.enter_async_context(serve_site(group, listener, bot_url))
        yield Demo(url, group, bot)


def _settings(token: str, api_url: str, app_url: str, folder: str) -> Settings:
    """Nothing comes from the environment: the user's own bot and data must stay untouched."""
    with _listen(0) as probe:
        port = probe.getsockname()[1]
    return parse_settings(
        {
            "SEKA_BOT_TOKEN": token,
            "SEKA_API_URL": api_url,
            "SEKA_WEBHOOK_URL": f"http://{_HOST}:{port}/webhook",
            "SEKA_APP_URL": app_url,
            "SEKA_HOST": _HOST,
            "SEKA_PORT": str(port),
            "SEKA_DATA_DIR": folder,
            "SEKA_BACKUP_DIR": "off",
            "SEKA_DURABILITY_CHECK": "off",
            "SEKA_GROUP_RATE": str(_GROUP_RATE),
            "SEKA_GLOBAL_RATE": str(_GLOBAL_RATE),
            "SEKA_TURN_SECONDS": str(_TURN_SECONDS),
            "SEKA_PAUSE_SECONDS": str(_PAUSE_SECONDS),
        }
    )


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(Fault):
            return _listen(_USUAL_PORT)
        return _listen(0)
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise Fault(
            f"Cannot listen on {_HOST}:{port}: {cause}. Choose another --port, or leave it out."
        ) from None


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
