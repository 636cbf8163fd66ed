"""Opening a table: a new one, a rematch, or the next match of the ladder."""

from collections.abc import Callable
from typing import NamedTuple

from engine.computer.ladder import LADDER
from engine.computer.level import Level
from engine.group import commands
from engine.group.phase import BANK_AT_STAKE
from engine.group.tournament import Tournament
from engine.group.views import GroupView
from engine.hand.moves import PlayerId
from engine.rules import Limits, Quiet
from tgbot.core.screens import Change
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import Language
from tgbot.play.action import Actor, Choice, Declined, Told
from tgbot.play.actions.computers import Practise
from tgbot.play.actions.joining import Join
from tgbot.play.text import words
from tgbot.play.text.names import name_plain
from tgbot.play.text.tournaments import aim

# A group's tables share one limit on calls: with four, each waits up to 16 s for its turn.
MOST_TABLES = 4
MOST_WITH_QUIET_ONES = 12  # A board takes about one call a minute.


class Setup(NamedTuple):
    limits: Limits | None = None
    tournament: Tournament | None = None
    game: str | None = None
    is_quiet: bool = False
    computers: tuple[Level, ...] = ()


def has_room(view: GroupView, is_quiet: bool) -> bool:
    in_group = sum(not table.is_quiet for table in view.tables.values())
    fits = is_quiet or view.rules.quiet is Quiet.ALWAYS or in_group < MOST_TABLES
    return fits and len(view.games) < MOST_WITH_QUIET_ONES


def open_empty_table(
    change: Change, place: int | None, setup: Setup, organiser: PlayerId | None = None
) -> int:
    """With nobody at it. Returns its id."""
    is_solo, in_club = int(change.key) > 0, is_club(int(change.key))
    is_quiet = in_club or (setup.is_quiet and not is_solo)
    limits, tournament, game = setup.limits, setup.tournament, setup.game
    entropy = change.entropy(32)
    change.apply(
        commands.OpenTable(
            place,
            limits,
            entropy,
            is_solo,
            tournament,
            game,
            is_quiet,
            in_club,
            None if is_solo else organiser,
        )
    )
    return max(change.view.tables)


def require_room(_: Language, view: GroupView, is_quiet: bool) -> None:
    if not has_room(view, is_quiet):
        raise Declined(
            _(
                "This group already has {tables} tables, as many as Telegram's message limit "
                "allows. Join one, or /stop one.",
                tables=len(view.games),
            )
        )


def held_to_house(
    _: Language, change: Change, setup: Setup, is_admin: Callable[[], bool]
) -> tuple[Setup, str]:
    """Without limits that are not the opener's to choose, and with what to tell them of that."""
    rules = change.view.rules
    if setup.limits is None or not rules.reserves(setup.limits) or is_admin():
        return setup, ""
    house = words.limits(_, rules)
    if is_club(int(change.key)):
        why = _("Higher limits are for the founder to set, so bets are {limits}.", limits=house)
    else:
        why = _("Higher limits are for admins to set, so bets are {limits}.", limits=house)
    return setup._replace(limits=None), why


async def sit_down(_: Language, change: Change, actor: Actor, setup: Setup) -> int:
    """At the table where the actor is, which is opened if there is none. Returns its id."""
    if table := change.view.table_in(actor.place):
        table_id, computers = table.id, setup.computers[:0]
    else:
        require_room(_, change.view, setup.is_quiet)
        table_id, computers = (
            open_empty_table(change, actor.place, setup, actor.player),
            setup.computers,
        )
    if not change.view.is_in_game(table_id, actor.player):
        await Join().carry_out(_, change, actor, Choice(Join.name, table_id))
    for level in computers:
        change.apply(commands.AddComputer(table_id, actor.player, level))
    return table_id


async def climb_ladder(_: Language, change: Change, actor: Actor) -> Told:
    """A match that is unfinished goes on. A new one is told with its aim."""
    table = change.view.table_in(actor.place)
    if table and table.tournament and table.tournament.rung is not None:
        return Told()
    if table and table.phase in BANK_AT_STAKE:
        raise Declined(_("Finish the hand that you are playing first."))
    rung = min(await change.rungs(actor.player), len(LADDER) - 1)
    if table:
        change.apply(commands.Stop(table.id, by_admin=True))
    table_id = await sit_down(_, change, actor, Setup(tournament=Tournament(fast=True, rung=rung)))
    await Practise().carry_out(
        _, change, actor, Choice(Practise.name, table_id, value=LADDER[rung].level)
    )
    return Told(aim(_, name_plain(LADDER[rung].name), rung))
