"""Each fault that the simulation has led to, cut down to its few steps."""

import asyncio
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from engine.group.commands import Deal, Play
from engine.hand.moves import Kind, Move
from tests.simulation.checks.errors import TRUE_ERRORS
from tests.simulation.fleet import Fleet
from tests.simulation.rooms import Room, turn_shown
from tests.support.party import story
from tgbot.chat.state.delivery import Delivery, Shown
from tgbot.chat.state.following import chat_of
from tgbot.core.groups import Groups
from tgbot.simulator import Fault
from tgbot.store.protocol import StoreDown
from tgbot.telegram.overall_limit import OverallLimit

# There a table is edited in place. Posting it again would mend what these tests set out to spoil.
in_a_quiet_chat = patch("tgbot.chat.state.following.may_be_buried", lambda *_, **__: False)


class Scene:
    """Two players in a hand at each of a group's tables."""

    def __init__(self, fleet, topics=1, supergroup=True):
        self.fleet, self.telegram = fleet, fleet.telegram
        people = [self.telegram.user(name) for name in "ABCDEFGH"[: 2 * topics]]
        chat = self.telegram.group(
            "Friday", *people, supergroup=supergroup, forum=topics > 1, with_bot=True
        )
        others = [people[0].create_topic(chat, str(number)) for number in range(1, topics)]
        self.room = Room(chat, people, [None, *others])

    async def deal(self):
        for at, topic in enumerate(self.room.topics):
            host, guest = self.room.people[2 * at : 2 * at + 2]
            host.say(self.room.chat, "/seka", topic=topic)
            await asyncio.sleep(10)
            await guest.press(self.table(topic), "Join")
            await asyncio.sleep(10)
        for at, topic in enumerate(self.room.topics):
            await self.room.people[2 * at].press(self.table(topic), "Deal")
        await self.until(lambda: all(turn_shown(self.table(t)) for t in self.room.topics))
        await asyncio.sleep(1)

    def table(self, topic=None):
        return self.room.table_message(topic)

    def move(self, label, topic=None):
        message = self.table(topic)
        name = message.text.partition("▶ ")[2].strip("\u2068")[0]
        return next(p for p in self.room.people if p.first_name == name).press(message, label)

    def until(self, predicate):
        return self.telegram.until(predicate, timeout=300)

    def with_move_buttons(self):
        return [message for message in self.room.chat.messages if turn_shown(message)]

    async def log(self):
        [table] = (await self.fleet.document(self.room.first_chat)).group.tables
        return [(played.kind, played.late) for played in table.hand.log]


def scene(topics=1, supergroup=True, **settings):
    """A `story` on a fleet, under Telegram's real limits, that begins with the cards dealt."""

    def wrap(test):
        @story(on=Fleet, **{"pause_seconds": 600, "group_rate": 20, "global_rate": 30} | settings)
        async def dealt(party):
            scene = Scene(party.stage, topics, supergroup)
            scene.errors = party.errors
            await scene.deal()
            await test(scene)
            party.errors[:] = [e for e in party.errors if not e.msg.startswith(TRUE_ERRORS)]

        return dealt

    return wrap


@scene()
async def test_an_old_copy_is_deleted_even_if_the_first_tries_fail(scene):
    old = scene.table()
    scene.telegram.inject(Fault.server_error(), method="deleteMessage", times=2)
    scene.room.owner.say(scene.room.chat, "/seka")
    await asyncio.sleep(15)
    assert old.is_deleted
    assert scene.with_move_buttons() == [scene.table()]


@scene(turn_seconds=3600)
async def test_a_delete_that_keeps_failing_holds_nothing_up_and_is_given_up(scene):
    old = scene.table()
    scene.telegram.inject(Fault.server_error(), method="deleteMessage", times=None)
    scene.room.owner.say(scene.room.chat, "/seka")
    await asyncio.sleep(60)
    scene.room.owner.say(scene.room.chat, "/balance")
    await scene.move("Skip")
    await asyncio.sleep(1)
    assert scene.table().button("Fold")
    assert "chips" in scene.room.chat.last_from_bot.text
    assert old.id in (await scene.fleet.document(scene.room.chat)).chat.outbox.to_delete
    await asyncio.sleep(500)
    assert old.id not in (await scene.fleet.document(scene.room.chat)).chat.outbox.to_delete


