"""The frames for one state of a group. What several pages share is made once."""

from engine.group.phase import Phase
from engine.hand.moves import PlayerId
from tgbot.core.screens import Reading
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import Language
from tgbot.miniapp.access import Services
from tgbot.miniapp.render.cards import Json
from tgbot.miniapp.render.own import has_own_part, own_part
from tgbot.miniapp.render.standing import closing_words
from tgbot.miniapp.render.table import Setting, SharedPart, shared_part_at
from tgbot.miniapp.session import Session
from tgbot.play.links import CALL_ME, start_url


class Drawing:
    def __init__(self, group: Reading, services: Services) -> None:
        self.chat = services.chats.of(group)
        self.view = group.view
        self.seating = self.view.seating()
        self.tables: dict[int | None, list[int]] = {}  # by place
        for table in self.view.tables.values():
            self.tables.setdefault(table.place, []).append(table.id)
        self._group = group
        self._services = services
        self._call_link = start_url(services.api.username, CALL_ME)
        self._shared: dict[tuple[int | None, int | None, str], SharedPart] = {}
        self._for_watchers: dict[tuple[int | None, str], bytes] = {}

    def shared(self, _: Language, place: int | None, table: int | None) -> SharedPart:
        if (which := (place, table, _.code)) not in self._shared:
            title = self._services.chats.title(_, self._group)
            setting = Setting(place, title, is_barred=bool(table and self.chat.is_barred(table)))
            pace = self._services.settings.pace
            self._shared[which] = shared_part_at(_, self._group, setting, table, pace)
        return self._shared[which]

    def own(self, _: Language, shared: SharedPart, session: Session) -> bytes:
        group, view, player = self.view, shared.view, session.player
        if not has_own_part(group, shared, player):
            if (which := (session.table, _.code)) not in self._for_watchers:
                self._for_watchers[which] = own_part(_, group, shared, player, 0, {})
            return self._for_watchers[which]
        looked = view.serial if session.turns_cards and view else session.looked
        if session.table is None:
            more = closing_words(_, self._group.ended_in(session.place), player)
        else:
            more = self._links(_, shared, player)
        return own_part(_, group, shared, player, looked, more)

    def parting(
        self, _: Language, session: Session, seat: int | None
    ) -> tuple[bytes, bytes] | None:
        """The last of a table that has closed under a page, or has sent its player to another.

        `seat` is the table where they sat until now.
        """
        left, group = session.drawn, self._group
        if left is None:
            return None
        is_sent_on = left in group.view.tables and left == seat != session.own_table
        if not (is_sent_on or group.parting_of(left)):
            return None
        shared = self.shared(_, session.place, left)
        if not (shared.view and shared.view.hand and shared.view.hand.outcome):
            return None
        more = {"isParting": True}
        return shared.json, own_part(_, group.view, shared, session.player, session.looked, more)

    def _links(self, _: Language, shared: SharedPart, player: PlayerId) -> Json:
        """What a player can open in Telegram."""
        view, links = shared.view, Json()
        if view is None or not (player in shared.seated or player in view.gathering.line):
            return links
        if not self.chat.is_called(player):
            links["callLink"] = self._call_link
        if view.phase is not Phase.BETTING and is_club(self.chat.id):
            links["inviteLink"] = self._services.chats.share_url(_, self._group)
        return links
