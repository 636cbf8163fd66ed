"""Hand after hand by the buttons alone, against a real process."""

import asyncio

import pytest

from tests.support.bot_process import TOKEN
from tests.support.friends import Friends
from tests.support.table_reader import CARD

HANDS_BY_TABLE_SIZE = {2: 80, 3: 60, 5: 40, 11: 20}
OTHER_GAMES = {4: "svara32", 7: "seka21", 6: "seka36"}
HANDS_BY_TABLE_SIZE |= dict.fromkeys(OTHER_GAMES, 15)


@pytest.mark.slow
@pytest.mark.parametrize("hosting", ["webhook and Redis", "polling and SQLite"])
async def test_two_hundred_random_hands(hosting, telegram, new_bot, request):
    is_webhook = hosting == "webhook and Redis"
    redis_url = request.getfixturevalue("redis").url if is_webhook else None
    bot = new_bot(webhook=is_webhook, redis_url=redis_url)
    await bot.start()
    parties = [Friends(telegram, size, seed=size) for size in HANDS_BY_TABLE_SIZE]

    async def evening(party):
        await party.sit_down(OTHER_GAMES.get(len(party.people)))
        await party.play(HANDS_BY_TABLE_SIZE[len(party.people)])
        await party.turn()

    await asyncio.gather(*map(evening, parties))

    for party in parties:
        party.check()
        party.check_banks()
        # On a busy machine, a party that ends early waits long enough to get a reminder.
        assert party.calls <= party.budget
    results = [table for party in parties for table in party.results.values()]
    assert len(results) >= 200
    assert any(seat.cards for table in results for seat in table.seats)

    issued = sum(party.issued for party in parties)
    audit = await bot.command("audit")
    assert audit.code == 0
    assert f"groups 7, chips held {issued:,}, chips issued {issued:,}." in audit.out

    metrics = await bot.metrics()
    assert metrics["seka_moves_total"] == sum(party.moves for party in parties)
    assert metrics["seka_open_tables"] == 7
    assert await bot.stop() == 0
    assert " error " not in bot.output
    warnings = [line for line in bot.output.splitlines() if " warning " in line]
    assert [line for line in warnings if "looks temporary" not in line] == []  # pytest's folder is
    assert not CARD.search(bot.output + " ".join(metrics))
    assert TOKEN not in " ".join([*metrics, *(str(call.params) for call in telegram.calls)])
