import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE

import aiohttp
import pytest

from tgbot.demo import launch
from tgbot.host.errors import Fault
from tgbot.simulator import Telegram, serve

PATIENCE = 60


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


@pytest.fixture
async def own_telegram():
    """Stands for the Telegram that the user's own settings point at."""
    async with Telegram("1:own") as telegram, serve(telegram) as url:
        yield telegram, url


@asynccontextmanager
async def started(folder, api_url, *arguments):
    """Yield the process, what it printed up to its address, and that address."""
    environment = {name: value for name, value in os.environ.items() if "SEKA_" not in name}
    environment |= {"SEKA_API_URL": api_url, "TMPDIR": str(folder)}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", *arguments, cwd=folder, env=environment, stdout=PIPE, stderr=PIPE
    )
    try:
        printed = (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), PATIENCE)).decode()
        yield process, printed, re.search(r"http://127\.0\.0\.1:\d+", printed)[0]
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def stop(process, number):
    process.send_signal(number)
    _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    return process.returncode, errors.decode()


async def test_quickstart_with_no_token_starts_the_demo_and_ctrl_c_ends_it(tmp_path, own_telegram):
    async with started(tmp_path, own_telegram[1], "tgbot.cli.quickstart") as running:
        process, printed, url = running
        assert "@BotFather" in printed
        async with aiohttp.ClientSession() as client:
            assert "Demo on a simulator" in await (await client.get(url)).text()
        assert await stop(process, signal.SIGINT) == (0, "")


@pytest.mark.slow
async def test_the_demo_leaves_the_users_own_bot_alone_and_sigterm_ends_it(tmp_path, own_telegram):
    telegram, api_url = own_telegram
    (tmp_path / ".env").write_text("SEKA_BOT_TOKEN=1:own\nSEKA_DATA_DIR=data\nSEKA_REDIS_URL=bad\n")

    async with (
        started(tmp_path, api_url, "tgbot", "demo", "--port", "0") as (process, _, url),
        aiohttp.ClientSession() as client,
        client.ws_connect(f"{url}/feed") as open_tab,
    ):
        assert (await open_tab.receive_json())["messages"]
        assert await stop(process, signal.SIGTERM) == (0, "")

    assert not telegram.calls
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


async def test_another_port_is_taken_when_the_usual_one_is_busy(busy_port, monkeypatch):
    monkeypatch.setattr(launch, "_USUAL_PORT", busy_port)
    async with launch.open_demo(None) as demo, aiohttp.ClientSession() as client:
        assert not demo.url.endswith(f":{busy_port}")
        assert (await client.get(demo.url)).status == 200


async def test_a_chosen_port_that_is_busy_is_a_fault(busy_port):
    with pytest.raises(Fault, match=rf"^Cannot listen on 127.0.0.1:{busy_port}: .* --port"):
        async with launch.open_demo(busy_port):
            pass
