"""The simulator's front: it wires the parts together, and is all that most users touch."""

import time
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Self, TypeVar

from tgbot.simulator.calls import Call, Upload
from tgbot.simulator.chats import Chat, User
from tgbot.simulator.faults import Fault, FaultChooser, Injection
from tgbot.simulator.flood import FloodControl
from tgbot.simulator.gateway import Gateway
from tgbot.simulator.keyboards import Button
from tgbot.simulator.launches import Launch, launch
from tgbot.simulator.menus import Menus
from tgbot.simulator.methods import methods
from tgbot.simulator.people import Person
from tgbot.simulator.subscription import Subscription
from tgbot.simulator.transport import HttpTransport, Transport
from tgbot.simulator.updates import Update
from tgbot.simulator.webhook import Webhook, WebhookSender
from tgbot.simulator.world import World

T = TypeVar("T")

# Real ids no longer fit in 32 bits, so ours do not either.
_FIRST_USER_ID = 5_000_000_000


class Telegram(World):
    """Telegram as one bot sees it. `violations` lists whatever that bot did wrong.

    For long runs, `calls_kept` bounds the log and `messages_kept` each chat's history.
    """

    def __init__(
        self,
        token: str,
        *,
        clock: Callable[[], float] = time.time,
        rng: Random | None = None,
        group_rate: int = 20,
        global_rate: int = 30,
        transport: Transport | None = None,
        calls_kept: int | None = None,
        messages_kept: int | None = None,
    ) -> None:
        rng = rng or Random(0)
        bot = User(int(token.partition(":")[0]), "Seka Bot", username="seka_bot", is_bot=True)
        super().__init__(bot, clock, rng.randrange(1, 10**9), messages_kept)
        self.token = token
        self._http = HttpTransport()
        menus = Menus()
        self.commands = menus.get
        self.commands_for = menus.offered
        self._sender = WebhookSender(self, rng, transport or self._http, self._run_webhook_response)
        table = methods(self, Subscription(self, self._sender), menus)
        self._gateway = Gateway(self, table, FloodControl(group_rate, global_rate), calls_kept)
        self.calls = self._gateway.calls

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._sender.close()
        await self._http.close()

    async def call(
        self,
        method: str,
        params: Mapping[str, Any] | None = None,
        files: Mapping[str, Upload] | None = None,
    ) -> tuple[int, bytes]:
        """Call the Bot API, and return the HTTP status and body."""
        await self.travel()
        reply = await self._gateway.call(method, params or {}, files or {})
        await self.travel()
        return reply

    def user(
        self,
        first_name: str,
        last_name: str | None = None,
        *,
        username: str | None = None,
        language_code: str | None = None,
        is_bot: bool = False,
        id: int | None = None,
    ) -> Person:
        id = id or _FIRST_USER_ID + len(self.users)
        person = Person(id, first_name, last_name, username, language_code, is_bot, _world=self)
        self.users[id] = person
        return person

    def group(
        self,
        title: str,
        owner: User,
        *members: User,
        supergroup: bool = True,
        forum: bool = False,
        with_bot: bool = False,
        id: int | None = None,
    ) -> Chat:
        """`with_bot` makes no update: it is as if the bot had joined and posted long ago."""
        chat = self.add_group(title, supergroup=supergroup or forum, forum=forum, id=id)
        for member in members:
            chat.members[member.id] = "member"
        chat.members[owner.id] = "creator"
        if with_bot:
            chat.members[self.bot.id] = "member"
            chat.last_bot_to_post = self.bot
        return chat

    def open_app(self, user: User, chat: Chat, button: Button) -> Launch:
        """Tap a button that opens a Mini App. Raises `ValueError` if it does not."""
        return launch(self, self.token, user, chat, button)

    def redeliver(self, update: Update | None) -> None:
        """Send a `Press.update` or `Message.update` again, even while the first is in flight."""
        if update is None:
            raise ValueError("the bot was never sent this update")
        self.updates.repeat(update)

    def inject(
        self,
        fault: Fault | FaultChooser,
        *,
        method: str | None = None,
        chat: Chat | None = None,
        times: int | None = 1,
        skip: int = 0,
    ) -> Injection:
        """After `skip` matching calls, spoil `times` of them; None means until stopped."""
        injection = Injection(fault, method, chat.id if chat else None, times, skip)
        self._gateway.injections.append(injection)
        return injection

    def watch(self, watcher: Callable[[Call], None]) -> None:
        """Show every call to `watcher` as it ends, whether or not the log keeps it."""
        self._gateway.watchers.append(watcher)

    @property
    def webhook(self) -> Webhook | None:
        return self._sender.webhook

    @property
    def pending(self) -> int:
        """How many updates the bot has yet to confirm."""
        return len(self.updates.pending)

    async def until(self, predicate: Callable[[], T | None], timeout: float | None = 10) -> T:
        """Return the predicate's first true value, or raise `TimeoutError`.

        It is tried after each change in the simulator, so it must depend on nothing else.
        """
        return await self.changes.until(predicate, timeout)

    async def delivered(self, timeout: float | None = 10) -> None:
        """Wait until the bot has confirmed every update."""
        await self.until(lambda: not self.pending, timeout)

    async def _run_webhook_response(self, body: bytes) -> None:
        await self._gateway.run_webhook_response(body)
