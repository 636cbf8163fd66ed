"""What a host reads when `seka` cannot do its job: one line, with the cure and no secret."""

import asyncio
import json
import socket

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.support.bot_process import TOKEN
from tests.support.programs import free_port
from tests.support.redis_server import RedisServer
from tgbot.simulator import Fault

PASSWORD = "hunter2-password"


def assert_one_line(finished, code, cure):
    assert (finished.code, finished.out) == (code, ""), finished
    [line] = finished.err.splitlines()
    assert line.startswith("seka: ")
    assert cure in line
    assert PASSWORD not in line
    assert "never-be-shown" not in line


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "code", "cure"),
    [
        ({"bot_token": None}, 2, "@BotFather"),
        ({"bot_token": TOKEN + "x"}, 2, "refused the token"),
        ({"port": TOKEN}, 2, "SEKA_PORT"),
        ({"api_url": "http://127.0.0.1:{closed}"}, 1, "SEKA_API_URL"),
        ({"redis_url": f"redis://:{PASSWORD}@127.0.0.1:{{closed}}"}, 1, "Start Redis"),
        ({"redis_url": f"redis+cluster://:{PASSWORD}@127.0.0.1:{{closed}}"}, 1, "Start Redis"),
        ({"redis_url": f"unix://{{folder}}/none.sock?password={PASSWORD}"}, 1, "Start Redis"),
        ({"redis_url": "redis://127.0.0.1:{closed}?no_such_option=1"}, 2, "SEKA_REDIS_URL"),
        ({"data_dir": "output.log/data"}, 1, "SEKA_DATA_DIR"),
    ],
)
async def test_a_start_that_fails(settings, code, cure, new_bot):
    bot = new_bot()
    places = {"closed": free_port(), "folder": bot.folder}
    settings = {name: value and value.format(**places) for name, value in settings.items()}
    assert_one_line(await bot.command("run", **settings), code, cure)


@pytest.mark.parametrize("arguments", [[], ["play"], ["backup"], ["demo", "--port", "http"]])
async def test_wrong_usage(arguments, new_bot):
    assert_one_line(await new_bot().command(*arguments), 2, "--help")


@pytest.mark.slow
async def test_a_busy_port_leaves_the_webhook_where_it_was(telegram, new_bot):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        bot = new_bot(webhook=True, port=holder.getsockname()[1])
        assert_one_line(await bot.command("run"), 1, "SEKA_PORT")
    assert telegram.webhook is None


@pytest.mark.slow
async def test_a_webhook_that_telegram_refuses(telegram, new_bot):
    telegram.inject(Fault.error(400, "bad webhook: Failed to resolve host"), method="setWebhook")
    assert_one_line(await new_bot(webhook=True).command("run"), 2, "SEKA_WEBHOOK_URL")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "body", "code"), [(404, "<h1>Not Found</h1>", 1), (200, '{"result":true}', 2)]
)
async def test_an_api_url_that_is_some_other_server(status, body, code, new_bot):
    async def answer(request):
        return web.Response(status=status, text=body)

    async with RawTestServer(answer) as server:
        finished = await new_bot().command("run", api_url=server.make_url("/"))
    assert_one_line(finished, code, "SEKA_API_URL")


@pytest.mark.slow
async def test_a_redis_that_is_reached_the_wrong_way(new_bot, redis, tmp_path):
    bot = new_bot()
    as_cluster = await bot.command("audit", redis_url=redis.url.replace(":", "+cluster:", 1))
    assert_one_line(as_cluster, 1, "with redis://")

    redis.command("CONFIG", "SET", "requirepass", "another")
    for url in (redis.url, redis.url.replace("//", f"//:{PASSWORD}@")):
        assert_one_line(await bot.command("audit", redis_url=url), 1, "password")
    assert_one_line(await bot.command("audit", redis_url=redis.url), 1, ":PASSWORD@")

    clustered = ["--cluster-enabled", "yes", "--cluster-port", free_port()]
    with RedisServer(tmp_path / "node", clustered) as node:
        node.command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        assert_one_line(await bot.command("audit", redis_url=node.url), 1, "redis+cluster://")


async def test_a_data_file_that_is_no_database_is_left_alone(new_bot):
    bot = new_bot(data_dir=".")
    file = bot.folder / "seka.sqlite3"
    file.write_text("not a database" * 100)
    assert_one_line(await bot.command("run"), 1, "Restore a backup")
    assert file.read_text() == "not a database" * 100


@pytest.mark.slow
async def test_a_mistyped_data_folder_is_no_empty_success(new_bot):
    bot = new_bot()
    for finished in await asyncio.gather(bot.command("audit"), bot.command("backup", "saved")):
        assert_one_line(finished, 2, "SEKA_DATA_DIR")
    assert [path.name for path in bot.folder.iterdir()] == ["output.log"]


@pytest.mark.slow
async def test_a_revoked_token_ends_the_run_and_every_line_is_json(telegram, new_bot):
    bot = new_bot(log_format=None, bot_token=None, grup_rate=5)
    (bot.folder / ".env").write_bytes(
        f'\ufeffexport SEKA_BOT_TOKEN = "{TOKEN}"\r\nSEKA_LOG_FORMAT=JSON\r\n'.encode()
    )
    await bot.start()
    telegram.token = "7000001:another"
    anna = telegram.user("Anna")
    anna.say(anna.private, "/help")

    assert await bot.exited() == 2
    events = [json.loads(line) for line in bot.output.splitlines()]
    assert all(event.keys() >= {"time", "level", "message"} for event in events)
    assert "Did you mean SEKA_GROUP_RATE?" in events[0]["message"]
    assert "@BotFather" in events[-1]["message"]
