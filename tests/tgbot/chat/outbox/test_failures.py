"""Each way in which Telegram can fail a call, and each thing that can happen to a chat."""

import pytest

from tests.support.party import story
from tgbot.simulator import Fault

EDIT, SEND = "editMessageText", "sendMessage"


def bad_request(text):
    return Fault.error(400, f"Bad Request: {text}")


@pytest.mark.parametrize(
    "fault",
    [
        Fault.bad_gateway(),
        Fault.bad_gateway(applies=True),
        Fault.server_error(),
        Fault.apply_then_hang(30),
        Fault.error(404, "Not Found: method not found"),
        bad_request("message to edit not found"),
        bad_request("message can't be edited"),
        bad_request("message is too long"),
        bad_request('can\'t parse entities: Unsupported start tag "x" at byte offset 1'),
        bad_request("BUTTON_DATA_INVALID"),
    ],
)
@story()
async def test_a_raise_stands_once_and_the_table_catches_up(party, fault):
    await party.deal()
    await party.play("Anna Bet 10")
    party.telegram.inject(fault, method=EDIT)
    await party.tap(party.boris, "Raise 20")
    await party.wait(7)
    await party.play("Chary Call 20")
    assert (party.table.bank, party.table.mover) == (80, "Anna")


@story()
async def test_an_edit_that_lands_late_is_painted_over(party):
    await party.fall_quiet()
    await party.deal()
    party.telegram.inject(Fault.hang(15), method=EDIT)
    await party.tap(party.anna, "Bet 10")
    await party.play("Boris Fold, Chary Fold")
    result = party.table.message
    await party.wait(12)
    assert "▶" in result.text
    await party.wait(40)
    assert "🏆 Anna" in result.text


@story()
async def test_a_stray_copy_from_a_lost_answer_goes_when_it_is_pressed(party):
    party.telegram.inject(Fault.bad_gateway(applies=True), method=SEND)
    stray = await party.say(party.anna, "/seka")
    await party.wait(2)
    await party.tap(party.boris, "Join", stray)
    assert (stray.is_deleted, list(party.chips)) == (True, ["Anna", "Boris"])


@story(group_rate=20)
async def test_429_silences_every_copy_and_stops_the_clock(party):
    await party.stage.start_copy()
    await party.deal()
    await party.wait(10)
    party.telegram.inject(Fault.flood(40), method=EDIT)
    await party.tap(party.anna, "Bet 10")
    calls = party.calls
    await party.say(party.boris, "/bet 20")
    await party.tap(party.dina, "Join")
    await party.wait(39)
    assert party.calls == calls
    await party.wait(2)
    assert (party.calls, party.table.bank, party.table.mover) == (calls + 1, 60, "Chary")
    await party.wait(57)
    assert party.table.mover == "Chary"


@story()
async def test_429_on_a_reply_stops_a_clock_that_was_already_running(party):
    await party.deal()
    party.telegram.inject(Fault.flood(100), method=SEND)
    await party.say(party.dina, "/help")
    await party.wait(158)
    assert party.table.mover == "Anna"


@story()
async def test_a_deleted_table_goes_on_in_a_new_message(party):
    await party.deal()
    old = party.table
    party.anna.delete(old.message)
    await party.say(party.anna, "/blind 5")
    assert (party.table.mover, party.table.bank) == ("Boris", 35)


@pytest.mark.parametrize(
    "text", ["message to delete not found", "message can't be deleted for everyone"]
)
@story()
async def test_an_old_copy_that_cannot_be_deleted_is_left_alone(party, text):
    await party.deal()
    refusals = party.telegram.inject(bad_request(text), method="deleteMessage", times=None)
    await party.say(party.anna, "/seka")
    await party.play("Anna Bet 10")
    await party.wait(10)
    assert (party.table.bank, refusals.hits) == (40, 1)


@pytest.mark.parametrize("news", ["old first", "new first", "overtaken", "never"])
@story(group={"supergroup": False})
async def test_an_upgrade_mid_hand_keeps_hand_cards_chips_and_settings(party, news):
    await party.say(party.anna, "/settings maximum 100")
    await party.deal(Boris="7♠ 8♥ 9♦")
    await party.play("Anna Bet 10")
    old = party.group
    if news in ("old first", "new first"):
        party.group = party.anna.upgrade(old, new_chat_first=news == "new first")
    else:
        party.group = old.upgraded_to = party.telegram.add_group("Friday", supergroup=True)
        party.group.members = dict(old.members)
        if news == "overtaken":
            await party.say(party.dina, "/seka@seka_bot")
    await party.wait(21 if news in ("overtaken", "never") else 1)
    assert (party.table.bank, party.table.mover) == (40, "Boris")
    assert (await party.tap(party.boris, "My cards")).text.startswith("7♠ 8♥ 9♦")
    await party.play("Boris Raise 100")
    assert await party.balance(party.boris) == "Boris: You have 890 chips."


@story()
async def test_a_reply_thread_is_not_a_topic(party):
    await party.seat()
    await party.say(party.dina, "/seka", reply_to=party.table.message)
    assert len((await party.game()).tables) == 1


@story(group_rate=20, global_rate=30)
async def test_calls_that_hang_in_one_group_do_not_touch_another(party):
    slow = [party.telegram.group("Slow", party.anna, with_bot=True) for _ in range(20)]
    for group in slow:
        party.telegram.inject(Fault.hang(30), chat=group, times=None)
        party.anna.say(group, "/seka")
        party.anna.say(group, "/settings")
    await party.wait(2)
    await party.deal(2)
    began = party.stage.world.now()
    await party.play("Anna Bet 10")
    assert party.stage.world.now() - began < 0.5
    await party.wait(61)
    assert party.table.winners == ("Anna",)
