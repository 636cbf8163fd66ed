"""What a table waits for, and until when."""

from enum import Enum, auto
from typing import NamedTuple

from engine.computer.names import computer_name
from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.rebuys import computer_rebuys
from engine.group.state import MOST_LOST_TURNS, Group, Table
from engine.hand.legal import only_opens
from engine.hand.moves import PlayerId
from engine.hand.state import Hand
from engine.rules import DAY, Pace

IDLE_SECONDS = 15 * 60
_RESUMING_SECONDS = 60
# A table with nobody present would race through its hands, and take the levels up with it.
_PAUSES_FOR_A_HAND = 10
_LONG_IDLE_SECONDS = 7 * DAY
_LAST_OPEN_SHARE, _HURRIED_SHARE = 1 / 6, 1 / 3  # of the clock


class Wait(Enum):
    MOVE = auto()
    SVARA_ANSWERS = auto()
    PAUSE = auto()
    STOP = auto()  # the time that /stop has set
    PLAYERS = auto()  # more of them, or for one to press Deal


class Waiting(NamedTuple):
    wait: Wait
    seconds: float
    since: float | None  # None until the step has been shown
    is_formality: bool = False  # running out of time makes the only move there is

    @property
    def deadline(self) -> float | None:
        return None if self.since is None else self.since + self.seconds

    def is_over(self, now: float) -> bool:
        return self.since is not None and self.since + self.seconds <= now


def waiting(group: Group, table: Table, pace: Pace, now: float) -> Waiting:
    wait = _waiting(group, table, pace, now)
    stop_at = table.stopping.at if table.stopping else None
    if stop_at is None or has_bank_at_stake(group, table):
        return wait
    # A pause that has not begun cannot be cut short: its result is yet to be shown.
    if wait.deadline is None:
        return wait if wait.wait is Wait.PAUSE else Waiting(Wait.STOP, 0, stop_at)
    return Waiting(Wait.STOP, 0, stop_at) if stop_at <= max(wait.deadline, now) else wait


def has_bank_at_stake(group: Group, table: Table) -> bool:
    """At any table of its game."""
    return any(each.phase in BANK_AT_STAKE for each in group.beside(table))


def is_paused(group: Group, table: Table) -> bool:
    """Whether a tournament's svara must wait for someone to come back."""
    return bool(table.svara and table.tournament) and not is_attended(group, table)


def is_attended(group: Group, table: Table) -> bool:
    """Whether a person is present at any table of its game."""
    others = (each for other, each in table.gathering.counts.items() if other != table.id)
    return bool(group.present(table)) or any(each.present for each in others)


def timed_out(table: Table) -> list[PlayerId]:
    """Those whom a tournament's clock has sent away, and who may not know that they pay."""
    absent = (s for s in table.seated() if table.is_absent(s.player) and not s.deserted)
    return [sitter.player for sitter in absent if sitter.lost_turns >= MOST_LOST_TURNS]


def _waiting(group: Group, table: Table, pace: Pace, now: float) -> Waiting:
    if table.solo:
        return Waiting(Wait.PLAYERS, _LONG_IDLE_SECONDS, max(table.idle_since, table.step_began))
    match table.phase:
        case Phase.LOBBY:
            seconds = _LONG_IDLE_SECONDS if table.patient else IDLE_SECONDS
            return Waiting(Wait.PLAYERS, seconds, _idle_since(group, table, now))
        case Phase.BETTING if table.hand:
            return _for_move(table, table.hand, pace)
        case Phase.SVARA_OFFER if table.hand:
            return Waiting(Wait.SVARA_ANSWERS, pace.clock(table.hand.rules), table.clock)
        case Phase.SVARA_DUE if table.svara and not is_paused(group, table):
            # While a person was asked, everyone had time to read the result.
            was_read = any(not computer_name(player) for player in table.svara.invited)
            return Waiting(Wait.PAUSE, 0 if was_read else pace.pause, table.clock)
        case Phase.RESULT if ready_players(group, table, now):
            for_others = _RESUMING_SECONDS if table.is_resuming and timed_out(table) else 0
            has_nobody_to_await = not (table.hand or any(s.away for s in table.sitters))
            is_prompt = has_nobody_to_await or group.present(table)
            pause = pace.pause * (1 if is_prompt else _PAUSES_FOR_A_HAND)
            return Waiting(Wait.PAUSE, max(pause, for_others), table.clock)
    return Waiting(Wait.PLAYERS, IDLE_SECONDS, _idle_since(group, table, now))


def _idle_since(group: Group, table: Table, now: float) -> float | None:
    """A game is idle only when all of its tables are, and not while its organiser has paused it."""
    tables = group.beside(table)
    if table.gathering.paused_until is not None or any(_plays_on(group, t, now) for t in tables):
        return None
    # A lobby's time counts from when people were told of it, however late.
    told = (each.clock or 0 for each in tables if each.phase is Phase.LOBBY)
    return max([*told, *(each.idle_since for each in tables)])


def _plays_on(group: Group, table: Table, now: float) -> bool:
    """Whether it would come to another result if nobody tapped anything."""
    if table.phase in BANK_AT_STAKE:
        return table.phase is not Phase.SVARA_DUE or not is_paused(group, table)
    return table.phase is Phase.RESULT and bool(ready_players(group, table, now))


def _for_move(table: Table, hand: Hand, pace: Pace) -> Waiting:
    seconds = pace.clock(hand.rules)
    if only_opens(hand):
        return Waiting(Wait.MOVE, seconds * _LAST_OPEN_SHARE, table.clock, is_formality=True)
    sitter = table.sitter(mover.id) if (mover := hand.mover) else None
    share = _HURRIED_SHARE if sitter and sitter.hurried else 1
    return Waiting(Wait.MOVE, seconds * share, table.clock)


def ready_players(group: Group, table: Table, now: float) -> list[PlayerId]:
    """Who an ordinary hand would be dealt to: nobody, unless there are two and one is a person."""
    is_waiting_to_close = table.is_one_of_several and table.is_closing(now)
    if table.gathering.paused_until is not None or is_waiting_to_close:
        return []
    if table.tournament:
        sitters = table.seated()
        has_game = len(sitters) >= 2 and is_attended(group, table)
        return [sitter.player for sitter in sitters] if has_game else []
    ready = [
        s.player
        for s in table.seated()
        if not s.away
        and (group.accounts[s.player].chips or computer_rebuys(group, table, s.player, now))
    ]
    has_person = any(group.accounts[player].level is None for player in ready)
    return ready if len(ready) >= 2 and has_person else []


def awaited(table: Table) -> tuple[PlayerId, ...]:
    """Who owes a move or a svara answer."""
    if (hand := table.hand) and hand.turn is not None:
        return (hand.players[hand.turn].id,)
    return table.svara.waiting if table.svara else ()


def people_in_play(group: Group, table: Table) -> set[PlayerId]:
    """Those who are not sitting out, and those who still hold cards."""
    return {
        sitter.player
        for sitter in table.sitters
        if sitter.stays
        and group.accounts[sitter.player].level is None
        and (not sitter.away or (_holds_cards(table, sitter.player) and not sitter.deserted))
    }


def _holds_cards(table: Table, player: PlayerId) -> bool:
    hand = table.live_hand
    return hand is not None and any(p.id == player and not p.folded for p in hand.players)
