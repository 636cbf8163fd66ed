"""A tournament's own chips, its levels and its places."""

from engine.hand.moves import PlayerId
from engine.rules import Rules
from engine.values import Stored, replace

STACK = 1000
# The last is every chip of the largest field.
MINIMUMS = (*(step * 10**power for power in range(4) for step in (10, 15, 25, 40, 60)), 100_000)
# From `python -m tests.bench.tournament_length`.
HANDS_A_LEVEL, HANDS_A_FAST_LEVEL = 5, 2
_MAXIMUM_IN_MINIMUMS = 50
_LEVELS_OF_LATE_ENTRY = 2

Places = tuple[tuple[int, PlayerId], ...]
"""Best first. Players who share a place have the same number, and the next is skipped."""


class Elimination(Stored, frozen=True, array_like=True):
    player: PlayerId
    hand: int  # rises from one hand to the next
    began_with: int


class Tournament(Stored, frozen=True):
    fast: bool = False
    rung: int | None = None  # of the ladder, for one that is played alone
    stacks: dict[PlayerId, int] = {}  # of every entrant, 0 once they are out
    hands: int = 0  # that a table has paid on average; a hand with its svaras is one
    out: tuple[Elimination, ...] = ()
    spare: int = 0  # hands that have been paid since the average last rose
    is_large: bool = False  # it has had several tables
    season: int = 0  # in which it first dealt to a field that the league counts

    @property
    def hands_a_level(self) -> int:
        return HANDS_A_FAST_LEVEL if self.fast else HANDS_A_LEVEL

    @property
    def level(self) -> int:
        """Of the hand in play, or else of the next. The first is 0."""
        return min(self.hands // self.hands_a_level, len(MINIMUMS) - 1)

    @property
    def takes_entries(self) -> bool:
        return self.level < _LEVELS_OF_LATE_ENTRY

    def is_out(self, player: PlayerId) -> bool:
        return any(out.player == player for out in self.out)

    def final_place(self, player: PlayerId) -> int | None:
        """None unless they are out. Only a late entry can still lower it."""
        merits = {out.player: (out.hand, out.began_with) for out in self.out}
        if player not in merits:
            return None
        return len(self.stacks) + 1 - sum(merit <= merits[player] for merit in merits.values())

    def rules(self, house: Rules) -> Rules:
        minimum = MINIMUMS[self.level]
        return replace(house, minimum=minimum, maximum=_MAXIMUM_IN_MINIMUMS * minimum)

    def with_stack(self, player: PlayerId, chips: int) -> "Tournament":
        return replace(self, stacks={**self.stacks, player: chips})

    def without(self, player: PlayerId) -> "Tournament":
        return replace(self, stacks={p: chips for p, chips in self.stacks.items() if p != player})

    def after_payment(self, nets: dict[PlayerId, int], tables: int = 1) -> "Tournament":
        hand = self.out[-1].hand + 1 if self.out else 0
        broke = (Elimination(p, hand, -net) for p, net in nets.items() if not self.stacks[p])
        rounds, spare = divmod(self.spare + 1, tables)
        return replace(self, hands=self.hands + rounds, spare=spare, out=(*self.out, *broke))

    def still_in(self) -> list[PlayerId]:
        out = {each.player for each in self.out}
        return [player for player in self.stacks if player not in out]

    def places(self) -> Places:
        """Those who are still in go by their chips, and the rest by when and how they went out."""
        merits = {player: (1, chips, 0) for player, chips in self.stacks.items()}
        merits |= {out.player: (0, out.hand, out.began_with) for out in self.out}
        ranked = ((1 + sum(m > merits[p] for m in merits.values()), p) for p in merits)
        return tuple(sorted(ranked, key=lambda entry: entry[0]))
