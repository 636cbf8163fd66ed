"""Button presses, and the bot's answers to them."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from tgbot.simulator.calls import Call
from tgbot.simulator.changes import Changes
from tgbot.simulator.errors import mistake, refusal
from tgbot.simulator.links import start_parameter
from tgbot.simulator.updates import PRESS_LIFE, Update

ANSWER_SECONDS = 15
MAX_ANSWER = 200
TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    show_alert: bool
    in_webhook_response: bool
    seconds: float  # since the press
    url: str | None = None  # the link that the presser's app opens


@dataclass(eq=False)
class Press:
    """Await it for the `Answer`. That raises `TimeoutError` once it is too late for one."""

    id: str
    data: str
    time: float
    clock: Callable[[], float] = field(repr=False)
    update: Update | None = None
    answer: Answer | None = None  # what the presser saw
    attempts: list[Answer] = field(default_factory=list)  # late and repeated ones too
    lost_replies: int = 0  # answers whose success the bot never heard of
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def __await__(self) -> Generator[Any, None, Answer]:
        return self.wait().__await__()

    async def wait(self) -> Answer:
        async with asyncio.timeout(max(self.time + ANSWER_SECONDS - self.clock(), 0)):
            while self.answer is None:
                await self.answered.wait()
        return self.answer


class Presses:
    def __init__(self, bot: str | None, clock: Callable[[], float], changes: Changes) -> None:
        self._bot = bot
        self._clock = clock
        self._changes = changes
        self._recent: OrderedDict[str, Press] = OrderedDict()
        self._count = 0

    def add(self, data: str) -> Press:
        now = self._clock()
        while self._recent and next(iter(self._recent.values())).time < now - PRESS_LIFE:
            self._recent.popitem(last=False)
        self._count += 1
        press = Press(str(self._count), data, now, self._clock)
        self._recent[press.id] = press
        return press

    def excuse_repeat(self, call: Call) -> None:
        """The bot cannot know how this call ended, so it may make it again."""
        if press := self._recent.get(call.string("callback_query_id")):
            press.lost_replies += 1

    def answer(self, call: Call) -> bool:
        query_id, text = call.string("callback_query_id"), call.string("text")
        if len(text) > MAX_ANSWER:
            raise mistake("MESSAGE_TOO_LONG")
        url = call.string("url") or None
        if url is not None and start_parameter(url, self._bot) is None:
            raise mistake("URL_INVALID")
        press = self._recent.get(query_id)
        if press is None:
            was_issued = query_id.isdecimal() and 0 < int(query_id) <= self._count
            raise refusal(TOO_OLD) if was_issued else mistake(TOO_OLD)

        seconds = self._clock() - press.time
        answer = Answer(text, call.flag("show_alert"), call.in_webhook_response, seconds, url)
        press.attempts.append(answer)
        # A bot that is handed a press twice is right to answer it twice.
        deliveries = press.update.deliveries if press.update else 0
        if len(press.attempts) > max(deliveries, 1) + press.lost_replies:
            call.warnings.append(f"a second answer to press {press.id}")
        if press.answer is not None or seconds > ANSWER_SECONDS:
            raise refusal(TOO_OLD)
        press.answer = answer
        press.answered.set()
        self._changes.announce()
        return True
