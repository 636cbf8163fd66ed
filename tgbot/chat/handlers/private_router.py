"""Take what comes from a private chat to the group or club that it is for, or else to its own.

A message is committed to its own chat first. That notes that its sender can be reached, and keeps
in the receipt where it is going, so that one which Telegram sends again goes to the same table.
"""

import html
from collections.abc import Awaitable, Callable

from tgbot.chat.handlers import calls, clubs, placing, quiet
from tgbot.chat.handlers.dispatch import read_button, run_command
from tgbot.chat.handlers.reading import Command, read_command
from tgbot.chat.handlers.request import Feedback, Forward, Request, Unwelcome
from tgbot.chat.handlers.runner import Runner, Work, not_allowed
from tgbot.chat.handlers.vocabulary import means_new
from tgbot.chat.render.buttons import Callback
from tgbot.chat.render.private_buttons import (
    Signer,
    TableLink,
    group_of_button,
    is_broken_link,
    read_club_link,
    read_table_link,
)
from tgbot.chat.state import posts
from tgbot.chat.state.clubs import found
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.venues import Venue, Venues
from tgbot.core.groups import Groups
from tgbot.core.screens import Reading
from tgbot.core.stored.reach import Reach
from tgbot.languages.language import Language, known_code, language
from tgbot.play.action import Declined
from tgbot.play.links import CALL_ME, read_page_pass, start_in
from tgbot.play.offers import focus_of
from tgbot.play.text.refusals import UNCONFIRMED
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed
from tgbot.telegram.api.outgoing import Answer
from tgbot.telegram.api.updates import Message, Press, User


class _MemberUnknown(Exception):
    """Telegram is asked outside the group's lock, and the request starts over."""

    def __init__(self, chat: int | None) -> None:
        self.chat = chat  # None while a 429 forbids asking


