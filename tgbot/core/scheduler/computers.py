"""Let the computers at a table take their turns."""

import logging
import random
from functools import partial

from engine.computer.level import Level
from engine.group.commands import AnswerSvara, Command, Play, TimeOut
from engine.group.state import Account, Table
from engine.hand.moves import PlayerId
from engine.hand.views import own_view
from engine.rules import Pace
from tgbot.core.scheduler.solving import LONGEST_SECONDS, Solver, turn_to_solve
from tgbot.core.screens import NeedsWhole
from tgbot.core.transaction import Transaction

log = logging.getLogger(__name__)

# A long duel between computers is committed in parts, so that presses get in between.
_MOST_TURNS_AT_ONCE = 40
_BEATS_AMONG_COMPUTERS, _BEATS_FOR_A_DUEL = 0.5, 1.5


def thinking_seconds(change: Transaction, table: Table, pace: Pace) -> float:
    """A page shows each move. A chat draws the computers' together, so it need not wait."""
    hand, viewers = table.live_hand, change.viewers
    if hand is None or not any(sitter.player in viewers for sitter in table.sitters):
        return 0
    accounts = change.group.accounts
    has_person = any(not player.folded and not accounts[player.id].level for player in hand.players)
    is_after_duel = bool(hand.duels) and hand.duels[-1].move == hand.moves
    beats = (1 if has_person else _BEATS_AMONG_COMPUTERS) + _BEATS_FOR_A_DUEL * is_after_duel
    return beats * min(1, pace.pause / 4)


async def play_computers(change: Transaction, table_id: int, pace: Pace, solver: Solver) -> None:
    for _ in range(_MOST_TURNS_AT_ONCE):
        group = change.group
        table = group.find_table(table_id)
        awaited = change.view.tables[table_id].computers_awaited if table else []
        if table is None or not awaited:
            return
        if (
            seconds := thinking_seconds(change, table, pace)
        ) and change.now < table.step_began + seconds:
            return
        solved = None
        if seen := turn_to_solve(group, table):
            solve = solver.find(change.key, table, seen)
            if not (solve and solve.is_over) and change.now < table.step_began + LONGEST_SECONDS:
                return
            solved = solve.move if solve else None
            change.unsolved += solved is None
        try:
            if solved:
                change.apply(Play(table_id, awaited[0], table.step, solved))
            else:
                rng = random.Random(change.world.entropy(16))
                decide = partial(_decide, table, awaited[0], group.accounts[awaited[0]], rng)
                change.apply(await change.world.offload(decide))
        except NeedsWhole:
            raise
        except Exception:
            log.exception("a computer could not decide", extra={"chat": change.key})
            passes = AnswerSvara(table_id, awaited[0], table.number, buys=False)
            change.apply(passes if table.svara else TimeOut(table_id, table.step))


def _decide(table: Table, player: PlayerId, account: Account, rng: random.Random) -> Command:
    # NumPy and the strategy are loaded by the first decision, in a thread.
    from engine.computer.habits import styled_move
    from engine.computer.player import buys_in, choose_move

    level = account.level or Level.NORMAL

    assert table.hand is not None
    seat = table.hand.seat_of(player)
    assert seat is not None
    if svara := table.svara:
        chips, game = table.hand.players[seat].chips, table.hand.rules.game
        buys = buys_in(level, chips, svara.price, len(svara.tied), rng, game)
        return AnswerSvara(table.id, player, table.number, buys)
    seen = own_view(table.hand, seat)
    style = account.style
    move = styled_move(style, seen, rng) if style else choose_move(level, seen, rng, effort=0)
    return Play(table.id, player, table.step, move)
