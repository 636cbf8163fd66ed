"""A restore does not undo a founder's new link, nor whom they have removed or let back."""

import pytest

from tests.support.party import story
from tests.support.private import club, copy_of, follow, link_of, tap, write
from tgbot.chat.render.private_buttons import group_of_button
from tgbot.core.deletions import Deletions
from tgbot.core.screens import player_id
from tgbot.core.stored.deletions import KEY, entries_in
from tgbot.core.stored.host import is_passing
from tgbot.store.protocol import Commit
from tgbot.store.sqlite import SqliteStore
from tgbot.upkeep.restoring import delete_again, refreshed

REMOVED = "The founder has removed you from that club."


async def back_up(party):
    await party.wait(2)
    store = party.stage.store
    return [await store.snapshot(key) async for key in store.keys() if not is_passing(key)]  # noqa: SIM118


async def restore(party, backup):
    """As `seka restore` does, with the old store's list in place of the host's file."""
    stage = party.stage
    await party.wait(2)
    known = entries_in(next((each for each in backup if each.key == KEY), None))
    noted = entries_in(await stage.store.snapshot(KEY))
    await stage.kill_copies()
    await stage.store.close()
    stage.store = store = SqliteStore(":memory:", stage.world)
    for each in (refreshed(snapshot, stage.world.entropy) for snapshot in backup):
        await store.commit(
            Commit(each.key, None, each.document, each.due, each.tables, each.records)
        )
    later = {name: time for name, time in noted.items() if time > known.get(name, 0)}
    await delete_again(store, Deletions(store, stage.settings.token), later)
    await stage.start_copy()
    await party.wait(5)
    return noted


async def tap_member(party, label, times):
    anna = party.anna
    greeting = await write(party, anna, "/start")
    await tap(party, anna, greeting.keyboard[0][-1], greeting)
    card = anna.private.last_from_bot
    for each in ("Members", *[label] * times):
        await tap(party, anna, each, card)


async def is_let_in(party, person, link):
    return (await follow(party, person, link)).text.startswith("Seka · Club")


@pytest.mark.parametrize("times", [1, 3])
@story()
async def test_only_the_latest_link_works(party, times):
    links = [await club(party, party.anna)]
    backup = await back_up(party)
    for _ in range(times):
        await write(party, party.anna, "/invite new")
        links.append(link_of(party.anna))
    assert len(await restore(party, backup)) == 1
    assert [await is_let_in(party, party.boris, link) for link in links] == [False] * times + [True]


@pytest.mark.parametrize("state", ["in the lobby", "in a hand", "in a tournament", "yet to come"])
@story()
async def test_someone_who_was_removed_stays_out(party, state):
    command = "/invite tournament" if "tournament" in state else "/invite"
    link = await club(party, party.anna, party.chary, command=command)
    if state != "yet to come":
        await follow(party, party.boris, link)
        await tap(party, party.boris, "Join")
    if state.startswith("in a"):
        await tap(party, party.anna, "Deal")
    backup = await back_up(party)
    await follow(party, party.boris, link)
    await tap_member(party, "✖ Boris", 2)
    await restore(party, backup)
    await party.wait(200)
    assert (await follow(party, party.boris, link)).text == REMOVED
    assert await is_let_in(party, party.dina, link)


@pytest.mark.parametrize("backed_up_after", [0, 1])
@story()
async def test_someone_who_was_let_back_stays_in(party, backed_up_after):
    link, backups = await club(party, party.anna, party.boris), []
    for label, times in (("✖ Boris", 2), ("↩ Boris", 1)):
        backups.append(await back_up(party))
        await tap_member(party, label, times)
    await restore(party, backups[backed_up_after])
    assert await is_let_in(party, party.boris, link)


@story()
async def test_deleting_their_data_is_no_way_back_and_the_list_names_nobody(party):
    boris = party.boris
    link = await club(party, party.anna, boris)
    key = group_of_button(copy_of(boris).buttons[0].data)
    backup = await back_up(party)
    await tap_member(party, "✖ Boris", 2)
    for page in [await write(party, boris, "/privacy")] * 2:
        await tap(party, boris, "Delete", page)
    noted = " ".join(await restore(party, backup))
    assert (await follow(party, boris, link)).text == REMOVED
    assert not any(each in noted for each in (key, str(boris.id), player_id(key, boris.id)))
