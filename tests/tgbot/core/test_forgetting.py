import pytest

from tests.support.party import story
from tests.support.stored import everything_in, traces
from tests.tgbot.miniapp.pages import Page, app_story
from tgbot.core.stored.memberships import groups_of
from tgbot.simulator import Fault
from tgbot.store.protocol import Commit


async def delete(party, person):
    page = await party.say(person, "/privacy")
    assert "again" in (await party.tap(person, "Delete my data", page)).text
    return await party.tap(person, "Delete my data", page)


async def everything_stored(party):
    return await everything_in(party.stage.store)


@story()
async def test_deleting_erases_the_name_and_id_but_gives_no_fresh_chips(party):
    await party.deal()
    await party.play("Anna Bet 10")
    await party.tap(party.anna, "Fold")
    await party.play("Boris Fold, Chary Fold")
    await delete(party, party.boris)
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
    await delete(party, party.boris)
    stored = await everything_stored(party)
    assert ("Anna" in stored, "Boris" in stored) == (True, False)


@story()
async def test_the_hand_that_a_deletion_ends_does_not_lead_back_to_the_player(party):
    await party.deal(2)
    page = await party.say(party.anna, "/privacy")
    for _ in range(2):
        await party.tap(party.anna, "Delete", page)
    await party.anna.press(party.group.find(lambda message: message.button("Join")), "Join")
    assert "Anonymous · folded" in (await party.say(party.boris, "/history")).text


@story()
async def test_a_deletion_that_telegram_sends_again_does_not_happen_again(party):
    await party.seat(2)
    page = party.boris.private
    party.boris.say(page, "/privacy")
    await party.boris.press(await page.until(lambda: page.last_from_bot), "Delete")
    press = party.boris.press(page.last_from_bot, "Delete")
    await press
    await party.tap(party.boris, "Join")
    party.telegram.redeliver(press.update)
    await party.wait()
    assert list(party.chips) == ["Anna", "Boris"]
    assert await groups_of(party.stage.store, party.boris.id) == [party.key]


@story(tap_seconds=0.8)
async def test_a_stray_or_double_tap_in_private_deletes_nothing(party):
    party.boris.say(party.group, "/seka")
    party.use_group(party.boris.private)
    page = await party.say(party.boris, "/privacy")
    for _ in range(2):
        await party.tap(party.boris, "Delete", page)
    await party.wait(61)
    assert "again" in (await party.tap(party.boris, "Delete", page)).text
    assert "Boris" in await everything_stored(party)


@story()
async def test_no_name_waits_in_an_edit_that_a_429_holds_back(party):
    await party.deal(2)
    page = await party.say(party.boris, "/privacy")
    await party.play("Anna Bet 10, Boris Fold")
    party.telegram.inject(Fault.flood(300), method="editMessageText")
    await party.say(party.anna, "/stop")
    for _ in range(2):
        await party.tap(party.boris, "Delete", page)
    assert "Boris" not in await everything_stored(party)


@story()
async def test_a_copy_with_a_stale_cache_deletes_it_all(party):
    await party.deal(2)
    [(stale, its_webhook)] = party.stage.copies.items()
    page = await party.say(party.boris, "/privacy")
    await party.tap(party.boris, "Delete", page)
    await party.stage.start_copy()
    del party.stage.copies[stale]
    await party.play("Anna Bet 10, Boris Fold")
    await party.say(party.anna, "/stop")
    party.stage.copies = {stale: its_webhook} | party.stage.copies
    for _ in party.stage.copies:
        await party.tap(party.boris, "Delete", page)
    assert "Boris" not in await everything_stored(party)
    await delete(party, party.anna)
    assert "has deleted their data" in (await party.say(party.dina, "/top")).text


@story()
async def test_the_answer_admits_a_group_that_could_not_be_reached(party):
    await party.seat(2)
    await party.stage.kill_copies()
    store, key = party.stage.store, party.key
    good = await store.load(key)
    await store.commit(Commit(key, good, b"damaged"))
    await party.stage.start_copy()
    party.use_group(party.boris.private)
    assert "Not all of your data" in (await delete(party, party.boris)).text
    await store.commit(Commit(key, b"damaged", good))
    assert (await delete(party, party.boris)).text == "Your data is deleted."
    assert "Boris" not in await everything_stored(party)
    party.errors.clear()


@story(group={"supergroup": False})
async def test_no_name_stays_in_a_group_that_an_upgrade_replaced(party):
    await party.seat(2)
    old = party.group
    new = old.upgraded_to = party.telegram.add_group("Friday", supergroup=True)
    new.members = dict(old.members)
    party.dina.say(new, "/seka@seka_bot")
    await party.wait()
    await party.say(party.anna, "/help")
    await party.wait(2)
    assert "Dina" not in await everything_stored(party)


async def leads_to(party, person):
    await party.wait(1)
    return await traces(party.stage.store, person, party.telegram.chats)


async def in_a_hand(party):
    await party.deal()
    await party.play("Anna Bet 10, Boris Call 10")


async def all_in(party):
    await party.deal(chips={"Boris": 15})
    await party.play("Anna Bet 10, Boris All-in 5")


async def in_a_svara(party):
    await party.deal(Anna="A♠ K♠ 7♥", Boris="7♠ 8♥ 9♦", Chary="A♦ K♦ 7♣")
    await party.play(
        "Anna Bet 10, Boris Fold, Chary Call 10, Anna Open 10, Chary Call 10, Anna Open"
    )


async def in_a_tournament(party):
    await party.say(party.anna, "/tournament")
    for person, label in [(party.boris, "Join"), (party.chary, "Join"), (party.anna, "Deal")]:
        await party.tap(person, label)


