import asyncio

import pytest

from tgbot.simulator import Fault


def test_sends_and_edits_share_a_groups_minute(play):
    async def story(scene):
        message = await scene.post_button()
        await asyncio.sleep(10)
        for number in range(19):
            assert (await scene.edit(message, str(number)))["ok"]
        reply = await scene.send()
        assert reply["description"] == "Too Many Requests: retry after 50"
        assert reply["parameters"] == {"retry_after": 50}
        assert (await scene.send(scene.new_group()))["ok"]
        await asyncio.sleep(50)
        assert (await scene.send())["ok"]
        assert len(scene.telegram.violations) == 1

    play(story)


def test_a_private_chat_takes_a_short_burst(play):
    async def story(scene):
        anna, boris = (person.allow_writing().chat for person in (scene.anna, scene.boris))
        replies = [await scene.send(anna) for _ in range(11)]
        assert [reply["ok"] for reply in replies] == [True] * 10 + [False]
        assert replies[-1]["parameters"] == {"retry_after": 1}
        assert (await scene.send(boris))["ok"]
        await asyncio.sleep(1)
        assert (await scene.send(anna))["ok"]
        [violation] = scene.telegram.violations
        assert "in 1 s in one private chat" in violation

    play(story)


def test_sends_and_edits_share_a_private_chats_minute(play):
    async def story(scene):
        private = scene.anna.allow_writing().chat
        await scene.send(private)
        for number in range(59):
            await asyncio.sleep(0.5)
            assert (await scene.edit(private.last_from_bot, str(number)))["ok"]
        assert (await scene.send(private))["parameters"] == {"retry_after": 31}
        await asyncio.sleep(31)
        assert (await scene.send(private))["ok"]
        assert len(scene.telegram.violations) == 1

    play(story)


def test_a_huge_group_rate_lifts_the_private_limits(play):
    async def story(scene):
        private = scene.anna.allow_writing().chat
        assert all([(await scene.send(private))["ok"] for _ in range(200)])

    play(story, group_rate=10**5, global_rate=10**5)


def test_all_chats_share_a_second(play):
    async def story(scene):
        replies = [await scene.send(scene.new_group()) for _ in range(31)]
        assert [reply["ok"] for reply in replies] == [True] * 30 + [False]
        await asyncio.sleep(1)
        assert (await scene.send())["ok"]
        [violation] = scene.telegram.violations
        assert "overall" in violation

    play(story)


def test_an_injected_429_is_blameless_but_a_call_during_it_is_not(play):
    async def story(scene):
        scene.telegram.inject(Fault.flood(40))
        assert (await scene.send())["parameters"] == {"retry_after": 40}
        assert scene.telegram.violations == []
        await asyncio.sleep(39)
        assert (await scene.send())["parameters"] == {"retry_after": 1}
        await asyncio.sleep(1)
        assert (await scene.send())["ok"]
        assert len(scene.telegram.violations) == 1

    play(story)


def test_a_fault_strikes_by_method_chat_and_count(play):
    async def story(scene):
        fault = Fault.error(403, "user is deactivated")
        scene.telegram.inject(fault, method="sendMessage", chat=scene.group, skip=1, times=2)
        assert (await scene.send(scene.new_group()))["ok"]
        assert (await scene.call("getChatMember", chat_id=scene.group.id, user_id=1))["ok"]
        errors = [(await scene.send()).get("description") for _ in range(4)]
        assert errors == [None, *["Forbidden: user is deactivated"] * 2, None]

    play(story)


def test_a_function_chooses_faults_until_stopped(play):
    async def story(scene):
        def choose(call):
            return Fault.server_error(applies=True) if call.params["text"] == "bad" else None

        injection = scene.telegram.inject(choose, times=None)
        assert [(await scene.send(text=text))["ok"] for text in ("ok", "bad")] == [True, False]
        injection.stop()
        assert (await scene.send(text="bad"))["ok"]
        assert (injection.hits, scene.group.sends) == (1, 3)

    play(story)


@pytest.mark.parametrize(("fault", "sends"), [(Fault.hang(30), 0), (Fault.apply_then_hang(30), 1)])
def test_a_call_that_timed_out_may_have_succeeded(play, fault, sends):
    async def story(scene):
        scene.telegram.inject(fault, times=2)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(scene.send(), 5)
        assert scene.group.sends == sends
        assert (await scene.send())["ok"]
        assert (scene.now(), scene.group.sends) == (35, sends + 1)

    play(story)
