"""One attempt to change a group: `screens.Change`. It reads the store, and writes only memory."""

import math
from collections.abc import Container
from contextlib import suppress

from msgspec import Raw

from engine.group import accounts
from engine.group.apply import apply
from engine.group.commands import (
    Admit,
    ChooseLanguage,
    Close,
    Command,
    Ending,
    EraseName,
    Leave,
    Play,
    Redraw,
    Seen,
)
from engine.group.state import Account, Group
from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.core import bookkeeping, recording
from tgbot.core.deletions import ANONYMOUS
from tgbot.core.loaded import LoadedGroup
from tgbot.core.screens import Forgotten, NeedsWhole, Reached, Wiped, player_id
from tgbot.core.stored import parts
from tgbot.core.stored.accounts import ACCOUNT, account_name, tally_name
from tgbot.core.stored.audience import Audience, Flash
from tgbot.core.stored.books import LATEST
from tgbot.core.stored.document import (
    DOCUMENT,
    Document,
    FollowUp,
    ForgetEverywhere,
    NoteDecision,
    SyncMembership,
)
from tgbot.core.stored.memberships import person_key
from tgbot.core.stored.night import night_name
from tgbot.core.stored.reach import Reach
from tgbot.core.stored.seasons import OPEN, Entry
from tgbot.store.parts import SEPARATOR
from tgbot.store.protocol import Unreadable


