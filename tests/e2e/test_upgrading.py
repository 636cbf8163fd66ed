"""What each earlier release left in play is finished by this code, and there is a way back."""

import asyncio
import functools
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.friends import Friends
from tests.support.hosting import stop_table
from tests.support.installing import CHECKOUT, install
from tests.support.programs import require
from tests.support.redis_server import RedisServer
from tests.support.stored import traces
from tgbot.host.settings import parse_settings
from tgbot.store.opening import open_store

RELEASES = {1: "c31d5be", 2: "9d5edac"}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The `seka` command of a release, installed from git when it is first asked for."""

    @functools.cache
    def installed(number):
        found = subprocess.run(
            [require("git"), "rev-parse", "--verify", f"{RELEASES[number]}^{{commit}}"],
            cwd=CHECKOUT,
            capture_output=True,
            text=True,
        )
        if found.returncode:
            pytest.skip(f"this copy of the source has no commit {RELEASES[number]}")
        requirement = f"git+{CHECKOUT.as_uri()}@{found.stdout.strip()}"
        return [install(requirement, tmp_path_factory.mktemp(f"release-{number}"))]

    return installed


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    if request.param == "sqlite":
        yield {"data_dir": tmp_path / "data"}
    else:
        with RedisServer(tmp_path / "redis") as server:
            yield {"redis_url": server.url, "webhook": True}


@pytest.mark.slow
@pytest.mark.parametrize("number", RELEASES)
async def test_a_hand_goes_on_across_the_upgrade_and_back(
    release, number, store, telegram, new_bot, tmp_path
):
    old, new = new_bot(program=release(number), **store), new_bot(**store)
    party = Friends(telegram, 3)
    await old.start()
    await party.sit_down()
    await party.play(2)
    party.host.say(party.chat, "/verify@seka_bot")
    proof = await party.until(lambda: party.chat.find(lambda message: message.document))
    (tmp_path / "proof.json").write_bytes(proof.document.content)
    table = await party.turn()
    await party.move(table, next(move for move in table.moves if move.kind != "Fold"))
    await party.moved_on(table)
    table = await party.turn()
    mover = party.people[table.mover]
    cards = (await party.press(mover, table.message, table.button("My cards"))).text.split()[:3]
    assert await old.stop() == 0

    await new.start()
    # Every button in the chat is still the old release's.
    again = await party.press(mover, table.message, table.button("My cards"))
    assert again.text.split()[:3] == cards
    await party.play(3)
    party.check()
    party.check_banks()
    party.host.say(party.chat, "/history@seka_bot 1")
    await party.until(lambda: party.chat.find(lambda m: m.text.startswith("History · hand 1\n")))
    assert await new.stop() == 0

    audits = await asyncio.gather(new.command("audit"), old.command("audit"))
    assert (audits[0].code, f"chips held {party.issued:,}" in audits[0].out) == (0, True)
    assert (audits[1].code, "has format 3" in audits[1].out) == (1, True)
    assert (await new.command("verify", tmp_path / "proof.json")).code == 0

    [saved] = new.settings["data_dir"].glob("backups/before-upgrade-*")
    back = new_bot(program=release(number))
    assert (await back.command("restore", saved)).code == 0
    await back.start()
    again = await party.press(mover, table.message, table.button("My cards"))
    assert again.text.split()[:3] == cards
    assert (await back.command("audit")).code == 0


async def say(party, person, text, answer, chat=None):
    chat = chat or party.chat
    last = chat.last_message_id
    person.say(chat, text.replace(" ", "@seka_bot ", 1) if " " in text else f"{text}@seka_bot")
    return await chat.until(lambda: chat.find(lambda m: m.id > last and answer in m.text), 60)


@pytest.mark.slow
async def test_release_2_hands_over_a_tournament_a_plan_and_what_was_deleted(
    release, store, telegram, new_bot
):
    old, new = new_bot(program=release(2), **store), new_bot(**store)
    party, others = Friends(telegram, 3), Friends(telegram, 2)
    anna, boris, chary = party.people.values()
    await old.start()
    await others.sit_down()
    await others.play(1)
    leaver = others.people["Boris"]
    await stop_table(others)
    leaver.rename("Zeki")
    chips = (await say(others, leaver, "/balance", "You have")).text
    await say(others, leaver, "/seka", "Seka", leaver.private)
    page = await say(others, leaver, "/privacy", "Privacy", leaver.private)
    for _ in range(2):
        await others.press(leaver, page, "Delete")

    anna.add_bot(party.chat)
    await say(party, anna, "/schedule zone Berlin", "")
    card = await say(party, anna, "/schedule every fri 20:00", "Every week")
    lobby = await say(party, anna, "/tournament", "Tournament")
    for person, label in [(boris, "Join"), (chary, "Join"), (anna, "Deal")]:
        await party.press(person, lobby, label)
    await party.until(lambda: party.table.mover)
    table = party.table
    assert await old.stop() == 0

    await new.start()
    settings = parse_settings({f"SEKA_{k.upper()}": str(v) for k, v in new.settings.items()})
    async with open_store(settings) as opened:
        assert await traces(opened, leaver, [others.chat.id]) == []
    assert (await say(others, leaver, "/balance", "You have")).text == chips
    await party.press(boris, card, "I am in")
    await party.until(lambda: "Coming: Anna and Boris" in card.text)
    await party.move(table, table.moves[0])
    await party.moved_on(table)
    await stop_table(party)
    assert party.chat.find(lambda message: "🥇" in message.text)
    assert (await new.command("audit")).code == 0


@pytest.mark.slow
async def test_a_new_copy_leaves_the_store_to_an_old_one_until_that_stops(
    release, redis, telegram, new_bot
):
    old = new_bot(program=release(2), redis_url=redis.url, webhook=True)
    shared = {name: old.settings[name] for name in ("redis_url", "webhook_url", "webhook_secret")}
    new, party = new_bot(**shared), Friends(telegram, 2)
    await old.start()
    await party.sit_down()
    new.launch()
    await new.logged("an older release runs on this store")
    headers = {"X-Telegram-Bot-Api-Secret-Token": shared["webhook_secret"]}
    assert (await new.request("GET", "/readyz"))[0] == 200
    assert (await new.request("POST", "/webhook", json={"update_id": 1}, headers=headers))[0] == 503
    await party.play(2)
    assert await old.stop() == 0
    await new.logged("is dealing")
    assert len(list(new.settings["data_dir"].glob("backups/before-upgrade-*"))) == 1


async def test_with_no_backup_there_is_no_upgrade(new_bot, tmp_path):
    bot = new_bot(backup_dir=tmp_path / "file")
    (tmp_path / "file").touch()
    bot.settings["data_dir"].mkdir()
    file = shutil.copy(CHECKOUT / "tests/formats/2/seka.sqlite3", bot.settings["data_dir"])
    refused = await bot.command("run")
    assert (refused.code, "needs a backup first" in refused.err) == (1, True)
    with closing(sqlite3.connect(file)) as db:
        heads = db.execute("SELECT substr(document, 1, 11) FROM documents WHERE key LIKE '-%'")
        assert set(heads) == {(b'{"format":2',)}


@pytest.mark.slow
async def test_a_store_of_a_newer_release_is_refused(new_bot, redis):
    await (bot := new_bot(redis_url=redis.url)).start()
    await bot.stop()
    [key] = redis.command("KEYS", "*:doc:host:run:format")
    redis.command(
        "HSET", key, "document", redis.command("HGET", key, "document").replace(b":3", b":4")
    )
    refused = await bot.command("run")
    assert (refused.code, "upgraded by a newer release" in refused.err) == (2, True)
