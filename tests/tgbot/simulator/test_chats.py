"""What people do to chats, and what the bot then hears and may do."""

import asyncio

import pytest


def test_an_edit_must_change_something_and_drops_a_keyboard_it_omits(play):
    async def story(scene):
        message = await scene.post_button()
        assert (await scene.edit(message, "hello"))["ok"]
        assert message.keyboard == ()
        assert "message is not modified" in (await scene.edit(message, "hello"))["description"]
        scene.anna.delete(message)
        assert "message to edit not found" in (await scene.edit(message, "x"))["description"]
        assert (scene.group.sends, scene.group.edits) == (1, 1)
        assert scene.telegram.violations == []

    play(story)


def test_a_force_reply_prompt_cannot_be_edited(play):
    async def story(scene):
        await scene.send(reply_markup={"force_reply": True, "selective": True})
        reply = await scene.edit(scene.group.last_from_bot, "x")
        assert reply["description"] == "Bad Request: message can't be edited"

    play(story)


def test_the_bot_deletes_only_its_own_recent_messages(play):
    async def story(scene):
        async def delete(message):
            reply = await scene.call("deleteMessage", chat_id=scene.group.id, message_id=message.id)
            return reply.get("description", "").removeprefix("Bad Request: ")

        old = await scene.post_button()
        await asyncio.sleep(49 * 3600)
        new = await scene.post_button()
        assert await delete(old) == "message can't be deleted for everyone"
        assert await delete(scene.anna.say(scene.group, "hi")) == "message can't be deleted"
        assert await delete(new) == ""
        assert await delete(new) == "message to delete not found"

    play(story)


@pytest.mark.parametrize(
    ("action", "options", "description"),
    [
        ("remove_bot", {}, "Forbidden: bot was kicked from the supergroup chat"),
        ("remove_bot", {"ban": False}, "Forbidden: bot is not a member of the supergroup chat"),
        ("mute_bot", {}, "Bad Request: not enough rights to send text messages to the chat"),
        ("delete_group", {}, "Forbidden: the group chat was deleted"),
    ],
)
def test_a_group_can_shut_the_bot_out(play, action, options, description):
    async def story(scene):
        getattr(scene.anna, action)(scene.group, **options)
        assert (await scene.send())["description"] == description
        assert scene.telegram.violations == []

    play(story)


def test_a_group_is_unknown_until_the_bot_is_added(play):
    async def story(scene):
        group = scene.telegram.group("New", scene.anna)
        assert (await scene.send(group))["description"] == "Bad Request: chat not found"
        scene.anna.add_bot(group)
        change, notice = await scene.updates()
        assert change["my_chat_member"]["new_chat_member"]["status"] == "member"
        assert notice["message"]["new_chat_members"][0]["username"] == "seka_bot"
        assert (await scene.send(group))["ok"]

    play(story)


def test_a_private_chat_is_open_from_the_first_word_until_a_block(play):
    async def story(scene):
        chat = scene.anna.private
        assert "can't initiate conversation" in (await scene.send(chat))["description"]
        assert scene.anna.say(chat, "hi").update
        assert (await scene.send(chat))["ok"]
        scene.anna.block_bot()
        assert (await scene.send(chat))["description"] == "Forbidden: bot was blocked by the user"

    play(story)


def test_privacy_mode(play):
    async def story(scene):
        def heard(text, **options):
            return scene.anna.say(scene.group, text, **options).update is not None

        ours = await scene.post_button()
        assert heard("/go") and heard("/GO@Seka_Bot 5") and heard("50", reply_to=ours)
        assert not (heard("hello") or heard("try /go") or heard("/go@other_bot"))

        theirs = scene.telegram.user("Other", is_bot=True).say(scene.group, "/go@seka_bot")
        assert theirs.update is None
        assert not heard("/go")
        assert heard("/go@seka_bot")
        assert not heard("/go@seka_bot", reply_to=theirs)

        scene.anna.promote(scene.group, scene.telegram.bot)
        assert heard("hello")

    play(story)


