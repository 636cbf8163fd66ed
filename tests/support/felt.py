"""Drive one table of the engine in the words of the rules."""

import random
from contextlib import contextmanager

import pytest

from engine.group import commands
from engine.group.accounts import chips_in_hand, fetch, held, release, with_account
from engine.group.apply import apply
from engine.group.events import BankPaid
from engine.group.state import Group
from engine.group.views import table_view
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move
from engine.refusal import Refused
from engine.rules import Rules
from engine.values import replace


def rig(group, table_id, hands):
    """Put chosen cards, by player, into a hand that is in play."""
    table = group.table(table_id)
    parse_hand = table.hand.rules.game.parse_hand
    players = tuple(
        replace(player, cards=parse_hand(hands[player.id])) if player.id in hands else player
        for player in table.hand.players
    )
    rigged = replace(table, hand=replace(table.hand, players=players))
    return replace(group, tables=tuple(rigged if t is table else t for t in group.tables))


def give(group, player, chips):
    """Make a player start with `chips` of the group's, keeping the books balanced."""
    old = group.accounts[player]
    group = with_account(group, player, replace(old, chips=chips, issued=chips))
    return replace(group, issued=group.issued + chips - old.chips)


def parse_move(text):
    """`Blind 5`, `Fold`, `Open 32` for a declaration, `Open` for the free one."""
    word, _, amount = text.lower().partition(" ")
    if word == "open":
        word = "declare" if amount else "show"
    return Move(Kind(word), int(amount or 0))


class Felt:
    """Players are single letters, seated in order. The last one deals first."""

    def __init__(self, players="ABC", chips=None, seed=0, tournament=None, **rules):
        self.rng = random.Random(seed)
        self.now = 1000.0
        self.events = []
        self.idle = {}
        self.group = Group(Rules(**rules))
        self.do(commands.OpenTable(None, None, self.rng.randbytes(32), False, tournament))
        for player in players:
            self.join(player)
        for player, amount in (chips or {}).items():
            self.group = give(self.group, player, amount)
        table = replace(self.table, dealer_order=len(players) - 1)
        self.group = replace(self.group, tables=(table,))

    @property
    def table(self):
        return self.group.table(1)

    @property
    def hand(self):
        return self.table.hand

    @property
    def view(self):
        return table_view(self.group, self.table, self.now)

    @property
    def mover(self):
        return self.hand.mover and self.hand.mover.id

    @property
    def dealer(self):
        return self.hand.players[self.hand.dealer].id

    @property
    def seated(self):
        return "".join(seat.player for seat in self.table.seated())

    @property
    def accounts(self):
        return self.idle | self.group.accounts

    @property
    def chips(self):
        in_play = {player: chips_in_hand(self.group, player) for player in self.group.accounts}
        return {player: account.chips for player, account in self.idle.items()} | in_play

    @property
    def payments(self):
        return [event for event in self.events if isinstance(event, BankPaid)]

    @property
    def options(self):
        return {option.kind.value: (option.low, option.high) for option in legal_moves(self.hand)}

    def do(self, command, group=None):
        group, events = apply(group or self.group, command, self.now)
        self.group, released = release(group)
        self.idle = {
            p: a for p, a in (self.idle | released).items() if p not in self.group.accounts
        }
        self.events += events
        assert held(self.group, self.idle.values()) == self.group.issued

    def join(self, player):
        group = fetch(self.group, player, self.idle.get(player))
        self.do(commands.Join(1, player), apply(group, commands.Admit(player, player, 1), 0).group)

    def leave(self, player):
        self.do(commands.Leave(1, player))

    def deal(self, **hands):
        table = self.table
        presser = table.seated()[0].player if table.needs_deal and not table.svara else None
        self.do(commands.Deal(1, presser, table.number, self.rng.randbytes(40)))
        if hands:
            self.group = rig(self.group, 1, hands)

    def play(self, script):
        """Such as `A Blind 5, B Skip, B Fold`."""
        for turn in script.split(", "):
            player, _, move = turn.partition(" ")
            self.do(commands.Play(1, player, self.table.step, parse_move(move)))

    def look(self, player):
        self.do(commands.Look(1, player, self.table.number))

    def time_out(self):
        self.do(commands.TimeOut(1, self.table.step))

    def answer(self, player, buys):
        self.do(commands.AnswerSvara(1, player, self.table.number, buys))


@contextmanager
def refused(reason):
    try:
        yield
    except Refused as refusal:
        assert refusal.reason is reason, f"it was refused with {refusal.reason}, not {reason}"
    else:
        pytest.fail(f"it was not refused with {reason}")
