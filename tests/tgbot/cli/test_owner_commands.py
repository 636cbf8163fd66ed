"""The owners' commands at a terminal, beside a running bot."""

import asyncio

import pytest

from tests.support.friends import Friends
from tests.support.hosting import seka_at_a_terminal


@pytest.mark.slow
async def test_list_ban_unban_and_erase(telegram, new_bot):
    bot, party = new_bot(), Friends(telegram, 2)
    await bot.start()
    await party.sit_down()
    chat, message, party.chat.title = str(party.chat.id), party.table.message, "Fri\x1b[2Jday"

    status, groups, unconfirmed, misspelt = await asyncio.gather(
        bot.command("status"),
        bot.command("groups"),
        bot.command("erase", chat),
        bot.command("ban", "Friday"),
    )
    assert "30 s: 1\nGroups: 1\nOpen tables: 1\nBanned chats: 0" in status.out
    assert groups.out == f"{chat}\ttables 1, seated 2, hands dealt 1\tFri [2Jday\n"
    assert (unconfirmed.code, "add --yes" in unconfirmed.err) == (2, True)
    assert (misspelt.code, "id is a number" in misspelt.err) == (2, True)

    unsigned = await bot.command("ban", chat.removeprefix("-"), "--yes")
    assert (unsigned.code, f"id is {chat}, with the minus" in unsigned.err) == (1, True)

    with seka_at_a_terminal("no\nyes\n") as program:
        typist = new_bot(program=program, data_dir=bot.settings["data_dir"])
        assert (await typist.command("erase", chat)).code == 1
        assert (await typist.command("ban", chat)).out == f"{chat} is banned.\n"
    await party.until(lambda: not message.button("My cards"))
    assert "groups 1, chips held 2,000" in (await bot.command("audit")).out

    assert "no longer banned" in (await bot.command("unban", chat, "--yes")).out
    assert (await bot.command("erase", chat, "--yes")).out == f"{chat} is erased.\n"
    again = await bot.command("erase", chat, "--yes")
    assert (again.code, "Nothing is stored" in again.err) == (1, True)
