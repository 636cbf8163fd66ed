"""A tournament of several tables whose hands end as a test wants."""

from engine.values import replace
from tests.support.felt import rig
from tests.support.party import BEST, POOR

STAYING_IN = ("show", "declare", "call", "all-in", "bet", "skip")


async def seat_at_last_table(party, player):
    """Before the first hands, by changing places."""

    def edit(game):
        other = game.tables[-1].sitters[0].player
        swap = {player: other, other: player}

        def reseated(table):
            sitters = (replace(s, player=swap.get(s.player, s.player)) for s in table.sitters)
            return replace(table, sitters=tuple(sitters))

        return replace(game, tables=tuple(map(reseated, game.tables)))

    await party.stage.rewrite(party.key, edit)


async def hold_back_other_tables(party):
    """The last table plays its first hand before they do."""

    def edit(game):
        late = (replace(table, clock=party.stage.world.now() + 60) for table in game.tables[:-1])
        return replace(game, tables=(*late, game.tables[-1]))

    await party.stage.rewrite(party.key, edit)


async def go_all_in(party, players):
    """Leave them one more ante for the hand in play. The mover or a neighbour gets the rest."""

    def edit(game):
        table = game.table_of(players[0])
        seats = {each.id: each for each in table.hand.players}
        heir = next(p for p in (table.hand.mover.id, *seats) if p not in players)
        gains = {player: table.hand.rules.minimum - seats[player].chips for player in players}
        gains[heir] = -sum(gains.values())
        seats = tuple(replace(s, chips=s.chips + gains.get(p, 0)) for p, s in seats.items())
        stacks = {p: chips + gains.get(p, 0) for p, chips in table.tournament.stacks.items()}
        tournament, hand = (
            replace(table.tournament, stacks=stacks),
            replace(table.hand, players=seats),
        )
        tables = (replace(t, hand=hand) if t is table else t for t in game.tables)
        return replace(game, tables=tuple(replace(t, tournament=tournament) for t in tables))

    await party.stage.rewrite(party.key, edit)


async def favour(party, player):
    """They win the hand in play at their table, and all the others tie behind them."""

    def edit(game):
        table = game.table_of(player)
        if not (table and table.live_hand):
            return game
        return rig(game, table.id, {each.id: POOR for each in table.hand.players} | {player: BEST})

    await party.stage.rewrite(party.key, edit)


async def move(page, *kinds):
    offered = [kind for kind, _low, _high in page.moves]
    await page.move(next(kind for kind in kinds if kind in offered))


def views(page):
    return [frame for frame in page.frames if frame["is"] == "view"]


async def tables_of(page):
    """The sheet's text, and its tables."""
    return await page.read("tables"), page.last("sheet")["tables"]


async def watch(page, table):
    await page.send({"is": "watch", "table": table})
