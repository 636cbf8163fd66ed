"""The bot's calls to Telegram, through python-telegram-bot."""

import asyncio
import math
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from cachetools import TTLCache
from telegram import Bot, InputFile
from telegram.error import TelegramError
from telegram.request import BaseRequest

from tgbot.host.metrics import Metrics
from tgbot.telegram.api.clock import TelegramClock
from tgbot.telegram.api.failures import PASSING, CallFailed, Failure, classify
from tgbot.telegram.api.outgoing import Outgoing

warnings.filterwarnings("ignore", message=r".*`retry_after` will be of type")

_NO_PREVIEW = '{"is_disabled":true}'
_FORCE_REPLY = '{"force_reply":true,"selective":%s}'  # In a group, it is for whom it mentions.
_CALL_SECONDS = 5
# An edit can be repeated freely, but a second send may be a duplicate: wait longer for one.
_SEND_SECONDS = 10
_SLOW_SECONDS = 8
_NAME_SECONDS = 0.25  # between two questions about the bot's own name
_OTHERS_SECONDS = 3  # for which a name is known not to be ours
_LOST_IN_A_ROW = 3
_OUTAGE_SECONDS = 60  # after the last message that was lost


class _Bot(Bot):
    """PTB's typed methods build a whole `Message` from each reply, of which only the id is read."""

    @classmethod
    def _warn(cls, *advice: Any, **how: Any) -> None:
        """It would advise them at every call, and even a warning that is filtered out is costly."""


