"""The public library: hands in plain numbers and words, for writing a player or a trainer."""

import operator
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.computer.level import Level
from engine.games import USUAL, game_named
from engine.games.cards import Card, Cards
from engine.games.game import Game
from engine.games.score import Score
from engine.hand import betting
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move, Played, PlayerId
from engine.hand.pots import outcome, svara_price
from engine.hand.record import Outcome
from engine.hand.state import Hand
from engine.hand.views import HandView, own_cards, own_view, public_view
from engine.rules import MOST_CHIPS, Rules
from engine.values import replace

_WORDS = {kind: "open" if kind is Kind.DECLARE else kind.value for kind in Kind}
_KINDS = {word: kind for kind, word in _WORDS.items()}


def parse_hand(text: str, game: str = USUAL.key) -> Cards:
    """Read three cards such as `A♠ 10♥ 6♣` or `As Th 6c`.

    Raises `ValueError` for anything but three different cards of the game's deck.
    """
    return game_named(game).parse_hand(text)


def score(hand: Iterable[Card], game: str = USUAL.key) -> Score:
    """Score three cards from `parse_hand` as the best thing they can be."""
    return game_named(game).score(hand)


@dataclass(frozen=True, repr=False)
class DealtHand:
    """One hand at one moment. `deal_hand` makes the first, and `play` each next one."""

    _hand: Hand
    log: tuple[tuple[int, str, int], ...]
    """Every move so far: the seat, the kind, and what it cost."""

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the hand is over."""
        return self._hand.turn

    @property
    def options(self) -> dict[str, tuple[int, int]]:
        """The mover's legal kinds of move, with the least and the most that each costs."""
        return {_WORDS[o.kind]: (o.low, o.high) for o in legal_moves(self._hand)}

    @property
    def cards(self) -> Cards | None:
        """The mover's cards. None while they may still play blind, and once the hand is over."""
        return None if self.turn is None else own_cards(self._hand, self.turn)

    @property
    def bank(self) -> int:
        return self._hand.bank

    @property
    def stake(self) -> int:
        return self._hand.stake

    @property
    def chips(self) -> tuple[int, ...]:
        """By seat; after payment once the hand is over."""
        won = self._outcome.won
        return tuple(player.chips + won(seat) for seat, player in enumerate(self._hand.players))

    @property
    def tied(self) -> tuple[int, ...]:
        """The seats that play a svara for the bank, which is then not paid."""
        return self._outcome.tied

    @property
    def svara_price(self) -> int | None:
        """What another seat pays to join the tied ones. None unless there is a svara."""
        return svara_price(self._hand) if self.tied else None

    @property
    def duels(self) -> tuple[tuple[int, int, int], ...]:
        """Each compare that put a seat out: who asked, whom, and who lost."""
        return tuple((duel.asker, duel.rival, duel.loser) for duel in self._hand.duels)

    def play(self, kind: str, amount: int | None = None) -> "DealtHand":
        """The hand after a move, by default its cheapest. Raises `ValueError` if it is illegal."""
        seat, options = self.turn, self.options
        if seat is None:
            raise ValueError("the hand is over")
        if not isinstance(kind, str) or kind not in options:
            raise ValueError(f"seat {seat} cannot {kind!r} now, only: {', '.join(options)}")
        low, high = options[kind]
        cost = low if amount is None else _whole(amount, f"the amount of {kind!r}", low, high)
        after = betting.play(self._hand, Move(_KINDS[kind], cost))
        return DealtHand(after, (*self.log, (seat, kind, cost)))

    def __repr__(self) -> str:
        """What everyone at the table sees, so no cards."""
        return f"DealtHand(turn={self.turn}, bank={self.bank}, chips={self.chips}, log={self.log})"

    @cached_property
    def _outcome(self) -> Outcome:
        return outcome(self._hand) if self.turn is None else Outcome(shown=())


