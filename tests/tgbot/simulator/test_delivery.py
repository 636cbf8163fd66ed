"""Updates on their way to the bot, and answers on their way back."""

import asyncio
import json
from random import Random

import pytest

from tgbot.simulator.transport import is_loopback


async def answer_in_response(update):
    query_id = update["callback_query"]["id"]
    call = {"method": "answerCallbackQuery", "callback_query_id": query_id, "text": "Done"}
    return 200, json.dumps(call).encode()


async def take_a_second(update):
    await asyncio.sleep(1)
    return 200, b""


async def fail(update):
    return 503, b""


def times(scene):
    return [time for time, _ in scene.received]


def test_a_long_poll_ends_with_an_update_which_repeats_until_confirmed(play):
    async def story(scene):
        assert (await scene.call("getUpdates", timeout=30))["result"] == []
        asyncio.get_running_loop().call_later(5, scene.anna.say, scene.group, "/go")
        [update] = (await scene.call("getUpdates", timeout=30))["result"]
        assert scene.now() == 35
        assert (await scene.call("getUpdates"))["result"] == [update]
        assert (await scene.call("getUpdates", offset=update["update_id"] + 1))["result"] == []

    play(story)


def test_a_poller_sees_a_redelivered_update_once(play):
    async def story(scene):
        message = scene.anna.say(scene.group, "/go")
        [update] = await scene.updates()
        scene.telegram.redeliver(message.update)
        polls = [await scene.call("getUpdates", offset=update["update_id"] + 1) for _ in range(2)]
        assert [poll["result"] for poll in polls] == [[update], []]

    play(story)


def test_polling_conflicts(play):
    async def story(scene):
        first, second = (asyncio.create_task(scene.call("getUpdates", timeout=9)) for _ in "12")
        assert "terminated by other getUpdates request" in (await first)["description"]
        await scene.set_webhook()
        assert (await second)["description"] == "Conflict: terminated by setWebhook request"
        assert "while webhook is active" in (await scene.call("getUpdates"))["description"]
        await scene.call("deleteWebhook")
        assert (await scene.call("getUpdates"))["ok"]

    play(story)


def test_set_webhook_checks_its_secret_and_pace_and_keeps_allowed_updates(play):
    async def story(scene):
        assert (await scene.set_webhook(secret_token="a b"))["error_code"] == 400
        assert (await scene.set_webhook(allowed_updates=["callback_query"]))["ok"]
        assert (await scene.set_webhook())["error_code"] == 429
        await asyncio.sleep(1)
        assert (await scene.set_webhook())["ok"]
        assert scene.anna.say(scene.group, "/go").update is None

    play(story)


def test_a_failed_press_is_retried_with_backoff_until_it_expires(play):
    async def story(scene):
        await scene.set_webhook(fail)
        scene.anna.press(await scene.post_button(), "Go")
        await asyncio.sleep(20)
        info = (await scene.call("getWebhookInfo"))["result"]
        assert (info["pending_update_count"], info["last_error_date"]) == (1, 14)
        assert info["last_error_message"].endswith("503 Service Unavailable")
        await scene.telegram.delivered(timeout=130)
        assert times(scene)[:7] == [0, 0, 2, 6, 14, 30, 62]
        assert len(scene.received) == 8

    play(story)


@pytest.mark.parametrize(
    ("error", "violations"), [(ConnectionError, 0), (asyncio.CancelledError, 0), (KeyError, 1)]
)
def test_a_dropped_connection_holds_up_its_queue_and_is_retried(play, error, violations):
    async def story(scene):
        async def crash_once(update):
            scene.respond = None
            raise error

        await scene.set_webhook(crash_once)
        for text in ("/a", "/b"):
            scene.anna.say(scene.group, text)
        await scene.telegram.delivered()
        assert [update["message"]["text"] for _, update in scene.received] == ["/a", "/a", "/b"]
        assert len(scene.telegram.violations) == violations

    play(story)