@scene(turn_seconds=15)
async def test_a_tap_that_waits_for_telegrams_retry_is_not_overtaken_by_the_clock(scene):
    scene.fleet.store_is_down = True
    tap = scene.move("Skip").update
    await scene.until(lambda: tap.deliveries == 6)
    scene.room.owner.say(scene.room.chat, "/balance")
    await asyncio.sleep(5)
    # The command gets through soon, so the backlog shrinks. The tap's next try is 27 s away.
    scene.fleet.store_is_down = False
    await scene.until(lambda: tap.confirmed)
    assert await scene.log() == [("skip", False)]


@scene()
async def test_a_copy_that_takes_a_table_over_knows_of_telegrams_outage(scene):
    fleet = scene.fleet
    [busy] = fleet.processes
    fleet.withdraw(await fleet.start_copy())  # It runs, and happens to be sent no update.
    await scene.move("Skip")
    await asyncio.sleep(25)
    outage = scene.telegram.inject(Fault.bad_gateway(), method="getWebhookInfo", times=None)
    await asyncio.sleep(30)
    outage.stop()
    busy.kill()
    await asyncio.sleep(20)
    assert await scene.log() == [("skip", False)]


@scene(supergroup=False)
async def test_an_upgrade_gives_the_mover_a_fresh_clock(scene):
    await asyncio.sleep(50)
    scene.room.owner.upgrade(scene.room.chat)
    await asyncio.sleep(58)
    assert await scene.log() == []
    await asyncio.sleep(4)
    assert await scene.log() == [("fold", True)]


def _hold_news(scene, act):
    """Do something whose updates Telegram keeps back. Returns the function that lets them go."""
    updates = scene.telegram.updates
    held, deliver = [], updates.on_arrival
    updates.on_arrival = held.append
    act(scene.room.chat)
    updates.on_arrival = deliver
    return lambda: [deliver(parcel) for parcel in held]


@scene(supergroup=False, turn_seconds=600)
async def test_a_table_opened_before_the_news_of_an_upgrade_is_cleared_away(scene):
    release = _hold_news(scene, scene.room.owner.upgrade)
    scene.room.owner.say(scene.room.chat, "/seka")
    lobby = await scene.until(scene.table)
    await asyncio.sleep(1)
    release()
    await asyncio.sleep(5)
    assert lobby.is_deleted
    assert scene.room.chat.bot_messages == scene.with_move_buttons() == [scene.table()]


@scene(supergroup=False, turn_seconds=600)
async def test_a_429_from_before_the_news_of_an_upgrade_is_obeyed(scene):
    release = _hold_news(scene, scene.room.owner.upgrade)
    scene.telegram.inject(Fault.flood(40), chat=scene.room.chat)
    scene.room.owner.say(scene.room.chat, "/help")
    await asyncio.sleep(1)
    release()
    await asyncio.sleep(45)
    assert scene.with_move_buttons() == [scene.table()]


@in_a_quiet_chat
@scene(topics=3, pause_seconds=0, turn_seconds=600)
async def test_busy_tables_do_not_keep_an_overwritten_result_from_being_mended(scene):
    first = scene.table()
    await asyncio.sleep(20)
    scene.telegram.inject(Fault.hang(25), method="editMessageText")
    await scene.move("Skip")
    await scene.until(lambda: first.button("Fold"))
    await scene.move("Fold")
    await scene.until(lambda: "result" in first.text)
    await scene.until(lambda: turn_shown(first))
    for _ in range(80):
        await asyncio.sleep(1)
        for topic in scene.room.topics:
            if turn_shown(message := scene.table(topic)):
                await scene.move("Skip" if message.button("Skip") else "Fold", topic)
    assert "result" in first.text


