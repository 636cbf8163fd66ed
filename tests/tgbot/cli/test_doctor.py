import json

import pytest

from tests.support.bot_process import TOKEN, eventually
from tests.support.programs import free_port


def marks(finished):
    """The worst mark of each subject."""
    lines = sorted((line.split(":")[0].split() for line in finished.out.splitlines()), key=_rank)
    return {subject: mark for mark, subject in lines}


def _rank(line):
    return ["ok", "warn", "FAIL"].index(line[0])


def failures(finished):
    return {subject for subject, mark in marks(finished).items() if mark == "FAIL"}


async def test_a_healthy_bot(new_bot, redis):
    bot = new_bot(webhook=True, redis_url=redis.url)
    await bot.start()
    await bot.logged("the daily backup is")
    finished = await bot.command("doctor")
    assert finished.code == 0
    subjects = ["token", "groups", "webhook", "store", "durability", "backups", "chips"]
    assert marks(finished) == dict.fromkeys(subjects, "ok") | {"disk": "warn"}  # pytest's folder


@pytest.mark.slow
async def test_before_the_first_run_it_passes_and_changes_nothing(telegram, new_bot):
    bot = new_bot()
    finished = await bot.command("doctor")
    assert (finished.code, marks(finished)["store"]) == (0, "warn")
    assert not (bot.folder / "data").exists()
    assert all(call.method.startswith("get") for call in telegram.calls)


@pytest.mark.slow
async def test_a_refused_token_does_not_hide_an_unreachable_store(new_bot):
    redis_url = f"redis://:hunter2@127.0.0.1:{free_port()}"
    finished = await new_bot().command("doctor", bot_token=TOKEN + "x", redis_url=redis_url)
    assert (finished.code, failures(finished)) == (2, {"token", "store"})
    assert "@BotFather" in finished.out
    assert "hunter2" not in finished.out + finished.err


@pytest.mark.slow
async def test_groups_that_are_disabled_and_a_folder_that_cannot_be_made(telegram, new_bot):
    telegram.can_join_groups = False
    finished = await new_bot(data_dir="output.log/data").command("doctor")
    assert (finished.code, failures(finished)) == (1, {"groups", "store"})
    assert "/setjoingroups" in finished.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("is_webhook", "registered", "said"),
    [
        (True, f"http://127.0.0.1:9/{TOKEN}", "It points at http://127.0.0.1:9/***"),
        (True, "", "None is registered"),
        (False, "http://127.0.0.1:9/other", "this host polls"),
        (False, "http://127.0.0.1:9/webhook", "seka doctor --platform"),
    ],
    ids=["elsewhere", "missing", "unwanted", "no-flag"],
)
async def test_a_webhook_that_is_not_ours(is_webhook, registered, said, telegram, new_bot):
    await telegram.call("setWebhook", {"url": registered})
    finished = await new_bot(webhook=is_webhook).command("doctor")
    assert (finished.code, failures(finished)) == (1, {"webhook"})
    assert said in finished.out


@pytest.mark.slow
async def test_a_webhook_that_reports_errors(telegram, new_bot):
    bot, anna = new_bot(webhook=True), telegram.user("Anna")
    await telegram.call("setWebhook", {"url": bot.settings["webhook_url"]})
    anna.say(anna.private, "/help")

    async def has_failed():
        return "last_error_date" in json.loads((await telegram.call("getWebhookInfo"))[1])["result"]

    await eventually(has_failed)
    finished = await bot.command("doctor")
    assert (finished.code, failures(finished)) == (1, {"webhook"})
    assert "Connection refused" in finished.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "code", "mark", "cure"),
    [
        ("CONFIG SET appendonly no", 1, "FAIL", "`appendonly yes`"),
        ("CONFIG SET maxmemory-policy allkeys-lru", 1, "FAIL", "`maxmemory-policy noeviction`"),
        ("CONFIG SET appendfsync everysec", 0, "warn", "`appendfsync always`"),
        ("ACL SETUSER default -config", 0, "warn", "Ask its provider"),
    ],
)
async def test_a_redis_that_could_lose_chips(command, code, mark, cure, new_bot, redis):
    redis.command(*command.split())
    finished = await new_bot(redis_url=redis.url).command("doctor")
    assert (finished.code, marks(finished)["durability"]) == (code, mark)
    assert cure in finished.out


@pytest.mark.slow
async def test_the_cluster_node_at_fault_is_named(new_bot, cluster):
    cluster.nodes[2].command("CONFIG", "SET", "appendonly", "no")
    finished = await new_bot(redis_url=cluster.url).command("doctor")
    [line] = [line for line in finished.out.splitlines() if line.startswith("FAIL")]
    assert f":{cluster.nodes[2].port} has appendonly no" in line


@pytest.mark.slow
async def test_the_mini_app_from_no_address_to_set_up(telegram, new_bot):
    async def finding(**settings):
        finished = await bot.command("doctor", **settings)
        assert finished.code == 0
        return next(line for line in finished.out.splitlines() if " app: " in line)

    bot = new_bot()
    url = f"{bot.url}/app/"
    assert (await finding(app_url=url)).startswith(f"warn app: {url} does not answer")
    await bot.start()
    assert "is not this release's page (HTTP 404)" in await finding(app_url=f"{bot.url}/other")
    assert f"ok   app: {url} works, for private chats. For groups" in await finding(app_url=url)
    telegram.main_app_url = url
    assert f"ok   app: {url} works. " in await finding(app_url=url)
    assert "Set SEKA_APP_URL" in await finding()
