"""Ban, unban and erase: what each asks first and says after, in a chat or at a terminal."""

import hashlib
from enum import StrEnum
from typing import NamedTuple

from tgbot.core.deletions import Deletions
from tgbot.store.protocol import Store
from tgbot.upkeep.bans import BANS, set_ban
from tgbot.upkeep.groups import Listed, erase_groups, find_group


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
        "Its tables close with their bets returned, and it gets no more. Its chips are kept."
    ),
    Action.UNBAN: "It can play again, with the chips that it had.",
    Action.ERASE: "Its tables, chips, names, history and settings are deleted for good.",
}
_DONE = {Action.BAN: "is banned", Action.UNBAN: "is no longer banned", Action.ERASE: "is erased"}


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
        return f"{self.action.title()} {self.chat} ({state})? {_EFFECTS[self.action]}"

    async def apply(self, store: Store, deletions: Deletions) -> str:
        """Returns what was done. Raises `NothingToDo`."""
        group = await self.target(store)
        ids = {self.chat} if self.action is Action.BAN else self._ids(group)
        await deletions.note(*(subject(self.action, str(chat)) for chat in ids))
        if self.action is Action.ERASE:
            await erase_groups(store, set(map(str, ids)))
        else:
            await set_ban(store, ids, is_banned=self.action is Action.BAN)
        return f"{self.chat} {_DONE[self.action]}."

    def _ids(self, group: Listed | None) -> set[int]:
        return group.ids if group else {self.chat}
