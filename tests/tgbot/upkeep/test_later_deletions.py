"""A restore does not undo the deletions, erasures and bans that came after its backup."""

from dataclasses import replace

import pytest

from tests.support.bot_process import eventually
from tests.support.friends import Friends
from tests.support.hosting import stop_table
from tests.support.private import link_of
from tests.support.stored import everything_in, traces
from tgbot.cli.audit import audit_store
from tgbot.cli.backup import backup
from tgbot.cli.owner_commands import moderate
from tgbot.cli.restore import restore
from tgbot.core.stored.memberships import groups_of
from tgbot.host.errors import BadSetting
from tgbot.store.opening import open_store
from tgbot.upkeep.bans import BANS
from tgbot.upkeep.deletions_file import read_files
from tgbot.upkeep.moderation import Action, Moderation


async def ask_to_delete(party, person, chat):
    last = chat.last_message_id
    person.say(chat, "/privacy@seka_bot")
    page = await chat.until(lambda: chat.find(lambda m: m.id > last and m.button("Delete")), 60)
    for _ in range(2):
        answer = await party.press(person, page, "Delete")
    assert answer.text == "Your data is deleted."


async def run_command(settings, action, chat):
    await moderate(settings, Moderation(action, chat), is_confirmed=True)


@pytest.fixture
async def saved(host, telegram, tmp_path):
    """A running bot, a table of three in its second hand, and a backup far from the data."""
    bot, party = await host(data_dir=tmp_path / "old"), Friends(telegram, 3)
    await party.sit_down()
    await party.play(1)
    await party.turn()
    boris = party.people["Boris"]
    boris.say(boris.private, "/seka")
    await boris.private.until(lambda: boris.private.last_from_bot, 60)
    (tmp_path / "far/away").mkdir(parents=True)
    await backup(bot.settings, file := tmp_path / "far/away/seka.backup")
    return bot, party, file


@pytest.mark.parametrize("into", ["a new folder", "the old folder", "Redis"])
async def test_a_deleted_name_stays_deleted_and_keeps_its_chips(
    saved, host, into, request, tmp_path
):
    bot, party, file = saved
    boris, mover = party.people["Boris"], party.people[party.table.mover]
    if mover is not boris:
        await ask_to_delete(party, mover, party.chat)
    await ask_to_delete(party, boris, boris.private)
    await bot.stop()
    where = {"data_dir": tmp_path / ("new" if into == "a new folder" else "old")}
    if into == "Redis":
        where["redis_url"] = request.getfixturevalue("redis").url
    elif into == "the old folder":
        (tmp_path / "old/seka.sqlite3").unlink()
    await restore(settings := replace(bot.settings, **where), file)
    async with open_store(settings) as store:
        for person in party.people.values():
            assert bool(await traces(store, person, [party.chat.id])) == (
                person not in (boris, mover)
            )
        assert (await audit_store(store))[1:] == (3000, 3000, [])
    last = party.chat.last_message_id
    await host(**where)
    await party.until(lambda: party.chat.find(lambda m: m.id > last and "Anonymous" in m.text))
    boris.say(party.chat, "/seka@seka_bot")
    await party.press(boris, party.table.message, "Join")
    async with open_store(settings) as store:
        assert (await audit_store(store))[1:] == (3000, 3000, [])


async def test_someone_who_deleted_and_came_back_before_the_backup_is_kept(saved, tmp_path):
    bot, party, file = saved
    await ask_to_delete(party, boris := party.people["Boris"], party.chat)
    await party.until(lambda: "Anonymous" in party.table.text)
    await party.press(boris, party.table.message, "Join")

    async def is_listed(settings):
        async with open_store(settings) as store:
            return party.chat.id in map(int, await groups_of(store, boris.id))

    await eventually(lambda: is_listed(bot.settings))  # His list is written after his answer.
    await backup(bot.settings, file)
    await restore(settings := replace(bot.settings, data_dir=tmp_path / "new"), file)
    assert await is_listed(settings)


async def test_erasures_and_bans_hold_through_one_restore_after_another(saved, tmp_path):
    bot, party, file = saved
    settings = bot.settings
    await run_command(settings, Action.BAN, -7)
    await backup(settings, file)
    for action, chat in [
        (Action.UNBAN, -7),
        (Action.BAN, -8),
        (Action.BAN, -9),
        (Action.UNBAN, -9),
    ]:
        await run_command(settings, action, chat)
    await run_command(replace(settings, token=""), Action.ERASE, party.chat.id)
    await bot.stop()
    for name in ("new", "newer"):
        await restore(settings := replace(settings, data_dir=tmp_path / name), file)
        async with open_store(settings) as store:
            assert (await BANS.read(store)).chats == (-8,)
            assert str(party.chat.id) not in await everything_in(store)


async def test_an_erased_group_is_in_nobodys_list_seated_or_not(saved, tmp_path):
    bot, party, _file = saved
    chary = party.people["Chary"]
    await stop_table(party)
    await run_command(bot.settings, Action.ERASE, party.chat.id)
    await bot.stop()
    async with open_store(bot.settings) as store:
        assert await traces(store, chary, [party.chat.id]) == []
    for file in bot.settings.data_dir.glob("*.*"):
        assert str(party.chat.id).encode() not in file.read_bytes()


async def test_a_copy_notes_what_was_done_on_another_machine(saved, monkeypatch, host, tmp_path):
    bot, _party, _file = saved
    await run_command(bot.settings, Action.BAN, -7)
    await bot.stop()
    (tmp_path / "old/deletions.txt").write_text("1800000000.0 7000001 ban:-12")  # torn
    await host(data_dir=tmp_path / "old")
    await eventually(lambda: list(read_files([tmp_path / "old"], "7000001")) == ["ban:-7"])
    assert read_files([tmp_path / "old"], "7000002") == {}


async def test_only_the_token_of_the_time_can_find_what_was_deleted(saved, tmp_path, capsys):
    bot, party, file = saved
    await ask_to_delete(party, party.people["Boris"], party.chat)
    with pytest.raises(BadSetting, match="Set SEKA_BOT_TOKEN"):
        await restore(replace(bot.settings, data_dir=tmp_path / "new", token=""), file)
    await restore(replace(bot.settings, data_dir=tmp_path / "new", token="7000001:new"), file)
    assert "restore with that token" in capsys.readouterr().out


async def test_a_clubs_new_link_outlasts_the_loss_of_the_store(host, telegram, tmp_path):
    bot, anna = await host(data_dir=tmp_path / "old"), telegram.user("Anna")

    async def ask(command):
        last = anna.say(anna.private, command).id
        await anna.private.until(
            lambda: anna.private.find(lambda m: m.id > last and "Send this link" in m.text), 60
        )
        return link_of(anna)

    old = await ask("/invite")
    await backup(bot.settings, file := tmp_path / "seka.backup")
    new = await ask("/invite new")
    await eventually(lambda: read_files([tmp_path / "old"], ""))
    await telegram.delivered(60)  # or the restored bot would be sent the command again
    await bot.stop()
    await restore(replace(bot.settings, data_dir=tmp_path / "new"), file)
    await host(data_dir=tmp_path / "new")
    assert await ask("/invite") == new != old
