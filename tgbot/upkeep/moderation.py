"""Ban, unban and erase: what each asks first and says after, in a chat or at a terminal."""

import asyncio
import hashlib
import re
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from tgbot.chat.render.private_buttons import read_club_link
from tgbot.chat.state.barred import close_tables, has_said_all
from tgbot.chat.state.following import chat_of
from tgbot.core.deletions import Deletions
from tgbot.core.screens import Change
from tgbot.host.chat_ids import parse_chat_id
from tgbot.store.protocol import Store, Unreadable
from tgbot.upkeep.bans import BANS, set_ban
from tgbot.upkeep.groups import Listed, erase_groups, find_group
from tgbot.upkeep.offline import offline_groups

_MOST_LOOKS, _LOOK_SECONDS = 50, 0.2  # for a running bot's last edits before an erasure


class Action(StrEnum):
    BAN = "ban"
    UNBAN = "unban"
    ERASE = "erase"


class NothingToDo(Exception):
    """The action would change nothing. Its text says why."""


class WrongChatId(NothingToDo):
    """The id is wrong, so what the owner wants is not so already."""


_EFFECTS = {
    Action.BAN: (
        "Its tables close with their bets returned, its plans are cancelled, and it gets no more. "
        "Its chips are kept."
    ),
    Action.UNBAN: "It can play again, with the chips that it had.",
    Action.ERASE: "Its tables, chips, names, history and settings are deleted for good.",
}
_BAN_OF_A_PERSON = (
    "This person can then use no club and no practice table. They can still play in groups, and "
    "a club that they founded plays on."
)
_DONE = {Action.BAN: "is banned", Action.UNBAN: "is no longer banned", Action.ERASE: "is erased"}


def read_target(text: str) -> int | None:
    """A chat's id, or a club's link, which is what a complaint about a club comes with."""
    links = map(read_club_link, re.findall(r"\?start=([\w-]+)", text))
    clubs = {int(link[0]) for link in links if link}
    return clubs.pop() if len(clubs) == 1 else parse_chat_id(text)


def subject(action: Action, chat: str) -> str:
    """How an action stands in the list of deletions. An erased chat's id is not written out."""
    code = hashlib.blake2b(chat.encode(), digest_size=10).hexdigest()
    return f"{action}:{code if action is Action.ERASE else chat}"


class Moderation(NamedTuple):
    action: Action
    chat: int

    async def target(self, store: Store) -> Listed | None:
        """The group, if it is stored. Raises `NothingToDo`."""
        group = await find_group(store, self.chat)
        if self.action is Action.ERASE:
            if group is None:
                raise WrongChatId(f"Nothing is stored for {self.chat}. Check the id and its minus.")
            return group
        is_unknown_person = self.action is Action.BAN and group is None and self.chat > 0
        if is_unknown_person and await find_group(store, -self.chat):
            raise WrongChatId(
                f"That group's id is {-self.chat}, with the minus. Nothing was changed."
            )
        is_banned = not self._ids(group).isdisjoint((await BANS.read(store)).chats)
        if is_banned == (self.action is Action.BAN):
            raise NothingToDo(f"{self.chat} is {'already' if is_banned else 'not'} banned.")
        return group

    def question(self, group: Listed | None) -> str:
        state = group or "nothing is stored for this id"
        effect = _EFFECTS[self.action]
        if self.action is Action.BAN and self.chat > 0:
            effect = _BAN_OF_A_PERSON
        if self.action is not Action.UNBAN and group and group.founder:
            effect += f" To stop its founder from starting another, ban {group.founder} too."
        return f"{self.action.title()} {self.chat} ({state})? {effect}"

    async def apply(self, store: Store, deletions: Deletions) -> str:
        """Returns what was done. Raises `NothingToDo`."""
        group = await self.target(store)
        ids = {self.chat} if self.action is Action.BAN else self._ids(group)
        if self.action is Action.ERASE and group:
            with suppress(Unreadable):
                await _close_first(store, deletions, str(group.key))
        await deletions.note(*(subject(self.action, str(chat)) for chat in ids))
        if self.action is Action.ERASE:
            await erase_groups(store, set(map(str, ids)))
        else:
            await set_ban(store, ids, is_banned=self.action is Action.BAN)
        return f"{self.chat} {_DONE[self.action]}."

    def _ids(self, group: Listed | None) -> set[int]:
        return group.ids if group else {self.chat}


async def _close_first(store: Store, deletions: Deletions, key: str) -> None:
    """Once it is erased, nothing is left that could take the moves off its messages."""

    async def close(change: Change) -> None:
        close_tables(change)

    groups = offline_groups(store, deletions)
    group = await groups.read(key)
    if not (group and (group.view.tables or chat_of(group).calendar.plans)):
        return
    await groups.change_only(key, close)
    for _look in range(_MOST_LOOKS):
        await asyncio.sleep(_LOOK_SECONDS)
        group = await groups.read(key)
        if group is None or has_said_all(chat_of(group)):
            return
