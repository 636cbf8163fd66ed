"""What any release stored opens in this one, and its hands play on by their old buttons."""

import json
import shutil
from pathlib import Path

import pytest

from engine.proof import verify
from tests.support.party import story
from tests.support.private import copy_of, follow, write
from tests.support.table_reader import newest_table
from tgbot.cli.restore import loading
from tgbot.core.deletions import Deletions
from tgbot.core.screens import player_id
from tgbot.core.stored.document import DOCUMENT
from tgbot.simulator import Message
from tgbot.store.sqlite import SqliteStore
from tgbot.upkeep.upgrading import bring_up_to_date

FIXTURES = [Path(__file__).with_name(str(number)) for number in range(1, DOCUMENT.number + 1)]
each_format = pytest.mark.parametrize("folder", FIXTURES, ids=lambda folder: folder.name)
each_source = pytest.mark.parametrize("source", ["backup.jsonl", "seka.sqlite3"])


@each_format
def test_an_old_proof_holds(folder):
    proof = json.loads((folder / "proof.json").read_bytes())
    verify(proof)
    assert [len(seat["cards"]) for seat in proof["seats"]] == [3, 3, 0]


async def reopen(party, folder, source, tmp_path):
    """Start the bot on a fixture, an hour after it was made."""
    stage, telegram = party.stage, party.telegram
    await stage.kill_copies()
    if source == "backup.jsonl":
        with (folder / source).open("rb") as file:
            async with loading(stage.store, file, "the store"):
                pass
    else:
        await stage.store.close()
        stage.store = SqliteStore(shutil.copy(folder / source, tmp_path), stage.world)
    await bring_up_to_date(stage.store, Deletions(stage.store, stage.settings.token))
    seen = json.loads((folder / "seen.json").read_bytes())
    assert (await stage.audit())[1:] == (seen["issued"], seen["issued"], [])
    people = {name: telegram.user(name, id=id) for name, id in seen["people"].items()}
    chats = {
        id: telegram.group("Old", *people.values(), with_bot=True, id=id) for id in seen["chats"]
    }
    for chat in chats.values():
        chat.last_message_id = 100
    await party.wait(3600)
    await stage.start_copy()
    await party.wait(2)
    return seen, people, chats


@each_format
@each_source
@story(turn_seconds=3600)
async def test_old_hands_play_on(party, folder, source, tmp_path):
    seen, people, chats = await reopen(party, folder, source, tmp_path)
    anna, boris, chary, _ = people.values()
    assert "Anna +10\nBoris -10" in chats[seen["chats"][0]].last_from_bot.text

    def come_back(table):
        """The chat, in which the old table has since been deleted."""
        chat = chats[table["chat"]]
        party.use_group(chat)
        old = Message(chat, chat.bot, id=table["message"], is_deleted=True)
        return lambda person, label: person.press_data(old, table["buttons"][label])

    svara, hand = seen["tables"]
    press = come_back(svara)
    await press(chary, "Svara 35")
    await party.wait(2)
    assert (party.table.bank, party.chips) == (105, svara["chips"] | {"Chary": 955})

    press = come_back(hand)
    assert (await press(boris, "My cards")).text.startswith(seen["movers_cards"])
    await party.say(anna, "/seka")
    table = newest_table(party.group, people)
    assert (table.bank, table.mover, party.chips) == (hand["bank"], hand["mover"], hand["chips"])
    assert ("10–∞" in table.text, "🤖 Amber (hard)" in table.text) == (True, True)
    await press(boris, "Fold")
    await party.wait(2)
    assert "Chary · folded" in (await party.say(anna, "/history 1")).text
    assert await party.balance(chary) == "Chary: You have 990 chips."
    assert "Chary -10" in (await party.say(anna, "/top")).text
    verify(json.loads((await party.say(anna, "/verify")).document.content))