def deal_hand(
    cards: Sequence[str | Sequence[str]],
    chips: Sequence[int] | None = None,
    dealer: int | None = None,
    game: str = USUAL.key,
    minimum: int = 10,
    maximum: int | None = 500,
    *,
    carried: int = 0,
) -> DealtHand:
    """Take the antes and start a hand with the given cards, one entry for each seat.

    By default everyone has 1,000 chips and the last seat deals. `maximum=None` is unlimited.
    With a `carried` bank the hand is a svara, which has no ante. Raises `ValueError`.
    """
    chosen = game_named(game)
    hands = _hands(cards, chosen)
    if chips is not None and not isinstance(chips, Iterable):
        raise ValueError(f"chips must be a list with a number for each seat, not {chips!r}")
    stacks = [1000] * len(hands) if chips is None else list(chips)
    if len(stacks) != len(hands):
        raise ValueError(f"there are {len(hands)} hands, but {len(stacks)} numbers of chips")
    minimum = _whole(minimum, "the minimum", 2, MOST_CHIPS)
    if maximum is not None:
        maximum = _whole(maximum, "the maximum", minimum, MOST_CHIPS)
    last = len(hands) - 1
    seats = [
        (PlayerId(str(seat)), _whole(stacks[seat], f"the chips of seat {seat}", 1), hand)
        for seat, hand in enumerate(hands)
    ]
    dealer = last if dealer is None else _whole(dealer, "the dealer's seat", 0, last)
    carried = _whole(carried, "the carried bank", 0)
    rules = Rules(minimum, maximum, game_key=chosen.key)
    return DealtHand(betting.start_hand(rules, seats, dealer, carried), ())


def computer_move(hand: DealtHand, level: str, rng: random.Random) -> tuple[str, int]:
    """What a computer would play, from the mover's view alone: a kind and what it costs."""
    # NumPy and the strategies are loaded by the first decision.
    from engine.computer.player import choose_move

    if level not in tuple(Level):
        raise ValueError(f"there is no level {level!r}: choose from {', '.join(Level)}")
    if hand.turn is None:
        raise ValueError("the hand is over")
    if not hasattr(rng, "random"):
        raise ValueError(f"rng must be a random.Random, such as random.Random(1), not {rng!r}")
    move = choose_move(Level(level), own_view(hand._hand, hand.turn), rng)
    return _WORDS[move.kind], move.amount


@dataclass(frozen=True)
class Verdict:
    """The coach's judgement of one move."""

    played: tuple[str, int]
    best: tuple[str, int]
    loss: float
    """The chips that the move gave up on average."""
    mistake: str | None
    """Its kind, or None for a move that was nearly as good as the best."""
    chance: float | None
    """Of holding the best cards. None for a move that was made unseen, or was the only one."""
    estimated: bool
    """Whether it rests on guesses at the rivals, as in any crowd, and not on a solve alone."""


def review(hand: DealtHand, seat: int) -> list[Verdict]:
    """A verdict for each move of a seat, by what it knew then. Raises `ValueError`."""
    from engine.coach import review as coach

    if not isinstance(hand, DealtHand) or hand.turn is not None:
        raise ValueError("only a hand from deal_hand that is over can be reviewed")
    seat = _whole(seat, "the seat", 0, len(hand.chips) - 1)
    return [
        Verdict(
            played=(_WORDS[verdict.played.kind], verdict.played.amount),
            best=(_WORDS[verdict.advice.best.kind], verdict.advice.best.amount),
            loss=verdict.loss,
            mistake=verdict.mistake and verdict.mistake.value,
            chance=verdict.advice.chance,
            estimated=verdict.advice.is_estimate,
        )
        for verdict in coach.review(_whole_view(hand), seat, hand._hand.players[seat].cards)
    ]


def _whole_view(hand: DealtHand) -> HandView:
    """A table keeps only its latest moves."""
    log = tuple(Played(seat, _KINDS[kind], cost) for seat, kind, cost in hand.log)
    return replace(public_view(hand._hand), log=log)


def _hands(cards: Sequence[str | Sequence[str]], game: Game) -> list[Cards]:
    if isinstance(cards, str) or not 2 <= len(cards) <= game.most_players:
        raise ValueError(f"give a list of 2 to {game.most_players} hands, one for each seat")
    hands = [game.parse_hand(_as_text(hand)) for hand in cards]
    [(card, copies)] = Counter(card for hand in hands for card in hand).most_common(1)
    if copies > 1:
        raise ValueError(f"{card} is dealt twice")
    return hands


def _as_text(hand: str | Sequence[str]) -> str:
    return " ".join(map(str, hand)) if isinstance(hand, list | tuple) else str(hand)


def _whole(value: int, name: str, low: int, high: int | None = None) -> int:
    """NumPy's integers are as good as Python's."""
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    if not is_whole or value < low or (high is not None and value > high):
        span = f"from {low} up" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}")
    return operator.index(value)
