"""Word a table, its board or a private copy of it from the newest state."""

from collections.abc import Callable

from engine.group.phase import Phase
from engine.group.views import TableView, recorded_table
from engine.hand.moves import PlayerId
from engine.rules import Pace
from engine.values import replace
from tgbot.chat.outbox.jobs import may_be_shown
from tgbot.chat.render import (
    clubs,
    private,
)
from tgbot.chat.render.app_link import AppLinks
from tgbot.chat.render.board import board_message, unreached_note
from tgbot.chat.render.remarks import Context
from tgbot.chat.render.table import aside_message, table_message
from tgbot.chat.state import sounds
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.record import MOST_MENTIONS
from tgbot.core.screens import Reading, player_id
from tgbot.host.world import World
from tgbot.languages.language import Language, language
from tgbot.play.action import Me
from tgbot.play.links import CALL_ME, start_url
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.outgoing import Key, Outgoing


class TableComposer:
    def __init__(self, api: Api, world: World, pace: Pace, links: Callable[[], AppLinks]) -> None:
        self._links = links
        self._api = api
        self._world = world
        self._pace = pace

    def table(self, group: Reading, message: HandMessage) -> Outgoing:
        _, chat, now = language(group.language), chat_of(group), self._world.now()
        view = recorded_table(message.final) if message.final else group.view.table(message.table)
        link = self._links().key(_, group.key, message.topic, chat.is_private)
        if message.is_aside and message.is_quiet:
            text = board_message(_, group.view, view, chat, message, link, group.viewers)
        elif message.is_aside:
            text = aside_message(_, view, chat.secret, link)
        else:
            if message.final:
                offers_show = _offers_show(group, message)
                context = Context(title=_practice(_, view), offers_show=offers_show)
            else:
                context = self._for_group(_, group, message, view, link)
            text = table_message(_, view, chat.secret, context)
            if text.notifies and not sounds.may_sound(chat, view, now):
                text = replace(text, notifies=False)
        return text.plain() if message.delivery.plain else text

    def copy(self, group: Reading, message: HandMessage, player: PlayerId) -> Outgoing:
        """Of a group's table, for one person's private chat."""
        chat = chat_of(group)
        person, copy = chat.people[player], message.copies[player]
        _ = language(person.language or group.language)
        view = recorded_table(message.final) if message.final else group.view.table(message.table)
        me = replace(Me.at(group.view, view, player), is_admin=player == chat.founder)
        offers_show = _offers_show(group, message) and not copy.is_left
        context = Context(title=private.title_of(_, chat), me=me, offers_show=offers_show)
        if message.final is None:
            is_lobby = view.phase is Phase.LOBBY and chat.is_club
            context = replace(
                self._context(group, message, has_begun=True),
                title=context.title,
                me=context.me,
                called=(player,) if copy.is_call and not is_lobby else (),
                own_cards=group.view.own_cards(view.id, player),
                link=self._links().key(_, group.key, message.topic, in_private=True),
                calls_key=private.calls_key(_, chat.secret, person.reach),
                invite_key=clubs.share_key(_, chat, self._api.username) if chat.is_club else None,
                newcomer=view.sitters[-1].player if is_lobby and copy.is_call else None,
                waits_for=() if player in message.calls.unreached else (*message.calls.unreached,),
            )
        text = replace(table_message(_, view, chat.secret, context), notifies=copy.is_call)
        if message.final and not group.view.game_of(player):  # It is the last that they get.
            way_back = private.way_back(_, chat, group.view, view, player)
            text = replace(text, keyboard=text.keyboard + way_back)
        return private.for_reader(
            text.plain() if copy.delivery.plain else text, chat, group.key, person
        )

    def _for_group(
        self, _: Language, group: Reading, message: HandMessage, view: TableView, link: Key | None
    ) -> Context:
        chat, called = chat_of(group), tuple(message.calls.to_call[:MOST_MENTIONS])
        context = self._context(
            group, message, has_begun=bool(called or group.viewers or message.copies)
        )
        if chat.is_private:
            cards = group.view.own_cards(view.id, player_id(group.key, chat.id))
            return replace(context, link=link, own_cards=cards, title=_practice(_, view))
        url = start_url(self._api.username, CALL_ME)
        invite = None if view.hand else {"text": f"🔔 {_('Call me in private')}", "url": url}
        if view.tournament and view.line and view.phase is Phase.LOBBY:
            context = replace(context, unreached=tuple(unreached_note(_, chat, group.view, [view])))
        return replace(context, link=link, called=called, calls_url=url, invite_key=invite)

    def _context(self, group: Reading, message: HandMessage, has_begun: bool) -> Context:
        """If its clock `has_begun` in another place or an earlier post, it tells the time left."""
        chat, wait = chat_of(group), group.view.waiting(message.table, self._pace)
        seconds = wait.seconds
        if has_begun and wait.deadline is not None:
            seconds = max(1, wait.deadline - self._world.now())
        return Context(
            seconds=seconds,
            now=self._world.now(),
            last_result=chat.result_before(message),
            is_guided=chat.is_guided,
            is_last_edit=message.has_picture,
            typed_limits=group.view.status(message.table).limits,
        )


def _offers_show(group: Reading, message: HandMessage) -> bool:
    return message.offers_show and may_be_shown(group.view, message)


def _practice(_: Language, view: TableView) -> str:
    """Its chat may hold other tables. The ladder says what it is by itself."""
    is_ladder = view.tournament is not None and view.tournament.rung is not None
    return _("Practice") if view.solo and not is_ladder else ""
