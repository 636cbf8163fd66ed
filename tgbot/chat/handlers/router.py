"""Take one update to its handler, commit what it changed, and return the answer to a press."""

import logging
from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache, TTLCache

from tgbot.chat.handlers import arrivals, edits
from tgbot.chat.handlers.parsing import addressee
from tgbot.chat.handlers.private_router import PrivateRouter
from tgbot.chat.handlers.reading import Command, read_command
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.runner import Runner, turn_away
from tgbot.chat.state.barred import lose_topic
from tgbot.chat.state.departures import member_left
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.supergroup import migrate
from tgbot.chat.state.venues import Venues
from tgbot.core.coach import Coach
from tgbot.core.groups import Groups
from tgbot.core.screens import Change
from tgbot.core.stored.reach import Reach
from tgbot.host.chat_filter import ChatFilter
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.languages.language import known_code, language
from tgbot.play.links import CALL_ME
from tgbot.store.protocol import Newer, StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed
from tgbot.telegram.api.outgoing import Answer, Outgoing
from tgbot.telegram.api.updates import MemberChange, Message, Press, Update, User

log = logging.getLogger(__name__)

_UPGRADE_SECONDS = 2 * 60  # for which a newer copy is expected to take what this one cannot read
_TELL_AGAIN_SECONDS = 30
_MOST_CHATS = _MOST_TEXTS = 10_000


class Router:
    def __init__(
        self,
        groups: Groups,
        api: Api,
        settings: Settings,
        chat_filter: ChatFilter,
        world: World,
        coach: Coach,
    ) -> None:
        self._groups = groups
        self._api = api
        self._runner = Runner(groups, api, settings, chat_filter, coach)
        self._private = PrivateRouter(self._runner, groups, Venues(groups, chat_filter), api)
        self._world = world
        self._newer_since = TTLCache[int, float](_MOST_CHATS, 60 * 60, world.steady)
        self._told = TTLCache[int, bool](_MOST_CHATS, _TELL_AGAIN_SECONDS, world.steady)
        self._texts = LRUCache[tuple[int, int], int](_MOST_TEXTS)  # hashed, by chat and message

    @property
    def requests(self) -> int:
        """How many updates have been carried out."""
        return self._runner.requests

    async def handle(self, update: Update) -> Answer | None:
        """Returns once the update is saved. `StoreDown` means that it must be sent again."""
        press = update.callback_query
        try:
            if press and press.message:
                return await self._press(update.update_id, press, press.message)
            if update.message:
                await self._message(update.update_id, update.message)
            elif update.edited_message:
                await self._edit(update.update_id, update.edited_message)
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
        if message.chat.id == press.sender.id:
            return await self._private.press(update, press, message)

        async def work(request: Request) -> Feedback:
            return await self._runner.press(request, press.data)

        user = press.sender if press.sender.is_person else None
        done = await self._runner.run(str(message.chat.id), update, message, user, work)
        return await self._runner.answer(press, *done)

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
                lambda c: arrivals.bot_removed(c, message.date, self._runner.age(c, message.date)),
            )
        elif leaver:
            await self._event(update, chat.id, lambda c: member_left(c, leaver.id))
        elif message.forum_topic_closed:
            await self._event(update, chat.id, lambda c: lose_topic(c, message.topic))
        elif message.forum_topic_reopened:
            await self._event(update, chat.id, arrivals.let_back_in)
        elif message.forward_origin:
            return  # A forwarded command is a quotation.
        else:
            await self._text(update, message)

    async def _edit(self, update: int, message: Message) -> None:
        """Telegram also reports edits that leave the text as it was, such as a reaction."""
        text, known = message.words, self._texts.get((message.chat.id, message.message_id))
        if not (text and message.edit_date) or known == hash(text):
            return
        is_private = message.chat.type == "private"
        is_reply = known is not None or self._answers_the_bot(message)  # Its question may be gone.
        if command := read_command(text, self._api.username, is_private, is_reply):
            await self._command(update, message, edits.declined(command, text))

    async def _text(self, update: int, message: Message) -> None:
        text, sender = message.words, message.sender
        await self._api.is_named(addressee(text))  # The host may have renamed the bot.
        if message.chat.type == "private" and sender:
            text = f"/start {CALL_ME}" if message.write_access_allowed else text
            await self._private.message(update, message, sender, text)
            self._note_text(message)
        elif found := read_command(text, self._api.username, False, self._answers_the_bot(message)):
            await self._command(update, message, found)

    def _note_text(self, message: Message) -> None:
        self._texts[message.chat.id, message.message_id] = hash(message.words)

    async def _command(self, update: int, message: Message, command: Command) -> None:
        async def work(request: Request) -> None:
            if command.is_ours(request):
                await self._runner.command(request, command)

        key, sender, speaks_for = str(message.chat.id), message.sender, message.sender_chat
        if speaks_for or sender is None or not sender.is_person:
            # Only an admin can write in the group's own name.
            is_admin = speaks_for is not None and speaks_for.id == message.chat.id
            await self._runner.run(key, update, message, None, work, is_admin)
        else:
            await self._runner.run(key, update, message, sender, work)
        self._note_text(message)

    async def _member(self, update: int, member: MemberChange) -> None:
        old, new = member.old_chat_member, member.new_chat_member

        def note(change: Change) -> None:
            if new.user.id != self._api.id:
                member_left(change, new.user.id)
            elif not new.is_present:
                arrivals.bot_removed(change, member.date, self._runner.age(change, member.date))
            elif not old.is_present:
                arrivals.bot_added(change, member.sender, member.date)
            else:
                arrivals.let_back_in(change)

        if member.chat.type != "channel" and (new.user.id == self._api.id or not new.is_present):
            await self._event(update, member.chat.id, note)
        if member.chat.type == "private":
            await self._note_block(update, member.chat.id, is_blocked=not new.is_present)

    async def _note_block(self, update: int, user: int, is_blocked: bool) -> None:
        async def edit(change: Change) -> None:
            if change.reach is not None:
                change.set_reach(Reach.BLOCKED if is_blocked else Reach.OPEN)

        await self._groups.change(str(user), edit, -update)  # Its own receipt is taken.
        await self._groups.spread_reach(user)

    async def _event(self, update: int, chat_id: int, note: Callable[[Change], None]) -> None:
        async def edit(change: Change) -> None:
            if chat_of(change).id != chat_id:
                return  # News from before an upgrade to a supergroup.
            if self._runner.admits(change):
                note(change)
            elif not (chat_of(change).membership.greeted_at or chat_of(change).is_private):
                turn_away(change, None)

        await self._runner.change(str(chat_id), edit, update)

    def _answers_the_bot(self, message: Message) -> bool:
        quoted = message.reply_to_message
        return bool(quoted and quoted.sender and quoted.sender.id == self._api.id)


def _trouble(sender: User | None) -> str:
    _ = language(known_code(sender.language_code) if sender else None)
    return _("Something is wrong on my side, and nothing was changed. Please tell my host.")