@pytest.mark.parametrize(("connections", "starts"), [(40, [0, 0, 0, 1, 1]), (1, [0, 1, 2, 3, 4])])
def test_presses_queue_by_user_and_messages_by_chat(play, connections, starts):
    async def story(scene):
        message = await scene.post_button()
        for person in (scene.anna, scene.anna, scene.boris):
            person.press(message, "Go")
        for person in (scene.anna, scene.boris):
            person.say(scene.group, "/go")
        await scene.set_webhook(take_a_second, max_connections=connections)
        await scene.telegram.delivered()
        assert times(scene) == starts

    play(story)


def test_a_press_delivered_twice_may_be_answered_twice_but_not_thrice(play):
    async def story(scene):
        await scene.set_webhook(answer_in_response)
        press = scene.anna.press(await scene.post_button(), "Go")
        scene.telegram.redeliver(press.update)
        answer = await press
        assert (answer.text, answer.show_alert, answer.in_webhook_response) == ("Done", False, True)
        await scene.telegram.delivered()
        assert (len(press.attempts), scene.telegram.violations) == (2, [])

        assert not (await scene.call("answerCallbackQuery", callback_query_id=press.id))["ok"]
        [violation] = scene.telegram.violations
        assert "second answer" in violation

    play(story)


def test_an_answer_must_be_short_and_in_time(play):
    async def story(scene):
        press = scene.anna.press(await scene.post_button(), "Go")
        reply = await scene.call("answerCallbackQuery", callback_query_id=press.id, text="x" * 201)
        assert reply["description"] == "Bad Request: MESSAGE_TOO_LONG"
        with pytest.raises(TimeoutError):
            await press
        await asyncio.sleep(1)
        reply = await scene.call("answerCallbackQuery", callback_query_id=press.id)
        assert "query is too old" in reply["description"]
        assert len(scene.telegram.violations) == 1

    play(story)


def test_a_press_on_a_deleted_message_is_inaccessible(play):
    async def story(scene):
        message = await scene.post_button()
        scene.anna.delete(message)
        scene.anna.press_data(message, "forged")
        [update] = await scene.updates()
        assert update["callback_query"]["data"] == "forged"
        assert update["callback_query"]["message"]["date"] == 0

    play(story)


@pytest.mark.parametrize(
    "body", [b'{"method":"getMe"}', b"method=sendMessage&chat_id=5&text=x", b'{"method":"x"}', b"{"]
)
def test_a_bad_call_in_a_webhook_response_is_swallowed_but_blamed(play, body):
    async def story(scene):
        async def respond(update):
            return 200, body

        await scene.set_webhook(respond)
        message = scene.anna.say(scene.group, "/go")
        await scene.telegram.delivered()
        assert message.update.confirmed
        assert len(scene.telegram.violations) == 1

    play(story)


def test_a_seed_repeats_a_run(play):
    async def story(scene):
        await scene.set_webhook(fail)
        for _ in range(3):
            scene.anna.say(scene.new_group(), "/go")
        await asyncio.sleep(1000)
        return scene.received

    assert play(story, rng=Random(1)) == play(story, rng=Random(1)) != play(story, rng=Random(2))


def test_only_loopback_addresses_are_fit_for_delivery():
    assert all(map(is_loopback, ["http://127.0.0.1:8/x", "https://localhost", "http://[::1]/"]))
    others = ["https://example.com", "http://192.0.2.1", "http://localhost@example.com", "junk"]
    assert not any(map(is_loopback, others))


@pytest.mark.parametrize(
    ("method", "params"),
    [("deleteWebhook", {"drop_pending_updates": True}), ("getUpdates", {"offset": -1})],
)
def test_a_bot_that_would_throw_updates_away_is_blamed(play, method, params):
    async def story(scene):
        scene.anna.say(scene.group, "/go")
        await scene.call(method, **params)
        assert (len(scene.telegram.violations), scene.telegram.pending) == (1, 1)

    play(story)