async def as_a_champion(party):
    await party.deal(2)
    await party.play("Anna Skip, Anna Fold")
    await party.say(party.anna, "/stop")
    await party.tap(party.anna, "Start a new", await party.say(party.anna, "/settings new season"))


async def as_a_planner(party):
    await party.say(party.boris, "/notify")
    await party.say(party.boris, "/schedule zone Berlin")
    await party.tap(party.boris, "Cancel", await party.say(party.boris, "/schedule sat 20:00"))


async def as_a_passer_by(party):
    party.use_group(party.telegram.group("New", party.boris, party.anna))
    party.boris.add_bot(party.group)
    await party.wait(1)
    await party.tap(party.boris, "Rules", party.last)
    await party.tap(party.boris, "Delete", await party.say(party.boris, "/privacy"))
    await party.wait(61)


async def on_the_page(party):
    await party.deal(3)
    await Page.open(party, party.boris)


async def with_a_language(party):
    await party.say(party.boris, "/language id")
    await party.say(party.boris, "/language en")


@pytest.mark.parametrize("where", ["in the group", "in private"])
@pytest.mark.parametrize(
    "scene",
    [
        in_a_hand,
        all_in,
        in_a_svara,
        in_a_tournament,
        as_a_champion,
        as_a_planner,
        as_a_passer_by,
        on_the_page,
        with_a_language,
    ],
)
@app_story(turn_seconds=3600)
async def test_no_trying_of_ids_finds_what_is_left(party, scene, where):
    await scene(party)
    assert bool(await leads_to(party, party.boris)) == (scene is not as_a_passer_by)
    if where == "in private":
        party.use_group(party.boris.private)
    await delete(party, party.boris)
    if where == "in private":
        party.boris.block_bot()
    assert await leads_to(party, party.boris) == []


@story(turn_seconds=3600)
async def test_chips_that_are_won_after_a_deletion_are_there_on_coming_back(party):
    await party.deal(chips={"Boris": 15}, Anna="7♠ 8♥ 9♦", Boris="A♠ A♥ A♦")
    await party.play("Anna Bet 10, Boris All-in 5")
    await delete(party, party.boris)
    await party.play("Chary Fold")
    assert await party.balance(party.boris) == "Boris: You have 40 chips."
    await party.tap(party.boris, "Join")
    await party.wait(9)
    assert party.chips["Boris"] == 30
    summary = "\n".join(m.text for m in party.group.bot_messages)
    assert "anon-" not in summary + await everything_stored(party)


@story(turn_seconds=3600)
async def test_coming_back_to_a_tournament_brings_no_new_stack(party):
    await in_a_tournament(party)
    await delete(party, party.boris)
    await party.tap(party.boris, "Join")
    assert party.chips == {"Anna": 990, "Boris": 990, "Chary": 990}


@pytest.mark.parametrize("first", ["/help", "/language id", "/language en"])
@story()
async def test_a_name_stays_deleted_until_its_owner_plays_again(party, first):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    await party.say(party.anna, "/stop")
    await party.say(party.anna, "/schedule zone Berlin")
    card = await party.say(party.anna, "/schedule sat 20:00")
    await party.tap(party.boris, "I am in", card)
    assert "Boris" in card.text
    await delete(party, party.boris)
    assert "Boris" not in card.text
    await party.say(party.boris, first)
    await party.tap(party.boris, "I am in", card)
    await party.say(party.boris, "/notify")
    assert "Coming: Anna and Anonymous" in card.text
    assert "Boris" not in await everything_stored(party)
    await party.say(party.anna, "/seka")
    assert party.mentions(party.boris) == 1
    await party.tap(party.boris, "Join")
    assert (party.chips["Boris"], "Boris -10" in (await party.say(party.anna, "/top")).text) == (
        990,
        True,
    )


@story()
async def test_a_second_deletion_reaches_a_list_that_was_joined_with_no_name(party):
    await party.seat(2)
    await delete(party, party.boris)
    await party.say(party.boris, "/notify")
    party.use_group(party.boris.private)
    await delete(party, party.boris)
    assert await leads_to(party, party.boris) == []


@pytest.mark.parametrize("buttons", [["Ladder"], ["Play", "Easy"], ["Play"]])
@story()
async def test_deleting_in_private_ends_a_match_and_leaves_no_chat_behind(party, buttons):
    party.use_group(party.anna.private)
    await party.say(party.anna, "/start")
    for label in buttons:
        await party.tap(party.anna, label, party.last)
    assert (await delete(party, party.anna)).text == "Your data is deleted."
    assert (await leads_to(party, party.anna), party.table) == ([], None)
    calls = party.calls
    await party.wait(120)
    assert party.calls == calls
    await party.tap(party.anna, "Ladder 1/6", await party.say(party.anna, "/start"))
    assert list(party.chips) == ["Anna"] and "Ladder 1/6" in party.table.text


@story()
async def test_privacy_says_how_long_backups_keep_a_name(party):
    assert "leaves them in 7 days" in (await party.say(party.anna, "/privacy")).text


@story(turn_seconds=3600)
async def test_choosing_a_language_after_deleting_leaves_no_trace_either(party):
    await in_a_hand(party)
    await delete(party, party.boris)
    await party.say(party.boris, "/language ru")
    assert await leads_to(party, party.boris) == []
    assert (
        "ещё раз"
        in (await party.tap(party.boris, "Delete", await party.say(party.boris, "/privacy"))).text
    )
    await party.tap(party.boris, "Delete", party.last)
    assert '"language":"ru"' not in await everything_stored(party)