class Transaction(LoadedGroup):
    moves = 0
    unsolved = 0  # of those, the ones that the network has played for want of time

    def entropy(self, size: int) -> bytes:
        return self.world.entropy(size)

    def apply(self, command: Command) -> None:
        self.document.group, events = apply(self.document.group, command, self.now)
        self.events += events
        self.moves += isinstance(command, Play)

    def require_whole(self) -> None:
        if not self.is_whole:
            raise NeedsWhole

    def wake_by(self, at: float | None, piece: parts.Piece | None = None) -> None:
        if at is not None and at < self._dates.get(piece, math.inf):
            self._dates[piece] = at

    def undo(self) -> None:
        self._load()
        self.moves = self.unsolved = 0

    def speak(self, language: str) -> None:
        if language != self.document.language:
            self.document.language = language
            self.apply(Redraw())

    def set_reach(self, reach: Reach) -> None:
        self.document.reach = reach

    def vouch_for_page(self, code: str) -> None:
        self.document.page_pass = code, self.now

    def flash(self, flash: Flash) -> None:
        audience = self.document.audience = self.document.audience or Audience()
        audience.flashes.append(flash)

    async def look_up(self, user: int) -> None:
        if self.key == str(user):
            return
        player, reach, language = player_id(self.key, user), Reach.BLOCKED, None
        with suppress(Unreadable):
            if stored := await self._store.load(str(user)):
                own = DOCUMENT.decode(stored)
                reach = own.reach or Reach.OPEN
                language = await self.own_language(player) or own.language
        self.events.append(Reached(player, user, reach, language))

    async def admit(self, user: int, name: str) -> None:
        player = player_id(self.key, user)
        holder, account = await self._fetch_holding(player)
        if holder != player:
            await self._hold_nights()
            self._rename(holder, player)
        if not (account and account.name):
            self.follow_up(SyncMembership(person_key(user), player, user=user))
        self.apply(Admit(player, name, user))
        await self.look_up(user)

    async def introduce(self, user: int, name: str) -> None:
        player = player_id(self.key, user)
        if (await self.holding(player))[0] == player:
            await self.admit(user, name)
        else:
            self.follow_up(SyncMembership(person_key(user), player, user=user))
            await self.look_up(user)

    async def choose_language(self, user: int, language: str | None) -> None:
        player = player_id(self.key, user)
        holder, _account = await self._fetch_holding(player)
        self.apply(ChooseLanguage(holder, language))
        await self.look_up(user)
        self.follow_up(SyncMembership(person_key(user), player))

    async def see(self, player: PlayerId, name: str) -> None:
        account = await self.account(player)
        if account and (account.name not in ("", name) or self.group.is_hurried(player)):
            self._bring_in(player, account)
            self.apply(Seen(player, name))

    async def strike(self, entry: Entry, is_struck: bool) -> None:
        await bookkeeping.strike(self, entry, is_struck)

    async def forget(self, user: int, everywhere: bool = False) -> None:
        player = player_id(self.key, user)
        self.follow_up(SyncMembership(person_key(user), player, is_deletion=True))
        if everywhere:
            self.follow_up(ForgetEverywhere(user))
        if self.key == str(user):  # Their own chat is stored under their id, and is theirs alone.
            await self.wipe()
        else:
            await self.erase(player)

    async def erase(self, player: PlayerId) -> None:
        """Their chips stay, or deleting would be a way to fresh ones."""
        holder, account = await self._fetch_holding(player)
        if account:
            self.apply(EraseName(holder))
            self.writes[tally_name(holder)] = None
            await recording.unlink_history(self, holder)
        for table in self.view.claims_of(holder):
            self.apply(Leave(table, holder))
        self.events.append(Forgotten(player, self.pseudonym(player)))
        await self.disguise(player)

    async def disguise(self, player: PlayerId) -> None:
        """Put their pseudonym wherever this commit would have had their code."""
        new = self.pseudonym(player)
        if (account := await self.account(player)) and await self.account(
            new
        ):  # One is another token's.
            new = PlayerId(ANONYMOUS + self.entropy(8).hex())
        self._bring_in(player, account)
        await self._hold_nights()
        self._disguises[player] = new

    async def wipe(self) -> None:
        for table in self.view.games:
            self.apply(Close(table, Ending.CUT_OFF))
        snapshot = await self._store.snapshot(self.key)
        self.writes = dict.fromkeys([*self.writes, *(snapshot.records if snapshot else ())])
        self.document.group, self.document.language = Group(), None
        self.document.reach = self.document.page_pass = self.document.old_scores = None
        self.events.append(Wiped())

    async def retire(self, home: str) -> None:
        # Nobody's request to be forgotten would reach this key any more.
        await self.wipe()
        self.document.home = home

    def outlast_restores(self, decision: str) -> None:
        self.follow_up(NoteDecision(decision, self.now))

    def follow_up(self, work: FollowUp) -> None:
        if work not in self.document.follow_ups:
            self.document.follow_ups.append(work)

    async def finish(self) -> None:
        """Write down what the commands caused, and move idle accounts out of the document."""
        await self.open_books()
        if self.events:
            await recording.record_events(self)
        self._release()

    def _release(self) -> None:
        self.document.group, released = accounts.release(self.group)
        for player, account in released.items():
            self.writes[account_name(player)] = ACCOUNT.encode(account)

    def next_due(self, due: float | None) -> float | None:
        """`due` is by the tables that it has."""
        return min([at for at in (due, *self._dates.values()) if at is not None], default=None)

    @property
    def open_tables(self) -> int:
        return len(self.group.tables)

    def encode(self, copy: str, due: float | None) -> bytes:
        for player, pseudonym in self._disguises.items():
            self._rename(player, pseudonym)
        self.document.stamp = self.entropy(6).hex()
        games = parts.large_games(self.group)
        if self.document.follow_ups or not games:  # A follow-up looks for its person in it.
            self._write_screen_data()
        if games:
            head, (rest, *apart) = parts.Head(games, self.open_tables, copy), self._divided(games)
            tables = (self._part(head, number, each, None) for number, each in enumerate(apart, 1))
            first = self._part(head, 0, rest, due)
            self._encoded = SEPARATOR.join([self._head(head), first, *tables])
        else:
            self._encoded = DOCUMENT.encode(self.document)
        return self._encoded

    def _divided(self, games: Container[int]) -> list[set[parts.Piece]]:
        ties = (tie for kind in list(self._screen_data) for tie in kind.ties(self.stored_by(kind)))
        return parts.divide(self.group, games, ties)

    def _part(
        self, head: parts.Head, number: int, pieces: Container[parts.Piece], due: float | None
    ) -> bytes:
        dates = [at for piece, at in self._dates.items() if piece is not None and piece in pieces]
        name = parts.part_name(self.document.stamp, number, dates if due is None else [due, *dates])
        shares = {k.name: k.share(self.stored_by(k), pieces) for k in list(self._screen_data)}
        return parts.encode_part(name, self.group, head.shared, pieces, shares)

    def _head(self, head: parts.Head) -> bytes:
        screens = dict(self.document.screens)
        for kind in list(self._screen_data):
            value = self.stored_by(kind)
            screens[kind.name] = Raw(kind.format.encode(replace(value, **kind.share(value, ()))))
        group = replace(self.group, tables=(), accounts={})
        return DOCUMENT.encode(replace(self.document, group=group, screens=screens, head=head))

    def _load(self, decoded: Document | None = None) -> None:
        super()._load(decoded)
        self._disguises: dict[PlayerId, PlayerId] = {}
        self._dates: dict[parts.Piece | None, float] = {}

    def _write_screen_data(self) -> None:
        for kind in list(self._screen_data):
            self.document.screens[kind.name] = Raw(kind.format.encode(self.stored_by(kind)))

    async def _fetch_holding(self, player: PlayerId) -> tuple[PlayerId, Account | None]:
        holder, account = await self.holding(player)
        self._bring_in(holder, account)
        return holder, account

    async def _hold_nights(self) -> None:
        """The only records that lead to accounts. Past hands and seasons were unlinked for good."""
        await self.open_books()
        names = [LATEST, OPEN, *(night_name(table.id) for table in self.group.tables)]
        self.writes |= zip(names, await self.records(names), strict=True)

    def _rename(self, old: PlayerId, new: PlayerId) -> None:
        """By its bytes, so that no field that holds a code can be missed."""

        def renamed(stored: bytes) -> bytes:
            return stored.replace(f'"{old}"'.encode(), f'"{new}"'.encode())

        self._write_screen_data()
        follow_ups = self.document.follow_ups
        self.document = DOCUMENT.decode(renamed(DOCUMENT.encode(self.document)))
        self.document.follow_ups = follow_ups
        for kind, (_value, followed) in self._screen_data.items():
            value = kind.format.decode(bytes(self.document.screens[kind.name]))
            self._screen_data[kind] = value, followed
        self.writes = {name: value and renamed(value) for name, value in self.writes.items()}
        if account := self.writes.get(account_name(old)):
            self.writes |= {account_name(old): None, account_name(new): account}

    def _bring_in(self, player: PlayerId, account: Account | None) -> None:
        """Move an account from its record into the document."""
        if account is not None:
            self.document.group = accounts.fetch(self.group, player, account)
            self.writes[account_name(player)] = None
