"""A hand that release 1 dealt is finished by this code."""

import asyncio
import subprocess

import pytest

from tests.support.friends import Friends
from tests.support.installing import CHECKOUT, install
from tests.support.programs import require
from tests.support.redis_server import RedisServer

RELEASE_1 = "c31d5be"


@pytest.fixture(scope="module")
def release_1(tmp_path_factory):
    found = subprocess.run(
        [require("git"), "rev-parse", "--verify", f"{RELEASE_1}^{{commit}}"],
        cwd=CHECKOUT,
        capture_output=True,
        text=True,
    )
    if found.returncode:
        pytest.skip(f"this copy of the source has no commit {RELEASE_1}")
    requirement = f"git+{CHECKOUT.as_uri()}@{found.stdout.strip()}"
    return install(requirement, tmp_path_factory.mktemp("release-1"))


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    if request.param == "sqlite":
        yield {"data_dir": tmp_path / "data"}
    else:
        with RedisServer(tmp_path / "redis") as server:
            yield {"redis_url": server.url, "webhook": True}


async def test_a_hand_goes_on_across_the_upgrade(release_1, store, telegram, new_bot, tmp_path):
    old, new, party = new_bot(program=[release_1], **store), new_bot(**store), Friends(telegram, 3)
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
    # Every button in the chat is still release 1's.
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