@each_format
@story(turn_seconds=3600)
async def test_an_old_night_goes_on_and_counts_once(party, folder, tmp_path):
    seen, people, chats = await reopen(party, folder, "backup.jsonl", tmp_path)
    anna, boris, chary, _ = people.values()
    party.use_group(chats[seen["chats"][0]])
    ladder = "🥇 Anna +10\n2. Boris -10"
    top = (await party.say(anna, "/top")).text
    assert top.startswith(f"Tonight\n{ladder}\n\nSeason 1\n{ladder}\n")

    party.use_group(chats[seen["tables"][1]["chat"]])
    await party.say(anna, "/stop")
    for person in boris, anna:
        await party.say(person, "/leave")
    summary = await party.group.until(lambda: party.group.find(lambda m: "Summary" in m.text))
    assert "2 hands" in summary.text
    for person in anna, boris, chary:
        name, _, said = (await party.balance(person)).partition(": You have ")
        net = int(said.split()[0].replace(",", "")) - 1000
        assert f"{name} {net:+}" in summary.text
        if folder.name != "1":  # Release 1 kept no records.
            assert f"Net result: {net:+}\n" in (await party.say(person, "/stats")).text


@pytest.mark.parametrize("folder", FIXTURES[1:], ids=lambda folder: folder.name)
@each_source
@story(turn_seconds=3600)
async def test_a_tournament_a_plan_and_a_champion_come_back(party, folder, source, tmp_path):
    seen, people, chats = await reopen(party, folder, source, tmp_path)
    anna, boris, *_ = people.values()
    old = seen["tournament"]
    party.use_group(chats[old["chat"]])
    await party.say(anna, "/seka")
    table = newest_table(party.group, people)
    assert (table.bank, table.mover, party.chips) == (old["bank"], old["mover"], old["chips"])
    assert ("Seka 36" in table.text, "Level 1" in table.text) == (True, True)
    assert "Season 1: Anna +10" in (await party.say(boris, "/stats")).text
    plan = (await party.say(anna, "/schedule")).text
    assert ("20:00 (Berlin) · Every week" in plan, "Coming: Anna and Boris" in plan) == (True, True)


@pytest.mark.parametrize("folder", FIXTURES[2:], ids=lambda folder: folder.name)
@each_source
@story(turn_seconds=3600)
async def test_a_club_plays_on_by_its_old_buttons_and_link(party, folder, source, tmp_path):
    seen, people, _chats = await reopen(party, folder, source, tmp_path)
    old = seen["club"]
    mover = people[old["mover"]]
    await follow(party, mover, old["link"])
    assert (copy_of(mover).bank, copy_of(mover).mover) == (old["bank"], old["mover"])
    await mover.press_data(copy_of(mover).message, old["buttons"]["Bet 10"])
    await party.wait(2)
    assert copy_of(mover).bank == old["bank"] + 10
    assert "removed you" in (await follow(party, people["Boris"], old["link"])).text


@pytest.mark.parametrize("folder", FIXTURES[:2], ids=lambda folder: folder.name)
@story(turn_seconds=3600)
async def test_a_night_from_before_the_books_can_be_struck(party, folder, tmp_path):
    seen, people, chats = await reopen(party, folder, "backup.jsonl", tmp_path)
    party.use_group(chats[seen["chats"][0]])
    page = await party.say(people["Anna"], "/settings")
    for label in "Who won from whom", "Strike this night":
        await party.tap(people["Anna"], label, page)
    assert "Anna +10" in page.text
    assert "Anna +10" not in (await party.say(people["Anna"], "/top")).text


@pytest.mark.parametrize("folder", FIXTURES[2:], ids=lambda folder: folder.name)
@each_source
@story(turn_seconds=7200)
async def test_a_tournament_of_two_tables_plays_on(party, folder, source, tmp_path):
    seen, people, chats = await reopen(party, folder, source, tmp_path)
    old, dina, group = seen["field"], people["Dina"], chats[-1004]
    message = await write(party, dina, "/help")
    label = next(label for label in old["buttons"] if label.startswith(("Call", "Bet")))
    await dina.press_data(message, old["buttons"][label])
    await party.wait(1)
    tables = (await party.stage.document(group)).group.tables
    [hand] = [table.hand for table in tables if table.is_seated(player_id("-1004", dina.id))]
    assert len(tables) == 2 and hand.bank >= old["bank"] + int(label.split()[1])
