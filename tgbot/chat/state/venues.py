"""Where a person plays: the groups where they have a seat, their clubs, and their own practice."""

from typing import NamedTuple

from engine.group.phase import Phase
from engine.group.views import TableView
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.record import Chat
from tgbot.core.groups import Groups
from tgbot.core.screens import Reading, player_id
from tgbot.host.chat_filter import ChatFilter


class Venue(NamedTuple):
    key: str
    chat: Chat
    has_played: bool
    is_founder: bool
    is_organiser: bool = False
    is_kept_out: bool = False
    is_closed: bool = False  # to them, by the host
    table: int | None = None  # where they sit
    view: TableView | None = None  # of that table
    place: int | None = None
    turn: int = 0  # its step, if they are to move
    is_invited: bool = False  # to a svara
    is_shown: bool = False  # their private chat has its table
    line: TableView | None = None  # the table in whose line they wait
    messages: tuple[int | None, ...] = ()  # the ids there of the table, and of its question
    questions: tuple[int, ...] = ()  # the ids there of the open questions of their /schedule

    is_joined: bool = False  # so that Join would change nothing


class Venues:
    def __init__(self, groups: Groups, chat_filter: ChatFilter) -> None:
        self._groups = groups
        self._chat_filter = chat_filter

    async def of(
        self, user: int, with_any_game: bool = False, with_closed_clubs: bool = False
    ) -> list[Venue]:
        """`with_any_game` adds their groups that have one on, though they are not in it."""
        found = [_venue(group, user, with_any_game) for group in await self._groups.known_to(user)]
        marked = (v._replace(is_closed=not self.admits(v.key, v.chat, user)) for v in found if v)
        return [v for v in marked if not v.is_closed or (with_closed_clubs and v.chat.is_club)]

    def is_banned(self, user: int) -> bool:
        return user in self._chat_filter.banned

    def admits(self, key: str, chat: Chat, user: int) -> bool:
        allows = self._chat_filter.allows
        return allows(int(key), chat.id) and admits_person(self._chat_filter, chat, user)


def admits_person(chat_filter: ChatFilter, chat: Chat, user: int) -> bool:
    """A group that the host allows vouches for its members. A club does not."""
    return chat_filter.allows(user) if chat.is_club else user not in chat_filter.banned


def _venue(group: Reading, user: int, with_any_game: bool) -> Venue | None:
    chat, view, player = chat_of(group), group.view, player_id(group.key, user)
    venue = Venue(
        group.key, chat, view.hands > 0, chat.founder == player, bool(view.organised_by(player))
    )
    venue = venue._replace(is_kept_out=player in view.kept_out)
    if chat.is_club:
        drafts = (draft for draft in chat.calendar.drafts if draft.by == player)
        venue = venue._replace(questions=tuple(d.question for d in drafts if d.question))
    if view.is_seated(player) and (table := view.table_of(player)):
        is_mover = table.phase is Phase.BETTING and player in view.status(table.id).awaited
        message = chat.message_of(table.id)
        venue = venue._replace(
            table=table.id, view=table, place=message.topic, turn=table.step if is_mover else 0
        )
        venue = venue._replace(
            is_joined=not any(s.away for s in table.seated() if s.player == player)
        )
        venue = venue._replace(is_invited=table.svara is not None and player in table.svara.waiting)
        if chat.is_private:
            ids = message.delivery.id, message.questions.prompt_message
            return venue._replace(is_shown=True, messages=ids)
        if copy := message.copies.get(player):
            return venue._replace(is_shown=True, messages=(copy.delivery.id, copy.prompt))
        return venue._replace(is_shown=message.is_quiet)
    if line := view.line_of(player):
        place = view.status(line).place
        return venue._replace(is_shown=True, is_joined=True, line=view.table(line), place=place)
    if view.claims_of(player):  # A seat is held for them.
        return venue._replace(is_shown=True)
    if any(player in message.copies and not message.final for message in chat.messages):
        venue = venue._replace(is_shown=True)
    is_theirs = player in chat.people if chat.is_club else with_any_game and bool(view.tables)
    return venue if chat.is_private or is_theirs else None