class Api:
    def __init__(self, url: str, token: str, request: BaseRequest, metrics: Metrics) -> None:
        self._bot = _Bot(token, base_url=f"{url}/bot", request=request, get_updates_request=request)
        self._request = request
        self._clock = TelegramClock()
        self._errors = metrics.telegram_errors
        self._time_outs: list[tuple[int, float]] = []  # the chat and time of recent admin checks
        self.id = int(token.partition(":")[0])
        self.username = ""
        self.has_main_app = False  # the host has given @BotFather a Mini App's address
        self._asking_name = asyncio.Lock()
        self._name_asked = -math.inf
        self._other_bots = TTLCache[str, bool](1000, _OTHERS_SECONDS, self._clock.steady)
        self.token_refused = asyncio.Event()
        self.on_webhook_info: Callable[[dict[str, Any]], None] | None = None
        self._lost_messages = 0  # since the last send or edit that Telegram answered
        self._last_loss = 0.0

    @property
    def loses_messages(self) -> bool:
        """Whether sends and edits have lately all been failing, whatever other calls do."""
        is_recent = asyncio.get_running_loop().time() < self._last_loss + _OUTAGE_SECONDS
        return is_recent and self._lost_messages >= _LOST_IN_A_ROW

    async def call(self, method: str, patience: float = _CALL_SECONDS, **parameters: Any) -> Any:
        """Make one call, with no retry. Raises `CallFailed`."""
        asked = self._clock.steady()
        result = msgspec.json.decode(await self._call(method, patience, parameters))
        if method.startswith("send") and isinstance(result, dict):
            self._clock.note_date(result.get("date"), asked)
        self._clock.note_header(getattr(self._request, "date", None), asked)
        if method == "getMe" and isinstance(result, dict) and "username" in result:
            self.username = result["username"]
            self.has_main_app = bool(result.get("has_main_web_app"))
        if method == "getWebhookInfo":
            if not isinstance(result, dict):
                raise CallFailed(Failure.UNAVAILABLE, "the answer is not the Bot API's JSON")
            if self.on_webhook_info:
                self.on_webhook_info(result)
        return result

    async def learn_name(self) -> None:
        """The host may have renamed the bot. Everyone who asks before a call begins shares it."""
        clock = asyncio.get_running_loop().time
        asked = clock()
        with suppress(CallFailed, TimeoutError):
            async with asyncio.timeout(_CALL_SECONDS), self._asking_name:
                if self._name_asked <= asked:
                    await asyncio.sleep(max(0, self._name_asked + _NAME_SECONDS - clock()))
                    self._name_asked = clock()
                    await self.call("getMe")

    async def is_named(self, name: str | None) -> bool:
        """Whether a command with this after its @ is ours. An admin bot gets other bots' too."""
        if name is None or name.lower() == self.username.lower():
            return True
        if name not in self._other_bots:
            await self.learn_name()
            self._other_bots[name] = True
        return name.lower() == self.username.lower()

    def telegram_time(self, otherwise: float) -> float:
        """The time now by Telegram's clock, to a second. `otherwise` until it has told any."""
        return self._clock.now(otherwise)

    async def send(self, chat: int, topic: int | None, message: Outgoing) -> int:
        """Post a message and return its id."""
        parameters = _looks(message, chat) | {"chat_id": chat, "message_thread_id": topic}
        if not message.notifies:
            parameters["disable_notification"] = True
        if file := message.photo or message.document:
            field = "photo" if message.photo else "document"
            method = f"send{field.title()}"
            parameters |= {field: InputFile(file.content, file.name), "caption": message.html}
        else:
            method = "sendMessage"
            parameters |= {"text": message.html, "link_preview_options": _NO_PREVIEW}
        return int((await self.call(method, _SEND_SECONDS, **parameters))["message_id"])

    async def edit(self, chat: int, message_id: int, message: Outgoing) -> None:
        parameters = _looks(message, chat) | {"chat_id": str(chat), "message_id": str(message_id)}
        parameters |= {"text": message.html, "link_preview_options": _NO_PREVIEW}
        try:
            await self._call("editMessageText", _CALL_SECONDS, parameters)
        except CallFailed as failed:
            if failed.kind is not Failure.UNCHANGED:
                raise

    async def is_member(self, chat: int, user: int) -> bool:
        """Raises `CallFailed`. Telegram promises an answer only to a bot that is an admin."""
        member = await self.call("getChatMember", 3, chat_id=chat, user_id=user)
        if member["status"] == "restricted":
            return bool(member.get("is_member"))
        return member["status"] in ("creator", "administrator", "member")

    async def is_admin(self, chat: int, user: int) -> bool:
        # A chat's commands wait in line, and polling can look only 100 updates past the first.
        # Were each of them to wait for its own time-out, one slow chat would stop every other.
        clock = asyncio.get_running_loop().time
        self._time_outs = [each for each in self._time_outs if each[1] > clock() - _SLOW_SECONDS]
        if sum(slow == chat for slow, _ in self._time_outs) >= 2:
            raise CallFailed(Failure.TIMEOUT, "the chat has just timed out twice")
        try:
            return await self._is_admin(chat, user)
        except CallFailed as failed:
            if failed.kind is Failure.TIMEOUT:
                self._time_outs.append((chat, clock()))
            raise

    async def _is_admin(self, chat: int, user: int) -> bool:
        try:
            member = await self.call("getChatMember", 3, chat_id=chat, user_id=user)
        except CallFailed as failed:
            if failed.kind in PASSING:
                raise
            # Telegram promises that call only to a bot that is an admin, but this one to any.
            admins = await self.call("getChatAdministrators", 3, chat_id=chat)
            return any(admin["user"]["id"] == user for admin in admins)
        return member["status"] in ("creator", "administrator")

    async def _call(self, method: str, patience: float, parameters: dict[str, Any]) -> Any:
        is_message = method.startswith(("send", "edit"))
        try:
            result = await self._bot.do_api_request(method, parameters, read_timeout=patience)
        except TelegramError as error:
            failed = classify(error)
        except KeyError:
            failed = CallFailed(Failure.UNAVAILABLE, "the answer is not the Bot API's JSON")
        else:
            if is_message:
                self._lost_messages = 0
            return result
        if is_message and failed.kind in (Failure.TIMEOUT, Failure.UNAVAILABLE):
            self._lost_messages += 1
            self._last_loss = asyncio.get_running_loop().time()
        self._errors.labels(failed.kind).inc()
        if failed.kind is Failure.BAD_TOKEN:
            self.token_refused.set()
        raise failed


def _looks(message: Outgoing, chat: int) -> dict[str, Any]:
    markup = _FORCE_REPLY % ("true" if chat < 0 else "false") if message.asks_for_reply else None
    if message.keyboard:
        markup = msgspec.json.encode({"inline_keyboard": message.keyboard}).decode()
    return {"parse_mode": None if message.is_plain else "HTML", "reply_markup": markup}
