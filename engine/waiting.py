"""What a table waits for, and until when."""

from enum import Enum, auto
from typing import NamedTuple

from engine.hand import PlayerId
from engine.rebuys import computer_rebuys
from engine.rules import Rules
from engine.state import Group, Table

IDLE_SECONDS = 15 * 60


class Pace(NamedTuple):
    """The host's timings, in seconds."""

    turn: float  # for groups that chose no clock
    pause: float  # from a shown result to the next deal

    def clock(self, rules: Rules) -> float:
        return rules.clock or self.turn


class Wait(Enum):
    MOVE = auto()
    SVARA_ANSWERS = auto()
    PAUSE = auto()
    PLAYERS = auto()  # more of them, or for one to press Deal


class Waiting(NamedTuple):
    wait: Wait
    seconds: float
    since: float | None  # None until the step has been shown

    @property
    def deadline(self) -> float | None:
        return None if self.since is None else self.since + self.seconds


def waiting(group: Group, table: Table, pace: Pace, now: float) -> Waiting:
    hand, svara = table.hand, table.svara
    if hand and hand.turn is not None:
        return Waiting(Wait.MOVE, pace.clock(hand.rules), table.clock)
    if hand and svara and svara.waiting:
        return Waiting(Wait.SVARA_ANSWERS, pace.clock(hand.rules), table.clock)
    if svara:
        # Those who were asked have had their time to read the result.
        return Waiting(Wait.PAUSE, 0 if svara.invited else pace.pause, table.clock)
    if not table.needs_deal and ready_players(group, table, now):
        return Waiting(Wait.PAUSE, pace.pause, table.clock)
    return Waiting(Wait.PLAYERS, IDLE_SECONDS, table.idle_since)


def ready_players(group: Group, table: Table, now: float) -> list[PlayerId]:
    """Who an ordinary hand would be dealt to: nobody, unless there are two and one is a person."""
    ready = [
        seat.player
        for seat in table.seated()
        if not seat.away
        and (group.accounts[seat.player].chips or computer_rebuys(group, table, seat.player, now))
    ]
    has_person = any(group.accounts[player].level is None for player in ready)
    return ready if len(ready) >= 2 and has_person else []


def computers_awaited(group: Group, table: Table) -> list[PlayerId]:
    """The computers that owe a move or a svara answer."""
    if table.hand and (mover := table.hand.mover):
        awaited: tuple[PlayerId, ...] = (mover.id,)
    else:
        awaited = table.svara.waiting if table.svara else ()
    return [player for player in awaited if group.accounts[player].level]
