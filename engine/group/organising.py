"""Running a game at all of its tables at once: pausing it, and holding seats."""

from engine.group.commands import HoldSeats
from engine.group.draft import Draft
from engine.group.gathering import HOLD_SECONDS, LONGEST_PAUSE, MOST_PLAYERS
from engine.group.phase import BANK_AT_STAKE
from engine.refusal import Reason, Refused
from engine.values import replace


def pause(draft: Draft, on: bool) -> None:
    """Hands in play are finished, with their svaras."""
    table = draft.table
    if not table.has_begun or table.solo:
        raise Refused(Reason.NOT_BEGUN)
    if on == (table.gathering.paused_until is not None):
        raise Refused(Reason.PAUSED if on else Reason.NOT_PAUSED)
    until = draft.now + LONGEST_PAUSE if on else None
    draft.table = replace(table, gathering=replace(table.gathering, paused_until=until))
    draft.edit_all(
        lambda table: replace(
            table,
            idle_since=draft.now,
            clock=table.clock if table.phase in BANK_AT_STAKE else None,
        ).redrawn()
    )


def hold_seats(draft: Draft, command: HoldSeats) -> None:
    group, old = draft.group, draft.table.gathering
    missing = (p for p in command.players if not (group.table_of(p) or group.line_of(p)))
    held = tuple(dict.fromkeys([*old.held, *missing]))[:MOST_PLAYERS]
    until, organiser = (draft.now + HOLD_SECONDS) * bool(held), command.organiser or old.organiser
    gathering = replace(old, held=held, held_until=until, organiser=organiser)
    draft.table = replace(draft.table, gathering=gathering)
    if held != old.held:
        draft.redraw_all()


def release_seats(draft: Draft) -> None:
    if not draft.table.gathering.held:
        raise Refused(Reason.STALE)
    gathering = replace(draft.table.gathering, held=(), held_until=0)
    draft.table = replace(draft.table, gathering=gathering)
    draft.redraw_all()
