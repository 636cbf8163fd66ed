"""One attempt to change a group: the edited document, and the records to write with it."""

from collections.abc import Sequence

from engine import accounts
from engine.apply import apply, open_table
from engine.commands import Close, Command, Deal, Ending, Play
from engine.events import BankPaid, Event, HandEnded, TableClosed
from engine.hand import PlayerId
from engine.rules import Limits
from engine.state import Account, Table
from engine.table_view import table_view
from tgbot.chat import recording, records
from tgbot.chat.document import FORMAT, Chat, Page, Reply, Sheet, decode_chat, encode
from tgbot.chat.memberships import set_membership
from tgbot.host.world import World
from tgbot.store.protocol import Store

_MOST_REPLIES = 12
_MOST_FINAL_SHEETS = 8
_MOST_LITTER = 20


class Change:
    def __init__(
        self, key: str, stored: bytes | None, store: Store, world: World, update: int | None = None
    ) -> None:
        self.key = key
        self.store = store
        self.world = world
        self.now = world.now()
        self.answer = b""  # kept in the update's receipt
        self._update = update
        self._stored = stored
        self._first_language: str | None = None
        self.undo()

    def undo(self) -> None:
        """Go back to the group as it was loaded."""
        if self._stored is None:
            self.chat = Chat(FORMAT, int(self.key), secret=self.world.entropy(16))
        else:
            self.chat = decode_chat(self._stored)
        self.start_in(self._first_language)
        self.writes: dict[str, bytes | None] = {}
        self.moves = 0
        self._events: list[tuple[Sheet, Event]] = []

    def apply(self, table_id: int, command: Command) -> None:
        """Carry out a command of the game, or raise `Refused`."""
        chat = self.chat
        before = chat.game
        chat.game, events = apply(before, table_id, command, self.now)
        self.moves += isinstance(command, Play)
        table, sheet = before.table(table_id), chat.sheet_of(table_id)
        after = chat.game.find_table(table_id)
        if after is None or after.step != table.step:
            self.discard(sheet.prompt_message)
            sheet.prompt = sheet.prompt_message = sheet.remind = None
            sheet.warned_moves = []
        if isinstance(command, Deal) and table.number:
            # The old result needs one more edit only if it is out of date or offers Deal.
            if sheet.shown != table.revision or table.needs_deal or sheet.recheck_at:
                sheet.final = table_view(before, table, self.now)
            else:
                chat.sheets.remove(sheet)
            sheet = Sheet(table_id, table.number + 1, sheet.topic)
            chat.sheets.append(sheet)
        for event in events:
            self._events.append((sheet, event))
            if isinstance(event, TableClosed):
                sheet.final = event.view

    def open_table(self, topic: int | None, limits: Limits | None) -> Table:
        self.chat.game = open_table(self.chat.game, limits, self.world.entropy(32), self.now)
        table = self.chat.game.tables[-1]
        self.chat.sheets.append(Sheet(table.id, 1, topic))
        return table

    def deal(self, table_id: int, after_hand: int, player: PlayerId | None = None) -> None:
        self.apply(table_id, Deal(player, after_hand, self.world.entropy(40)))

    def cut_off(self, topics: Sequence[int | None] | None = None) -> None:
        """Close the tables that can no longer be shown: those in `topics`, or all."""
        chat = self.chat
        for table in chat.game.tables:
            if topics is None or chat.sheet_of(table.id).topic in topics:
                self.apply(table.id, Close(Ending.CUT_OFF))
        chat.replies = [r for r in chat.replies if topics is not None and r.topic not in topics]
        if topics is None:
            chat.sheets, chat.litter = [], []

    async def account(self, player: PlayerId) -> Account | None:
        if player in self.chat.game.accounts:
            return self.chat.game.accounts[player]
        value = await self.read(records.account_name(player))
        return None if value is None else records.decode_record(value, Account)

    async def admit(self, player: PlayerId, name: str, user: int) -> None:
        stored = await self.account(player)
        if stored is None or not stored.name:
            await set_membership(self.store, user, self.key, member=True)
        self.chat.game = accounts.admit(self.chat.game, player, stored, name, user)
        self.writes[records.account_name(player)] = None

    def start_in(self, language: str | None) -> None:
        """Choose the language of a chat that has none. `undo` keeps it."""
        self._first_language = language
        self.chat.language = self.chat.language or language

    def reply_in(self, topic: int | None, page: Page, value: str = "", about: str = "") -> None:
        self.reply(Reply(page, topic, about, value))

    def reply(self, reply: Reply) -> None:
        chat = self.chat
        chat.replies_made += 1
        reply.id, reply.created = chat.replies_made, self.now
        for at, old in enumerate(chat.replies):
            if old.subject == reply.subject:
                chat.replies[at] = reply
                return
        if len(chat.replies) >= _MOST_REPLIES:
            chat.replies.remove(min(chat.replies, key=lambda old: old.page is Page.SUMMARY))
        chat.replies.append(reply)

    def discard(self, message: int | None) -> None:
        if message is not None and message not in self.chat.litter:
            self.chat.litter = [*self.chat.litter[1 - _MOST_LITTER :], message]

    async def is_repeat(self) -> bool:
        """The commit finds this out by itself. Ask first only before writing to another key."""
        return self._update is not None and await self.store.has_receipt(self.key, self._update)

    async def read(self, name: str) -> bytes | None:
        if name in self.writes:
            return self.writes[name]
        return (await self.store.records(self.key, [name]))[0]

    async def finish(self) -> None:
        """Write down what the commands caused, and move idle accounts out of the document."""
        for sheet, event in self._events:
            await self._record(sheet, event)
        self.chat.game, released = accounts.release(self.chat.game)
        for player, account in released.items():
            self.writes[records.account_name(player)] = encode(account)
        for sheet in [sheet for sheet in self.chat.sheets if sheet.final][:-_MOST_FINAL_SHEETS]:
            self.chat.sheets.remove(sheet)

    async def _record(self, sheet: Sheet, event: Event) -> None:
        match event:
            case HandEnded():
                recording.record_hand(self, self.chat.game, sheet.topic, event)
            case BankPaid():
                await recording.record_payment(self, self.chat.game, sheet.table, event)
            case TableClosed(view):
                night = await recording.take_night(self, sheet.table)
                if night.hands and view.ending is not Ending.CUT_OFF:
                    self.reply(Reply(Page.SUMMARY, sheet.topic, str(sheet.table), night=night))
