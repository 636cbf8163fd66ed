"""The page with no table: where a person plays, and what they can start."""

import msgspec

from engine.refusal import Refused
from tgbot.core.screens import Change, player_id
from tgbot.core.stored.reach import Reach
from tgbot.languages.language import Language
from tgbot.miniapp.access import Services
from tgbot.miniapp.chats import Listed
from tgbot.miniapp.identity import Person
from tgbot.play import opening
from tgbot.play.action import Actor, Declined
from tgbot.play.links import CALL_ME, start_parameter, start_url
from tgbot.play.text.names import name_plain
from tgbot.play.text.refusals import refusal


class Home:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def frame(
        self, _: Language, user: int, listed: list[Listed], refusal: str | None = None
    ) -> bytes:
        tables = [
            {
                "label": name_plain(each.title),
                "start": start_parameter(each.key, each.place),
                "isTurn": each.is_turn,
            }
            for each in sorted(listed, key=lambda each: not each.is_turn)
        ]
        home = {"is": "home", "tables": tables, "refusal": refusal}
        if not self._services.chat_filter.allows(user):
            return msgspec.json.encode(home | {"wishes": []})
        wishes = [
            ["practice", _("Practice")],
            ["ladder", _("Ladder")],
            ["invite", _("Invite friends")],
        ]
        if not await self._can_write(user):  # These are played beside their private chat.
            home["callLink"] = start_url(self._services.api.username, CALL_ME)
        return msgspec.json.encode(home | {"wishes": wishes})

    async def grant(self, _: Language, person: Person, wish: str) -> bytes:
        """Open the table, unless it is open already. Returns the frame that leads to it."""
        services, user = self._services, person.id
        try:
            if not (services.chat_filter.allows(user) and await self._can_write(user)):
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
                    await opening.climb_ladder(_, change, actor)
                else:
                    await opening.sit_down(_, change, actor, opening.Setup())

            group = await services.groups.change(key, edit)
        except (Declined, Refused) as error:
            why = refusal(_, error.reason) if isinstance(error, Refused) else str(error)
            return await self.frame(_, user, await services.chats.listed(_, user), why)
        link = services.chats.share_url(_, group) if wish == "invite" else None
        return msgspec.json.encode({"is": "go", "start": start_parameter(key, None), "link": link})

    async def _can_write(self, user: int) -> bool:
        own = await self._services.groups.read(str(user))
        return own is not None and own.reach is not Reach.BLOCKED
