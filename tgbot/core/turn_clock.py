"""The one owner of a table's clock. It runs only while the turn is in front of its player.

A screen reports that it has shown a turn, or that its showing is lost, and nothing more.
"""

from engine.group.commands import ExtendClock, Redraw, SetClock
from tgbot.core.screens import Change


def shown(change: Change, table: int, step: int) -> None:
    """The first screen to show a step starts its clock."""
    status = change.view.status(table)
    if status.step == step and status.clock is None:
        start(change, table, step)


def start(change: Change, table: int, step: int) -> None:
    """For one who knows that the table is at that step, and that its clock stands."""
    change.apply(SetClock(table, step, change.now))


def lost(change: Change, table: int) -> None:
    """Unless a live screen still has the turn, its clock starts afresh when it is shown again."""
    if not change.is_seen(table):
        _set(change, table, None)


def missed(change: Change, table: int) -> None:
    """A live screen was trusted to show the turn, and failed. Every screen shows it again."""
    _set(change, table, None)
    change.apply(Redraw())


def cut_off(change: Change, table: int) -> None:
    """As `missed`, but it is the screen's copy that has failed, which counts as an outage."""
    make_good(change, table, None)
    change.apply(Redraw())


def invited(change: Change, table: int) -> None:
    """Those who are called to a lobby get its whole time to come."""
    _set(change, table, change.now)


def make_good(change: Change, table: int, since: float | None) -> None:
    """Give back the time of an outage, by counting the clock as started later."""
    change.apply(ExtendClock(table, change.view.status(table).step, since))


def _set(change: Change, table: int, since: float | None) -> None:
    change.apply(SetClock(table, change.view.status(table).step, since))
