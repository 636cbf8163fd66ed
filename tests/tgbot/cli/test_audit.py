import json

import pytest

from tests.support.friends import Friends


def document_key(redis, party):
    [name] = redis.command("KEYS", f"*:doc:{party.chat.id}")
    return name


def rewrite(redis, party, edit):
    name = document_key(redis, party)
    document = edit(redis.command("HGET", name, "document"))
    redis.command("HSET", name, "document", document)
    return document


def with_an_extra_chip(stored):
    document = json.loads(stored)
    next(iter(document["group"]["accounts"].values()))["chips"] += 1
    return json.dumps(document).encode()


@pytest.mark.slow
async def test_bad_groups_are_named_and_left_alone_while_others_play(telegram, new_bot, redis):
    bot = new_bot(webhook=True, redis_url=redis.url)
    sound, altered, cut, newer, retyped = parties = [Friends(telegram, 2) for _ in range(5)]
    await bot.start()
    for party in parties:
        await party.sit_down()
    assert await bot.stop() == 0
    rewrite(redis, altered, with_an_extra_chip)
    set_aside = {
        cut: rewrite(redis, cut, lambda stored: stored[:-20]),
        newer: rewrite(redis, newer, lambda stored: stored.replace(b'"format":3', b'"format":99')),
    }
    redis.command("SET", document_key(redis, retyped), "junk")

    await bot.start()
    newer.host.say(newer.chat, "/seka@seka_bot")
    await bot.logged("it is left for a newer copy")
    for party in (cut, retyped):
        party.host.say(party.chat, "/seka@seka_bot")
        answer = await party.press(party.host, party.table.message, "Leave")
        assert "nothing was changed" in answer.text
        assert f"chat={party.chat.id}" in bot.output
    await sound.play(2)
    for party, document in set_aside.items():
        assert redis.command("HGET", document_key(redis, party), "document") == document
    assert (await bot.metrics())["seka_unreadable_documents_total"] >= 3

    audit = await bot.command("audit")
    assert audit.code == 1
    assert "failed for 4 of the groups" in audit.err
    assert f"{altered.chat.id} does not balance: 2,001 chips are held, but 2,000" in audit.out
    assert f"{cut.chat.id} is set aside: its document is damaged" in audit.out
    assert f"{newer.chat.id} is set aside: its document has format 99" in audit.out
    assert f"{retyped.chat.id} is set aside" in audit.out
    assert str(sound.chat.id) not in audit.out

    backup = await bot.command("backup", "saved")
    assert backup.code == 1
    assert "Groups: 4" in backup.out
    assert str(retyped.chat.id) in backup.err