def test_shared_senders_and_edited_messages(play):
    async def story(scene):
        scene.anna.say(scene.group, "/go", anonymous=True)
        scene.anna.say(scene.group, "/go", channel="News")
        scene.anna.edit(scene.anna.say(scene.group, "go"), "/go 5")
        admin, channel, edit = await scene.updates()
        assert admin["message"]["from"]["id"] == 1087968824
        assert admin["message"]["sender_chat"]["id"] == scene.group.id
        assert channel["message"]["from"]["id"] == 136817688
        command = {"type": "bot_command", "offset": 0, "length": 3}
        assert edit["edited_message"]["entities"] == [command]

    play(story)


def test_topics(play):
    async def story(scene):
        async def error(topic):
            return (await scene.send(forum, message_thread_id=topic))["description"]

        forum = scene.new_group(forum=True)
        topic = scene.anna.create_topic(forum, "Cards")
        sent = (await scene.send(forum, message_thread_id=topic))["result"]
        assert (sent["message_thread_id"], sent["is_topic_message"]) == (topic, True)
        assert "message_thread_id" not in (await scene.send(forum))["result"]
        assert "message_thread_id" not in (await scene.send(message_thread_id=9))["result"]

        scene.anna.close_topic(forum, topic)
        assert await error(topic) == "Bad Request: TOPIC_CLOSED"
        scene.anna.delete_topic(forum, topic)
        assert await error(topic) == "Bad Request: message thread not found"
        assert [message.topic for message in forum.messages] == [None]
        assert scene.telegram.violations == []
        assert await error(1) == "Bad Request: message thread not found"
        assert len(scene.telegram.violations) == 1

    play(story)


def test_a_plain_reply_has_a_thread_id_but_is_no_topic_message(play):
    async def story(scene):
        asked = scene.anna.say(scene.group, "hi")
        reply = {"message_id": asked.id}
        sent = (await scene.send(reply_parameters=reply))["result"]
        assert sent["message_thread_id"] == asked.id
        assert "is_topic_message" not in sent

        scene.anna.delete(asked)
        assert (
            "to be replied not found" in (await scene.send(reply_parameters=reply))["description"]
        )
        reply["allow_sending_without_reply"] = True
        assert (await scene.send(reply_parameters=reply))["ok"]

    play(story)


def test_an_upgrade_is_told_twice_and_sends_learn_of_it_but_edits_do_not(play):
    async def story(scene):
        old = scene.new_group(supergroup=False)
        await scene.send(old)
        new = scene.anna.upgrade(old)
        first, second = await scene.updates()
        assert first["message"]["migrate_to_chat_id"] == new.id
        assert second["message"]["migrate_from_chat_id"] == old.id
        assert (await scene.send(old))["parameters"] == {"migrate_to_chat_id": new.id}
        assert (await scene.edit(old.last_from_bot, "x"))["ok"]
        assert (await scene.send(new))["ok"]

    play(story)


def test_history_and_the_log_can_be_bounded(play):
    async def story(scene):
        seen = []
        scene.telegram.watch(seen.append)
        for text in "abc":
            await scene.send(text=text)
        assert [message.text for message in scene.group.messages] == ["b", "c"]
        assert not scene.telegram.calls
        assert [(call.method, call.status) for call in seen] == [("sendMessage", 200)] * 3

    play(story, calls_kept=0, messages_kept=2)


def test_until_is_woken_by_its_own_chat_alone(play):
    async def story(scene):
        looks = []

        def posted():
            looks.append(scene.now())
            return scene.group.last_from_bot

        waiting = asyncio.create_task(scene.group.until(posted))
        await asyncio.sleep(1)
        await scene.send(scene.new_group())
        await asyncio.sleep(1)
        await scene.send()
        assert (await waiting).text == "hello"
        assert looks == [0, 2]
        with pytest.raises(TimeoutError):
            await scene.telegram.until(lambda: False)

    play(story)
