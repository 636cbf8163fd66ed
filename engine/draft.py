"""The working copy that one command edits. `engine.apply` keeps it or throws it away."""

from typing import Any

from msgspec.structs import replace

from engine.accounts import with_account
from engine.events import Event
from engine.hand import PlayerId
from engine.refusal import Reason, Refused
from engine.state import Group, Seat


class Draft:
    def __init__(self, group: Group, table_id: int, now: float) -> None:
        self.group = group
        self.table = group.table(table_id)
        self.now = now
        self.events: list[Event] = []

    def edit_group(self, **changes: Any) -> None:
        self.group = replace(self.group, **changes)

    def edit_table(self, **changes: Any) -> None:
        """Change the table in a way that the chat cannot see."""
        old, new = self.table, replace(self.table, **changes)
        self.table = new
        self.edit_group(tables=tuple([new if t is old else t for t in self.group.tables]))

    def show(self, **changes: Any) -> None:
        """Change the table, and have its message redrawn."""
        self.edit_table(revision=self.table.revision + 1, **changes)

    def next_step(self, **changes: Any) -> None:
        """Wait for something new. The buttons and the clock of the old step are void."""
        self.show(step=self.table.step + 1, step_began=self.now, clock=None, **changes)

    def edit_seat(self, player: PlayerId, **changes: Any) -> None:
        seats = (replace(s, **changes) if s.player == player else s for s in self.table.seats)
        self.edit_table(seats=tuple(seats))

    def edit_account(self, player: PlayerId, **changes: Any) -> None:
        account = replace(self.group.accounts[player], **changes)
        self.group = with_account(self.group, player, account)

    def add_chips(self, player: PlayerId, chips: int) -> None:
        self.edit_account(player, chips=self.group.accounts[player].chips + chips)

    def seat(self, player: PlayerId) -> Seat:
        """The seat of a player who is at the table or still in its hand."""
        seat = self.table.seat(player)
        if seat is None:
            raise Refused(Reason.NOT_SEATED)
        return seat

    def require_seated(self, player: PlayerId) -> Seat:
        if not self.table.is_seated(player):
            raise Refused(Reason.NOT_SEATED)
        return self.seat(player)
