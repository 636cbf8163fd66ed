from tests.support.party import story


async def everything_stored(party):
    store = party.stage.store
    snapshots = [await store.snapshot(key) async for key in store.keys()]  # noqa: SIM118
    answers = [receipt.answer async for receipt in store.receipts()]
    return repr((snapshots, answers))


@story()
async def test_deleting_erases_the_name_and_id_but_gives_no_fresh_chips(party):
    await party.deal()
    await party.play("Anna Bet 10")
    await party.tap(party.anna, "Fold")
    await party.play("Boris Fold, Chary Fold")
    await party.tap(party.boris, "Delete my data", await party.say(party.boris, "/privacy"))
    await party.wait(9)
    stored = await everything_stored(party)
    assert "Chary" in stored
    assert "Boris" not in stored
    assert str(party.boris.id) not in stored
    for command in ("/top", "/history"):
        text = (await party.say(party.anna, command)).text
        assert ("Chary" in text, "Boris" in text) == (True, False)

    await party.tap(party.boris, "Join")
    assert party.chips["Boris"] == 990
    assert "Boris" not in (await party.say(party.anna, "/history")).text
    assert "Boris -10" in (await party.say(party.anna, "/top")).text


@story()
async def test_deleting_in_a_hand_asks_first_and_then_gives_the_hand_up(party):
    await party.deal()
    page = await party.say(party.anna, "/privacy")
    assert "again" in (await party.tap(party.anna, "Delete", page)).text
    assert "▶ Anna" in party.table.text
    await party.tap(party.anna, "Delete", page)
    assert "Anonymous 990 · folded · left\n▶ Boris" in party.table.text


@story()
async def test_deleting_in_private_reaches_every_group(party):
    for _ in range(2):
        party.use_group(party.telegram.group("One of two", party.anna, party.boris, with_bot=True))
        await party.deal(2)
        await party.play("Anna Bet 10, Boris Fold")
        await party.say(party.anna, "/stop")
    party.use_group(party.boris.private)
    await party.tap(party.boris, "in every group", await party.say(party.boris, "/privacy"))
    stored = await everything_stored(party)
    assert ("Anna" in stored, "Boris" in stored) == (True, False)
