"""Private chats under faults, each of which the simulation has met."""

import msgspec

from tests.simulation.fleet import Fleet
from tests.support.party import story
from tests.support.private import (
    club,
    copy_of,
    follow,
    link_of,
    move,
    quiet_table,
    sounds,
    tables_of,
    tap,
    write,
)
from tests.support.stored import contents
from tgbot.chat.render.private_buttons import group_of_button
from tgbot.chat.state.departures import member_left
from tgbot.simulator import Fault
from tgbot.telegram.api.updates import Update


async def at_two_tables(party):
    """Returns Anna's and Boris's copies of each lobby."""
    anna, boris = party.anna, party.boris
    await quiet_table(party, anna, boris)
    party.use_group(party.telegram.group("Work", anna, boris, with_bot=True))
    await quiet_table(party, anna, boris)
    await party.wait(10)
    return [[table.message for table in tables_of(person)] for person in (anna, boris)]


@story(group_rate=20)
async def test_two_groups_share_the_limit_of_a_private_chat(party):
    _annas, lobbies = await at_two_tables(party)
    for label in ("Leave", "Join") * 60:
        for lobby in lobbies:
            if lobby.button(label):
                party.boris.press(lobby, label)
        await party.wait(0.6)
    assert party.anna.private.edits > 60 and party.telegram.violations == []


@story(group_rate=20)
async def test_a_429_that_one_group_gets_in_a_private_chat_binds_the_others(party):
    annas, lobbies = await at_two_tables(party)
    party.telegram.inject(Fault.flood(20), chat=party.anna.private)
    for lobby in lobbies:
        await tap(party, party.boris, "Leave", lobby)
    await write(party, party.anna, "/help")
    assert party.telegram.violations == []
    await party.wait(25)
    assert not any("Boris" in lobby.text for lobby in annas)


@story()
async def test_an_invite_that_comes_again_brings_back_no_founder_who_has_been_forgotten(party):
    anna = party.anna
    await club(party, anna)
    invite = anna.private.find(lambda message: message.text == "/invite")
    key = group_of_button(copy_of(anna).buttons[0].data)
    await party.stage.change(key, lambda change: change.forget(anna.id))
    await party.wait(1)
    party.telegram.redeliver(invite.update)
    await party.wait(1)
    assert contents(await party.stage.store.load(key)).chat.people == {}


@story()
async def test_news_of_a_block_that_comes_again_does_not_undo_its_lifting(party):
    anna, updates = party.anna, []
    await quiet_table(party, anna, party.boris)
    deliver = party.telegram.updates.on_arrival
    party.telegram.updates.on_arrival = lambda parcel: (updates.append(parcel), deliver(parcel))
    for news in anna.block_bot, anna.unblock_bot:
        news()
        await party.wait(1)
    party.telegram.redeliver(updates[0].update)
    await party.wait(1)
    await tap(party, party.boris, "Deal")
    assert copy_of(anna).bank


async def cut_off_after(party, has_called):
    """The only copy loses the store before it can write a call down, and another takes over."""
    [first] = party.stage.processes
    await party.telegram.until(has_called, 100)
    first.cut_off()
    party.stage.withdraw(first)
    await party.stage.start_copy()
    return first


@story(on=Fleet)
async def test_a_copy_whose_id_is_stored_only_after_its_reader_has_gone_is_deleted(party):
    anna, boris = party.anna, party.boris
    await quiet_table(party, anna, boris)
    lobby = copy_of(boris).message
    greeting = await write(party, boris, "/start")
    boris.press(greeting, "Friday")
    first = await cut_off_after(party, lambda: copy_of(boris).message is not lobby)
    boris.leave(party.group)
    await party.wait(20)
    first.cut_off(False)
    await party.wait(5)
    first.kill()
    party.errors.clear()
    assert tables_of(boris) == []


