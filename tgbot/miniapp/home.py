"""The page with no table: where a person plays, and what they can start."""

import msgspec

from engine.group.phase import BANK_AT_STAKE
from engine.group.views import TableView
from engine.refusal import Refused
from tgbot.core.screens import Change, Reading, player_id
from tgbot.core.stored.reach import Reach
from tgbot.languages.language import Language
from tgbot.miniapp.access import Services
from tgbot.miniapp.chats import Listed
from tgbot.miniapp.identity import Person
from tgbot.miniapp.render.table import venue
from tgbot.play import opening
from tgbot.play.action import Actor, Declined
from tgbot.play.links import CALL_ME, start_parameter, start_url
from tgbot.play.text.names import name_plain, sitter_labels
from tgbot.play.text.refusals import refusal
from tgbot.play.text.tournaments import match_label


class Home:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def frame(
        self, _: Language, user: int, listed: list[Listed], refusal: str | None = None
    ) -> bytes:
        tables = [
            {
                "label": venue(_, each.title, each.table),
                "start": start_parameter(each.key, each.place),
                "isTurn": each.is_turn,
                "note": "" if each.is_turn else _doing(_, each.table),
            }
            for each in sorted(listed, key=lambda each: not each.is_turn)
        ]
        home = {"is": "home", "tables": tables, "refusal": refusal}
        if not self._services.chat_filter.allows(user):
            return msgspec.json.encode(home | {"wishes": []})
        private = await self._services.groups.read(str(user))
        wishes = [["invite", _("Invite friends")]]
        own = next((each.table for each in listed if each.table and each.table.solo), None)
        # Their own chat has room for one table, which is listed. A match never gives way,
        # nor does a hand.
        if not (own and (own.tournament or own.phase in BANK_AT_STAKE)):
            rung = await private.rungs(player_id(private.key, user)) if private else 0
            wishes.insert(0, ["ladder", match_label(_, rung)])
        if not own:
            wishes.insert(0, ["practice", _("Practice")])
        if not _can_write(private):  # These are played beside their private chat.
            home["callLink"] = start_url(self._services.api.username, CALL_ME)
        return msgspec.json.encode(home | {"wishes": wishes})

    async def grant(self, _: Language, person: Person, wish: str) -> bytes:
        """Open the table, unless it is open already. Returns the frame that leads to it."""
        services, user = self._services, person.id
        try:
            private = await services.groups.read(str(user))
            if not (services.chat_filter.allows(user) and _can_write(private)):
                raise Declined(_("First let me write to you in private."))
            key = (
                await services.chats.found_club(user, person.name)
                if wish == "invite"
                else str(user)
            )
            if not services.chat_filter.allows(int(key)):
                raise Declined(_("My host has closed that club."))
            actor = Actor(player_id(key, user), user, person.name)

            async def edit(change: Change) -> None:
                if wish == "ladder":
                    change.answer = (await opening.climb_ladder(_, change, actor)).text.encode()
                else:
                    await opening.sit_down(_, change, actor, opening.Setup())

            group = await services.groups.change(key, edit)
        except (Declined, Refused) as error:
            why = refusal(_, error.reason) if isinstance(error, Refused) else str(error)
            return await self.frame(_, user, await services.chats.listed(_, user), why)
        link = services.chats.share_url(_, group) if wish == "invite" else None
        start, note = start_parameter(key, None), group.answer.decode()
        return msgspec.json.encode({"is": "go", "start": start, "link": link, "note": note})


def _can_write(private: Reading | None) -> bool:
    return private is not None and private.reach is not Reach.BLOCKED


def _doing(_: Language, table: TableView | None) -> str:
    if table is None:
        return _("No table is open here.")
    if mover := table.mover:
        name = name_plain(sitter_labels(_, table.sitters)[mover.player])
        return _("{name} is to move.", name=name)
    return _("Waiting for the deal.") if table.enough_players else _("Waiting for players.")
