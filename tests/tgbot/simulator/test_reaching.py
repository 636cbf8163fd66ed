"""Links to the bot, leave to write in private, forwards, and leaving unnoticed."""

import json
from urllib.parse import parse_qs

import pytest
from telegram import Update

from tgbot.simulator.keyboards import Button

START = "https://t.me/seka_bot?start="
LINK = {"text": "Open", "url": f"{START}a"}
OTHER_LINKS = [
    START,
    f"{START}{'x' * 65}",
    f"{START}a.b",
    f"{START}я",
    f"{START}a\n",
    f"{START}a&b=c",
    "https://t.me/seka_bot",
    "https://t.me/seka_bot?startapp=a",
    "https://t.me/other_bot?start=a",
    "http://t.me/seka_bot?start=a",
    "https://example.com/seka_bot?start=a",
]


@pytest.mark.parametrize("url", [None, f"{START}a", f"{START}{'Az9_-xyz' * 8}"])
def test_an_answer_may_carry_a_start_link(play, url):
    async def story(scene):
        press = scene.anna.press(await scene.post_button(), "Go")
        await scene.call("answerCallbackQuery", callback_query_id=press.id, url=url)
        assert (await press).url == url
        assert scene.telegram.violations == []

    play(story)


@pytest.mark.parametrize("url", OTHER_LINKS)
def test_no_other_link_answers_a_press_or_starts_the_bot(play, url):
    async def story(scene):
        press = scene.anna.press(await scene.post_button(), "Go")
        reply = await scene.call("answerCallbackQuery", callback_query_id=press.id, url=url)
        assert (reply["description"], press.answer) == ("Bad Request: URL_INVALID", None)
        assert len(scene.telegram.violations) == 1
        with pytest.raises(ValueError, match="does not start"):
            scene.anna.open_link(url)

    play(story)


def test_a_start_link_is_a_private_command(play):
    async def story(scene):
        message = scene.anna.open_link(f"{START}club-1")
        [update] = await scene.updates()
        assert (message.chat, update["message"]["text"]) == (scene.anna.private, "/start club-1")
        assert (await scene.send(scene.anna.private))["ok"]

    play(story)


def test_a_start_link_unblocks_the_bot_first(play):
    async def story(scene):
        scene.anna.block_bot()
        scene.anna.open_link(f"{START}a")
        _, unblocked, started = map(Update.de_json, await scene.updates())
        assert unblocked.my_chat_member.difference()["status"] == ("kicked", "member")
        assert started.message.text == "/start a"

    play(story)


def test_unblocking_tells_the_bot_once_and_lets_it_write(play):
    async def story(scene):
        scene.anna.block_bot()
        assert (await scene.send(scene.anna.private))["error_code"] == 403
        scene.anna.unblock_bot()
        scene.anna.unblock_bot()
        changes = [update["my_chat_member"] for update in await scene.updates()]
        assert [each["new_chat_member"]["status"] for each in changes] == ["kicked", "member"]
        assert (await scene.send(scene.anna.private))["ok"]

    play(story)


def test_allowing_writing_opens_the_private_chat(play):
    async def story(scene):
        assert (await scene.send(scene.anna.private))["error_code"] == 403
        scene.anna.allow_writing()
        [update] = map(Update.de_json, await scene.updates())
        assert update.message.write_access_allowed.from_request
        assert update.effective_chat.id == update.effective_user.id == scene.anna.id
        assert (await scene.send(scene.anna.private))["ok"]

    play(story)


def test_a_launch_says_whether_the_bot_may_write(play):
    async def story(scene):
        def allows():
            button = Button("Open", url="https://t.me/seka_bot?startapp=a")
            launch = scene.telegram.open_app(scene.anna, scene.group, button)
            return json.loads(parse_qs(launch.init_data)["user"][0]).get("allows_write_to_pm")

        scene.telegram.main_app_url = "https://example.com/app/"
        assert allows() is None
        scene.anna.allow_writing()
        assert allows() is True
        scene.anna.block_bot()
        assert allows() is None

    play(story)


@pytest.mark.parametrize(
    ("other", "kept"),
    [
        (LINK, 2),
        ({"text": "Go", "callback_data": "go"}, 0),
        ({"text": "App", "web_app": {"url": "https://example.com/"}}, 0),
    ],
)
def test_a_forward_keeps_its_buttons_only_if_all_are_links(play, other, kept):
    async def story(scene):
        private = scene.anna.allow_writing().chat
        markup = {"inline_keyboard": [[LINK], [other]]}
        await scene.send(private, "<b>Hi</b>", parse_mode="HTML", reply_markup=markup)
        original = private.last_from_bot
        copy = scene.anna.forward(original, scene.group)
        assert (copy.sender, copy.text, copy.entities) == (scene.anna, "Hi", original.entities)
        assert (len(copy.buttons), copy.update) == (kept, None)

        await scene.edit(original, "Bye")
        again = Update.de_json(scene.boris.forward(copy, scene.boris.private).update.json())
        assert (again.effective_user.id, again.message.text) == (scene.boris.id, "Hi")
        assert again.message.forward_origin.sender_user.id == scene.telegram.bot.id

    play(story)


def test_protected_content_and_notices_cannot_be_forwarded(play):
    async def story(scene):
        await scene.send(protect_content=True)
        for message in (scene.group.last_from_bot, scene.anna.allow_writing()):
            with pytest.raises(ValueError, match="cannot be forwarded"):
                scene.anna.forward(message, scene.group)

    play(story)


def test_only_asking_shows_a_silent_leaver(play):
    async def story(scene):
        scene.boris.leave(scene.group, silently=True)
        assert await scene.updates() == []
        member = await scene.call("getChatMember", chat_id=scene.group.id, user_id=scene.boris.id)
        assert member["result"]["status"] == "left"

    play(story)


def test_a_message_lists_its_links(play):
    async def story(scene):
        text = f'<a href="{START}b">Here</a>, {START}c-. <code>{START}d</code> /start'
        markup = {"inline_keyboard": [[{"text": "Go", "callback_data": "go"}, LINK]]}
        await scene.send(text=text, parse_mode="HTML", reply_markup=markup)
        assert scene.group.last_from_bot.links == [f"{START}b", f"{START}c-", f"{START}a"]

    play(story)
