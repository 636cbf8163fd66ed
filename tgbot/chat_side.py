"""Tell the live table what it asks about the chats. Neither screen may import the other."""

from engine.hand.moves import PlayerId
from tgbot.chat.render.clubs import share_url
from tgbot.chat.render.private import title_of
from tgbot.chat.state import clubs
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.venues import Venues
from tgbot.core.groups import Groups
from tgbot.core.screens import Change, Reading, player_id
from tgbot.core.stored.reach import Reach
from tgbot.languages.language import Language
from tgbot.miniapp.chats import Chat, Listed
from tgbot.telegram.api.client import Api


class ChatSide:
    def __init__(self, groups: Groups, venues: Venues, api: Api) -> None:
        self._groups = groups
        self._venues = venues
        self._api = api

    def of(self, group: Reading) -> Chat:
        chat = chat_of(group)
        is_private = chat.is_private
        roster = [chat.id] if is_private else None
        if chat.is_club:
            roster = [person.id for p, person in chat.people.items() if p not in chat.club.removed]

        def was_seen(user: int) -> bool:
            codes = (player := player_id(group.key, user)), group.pseudonym(player)
            # A large tournament has more entrants than the group remembers taps.
            has_entered = any(player in group.view.entrants(game) for game in group.view.games)
            is_known = has_entered and player in chat.people
            return is_known or any(chat.membership.vouches(code, group.now) for code in codes)

        def is_called(player: PlayerId) -> bool:
            person = chat.people.get(player)
            return is_private or (person is not None and person.reach is Reach.OPEN)

        def language_of(player: PlayerId) -> str | None:
            person = chat.people.get(player)
            return person.language if person else None

        def is_barred(table: int) -> bool:
            return any(
                each.table == table and each.final is None and each.delivery.refused_since
                for each in chat.messages
            )

        departures, quiet_until = chat.membership.departures, chat.outbox.quiet_until
        return Chat(
            chat.id, departures, quiet_until, roster, was_seen, is_called, language_of, is_barred
        )

    def id_of(self, group: Reading) -> int:
        return chat_of(group).id

    async def listed(self, _: Language, user: int) -> list[Listed]:
        return [
            Listed(
                each.key,
                each.place,
                title_of(_, each.chat),
                bool(each.turn),
                each.view or each.line,
            )
            for each in await self._venues.of(user)
            if each.table or each.line or each.chat.is_club
        ]

    async def found_club(self, user: int, name: str) -> str:
        async def draw(change: Change) -> None:
            clubs.own_club(change)

        own = await self._groups.change(str(user), draw)
        key = str(chat_of(own).own_club)
        await self._groups.change(key, lambda change: clubs.found(change, user, name, own.language))
        return key

    def title(self, _: Language, group: Reading) -> str:
        return title_of(_, chat_of(group))

    def share_url(self, _: Language, club: Reading) -> str:
        return share_url(_, chat_of(club), self._api.username)
