"""Playing the computer in a private chat."""

from unittest.mock import patch

from engine.computer.ladder import LADDER
from engine.group.accounts import with_account
from engine.hand.moves import Kind, Move
from engine.values import replace
from tests.conformance.tour import scene
from tests.support.felt import parse_move, rig
from tests.support.party import BEST, GOOD, POOR, TIED


async def sit_down(tour, computers=1):
    """Open a table whose last computer will deal, so that Anna is first."""
    tour.party.use_group(tour.anna.private)
    await tour.say(tour.anna, "/start")
    await tour.tap(tour.anna, "Play")
    await tour.party.stage.rewrite(
        tour.party.key,
        lambda game: replace(game, tables=(replace(game.tables[0], dealer_order=computers),)),
    )


async def give_cards(tour, *hands):
    """By seat."""

    def edit(game):
        [table] = game.tables
        players = (player.id for player in table.hand.players)
        return rig(game, table.id, dict(zip(players, hands, strict=True)))

    await tour.party.stage.rewrite(tour.party.key, edit)


async def play(tour, move, *replies):
    """Anna moves, and the computers reply as they are told."""
    moves = [parse_move(reply) for reply in replies]
    with patch("engine.computer.player.choose_move", side_effect=moves) as choose:
        await tour.play(f"Anna {move}")
        await tour.wait(10)
    assert choose.call_count == len(replies)


@scene()
async def guided_hand(tour):
    await sit_down(tour)
    await tour.tap(tour.anna, tour.label("easy"))
    await give_cards(tour, BEST, POOR)
    await play(tour, "Skip")
    await play(tour, "Bet 10", "Call 10")
    await play(tour, "Call 10", "Open 10")
    await play(tour, "Call 10", "Open")
    with patch("engine.computer.player.choose_move", return_value=parse_move("Blind 5")):
        await tour.tap(tour.anna, "Next")


@scene()
async def ending_the_guide(tour):
    await sit_down(tour)
    await tour.tap(tour.anna, tour.label("hard"))
    await give_cards(tour, POOR, GOOD)
    await play(tour, "Skip")
    await tour.tap(tour.anna, "End the guide")


@scene()
async def svara_between_computers(tour):
    await sit_down(tour, computers=2)
    await tour.say(tour.anna, "/addbot", "/addbot")
    await tour.tap(tour.anna, "Deal")
    await give_cards(tour, POOR, *TIED.values())
    await play(tour, "Skip")
    await play(tour, "Fold", "Bet 10", "Call 10", "Open 10", "Call 10", "Open")


async def tap_ladder(tour, rung):
    greeting = await tour.say(tour.anna, "/start")
    await tour.tap(tour.anna, (greeting, greeting.button(LADDER[rung].name)))


async def meet(tour, rung):
    """Anna leaves her table as one who has beaten everyone below this rung."""

    def climb(game):
        player = tour.party.player("Anna")
        account = game.accounts[player]
        tally = replace(account.tally, rungs=rung)
        return with_account(game, player, replace(account, tally=tally))

    await tour.party.stage.rewrite(tour.party.key, climb)
    await tour.say(tour.anna, "/leave")
    await tap_ladder(tour, rung)


def blind_or_most(_manner, seen, _rng, effort=0):
    """A computer that is first must leave the blinds open, or its habit is not shown."""
    for option in seen.hand.options:
        if option.kind is Kind.BLIND:
            return Move(option.kind, option.low)
    most = max(seen.hand.options, key=lambda option: option.high)
    return Move(most.kind, most.high)


@scene()
async def the_ladder(tour):
    await sit_down(tour)
    with (
        patch("engine.computer.habits.styled_move", blind_or_most),
        patch("engine.computer.player.choose_move", blind_or_most),
    ):
        for rung in range(len(LADDER)):
            await meet(tour, rung)
        await give_cards(tour, BEST, POOR)
        for move in ("/skip", "/bet 500", "/allin"):  # The maximum is half a stack.
            await tour.say(tour.anna, move)
            await tour.wait(5)
    await tour.say(tour.anna, "/start")


@scene()
async def a_step_of_the_ladder(tour):
    tour.party.use_group(tour.anna.private)
    with patch("engine.computer.habits.styled_move", blind_or_most):
        for cards in (POOR, BEST), (BEST, POOR):
            await tap_ladder(tour, 0)
            await give_cards(tour, *cards)
            await tour.say(tour.anna, "/seka")
            for move in ("/skip", "/bet 500", "/allin"):
                await tour.say(tour.anna, move)
                await tour.wait(5)


@scene()
async def the_ladder_during_a_hand(tour):
    await sit_down(tour)
    await tour.tap(tour.anna, tour.label("easy"))
    await tap_ladder(tour, 0)


@scene()
async def giving_up_a_match(tour):
    tour.party.use_group(tour.anna.private)
    with patch("engine.computer.habits.styled_move", blind_or_most):
        await tap_ladder(tour, 0)
        await tour.say(tour.anna, "/rebuy", "/sitout")
        await tour.tap(tour.anna, "Leave", "Leave")


@scene()
async def joining_with_no_table(tour):
    tour.party.use_group(tour.anna.private)
    await tour.say(tour.anna, "/join")
