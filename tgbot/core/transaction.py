"""One attempt to change a group: `screens.Change`. It reads the store, and writes only memory."""

from msgspec import Raw

from engine.group import accounts
from engine.group.apply import apply
from engine.group.commands import (
    Admit,
    ChooseLanguage,
    Command,
    EraseName,
    Leave,
    Play,
    Redraw,
    Seen,
)
from engine.hand.moves import PlayerId
from tgbot.core import recording
from tgbot.core.loaded import LoadedGroup
from tgbot.core.screens import Forgotten, player_id
from tgbot.core.stored.accounts import ACCOUNT, account_name
from tgbot.core.stored.document import DOCUMENT, FollowUp, ForgetEverywhere, SyncMembership
from tgbot.core.stored.memberships import person_key


class Transaction(LoadedGroup):
    answer = b""
    moves = 0

    def entropy(self, size: int) -> bytes:
        return self.world.entropy(size)

    def apply(self, command: Command) -> None:
        self.document.group, events = apply(self.document.group, command, self.now)
        self.events += events
        self.moves += isinstance(command, Play)

    def undo(self) -> None:
        self._load()
        self.moves = 0

    def speak(self, language: str) -> None:
        if language != self.document.language:
            self.document.language = language
            self.apply(Redraw())

    async def admit(self, user: int, name: str) -> None:
        player = player_id(self.key, user)
        if not await self._fetch(player) or not self.group.accounts[player].name:
            self.follow_up(SyncMembership(person_key(user), player))
        self.apply(Admit(player, name, user))

    async def choose_language(self, user: int, language: str | None) -> None:
        player = player_id(self.key, user)
        await self._fetch(player)
        self.apply(ChooseLanguage(player, language))
        self.follow_up(SyncMembership(person_key(user), player))

    async def see(self, player: PlayerId, name: str) -> None:
        account = await self.account(player)
        if account and (account.name not in ("", name) or self.view.is_hurried(player)):
            await self._fetch(player)
            self.apply(Seen(player, name))

    async def forget(self, user: int, everywhere: bool = False) -> None:
        """Their chips stay, under a code, or deleting would be a way to fresh chips."""
        player = player_id(self.key, user)
        self.follow_up(SyncMembership(person_key(user), player))
        if everywhere:
            self.follow_up(ForgetEverywhere(user))
        if await self._fetch(player):
            self.apply(EraseName(player))
            if (table := self.group.table_of(player)) and table.is_seated(player):
                self.apply(Leave(table.id, player))
            await recording.unlink_history(self, player)
        self.events.append(Forgotten(player))

    async def retire(self, home: str) -> None:
        # Nobody's request to be forgotten would reach this key any more.
        for player, account in (await self.idle_accounts() | self.group.accounts).items():
            self.document.group = accounts.fetch(self.group, player, account)
            self.apply(EraseName(player))
        self.document.home = home

    def follow_up(self, work: FollowUp) -> None:
        if work not in self.document.follow_ups:
            self.document.follow_ups.append(work)

    async def finish(self) -> None:
        """Write down what the commands caused, and move idle accounts out of the document."""
        if self.events:
            await recording.record_events(self)
        self.document.group, released = accounts.release(self.group)
        for player, account in released.items():
            self.writes[account_name(player)] = ACCOUNT.encode(account)

    def encode(self) -> bytes:
        for notes in list(self._notes):
            self.document.screens[notes.name] = Raw(notes.format.encode(self.notes(notes)))
        self.document.stamp = self.entropy(6).hex()
        self._encoded = DOCUMENT.encode(self.document)
        return self._encoded

    async def _fetch(self, player: PlayerId) -> bool:
        """Move an account into the document. False if the player has none."""
        stored = await self.account(player)
        self.document.group = accounts.fetch(self.group, player, stored)
        self.writes[account_name(player)] = None
        return stored is not None
