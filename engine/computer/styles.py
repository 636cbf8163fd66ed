"""The numbers that `hard` plays by where it has no network: a set for each way of betting."""

from dataclasses import dataclass, replace

from engine.games.game import Betting
from engine.hand.moves import Kind


@dataclass(frozen=True)
class Style:
    blind_share: float  # the most that it pays blind, of each player's part of the bank
    # Where the share needed to lift the stake begins and how it rises, as `Wager.bar` takes them.
    bet_from: float
    open_from: float
    raise_from: float
    lift_rise: float
    size: float  # of the bank, on average
    bluffs: float  # how often a hand with a fair share, yet not worth the price, lifts the stake
    # What staying in must bring back, in prices. More may have to be paid before the showdown.
    to_bet_or_ask: float
    to_call: float
    to_answer: float  # a call of an opening
    company: float  # the part of their price that a rival who is yet to move adds to the bank

    def lift_from(self, kind: Kind) -> float:
        if kind is Kind.DECLARE:
            return self.open_from
        return self.bet_from if kind is Kind.BET else self.raise_from


# From tuning by play at `seka33`, against the benchmark's rivals and against itself.
TO_OPEN = Style(
    blind_share=1.1,
    bet_from=0.52,
    open_from=0.33,
    raise_from=0.25,
    lift_rise=0.15,
    size=0.33,
    bluffs=0.3,
    to_bet_or_ask=1.5,
    to_call=2.25,
    to_answer=1.3,
    company=0.8,
)
# From `python -m tests.bench.tune_styles`, which starts at the one above.
TO_LEVEL = replace(
    TO_OPEN,
    blind_share=1.42,
    bet_from=0.86,
    raise_from=0.42,
    size=0.7,
    bluffs=0.01,
    to_bet_or_ask=1.0,
    to_call=0.78,
)
TO_COMPARE = replace(
    TO_OPEN,
    blind_share=1.05,
    bet_from=0.66,
    raise_from=0.04,
    size=1.17,
    bluffs=0.08,
    to_bet_or_ask=1.28,
    to_call=1.81,
)

STYLES = {Betting.OPEN: TO_OPEN, Betting.LEVEL: TO_LEVEL, Betting.DUEL: TO_COMPARE}
