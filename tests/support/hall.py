"""Drive a game of several tables in the engine."""

import random

from engine.group import commands
from engine.group.accounts import fetch
from engine.group.apply import apply
from engine.group.phase import BANK_AT_STAKE, NEEDS_DEAL
from engine.group.state import Group
from engine.group.waiting import Wait, waiting
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move
from engine.rules import Pace, Rules
from tests.support.felt import Felt


def people(count):
    return [f"p{number}" for number in range(count)]


class Hall(Felt):
    def __init__(self, players, seed=0, tournament=None, held=(), organiser=None, **rules):
        self.rng, self.now, self.events, self.idle = random.Random(seed), 1000.0, [], {}
        self.group = Group(Rules(**rules))
        entropy = self.rng.randbytes(32)
        self.do(commands.OpenTable(None, None, entropy, False, tournament, organiser=organiser))
        self.do(commands.HoldSeats(1, held))
        for player in players:
            self.join(player)

    @property
    def sizes(self):
        return [len(table.seated()) for table in self.group.tables]

    def join(self, player, table=1):
        group = fetch(self.group, player, self.idle.get(player))
        group = apply(group, commands.Admit(player, player, 1), 0).group
        self.do(commands.Join(table, player), group)

    def start(self):
        self.do(commands.Deal(1, "anyone", 0, self.rng.randbytes(40), by_organiser=True))

    def deal_at(self, table):
        number = self.group.table(table).number
        self.do(commands.Deal(table, None, number, self.rng.randbytes(40)))

    def fold_a_hand(self, table):
        if self.group.table(table).phase not in BANK_AT_STAKE:
            self.deal_at(table)
        while (now := self.group.find_table(table)) and (hand := now.live_hand):
            move = Move(Kind.SKIP if hand.blinds_open else Kind.FOLD)
            self.do(commands.Play(table, hand.mover.id, now.step, move))

    def step(self):
        """Do what one of the tables waits for. False if that is only more players."""
        table = self.rng.choice(self.group.tables)
        wait = waiting(self.group, table, Pace(60, 4), self.now).wait
        if wait is Wait.MOVE:
            self.do(
                commands.Play(table.id, table.hand.mover.id, table.step, self.choose(table.hand))
            )
        elif wait is Wait.SVARA_ANSWERS:
            buys = self.rng.random() < 0.5
            self.do(commands.AnswerSvara(table.id, table.svara.waiting[0], table.number, buys))
        elif wait is Wait.PAUSE:
            self.deal_at(table.id)
        elif table.phase in NEEDS_DEAL and table.is_one_of_several:
            self.do(commands.Deal(table.id, "anyone", table.number, bytes(40), by_organiser=True))
        return wait is not Wait.PLAYERS

    def choose(self, hand):
        options = legal_moves(hand)
        weights = [1 if option.kind in (Kind.RAISE, Kind.BLIND) else 4 for option in options]
        [option] = self.rng.choices(options, weights)
        return Move(option.kind, option.low)
