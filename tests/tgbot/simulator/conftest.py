import asyncio
import json

import pytest

from tests.support.virtual_time import VirtualLoop
from tgbot.simulator import Telegram


class Scene:
    """A group of two with the bot in it, and a webhook whose conduct a test may set."""

    def __init__(self, **options):
        self.now = asyncio.get_running_loop().time
        self.telegram = Telegram("1:token", clock=self.now, transport=self._receive, **options)
        self.anna = self.telegram.user("Anna")
        self.boris = self.telegram.user("Boris")
        self.group = self.new_group()
        self.received = []
        self.respond = None

    def new_group(self, **options):
        return self.telegram.group("Friday", self.anna, self.boris, with_bot=True, **options)

    async def call(self, method, **params):
        status, body = await self.telegram.call(method, params)
        reply = json.loads(body)
        assert status == reply.get("error_code", 200)
        return reply

    async def send(self, chat=None, text="hello", **params):
        return await self.call("sendMessage", chat_id=(chat or self.group).id, text=text, **params)

    async def edit(self, message, text, **params):
        where = {"chat_id": message.chat.id, "message_id": message.id}
        return await self.call("editMessageText", text=text, **where, **params)

    async def post_button(self):
        markup = {"inline_keyboard": [[{"text": "Go", "callback_data": "go"}]]}
        await self.send(reply_markup=markup)
        return self.group.last_from_bot

    async def updates(self):
        """Fetch and confirm whatever is pending."""
        updates = (await self.call("getUpdates"))["result"]
        if updates:
            await self.call("getUpdates", offset=updates[-1]["update_id"] + 1)
        return updates

    async def set_webhook(self, respond=None, **params):
        self.respond = respond
        return await self.call("setWebhook", url="http://127.0.0.1/hook", **params)

    async def _receive(self, url, headers, body):
        update = json.loads(body)
        self.received.append((self.now(), update))
        return await self.respond(update) if self.respond else (200, b"")


@pytest.fixture
def play():
    """Run `story(scene)` on virtual time."""

    def run(story, **options):
        async def main():
            scene = Scene(**options)
            async with scene.telegram:
                return await story(scene)

        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            return runner.run(main())

    return run
