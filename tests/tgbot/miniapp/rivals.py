"""The rest of Anna's table, played straight on the server."""

from engine.group import commands
from engine.group.phase import NEEDS_DEAL, Phase
from engine.hand.moves import Kind, Move
from tests.support.felt import parse_move

_WEIGHTS = {Kind.CALL: 10, Kind.SKIP: 10, Kind.BET: 10, Kind.RAISE: 3}


async def the_table(party):
    return _table_in((await next(iter(party.stage.copies)).groups.read(party.key)).view)


def _table_in(view):
    [status] = view.tables.values()
    return view.table(status.id), status.awaited


async def _apply(party, choose):
    """Chosen within the change, since a tap of Anna's may land at any moment."""

    async def edit(change):
        if command := choose(*_table_in(change.view)):
            change.apply(command)

    await party.stage.change(party.key, edit)


def _deal(party, table):
    asker = party.player("Boris") if table.phase in NEEDS_DEAL else None
    return commands.Deal(table.id, asker, table.number, party.stage.world.entropy(40))


async def deal_next(party):
    await _apply(party, lambda table, _awaited: _deal(party, table))


async def play(party, script):
    """Such as `Boris Call 10, Chary Fold`, all in one frame."""

    async def edit(change):
        [table] = change.view.tables
        for turn in script.split(", "):
            name, _, move = turn.partition(" ")
            step = change.view.table(table).step
            change.apply(commands.Play(table, party.player(name), step, parse_move(move)))

    await party.stage.change(party.key, edit)


async def move_on(party, rng):
    """Make one move, answer or deal, unless the table waits for Anna alone."""

    def choose(table, awaited):
        player = next((each for each in awaited if each != party.player("Anna")), None)
        if not awaited:
            return _deal(party, table)
        if player and table.phase is Phase.BETTING:
            options = table.hand.options
            [option] = rng.choices(options, [_WEIGHTS.get(each.kind, 1) for each in options])
            return commands.Play(table.id, player, table.step, Move(option.kind, option.low))
        return player and commands.AnswerSvara(table.id, player, table.number, buys=False)

    await _apply(party, choose)