@in_a_quiet_chat
@scene(turn_seconds=15)
async def test_nobody_is_folded_while_a_late_edit_may_hide_their_turn(scene):
    message, turn = scene.table(), turn_shown(scene.table())
    scene.telegram.inject(Fault.hang(10), method="editMessageText")
    await scene.move("Blind")
    await scene.until(lambda: turn_shown(message) != turn)
    await scene.move("Skip")
    await asyncio.sleep(1)
    # The reminder would mend the table, but waits behind the calls of other groups.
    await scene.fleet.store.reserve(scene.fleet.world.now(), 25)
    await asyncio.sleep(24)
    assert not message.button("Fold")
    assert await scene.log() == [("blind", False), ("skip", False)]


@scene(turn_seconds=600)
async def test_late_news_of_a_removal_leaves_the_hand_in_play_in_one_message(scene):
    room, turn = scene.room, turn_shown(scene.table())
    release = _hold_news(
        scene, lambda chat: (room.owner.remove_bot(chat), room.owner.add_bot(chat))
    )
    await asyncio.sleep(30)
    release()
    await asyncio.sleep(10)
    assert [turn_shown(message) for message in scene.with_move_buttons()] == [turn]
    await scene.move("Skip")
    assert await scene.log() == [("skip", False)]


@scene(topics=3)
async def test_a_trickle_of_commands_does_not_take_every_other_call_from_a_forums_tables(scene):
    owner, chat, topics = scene.room.owner, scene.room.chat, scene.room.topics
    await asyncio.sleep(10)
    for _ in range(6):  # The burst is used up, and the last call was a reply.
        owner.say(chat, "/top")
        await asyncio.sleep(0.5)
    await scene.until(lambda: chat.last_from_bot.date > scene.fleet.world.now() - 1)
    calls = []
    scene.telegram.watch(lambda call: call.chat_id and calls.append(call.string("text")))
    for topic in topics:
        await scene.move("Skip", topic)
    for command in ("/balance", "/stats"):
        owner.say(chat, command)
    await scene.until(lambda: all(scene.table(topic).button("Fold") for topic in topics))
    is_table = ["Bank" in text for text in calls if text]
    assert is_table[is_table.index(True) :].count(False) <= 1


@scene()
async def test_a_copy_that_is_stopped_during_a_timers_commit_leaves_no_lease(scene):
    fleet, reminding = scene.fleet, asyncio.Event()
    fleet.store_round_trip = 0.1
    fleet.on_commit.append(lambda *_: reminding.set())
    await reminding.wait()
    assert (await fleet.document(scene.room.chat)).chat.outbox.lease
    await fleet.stop_copy(fleet.processes[0])
    assert (await fleet.document(scene.room.chat)).chat.outbox.lease is None


@story()
async def test_a_store_that_keeps_slowing_down_does_not_make_a_call_skip_its_slot(party):
    world, trips, slots = party.stage.world, iter([0.3, 0.6, 0.9, 1.2, 1.2]), []

    async def reserve(earliest, seconds):
        await asyncio.sleep(next(trips))
        slots.append(earliest)
        return earliest

    await OverallLimit(SimpleNamespace(reserve=reserve), world, 2, lambda: 0).wait()
    assert world.now() == pytest.approx(slots[-1], abs=0.1)


@scene(polls=True, turn_seconds=600)
async def test_a_poller_that_has_lost_the_store_gives_way_though_it_meets_no_conflict(scene):
    fleet, [first] = scene.fleet, scene.fleet.processes
    await fleet.start_copy()
    first.cut_off()
    for _ in range(15):  # It always holds an update that it cannot save.
        scene.room.owner.press(scene.table(), "Join")
        await asyncio.sleep(1)
    scene.telegram.calls.clear()
    scene.errors[:] = [e for e in scene.errors if not e.msg.startswith("another program")]
    await asyncio.sleep(20)
    assert (await scene.move("Skip")).seconds < 0.5
    assert len([call for call in scene.telegram.calls if call.method == "getUpdates"]) <= 3


