"""The owners' private commands. It stands in front of the router, and passes all else on."""

import asyncio
import logging
import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from tgbot.core.deletions import Deletions
from tgbot.host.logs import redact
from tgbot.host.settings import Settings
from tgbot.host.tasks import Tasks
from tgbot.host.throttle import Throttle
from tgbot.store.opening import store_trouble
from tgbot.store.protocol import Store, StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed
from tgbot.telegram.api.outgoing import Answer, Outgoing
from tgbot.telegram.api.updates import Message, Press, Update
from tgbot.telegram.intake.handler import Handler
from tgbot.telegram.intake.menus import Menu
from tgbot.upkeep.bans import BanSync
from tgbot.upkeep.groups import titles
from tgbot.upkeep.moderation import Action, Moderation, NothingToDo, read_target
from tgbot.upkeep.owner_sender import OwnerSender, as_html
from tgbot.upkeep.reports import Reports, title_html

log = logging.getLogger(__name__)

_COMMANDS = {
    "status": "owner: how the bot is doing",
    "groups": "owner: which groups and clubs play",
    "ban": "owner: stop dealing in a chat, by its id",
    "unban": "owner: deal there again",
    "erase": "owner: delete all that is stored of a chat",
}
_TYPED = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
_BUTTON = re.compile(r"owner (?:cancel|(ban|unban|erase) (-?[0-9]{1,18}) ([0-9]{1,12}))")
_CONFIRM_SECONDS = 5 * 60
_TIMEOUT_SECONDS = 5


def with_owners_menus(for_all: Iterable[Menu], owners: Iterable[int]) -> Iterator[Menu]:
    """An owner's own menu hides the one for private chats, so it repeats that."""
    menus = list(for_all)
    yield from menus
    usual = next(
        menu["commands"]
        for menu in menus
        if menu["scope"]["type"] == "all_private_chats" and "language_code" not in menu
    )
    own = [{"command": name, "description": text} for name, text in _COMMANDS.items()]
    for owner in sorted(owners):
        yield {"scope": {"type": "chat", "chat_id": owner}, "commands": own + usual}


@dataclass
class OwnerCommands:
    router: Handler
    settings: Settings
    store: Store
    api: Api
    sender: OwnerSender
    reports: Reports
    bans: BanSync
    deletions: Deletions
    tasks: Tasks
    on_owner: Callable[[], None]

    def __post_init__(self) -> None:
        self._answered: deque[int] = deque(maxlen=100)
        self._settled: deque[tuple[int, int]] = deque(maxlen=100)  # questions, by chat and message
        self._id_requests = Throttle(1)  # Their answers are outside the overall limit.

    async def handle(self, update: Update) -> Answer | None:
        message, press = update.message, update.callback_query
        if (
            message
            and message.chat.type == "private"
            and await self._take(update.update_id, message)
        ):
            return None
        if press and press.sender.id in self.settings.owners and press.message:
            button = _BUTTON.fullmatch(press.data)
            if button and press.message.chat.id == press.sender.id:
                return await self._press(press, press.message.message_id, button)
        return await self.router.handle(update)

    async def _take(self, update: int, message: Message) -> bool:
        user = message.chat.id
        is_owner = user in self.settings.owners
        if is_owner:
            self.on_owner()
        typed = None if message.forward_origin else _TYPED.fullmatch(message.text.strip())
        if typed is None or not await self.api.is_named(typed[2]):
            return False
        command = typed[1].lower()
        if command == "myid" and self._id_requests.is_due():
            self.tasks.start(self._tell_id(user))
            return True
        if not (is_owner and command in _COMMANDS):
            return False
        if update not in self._answered:
            self._answered.append(update)
            self.tasks.start(self._reply(user, command, typed[3] or ""))
        return True

    async def _tell_id(self, user: int) -> None:
        with suppress(CallFailed):
            await self.api.send(user, None, Outgoing(f"Your id is <code>{user}</code>."))

    async def _reply(self, owner: int, command: str, argument: str) -> None:
        try:
            if command == "status":
                reply = await self.reports.status()
            elif command == "groups":
                reply = await self.reports.groups()
            else:
                reply = await self._ask(Action(command), argument)
        except NothingToDo as reason:
            reply = Outgoing(as_html(str(reason)))
        except (StoreDown, Unreadable) as error:
            reply = Outgoing(as_html(store_trouble(self.settings, error)))
        await self._send(owner, reply)

    async def _send(self, owner: int, message: Outgoing, edit: int | None = None) -> None:
        if not await self.sender.send(owner, message, edit):
            log.warning("an owner's answer was lost, as Telegram did not take it. Ask once more")

    async def _ask(self, action: Action, argument: str) -> Outgoing:
        chat = read_target(argument)
        if chat is None:
            fault = "I cannot read that as one id. " if argument else ""
            return Outgoing(
                f"{fault}Add a chat's id from /groups, as in <code>/{action} -1001234</code>, "
                "or a club's link."
            )
        moderation = Moderation(action, chat)
        group = await moderation.target(self.store)
        text = as_html(moderation.question(group))
        if group:
            text = f"{title_html((await titles(self.api, [group])).get(group.chat))}\n{text}"
        until = int(time.time() + _CONFIRM_SECONDS)
        buttons = [
            {"text": action.title(), "callback_data": f"owner {action} {chat} {until}"},
            {"text": "Cancel", "callback_data": "owner cancel"},
        ]
        return Outgoing(text, [buttons])

    async def _press(self, press: Press, message: int, button: re.Match[str]) -> Answer:
        owner = press.sender.id
        if (owner, message) in self._settled:
            return Answer(press.id, "That has been answered already.", alert=False)
        self._settled.append((owner, message))
        outcome = asyncio.get_running_loop().create_future()

        async def settle() -> None:
            outcome.set_result(text := await self._outcome(button))
            await self._send(owner, Outgoing(as_html(text)), edit=message)

        self.tasks.start(settle())
        await asyncio.wait([outcome], timeout=_TIMEOUT_SECONDS)
        text = outcome.result() if outcome.done() else "This takes a while. The message will tell."
        return Answer(press.id, redact(text), alert=False)

    async def _outcome(self, button: re.Match[str]) -> str:
        if button[1] is None:
            return "Cancelled. Nothing was changed."
        if time.time() > int(button[3]):
            return "That question is too old, so nothing was changed. Send the command again."
        try:
            moderation = Moderation(Action(button[1]), int(button[2]))
            outcome = await moderation.apply(self.store, self.deletions)
        except NothingToDo as reason:
            return str(reason)
        except (StoreDown, Unreadable) as error:
            trouble = store_trouble(self.settings, error)
            return f"It may not have been done, so send the command again later. {trouble}"
        log.info("by an owner's order, %s", outcome)
        self.tasks.start(self.bans.refresh())
        return outcome
