"""Commit one request to one group, and ask Telegram what its handler turns out to need."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from tgbot.chat.handlers.dispatch import read_button, run_command, run_press
from tgbot.chat.handlers.reading import Command
from tgbot.chat.handlers.registry import OPEN_TO_ALL
from tgbot.chat.handlers.request import Feedback, Request, RoleUnknown, SeatInDoubt, Unwelcome
from tgbot.chat.render.clubs import removal_question
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import Notice
from tgbot.core.coach import Coach
from tgbot.core.groups import Groups
from tgbot.core.screens import Change, Focus, Reading, player_id
from tgbot.host.chat_filter import ChatFilter
from tgbot.host.chat_ids import is_club
from tgbot.host.settings import Settings
from tgbot.languages.language import Language, language
from tgbot.play import coaching
from tgbot.play.links import start_url
from tgbot.play.text.names import name_plain
from tgbot.play.text.refusals import standing
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed
from tgbot.telegram.api.outgoing import Answer
from tgbot.telegram.api.updates import Message, Press, User

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Feedback | None]]

_TURN_AWAY_SECONDS = 10 * 60
_MOST_LOOKS, _LOOK_SECONDS = 30, 0.1  # A press has about 5 s to be answered.

_read_feedback = msgspec.json.Decoder(Feedback).decode


class Runner:
    def __init__(
        self, groups: Groups, api: Api, settings: Settings, chat_filter: ChatFilter, coach: Coach
    ) -> None:
        self.requests = 0  # how many have been carried out
        self._groups = groups
        self._api = api
        self._coach = coach
        self._settings = settings
        self._chat_filter = chat_filter

    async def run(
        self,
        key: str,
        update: int | None,
        message: Message,
        user: User | None,
        work: Work,
        admin: bool | None = None,
        focus: Focus | None = None,
    ) -> tuple[Reading, Feedback]:
        """An update that has been here before gets its first feedback."""
        ask_in: int | None = None  # the chat to ask about the sender, unless a 429 forbids it
        role_failed = seat_checked = False

        async def edit(change: Change) -> None:
            nonlocal ask_in
            chat = chat_of(change)
            ask_in = chat.id if change.now >= chat.outbox.quiet_until else None
            is_admin = chat.is_private or admin
            pace, sent_at = self._settings.pace, change.now - self.age(change, message.date)
            feedback = await work(
                Request(change, pace, message, user, is_admin, role_failed, sent_at, seat_checked)
            )
            change.answer = msgspec.json.encode(feedback) if feedback else b""

        while True:  # Each question comes up at most once.
            try:
                changed = await self.change(key, edit, update, focus)
                return changed, _read_feedback(changed.answer or b"[]")
            except RoleUnknown:
                admin = await self._is_admin(ask_in, user)
                role_failed = admin is None
            except SeatInDoubt as doubt:
                await self._redraw(key, doubt.table)
                seat_checked = True

    async def _is_admin(self, chat: int | None, user: User | None) -> bool | None:
        try:
            return await self._api.is_admin(chat, user.id) if chat and user else None
        except CallFailed as failed:
            log.warning("could not check an admin: %s", failed, extra={"chat": chat})
            return None

    async def _redraw(self, key: str, table: int) -> None:
        """If its topic is gone the call fails, and the outbox closes the table or moves it."""

        async def spoil(change: Change) -> None:
            if table in change.view.tables:
                chat_of(change).message_of(table).delivery.spoil()

        group: Reading | None = await self._groups.change(key, spoil)
        for _look in range(_MOST_LOOKS):
            if group is None or table not in group.view.tables:
                return
            if not chat_of(group).message_of(table).delivery.is_behind:
                return
            await asyncio.sleep(_LOOK_SECONDS)
            group = await self._groups.read(key)

    async def change(
        self,
        key: str,
        edit: Callable[[Change], Awaitable[None]],
        update: int | None,
        focus: Focus | None = None,
    ) -> Reading:
        try:
            changed = await self._groups.change(key, edit, update, focus)
        except Unwelcome:  # No commit has found out a receipt, or that the cached group is old.
            answer = None if update is None else await self._groups.answer_to(key, update)
            if answer is not None and (group := await self._groups.read(key)):
                group.answer = answer
                return group
            if not await self._groups.changed_elsewhere(key):
                raise
            await self._groups.refresh(key)
            changed = await self._groups.change(key, edit, update)
        self.requests += 1
        return changed

    async def press(self, request: Request, data: str) -> Feedback:
        if not self.admits(request.change):
            button = read_button(request, data)
            if button is None or button.action not in OPEN_TO_ALL:
                return Feedback(not_allowed(request.language, request.message.chat.id), alert=True)
        return await run_press(request, data, self._settings.tap_seconds)

    async def command(self, request: Request, command: Command) -> None:
        if self.admits(request.change) or (request.chat.is_private and command.name in OPEN_TO_ALL):
            await run_command(request, command.handler, command.argument)
        else:
            turn_away(request.change, request.topic)

    async def answer(self, press: Press, changed: Reading, feedback: Feedback) -> Answer:
        _, text = language(feedback.language or changed.language), feedback.text
        if question := feedback.question:
            player = player_id(changed.key, press.sender.id)
            ask = partial(coaching.answer, _, self._coach, changed.key, player, question)
            return Answer(press.id, "", alert=True, slow_text=ask)
        if feedback.removes:
            text = await removal_question(_, changed, feedback.removes)
        if changed.missed_a_group:
            text = _(
                "Not all of your data is deleted yet: I cannot read one of your groups. "
                "Please tell my host."
            )
        if feedback.table:
            player = player_id(changed.key, press.sender.id)
            text = f"{text} {standing(_, changed.view, feedback.table, player, name_plain)}".strip()
        url = feedback.start and start_url(self._api.username, feedback.start)
        return Answer(press.id, text, feedback.alert, url)

    def age(self, change: Change, date: int) -> float:
        """A date is by Telegram's clock, which may be minutes off ours."""
        return self._api.telegram_time(otherwise=change.now) - date

    def admits(self, change: Change) -> bool:
        return self._chat_filter.allows(int(change.key), chat_of(change).id)


def turn_away(change: Change, topic: int | None) -> None:
    chat = chat_of(change)
    if change.now - chat.membership.greeted_at > _TURN_AWAY_SECONDS:
        chat.membership.greeted_at = change.now
        log.info(
            "a chat that is banned, or not in SEKA_ALLOWED_CHATS, was turned away",
            extra={"chat": chat.id},
        )
        chat.outbox.reply(
            Notice(not_allowed(language(change.language), chat.id)), change.now, topic
        )


def not_allowed(_: Language, chat_id: int) -> str:
    if is_club(chat_id):  # No list allows a club, so only a ban shuts one out.
        return _("My host has closed that club.")
    return _(
        "I only deal in chats that my host has allowed. This one's id is {id}.", id=str(chat_id)
    )