@scene(polls=True, turn_seconds=600)
async def test_a_press_that_expires_while_the_store_is_down_is_no_sign_of_a_rival(scene):
    scene.fleet.store_is_down = True
    scene.move("Skip")
    await asyncio.sleep(200)
    scene.telegram.calls.clear()
    await asyncio.sleep(30)
    assert any(call.method == "getUpdates" for call in scene.telegram.calls)
    scene.fleet.store_is_down = False


@scene(pause_seconds=0, turn_seconds=600)
async def test_a_table_whose_id_is_stored_only_hands_later_is_deleted(scene):
    fleet, [first] = scene.fleet, scene.fleet.processes
    old = scene.table()
    scene.room.owner.say(scene.room.chat, "/seka")
    stray = await scene.until(lambda: scene.table() is not old and scene.table())
    first.cut_off()
    fleet.withdraw(first)
    await fleet.start_copy()
    await asyncio.sleep(10)
    for _ in range(8):
        await scene.move("Skip" if scene.table().button("Skip") else "Fold")
        await asyncio.sleep(20)
    assert turn_shown(stray) and not stray.is_deleted
    first.cut_off(False)
    await asyncio.sleep(10)
    assert scene.with_move_buttons() == [scene.table()]
    first.kill()


@scene(topics=2)
async def test_a_table_that_deals_on_keeps_its_place_among_those_that_wait_to_be_drawn(scene):
    chat, (_general, brisk) = scene.room.chat, scene.room.topics

    async def play_elsewhere(change):
        slow, fast = change.view.tables.values()
        chat_of(change).message_of(slow.id).spoil()
        if fast.awaited:
            kind = Kind.SKIP if change.view.table(fast.id).hand.blinds_open else Kind.FOLD
            change.apply(Play(fast.id, fast.awaited[0], fast.step, Move(kind)))
        else:
            change.apply(Deal(fast.id, None, fast.number, bytes(40)))

    seen = set()
    for _ in range(80):
        await scene.fleet.change(str(chat.id), play_elsewhere)
        await asyncio.sleep(0.5)
        seen.add(scene.table(brisk))
    assert len(seen - {None}) >= 5  # Each has a call every 8 s.


@story()
async def test_calls_are_written_down_once_although_the_store_fails_in_a_follow_up(
    party, monkeypatch
):
    change_only, failures = Groups.change_only, [StoreDown("in a follow-up")]

    async def then_fail(self, key, edit, focus=None, **options):
        changed = await change_only(self, key, edit, focus, **options)
        if failures and party.group.sends > sent:
            raise failures.pop()
        return changed

    await party.wait(10)
    sent = party.group.sends
    monkeypatch.setattr(Groups, "change_only", then_fail)
    party.telegram.inject(Fault.hang(4), method="sendMessage", times=2)
    await party.say(party.anna, "/help")
    await party.say(party.boris, "/seka")
    await party.wait(20)
    assert (failures, party.group.sends - sent) == ([], 2)


def test_a_result_that_was_drawn_again_after_a_lost_edit_no_longer_holds_up_live_tables():
    delivery = Delivery(id=1)
    delivery.doubt(now=0)
    delivery.drawn(Shown.FINAL, step=1)
    assert delivery.is_suspect  # The lost edit may still land.
    delivery.pass_time(delivery.recheck_at)
    assert delivery.is_suspect
    delivery.drawn(Shown.FINAL, step=1)
    assert not delivery.is_suspect


@story()
async def test_a_new_messages_id_is_stored_ahead_of_changes_that_wait_for_a_slow_store(party):
    await party.seat(2)
    groups, ids = next(iter(party.stage.copies)).groups, []

    async def crawl(change):
        ids.append(chat_of(change).messages[-1].delivery.id)
        await asyncio.sleep(1)

    async def redraw(change):
        chat_of(change).messages[-1].delivery = Delivery()

    await groups.change(party.key, redraw)
    await asyncio.gather(*(groups.change(party.key, crawl) for _ in range(4)))
    assert ids == [None, *[party.table.message.id] * 3]
