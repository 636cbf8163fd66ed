"""Write the fixture of the current format: `python -m tests.formats.make`. It never overwrites."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.party import Party
from tests.support.private import club, copy_of, mover_among, tap, write
from tests.support.stage import Stage
from tests.support.virtual_time import VirtualLoop
from tests.tgbot.miniapp.pages import Page
from tgbot.core.stored.document import DOCUMENT
from tgbot.simulator import Fault
from tgbot.store.archive import ArchiveWriter

PLAYED = "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"


async def fill(party):
    """Leave a summary unsent, a svara on offer, and a hand in play in a group with a past."""
    party.use_group(party.telegram.group("Over", *party.people.values(), with_bot=True, id=-1000))
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    party.telegram.inject(Fault.flood(600), method="editMessageText")
    await party.say(party.anna, "/stop")

    party.use_group(party.telegram.group("First", *party.people.values(), with_bot=True, id=-1001))
    await party.seat()
    await party.stack_the_deck(lambda one, other: one == other)
    await party.tap(party.anna, "Deal")
    await party.play(PLAYED)
    svara = party.table

    party.use_group(party.telegram.group("Second", *party.people.values(), with_bot=True, id=-1002))
    await party.say(party.anna, "/settings maximum unlimited")
    await party.say(party.anna, "/settings ties split")
    await party.deal()
    await party.play(PLAYED)
    proof = (await party.say(party.anna, "/verify")).document.content
    await party.tap(party.chary, "Leave")
    await party.say(party.anna, "/addbot hard")
    await party.say(party.boris, "/cut fixture")
    await party.group.until(lambda: party.table.mover)
    await party.play("Anna Bet 10")
    await party.say(party.anna, "/cut next")
    return [svara, party.table], proof


async def plan_and_compete(party):
    """Leave a past champion, a weekly plan, and a watched hand in a tournament of another game."""
    party.use_group(party.telegram.group("Third", *party.people.values(), with_bot=True, id=-1003))
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    await party.say(party.anna, "/stop")
    await party.tap(party.anna, "Start a new", await party.say(party.anna, "/settings new season"))
    await party.say(party.chary, "/notify")
    await party.say(party.anna, "/schedule zone Berlin")
    await party.tap(
        party.boris, "I am in", await party.say(party.anna, "/schedule every fri 20:00")
    )
    await party.say(party.anna, "/tournament seka36")
    await party.tap(party.boris, "Join")
    await party.tap(party.anna, "Deal")
    await Page.open(party, party.boris)
    return party.table


async def play_in_private(party):
    """Leave a club with a removed member, and a hand in play there."""
    link = await club(party, party.dina, party.chary, party.boris)
    menu = await write(party, party.dina, "/kick")
    for label in "Boris", "Remove from the club", "Remove from the club":
        await tap(party, party.dina, label, menu)
    await tap(party, party.dina, "Deal")
    mover = mover_among([party.dina, party.chary])
    return seen(copy_of(mover)) | {"link": link}


async def fill_a_field(party):
    """Leave a tournament of two tables, which is stored in parts, with a person to move."""
    party.use_group(party.telegram.group("Fourth", *party.people.values(), with_bot=True, id=-1004))
    await party.say(party.dina, "/tournament seka21")
    await party.say(party.dina, "/addbot 7 easy")
    await party.say(party.dina, "/deal")
    await party.telegram.until(
        lambda: "Fourth" in copy_of(party.dina).text and mover_among([party.dina]), 200
    )
    return seen(copy_of(party.dina))


def seen(table):
    return {
        "chat": table.message.chat.id,
        "message": table.message.id,
        "bank": table.bank,
        "mover": table.mover,
        "chips": {seat.name: seat.chips for seat in table.seats},
        "buttons": {button.text: button.data for button in table.buttons},
    }


async def make(folder, scratch):
    stage = Stage(
        DOCUMENT.number,
        scratch,
        "https://127.0.0.1:9/app/",
        group_rate=10**5,
        global_rate=10**5,
        turn_seconds=3600,
        tap_seconds=0,
    )
    await stage.start_copy()
    party = Party(stage)
    tournament = await plan_and_compete(party)
    tables, proof = await fill(party)
    cards = (await party.tap(party.boris, "My cards")).text.partition("\n")[0]
    in_private = await play_in_private(party)
    field = await fill_a_field(party)
    await stage.kill_copies()

    folder.mkdir()
    (folder / "proof.json").write_bytes(proof)
    expected = {
        "people": {name: person.id for name, person in party.people.items()},
        "chats": [-1000, -1001, -1002, -1003, -1004],
        "tournament": seen(tournament),
        "tables": [seen(table) for table in tables],
        "club": in_private,
        "field": field,
        "movers_cards": cards,
        "issued": (await stage.audit()).issued,
    }
    (folder / "seen.json").write_text(json.dumps(expected, ensure_ascii=False, indent=2) + "\n")
    with (folder / "backup.jsonl").open("wb") as file:
        archive = ArchiveWriter(file)
        async for receipt in stage.store.receipts():
            archive.add(receipt)
        async for key in stage.store.keys():
            archive.add(await stage.store.snapshot(key))
        archive.finish()
    await stage.close()
    with closing(sqlite3.connect(scratch)) as store:
        store.execute("VACUUM INTO ?", [str(folder / "seka.sqlite3")])


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=VirtualLoop) as runner, TemporaryDirectory() as work:
        runner.run(make(Path(__file__).with_name(str(DOCUMENT.number)), Path(work, "store")))
