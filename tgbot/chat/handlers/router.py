"""Take one update to its handler, commit what it changed, and return the answer to a press."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from cachetools import TTLCache

from tgbot.chat.handlers import amounts, arrivals, lookups
from tgbot.chat.handlers.dispatch import run_command, run_press
from tgbot.chat.handlers.parsing import addressee, parse_command
from tgbot.chat.handlers.registry import COMMANDS, GUESSES, OPEN_TO_ALL, CommandHandler
from tgbot.chat.handlers.request import Feedback, Request, RoleUnknown
from tgbot.chat.render.buttons import parse_button
from tgbot.chat.state.barred import lose_topic
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import Notice
from tgbot.chat.state.supergroup import migrate
from tgbot.core.groups import Groups
from tgbot.core.screens import Change, Reading, player_id
from tgbot.host.chat_filter import ChatFilter
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.languages.language import Language, known_code, language
from tgbot.play.text.names import name_plain
from tgbot.play.text.refusals import standing
from tgbot.store.protocol import Newer, StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed
from tgbot.telegram.api.outgoing import Answer, Outgoing
from tgbot.telegram.api.updates import MemberChange, Message, Press, Update, User

log = logging.getLogger(__name__)

_TURN_AWAY_SECONDS = 10 * 60
_UPGRADE_SECONDS = 2 * 60  # for which a newer copy is expected to take what this one cannot read
_TELL_AGAIN_SECONDS = 30
_MOST_CHATS = 10_000


class Router:
    def __init__(
        self, groups: Groups, api: Api, settings: Settings, chat_filter: ChatFilter, world: World
    ) -> None:
        self.requests = 0  # how many updates have been carried out
        self._groups = groups
        self._api = api
        self._settings = settings
        self._chat_filter = chat_filter
        self._world = world
        self._newer_since = TTLCache[int, float](_MOST_CHATS, 60 * 60, world.steady)
        self._told = TTLCache[int, bool](_MOST_CHATS, _TELL_AGAIN_SECONDS, world.steady)

    async def handle(self, update: Update) -> Answer | None:
        """Returns once the update is saved. `StoreDown` means that it must be sent again."""
        press = update.callback_query
        try:
            if press and press.message:
                return await self._press(update.update_id, press, press.message)
            if update.message:
                await self._message(update.update_id, update.message)
            elif member := update.my_chat_member or update.chat_member:
                await self._member(update.update_id, member)
        except StoreDown:
            raise
        except Unreadable as error:  # `Groups` has reported it.
            if isinstance(error, Newer) and self._is_for_a_newer_copy(update):
                raise StoreDown(f"it is left for a newer copy, as {error}") from None
        except Exception:
            # Telegram would resend a failed update for a day, and hold up those behind it.
            log.exception("update %s could not be handled", update.update_id)
        else:
            if press is None:
                return None
        if press:
            return Answer(press.id, _trouble(press.sender), alert=True)
        if update.message and update.message.text:
            await self._tell_of_trouble(update.message)
        return None

    def _is_for_a_newer_copy(self, update: Update) -> bool:
        """Not for ever: if there is none, its chat's updates would hold up all behind them."""
        press, now = update.callback_query, self._world.steady()
        about = press.message if press else update.message or update.my_chat_member
        chat = about.chat.id if about else 0
        return now - self._newer_since.setdefault(chat, now) < _UPGRADE_SECONDS

    async def _tell_of_trouble(self, message: Message) -> None:
        """Straight to Telegram, since replies wait in the document that cannot be written."""
        if message.chat.id not in self._told:
            self._told[message.chat.id] = True
            with suppress(CallFailed):
                await self._api.send(
                    message.chat.id, message.topic, Outgoing(_trouble(message.sender))
                )

    async def _press(self, update: int, press: Press, message: Message) -> Answer:
        async def work(request: Request) -> None:
            if self._admits(request.change) or self._is_open_to_all(request, press.data):
                feedback = await run_press(request, press.data, self._settings.tap_seconds)
            else:
                feedback = Feedback(_not_allowed(request.language, message.chat.id), alert=True)
            request.change.answer = msgspec.json.encode(feedback)

        user = press.sender if press.sender.is_person else None
        change = await self._request(update, message, user, None, work)
        feedback = msgspec.json.decode(change.answer or b"[]", type=Feedback)
        _ = language(feedback.language or change.language)
        if change.missed_a_group:
            feedback.text = _(
                "Not all of your data is deleted yet: I cannot read one of your groups. "
                "Please tell my host."
            )
        if feedback.table:
            player = player_id(change.key, press.sender.id)
            now = standing(_, change.view, feedback.table, player, name_plain)
            feedback.text = f"{feedback.text} {now}".strip()
        return Answer(press.id, feedback.text, feedback.alert)

    async def _message(self, update: int, message: Message) -> None:
        chat, sender = message.chat, message.sender
        if chat.type == "channel":
            return
        if message.migrate_to_chat_id:
            await migrate(self._groups, chat.id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await migrate(self._groups, message.migrate_from_chat_id, chat.id)
        elif any(member.id == self._api.id for member in message.new_chat_members):
            await self._event(
                update, chat.id, lambda c: arrivals.bot_added(c, sender, message.date)
            )
        elif (leaver := message.left_chat_member) and leaver.id == self._api.id:
            await self._event(
                update,
                chat.id,
                lambda c: arrivals.bot_removed(c, message.date, self._age(c, message.date)),
            )
        elif leaver:
            await self._event(update, chat.id, lambda c: arrivals.member_left(c, leaver.id))
        elif message.forum_topic_closed:
            await self._event(update, chat.id, lambda c: lose_topic(c, message.topic))
        elif message.forum_topic_reopened:
            await self._event(update, chat.id, arrivals.let_back_in)
        elif message.forward_origin:
            return  # A forwarded command is a quotation.
        else:
            await self._text(update, message)

    async def _text(self, update: int, message: Message) -> None:
        text, is_private = message.text or message.caption, message.chat.type == "private"
        is_ours = await self._api.is_named(addressee(text))
        if is_ours and (typed := parse_command(text, self._api.username)):
            # In a group, a bare command that we do not know may be another bot's.
            unknown = lookups.unknown_command if is_private or typed.is_addressed else None
            if handler := COMMANDS.get(typed.command) or GUESSES.get(typed.command, unknown):
                await self._command(update, message, typed.command, handler, typed.argument)
        elif is_private or (text and not text.startswith("/") and self._answers_the_bot(message)):
            await self._command(update, message, "", amounts.typed_reply, text)

    async def _member(self, update: int, member: MemberChange) -> None:
        old, new = member.old_chat_member, member.new_chat_member

        def note(change: Change) -> None:
            if new.user.id != self._api.id:
                arrivals.member_left(change, new.user.id)
            elif not new.is_present:
                arrivals.bot_removed(change, member.date, self._age(change, member.date))
            elif not old.is_present:
                arrivals.bot_added(change, member.sender, member.date)
            else:
                arrivals.let_back_in(change)

        if member.chat.type != "channel" and (new.user.id == self._api.id or not new.is_present):
            await self._event(update, member.chat.id, note)

    async def _command(
        self, update: int, message: Message, name: str, handler: CommandHandler, argument: str
    ) -> None:
        async def work(request: Request) -> None:
            if self._admits(request.change) or (request.chat.is_private and name in OPEN_TO_ALL):
                await run_command(request, handler, argument)
            else:
                _turn_away(request.change, message.topic)

        sender, speaks_for = message.sender, message.sender_chat
        if speaks_for or sender is None or not sender.is_person:
            # Only an admin can write in the group's own name.
            is_admin = speaks_for is not None and speaks_for.id == message.chat.id
            await self._request(update, message, None, is_admin, work)
        else:
            await self._request(update, message, sender, None, work)

    async def _request(
        self,
        update: int,
        message: Message,
        user: User | None,
        admin: bool | None,
        work: Callable[[Request], Awaitable[None]],
    ) -> Reading:
        ask_in: int | None = None  # the chat to ask about the sender, unless a 429 forbids it
        role_failed = False

        async def edit(change: Change) -> None:
            nonlocal ask_in
            chat = chat_of(change)
            ask_in = chat.id if change.now >= chat.outbox.quiet_until else None
            is_admin = chat.is_private or admin
            pace, sent_at = self._settings.pace, change.now - self._age(change, message.date)
            await work(Request(change, pace, message, user, is_admin, role_failed, sent_at))

        try:
            return await self._change(message.chat.id, edit, update)
        except RoleUnknown:
            try:
                if ask_in and user:
                    admin = await self._api.is_admin(ask_in, user.id)
            except CallFailed as failed:
                log.warning("could not check an admin: %s", failed, extra={"chat": ask_in})
            role_failed = admin is None
        return await self._change(message.chat.id, edit, update)

    async def _event(self, update: int, chat_id: int, note: Callable[[Change], None]) -> None:
        async def edit(change: Change) -> None:
            if chat_of(change).id != chat_id:
                return  # News from before an upgrade to a supergroup.
            if self._admits(change):
                note(change)
            elif not chat_of(change).membership.greeted_at:
                _turn_away(change, None)

        await self._change(chat_id, edit, update)

    async def _change(
        self, chat_id: int, edit: Callable[[Change], Awaitable[None]], update: int
    ) -> Reading:
        changed = await self._groups.change(str(chat_id), edit, update)
        self.requests += 1
        return changed

    def _age(self, change: Change, date: int) -> float:
        """A date is by Telegram's clock, which may be minutes off ours."""
        return self._api.telegram_time(otherwise=change.now) - date

    def _admits(self, change: Change) -> bool:
        return self._chat_filter.allows(int(change.key), chat_of(change).id)

    def _is_open_to_all(self, request: Request, data: str) -> bool:
        button = parse_button(request.chat.secret, data)
        return button is not None and button.action in OPEN_TO_ALL

    def _answers_the_bot(self, message: Message) -> bool:
        quoted = message.reply_to_message
        return bool(quoted and quoted.sender and quoted.sender.id == self._api.id)


def _turn_away(change: Change, topic: int | None) -> None:
    chat = chat_of(change)
    if change.now - chat.membership.greeted_at > _TURN_AWAY_SECONDS:
        chat.membership.greeted_at = change.now
        log.info(
            "a chat that is banned, or not in SEKA_ALLOWED_CHATS, was turned away",
            extra={"chat": chat.id},
        )
        chat.outbox.reply(
            Notice(_not_allowed(language(change.language), chat.id)), change.now, topic
        )


def _trouble(sender: User | None) -> str:
    _ = language(known_code(sender.language_code) if sender else None)
    return _("Something is wrong on my side, and nothing was changed. Please tell my host.")


def _not_allowed(_: Language, chat_id: int) -> str:
    return _(
        "I only deal in chats that my host has allowed. This one's id is {id}.", id=str(chat_id)
    )