class PrivateRouter:
    def __init__(self, runner: Runner, groups: Groups, venues: Venues, api: Api) -> None:
        self._runner = runner
        self._groups = groups
        self._venues = venues
        self._api = api

    async def message(self, update: int, message: Message, user: User, text: str) -> None:
        if start := start_in(text, self._api.username):  # A link that is pasted, and not tapped.
            text = f"/start {start}"
        command = self._read(text)
        is_placed, runs = command.name in placing.PLACED, command.name in placing.SEATLESS
        needs_club = command.name in placing.NEED_A_CLUB
        venues = await self._venues.of(user.id, runs, needs_club) if is_placed else []

        async def work(request: Request) -> Feedback | None:
            request.chat.unplaced = None
            request.outbox.withdraw(posts.WhichTable)
            feedback = await self._place(request, command, text, venues)
            if request.change.reach is not Reach.MUTED:
                request.change.set_reach(Reach.OPEN)
            return feedback

        await self._at_home(update, message, user, work)

    async def press(self, update: int, press: Press, message: Message) -> Answer:
        user, key = press.sender, group_of_button(press.data)

        async def work(request: Request) -> Feedback:
            return await self._runner.press(request, press.data)

        try:
            if key is None:
                done = await self._at_home(update, message, user, work)
            elif press.data.startswith(f"{Callback.CALLS}:"):
                done = await self._switch_calls(update, press, message, key)
            else:
                done = await self._abroad(
                    key,
                    update,
                    message,
                    user,
                    work,
                    _signed(press.data),
                    focus_of(press.data.partition(":")[0], user.id),
                )
        except Unwelcome as refusal:
            return Answer(press.id, refusal.words(language(known_code(user.language_code))), True)
        return await self._runner.answer(press, *done)

    def _read(self, text: str) -> Command:
        command = read_command(text, self._api.username, is_private=True, answers_the_bot=False)
        assert command is not None  # In private, everything is answered.
        return command

    async def _place(
        self, request: Request, command: Command, text: str, venues: list[Venue]
    ) -> Feedback | None:
        _, name, argument = request.language, command.name, command.argument
        is_allowed = self._runner.admits(request.change)
        if name == "start":
            return await self._start(request, command, text)
        if reach := calls.typed_choice(text):
            calls.set_calls(request, reach)
            return None
        if name == "invite" and is_allowed and not means_new(_, argument):
            return clubs.to_own_club(request, text)
        quoted = request.message.reply_to_message
        fitting = placing.meant(_, venues, name, argument, quoted.message_id if quoted else None)
        fitting = [venue for venue in fitting if not venue.is_closed] or fitting[:1]
        is_move = placing.is_move(name, argument)
        if len(fitting) > 1:
            placing.ask(request, fitting, text, is_move)
        elif fitting and not fitting[0].chat.is_private:
            return Feedback(forward=Forward(fitting[0].key, text, fitting[0].turn * is_move))
        else:
            await self._runner.command(request, command)
        return None

    async def _start(self, request: Request, command: Command, text: str) -> Feedback:
        start, user, forward = command.argument, request.person.id, None
        if link := read_club_link(start) or read_table_link(start):
            forward = Forward(link[0], text)
        elif code := read_page_pass(start):
            _ = request.language
            request.change.vouch_for_page(code)
            request.show(posts.Notice(_("Thank you. The live table will open now.")))
        elif is_broken_link(start):
            request.show(posts.Notice(clubs.dead_link(request.language)))
        elif start == CALL_ME and not self._venues.is_banned(user):
            calls.set_calls(request, Reach.OPEN)
            turns = (v for v in await self._venues.of(user) if v.turn and not v.chat.is_private)
            forward = next((Forward(venue.key, "/seka") for venue in turns), None)
        elif not self._runner.admits(request.change) and await self._venues.of(user):
            request.show(posts.Greeting(only_lists=True))
        else:
            await self._runner.command(request, command)
        return Feedback(spreads=True, forward=forward)

    async def _at_home(
        self, update: int, message: Message, user: User, work: Work
    ) -> tuple[Reading, Feedback]:
        async def noting_changes(request: Request) -> Feedback:
            change = request.change
            before = change.reach, change.language
            feedback = await work(request) or Feedback()
            feedback.spreads |= before != (change.reach, change.language)
            return feedback

        own, feedback = await self._runner.run(str(user.id), update, message, user, noting_changes)
        if feedback.spreads:
            await self._groups.spread_reach(user.id)
        if feedback.forward:
            try:
                await self._forward(update, message, user, feedback.forward, own.language)
            except Unwelcome as refusal:
                await self._tell(message, user, refusal.words)
        return own, feedback

    async def _forward(
        self, update: int, message: Message, user: User, forward: Forward, speech: str | None
    ) -> None:
        key, (name, handler, argument, *_rest) = forward.key, self._read(forward.text)

        async def in_its_turn(request: Request, argument: str) -> None:
            _, table = request.language, request.view.table_of(request.player)
            if forward.step and (table is None or table.step != forward.step):
                raise Declined(_("That reached me late, in another turn, so it did not count."))
            await handler(request, argument)

        async def work(request: Request) -> None:
            await run_command(request, in_its_turn, argument)

        if key == str(user.id):  # The update's own receipt there is the question's.
            await self._runner.run(key, -update, message, user, work)
        elif name == "start" and (link := read_table_link(argument)):
            await self._come_to_table(update, message, user, link, argument)
        elif name == "start" and (invitation := read_club_link(argument)):
            count = sum(venue.chat.is_club for venue in await self._venues.of(user.id))
            await self._to_club(
                key, update, message, user, lambda r: clubs.enter(r, invitation[1], count)
            )
        else:
            if name == "invite" and not means_new(language(speech), argument):
                await self._to_club(
                    key, -update, message, user, lambda r: found(r.change, user.id, r.name, speech)
                )
            await self._abroad(key, update, message, user, work, lambda request: False)

    async def _to_club(
        self,
        key: str,
        update: int,
        message: Message,
        user: User,
        come_in: Callable[[Request], Awaitable[None]],
    ) -> None:
        async def work(request: Request) -> None:
            if not request.chat.is_club:
                raise Unwelcome(clubs.dead_link)
            self._require_allowed(request)
            await come_in(request)

        await self._runner.run(key, update, message, user, work)

    async def _come_to_table(
        self, update: int, message: Message, user: User, link: TableLink, start: str
    ) -> None:
        def is_vouched_for(request: Request) -> bool:
            signer = Signer(request.chat.secret, request.change.key, user.id)
            if start != signer.table_link(link.table, link.departures):
                raise Unwelcome(lambda _: _(UNCONFIRMED))
            return link.departures == request.chat.membership.departures

        async def work(request: Request) -> None:
            await run_command(request, lambda r, _argument: quiet.arrive(r, link.table), "")

        await self._abroad(link.group, update, message, user, work, is_vouched_for)

    async def _abroad(
        self,
        key: str,
        update: int,
        message: Message,
        user: User,
        work: Work,
        is_vouched_for: Callable[[Request], bool],
        focus: list[int] | None = None,
    ) -> tuple[Reading, Feedback]:
        """`is_vouched_for` decides where Telegram will not say who is a member."""
        answers: list[bool | None] = []  # Telegram's, once it has been asked

        async def as_member(request: Request) -> Feedback | None:
            chat, player, is_vouched = request.chat, request.player, is_vouched_for(request)
            self._require_allowed(request)
            clubs.require_not_removed(request)
            if chat.is_club and player not in chat.people:
                raise Unwelcome(lambda _: _("You are not in that club. Its link lets you in."))
            if not (chat.is_club or request.view.is_seated(player)):
                if not answers:
                    may_ask = request.change.now >= chat.outbox.quiet_until
                    raise _MemberUnknown(chat.id if may_ask else None)
                if not (is_vouched or player in chat.people if answers[0] is None else answers[0]):
                    raise Unwelcome(lambda _: _(UNCONFIRMED))
            if not chat.can_show(player, request.change.now):
                await request.change.look_up(user.id)
            request.own_language = request.private_chat.language
            return await work(request)

        try:
            return await self._runner.run(key, update, message, user, as_member, focus=focus)
        except _MemberUnknown as unknown:
            try:
                answers.append(
                    await self._api.is_member(unknown.chat, user.id) if unknown.chat else None
                )
            except CallFailed:
                answers.append(None)
        return await self._runner.run(key, update, message, user, as_member)

    async def _switch_calls(
        self, update: int, press: Press, message: Message, key: str
    ) -> tuple[Reading, Feedback]:
        """The button is a group's, and the choice is for all of its reader's."""
        group, user = await self._groups.read(key), press.sender
        button = group and Signer(chat_of(group).secret, key, user.id).parse(press.data)
        if not button:
            raise Unwelcome(_out_of_date)

        async def work(request: Request) -> Feedback:
            return calls.choose(request, button)

        return await self._at_home(update, message, user, work)

    async def _tell(self, message: Message, user: User, words: Callable[[Language], str]) -> None:
        async def work(request: Request) -> None:
            request.show(posts.Notice(html.escape(words(request.language), quote=False)))

        await self._runner.run(str(user.id), None, message, user, work)

    def _require_allowed(self, request: Request) -> None:
        user, chat = request.person.id, request.chat
        if not self._venues.admits(request.change.key, chat, user):
            shut = user if self._runner.admits(request.change) else chat.id
            raise Unwelcome(lambda _: not_allowed(_, shut))


def _signed(data: str) -> Callable[[Request], bool]:
    def check(request: Request) -> bool:
        if read_button(request, data) is None:
            raise Unwelcome(_out_of_date)
        return False  # An old button proves nothing about today's members.

    return check


def _out_of_date(_: Language) -> str:
    return _("That button is out of date.")