@story(on=Fleet)
async def test_a_sound_counts_even_if_its_copy_dies_and_the_turn_ends_before_a_takeover(party):
    await party.deal(2)
    first = await cut_off_after(party, lambda: sounds(party, party.group))
    first.kill()
    await party.tap(party.anna, "Bet 10")
    await party.wait(10)
    party.errors.clear()
    assert len((await party.stage.document(party.group)).chat.sounds[1]) == 1


@story({"supergroup": False})
async def test_copies_of_a_table_opened_before_the_news_of_an_upgrade_are_deleted(party):
    await party.say(party.anna, "/help")
    held, deliver = [], party.telegram.updates.on_arrival
    party.telegram.updates.on_arrival = held.append
    party.use_group(party.anna.upgrade(party.group))
    party.telegram.updates.on_arrival = deliver
    await quiet_table(party, party.anna)
    assert copy_of(party.anna)
    for parcel in held:
        deliver(parcel)
    await party.wait(5)
    assert tables_of(party.anna) == []


@story(pause_seconds=600)
async def test_a_leavers_result_is_deleted_if_a_late_edit_may_yet_overwrite_it(party):
    people = anna, boris = party.anna, party.boris
    await quiet_table(party, anna, boris)
    await tap(party, anna, "Deal")
    first = await move(party, people, "Bet")
    other = boris if first is anna else anna
    party.telegram.inject(Fault.hang(25), chat=other.private, method="editMessageText")
    await tap(party, other, "Call")
    await move(party, [first], "Fold")
    await party.telegram.until(lambda: copy_of(other).is_result, 20)
    await party.wait(1)
    other.leave(party.group)
    await party.wait(60)
    assert all(table.is_result for table in tables_of(other))


@story()
async def test_a_delete_that_hangs_does_not_keep_a_new_copy_from_being_stored(party):
    await quiet_table(party, party.anna)
    party.telegram.inject(Fault.hang(30), method="deleteMessage")
    await tap(party, party.anna, "Friday", await write(party, party.anna, "/start"))
    await party.wait(1)
    [message] = (await party.stage.document(party.group)).chat.messages
    [copy] = message.copies.values()
    assert copy.delivery.id == copy_of(party.anna).message.id
    await party.wait(5)
    assert len(tables_of(party.anna)) == 1


@story()
async def test_a_press_that_counted_gets_its_answer_again_after_its_presser_has_left(party):
    await club(party, party.anna, party.boris)
    key = group_of_button(copy_of(party.boris).buttons[0].data)
    press = party.boris.press(copy_of(party.boris).message, "Leave")
    first = await press

    async def leave(change):
        member_left(change, party.boris.id)

    await party.stage.change(key, leave)
    [copy] = party.stage.copies
    again = await copy.router.handle(msgspec.convert(press.update.json(), Update))
    assert again.text == first.text


@story()
async def test_a_copy_that_has_not_seen_a_new_link_does_not_turn_it_away(party):
    anna = party.anna
    await club(party, anna)
    await party.wait(5)
    [(first, webhook)] = party.stage.copies.items()
    del party.stage.copies[first]
    await party.stage.start_copy()
    await write(party, anna, "/invite new")
    await party.wait(5)
    await party.stage.kill_newest_copy()
    party.stage.copies[first] = webhook
    await follow(party, party.boris, link_of(anna))
    assert copy_of(party.boris)


@story(pause_seconds=0, turn_seconds=600)
async def test_a_result_that_a_late_edit_has_overwritten_is_mended_hands_later(party):
    people = anna, boris = party.anna, party.boris
    await club(party, anna, boris)
    await tap(party, anna, "Deal")
    first = await move(party, people, "Bet")
    other = boris if first is anna else anna
    old = copy_of(other).message
    party.telegram.inject(Fault.hang(30), chat=other.private, method="editMessageText")
    await tap(party, other, "Call")
    await tap(party, first, "Fold")
    await party.wait(12)
    for _ in range(4):
        await move(party, people, "Fold", "Skip")
    await party.wait(60)
    assert "hand 1 · result" in old.text
