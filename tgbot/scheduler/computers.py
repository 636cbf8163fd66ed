"""Let the computers at a table take their turns."""

import logging
import random
from functools import partial

from engine.commands import AnswerSvara, Command, Play, TimeOut
from engine.computer.level import Level
from engine.hand import PlayerId
from engine.hand_view import view
from engine.state import Table
from engine.waiting import computers_awaited
from tgbot.chat.change import Change

log = logging.getLogger(__name__)

# A long duel between computers is committed in parts, so that presses get in between.
_MOST_TURNS_AT_ONCE = 40


async def play_computers(change: Change, table_id: int) -> None:
    for _ in range(_MOST_TURNS_AT_ONCE):
        game = change.chat.game
        table = game.find_table(table_id)
        awaited = computers_awaited(game, table) if table else []
        if table is None or not awaited:
            return
        level = game.accounts[awaited[0]].level or Level.NORMAL
        rng = random.Random(change.world.entropy(16))
        try:
            command = await change.world.offload(partial(_decide, table, awaited[0], level, rng))
            change.apply(table_id, command)
        except Exception:
            log.exception("a computer could not decide", extra={"chat": change.key})
            passes = AnswerSvara(awaited[0], table.number, buys=False)
            change.apply(table_id, passes if table.svara else TimeOut(table.step))


def _decide(table: Table, player: PlayerId, level: Level, rng: random.Random) -> Command:
    # NumPy and the strategy are loaded by the first decision, in a thread.
    from engine.computer.player import buys_in, choose_move

    assert table.hand is not None
    seat = table.hand.seat_of(player)
    assert seat is not None
    seen = view(table.hand, seat)
    if table.svara:
        return AnswerSvara(player, table.number, buys_in(level, seen, table.svara.price, rng))
    return Play(player, table.step, choose_move(level, seen, rng))
