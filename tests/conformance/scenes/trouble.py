"""What the bot says when something is amiss."""

from unittest.mock import patch

from tests.conformance.tour import scene
from tgbot.chat.state.barred import close_tables
from tgbot.simulator import Fault
from tgbot.store.protocol import Commit


@scene()
async def anonymous_admin(tour):
    await tour.say(tour.anna, "/seka", "/balance", anonymous=True)


@scene()
async def admin_check_fails(tour):
    tour.telegram.inject(Fault.server_error(), method="getChatMember")
    await tour.say(tour.boris, "/settings")


@scene(allowed_chats="-1")
async def chat_that_is_not_allowed(tour):
    tour.party.use_group(tour.anna.private)
    await tour.say(tour.anna, "/seka")


@scene()
async def fault_of_the_bot(tour):
    await tour.say(tour.anna, "/seka")
    with patch.object(tour.party.stage.store, "commit", side_effect=RuntimeError):
        await tour.tap(tour.boris, "Join")
    tour.party.errors.clear()


@scene()
async def command_held_back(tour):
    await tour.deal(2)
    await tour.party.stage.kill_copies()
    await tour.say(tour.boris, "/bet 10")
    await tour.wait(40)
    await tour.party.stage.start_copy()
    await tour.play("Anna Bet 10")
    await tour.wait(30)


@scene()
async def removed_and_added_back(tour):
    await tour.deal(2)
    await tour.party.stage.kill_copies()
    tour.anna.remove_bot(tour.group)
    await tour.wait(10)
    tour.anna.add_bot(tour.group)
    await tour.party.stage.start_copy()
    await tour.wait(30)


@scene()
async def muted_in_a_hand(tour):
    await tour.deal(2)
    tour.anna.mute_bot(tour.group)
    await tour.wait(25)
    await tour.tap(tour.boris, "Join")
    tour.anna.unmute_bot(tour.group)


@scene(group={"forum": True})
async def topic_closed_in_a_hand(tour):
    topic = tour.anna.create_topic(tour.group, "Cards")
    await tour.say(tour.anna, "/seka", topic=topic)
    await tour.tap(tour.boris, "Join")
    await tour.tap(tour.anna, "Deal")
    tour.anna.close_topic(tour.group, topic)
    await tour.wait(5)


@scene()
async def shut_out_by_the_host(tour):
    async def close(change):
        close_tables(change)

    await tour.deal(2)
    await tour.party.stage.change(tour.party.key, close)
    await tour.wait(5)


@scene()
async def files_are_forbidden(tour):
    await tour.deal(2)
    await tour.play("Anna Bet 10, Boris Fold")
    tour.anna.forbid(tour.group, documents=True)
    await tour.say(tour.anna, "/verify")
    tour.party.errors.clear()


@scene()
async def deleting_from_an_unreadable_group(tour):
    await tour.say(tour.anna, "/seka", "/stop")
    store, key = tour.party.stage.store, tour.party.key
    tour.party.use_group(tour.anna.private)
    await tour.say(tour.anna, "/privacy")
    sound = await store.load(key)
    await store.commit(Commit(key, sound, b"damaged"))
    await tour.tap(tour.anna, *["Delete my data in every group"] * 2)
    await store.commit(Commit(key, b"damaged", sound))
    tour.party.errors.clear()
