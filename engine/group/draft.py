"""The working copy that one command edits. `apply` keeps it or throws it away."""

from collections.abc import Callable

from engine.group.accounts import with_account
from engine.group.events import Event
from engine.group.state import Account, Group, Sitter, Table
from engine.group.tally import Tally
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.values import replace


class Draft:
    def __init__(self, group: Group, table_id: int, now: float) -> None:
        self.group = group
        self.now = now
        self.events: list[Event] = []
        self._table = group.table(table_id)

    @property
    def table(self) -> Table:
        return self._table

    @table.setter
    def table(self, new: Table) -> None:
        old, self._table = self._table, new
        tables = [new if table is old else table for table in self.group.tables]
        if len(tables) > 1 and not (
            new.tournament is old.tournament and new.gathering is old.gathering
        ):
            tables = [
                replace(table, tournament=new.tournament, gathering=new.gathering)
                if table is not new and table.game_id == new.game_id
                else table
                for table in tables
            ]
        self.group = replace(self.group, tables=tuple(tables))

    def at(self, table_id: int) -> "Draft":
        """Turn to another table."""
        self._table = self.group.table(table_id)
        return self

    def edit_all(self, edit: Callable[[Table], Table]) -> None:
        """At each table of this one's game. It is refused unless all of them are at hand."""
        own = self.table.id
        for table in self.table.gathering.counts or [own]:
            self.table = edit(self.at(table).table)
        self.at(own)

    def redraw_all(self) -> None:
        self.edit_all(Table.redrawn)

    def put_sitter(self, sitter: Sitter) -> None:
        self.table = self.table.with_sitter(sitter)

    def put_account(self, player: PlayerId, account: Account) -> None:
        self.group = with_account(self.group, player, account)

    def add_chips(self, player: PlayerId, chips: int) -> None:
        """To the purse that this table plays from."""
        total = self.group.chips_at(self.table, player) + chips
        if tournament := self.table.tournament:
            self.table = replace(self.table, tournament=tournament.with_stack(player, total))
        else:
            self.put_account(player, replace(self.group.accounts[player], chips=total))

    def put_tally(self, player: PlayerId, tally: Tally) -> None:
        """Nothing is noted of a computer, or of someone who has deleted their data."""
        account = self.group.accounts[player]
        if account.name and account.level is None:
            self.put_account(player, replace(account, tally=tally))

    def contact(self, player: PlayerId) -> int:
        return self.group.accounts[player].contact

    def sitter(self, player: PlayerId) -> Sitter:
        """A player who is at the table or still in its hand."""
        sitter = self.table.sitter(player)
        if sitter is None:
            raise Refused(Reason.NOT_SEATED)
        return sitter

    def require_seated(self, player: PlayerId) -> Sitter:
        if not self.table.is_seated(player):
            raise Refused(Reason.NOT_SEATED)
        return self.sitter(player)

    def require_member(self, player: PlayerId) -> None:
        """Whoever has organised a game, or entered a tournament, has a say in it with no seat."""
        if player != self.table.gathering.organiser and not self.table.has_entrant_waiting(player):
            self.require_seated(player)
