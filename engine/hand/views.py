"""What can be seen of a hand. These types have no room for another player's unshown cards."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from engine import proof
from engine.games.cards import Cards
from engine.games.game import Betting
from engine.games.score import ScoredCards
from engine.hand.legal import legal_moves
from engine.hand.moves import Duel, Option, Played, PlayerId
from engine.hand.pots import outcome
from engine.hand.record import HandRecord, Opening, Outcome, PublicPlayer
from engine.hand.state import Hand
from engine.rules import Rules


class HandView(Struct, frozen=True):
    """What everyone may see. Whether a player has looked is not part of it."""

    rules: Rules
    players: tuple[PublicPlayer, ...]
    dealer: int
    bank: int
    stake: int
    carried: int
    log: tuple[Played, ...]
    moves: int
    opener: int | None
    turn: int | None = None
    options: tuple[Option, ...] = ()
    blinds_open: bool = False
    outcome: Outcome | None = None
    shown: dict[int, ScoredCards] = {}  # by seat: at the showdown, in a duel, or by choice
    duels: tuple[Duel, ...] = ()
    returned: tuple[int, ...] = ()  # by seat, once it is over: chips that nobody matched

    def seat_of(self, player: PlayerId) -> int | None:
        for seat, each in enumerate(self.players):
            if each.id == player:
                return seat
        return None

    def may_blind(self, seat: int) -> bool:
        """Whether the blind pass can still reach this seat. With duels, only the first has one."""
        is_due = self.blinds_open and self.players[seat].last is None
        return is_due and (seat == self.turn or self.rules.game.betting is not Betting.DUEL)

    def story(self) -> list[tuple[Played, Duel | None]]:
        """The log, with each move's duel if it was one."""
        duels = {duel.move: duel for duel in self.duels}
        numbered = enumerate(self.log, self.moves - len(self.log) + 1)
        return [(played, duels.get(number)) for number, played in numbered]

    def net(self, seat: int) -> int:
        """What a seat has gained from this bank, counting the ties that led to it."""
        player = self.players[seat]
        return (self.outcome.won(seat) if self.outcome else 0) - player.paid - player.earlier


class OwnView(Struct, frozen=True):
    """What one player may see."""

    hand: HandView
    seat: int
    cards: Cards | None  # None while a look would give up the blind


def public_view(hand: Hand) -> HandView:
    if hand.turn is None:
        return recorded_view(hand_record(hand))
    return HandView(
        rules=hand.rules,
        players=_public_players(hand),
        dealer=hand.dealer,
        bank=hand.bank,
        stake=hand.stake,
        carried=hand.carried,
        log=hand.log,
        moves=hand.moves,
        opener=hand.opener,
        turn=hand.turn,
        options=legal_moves(hand),
        blinds_open=hand.blinds_open,
        duels=hand.duels,
    )


def own_view(hand: Hand, seat: int) -> OwnView:
    return OwnView(public_view(hand), seat, own_cards(hand, seat))


def own_cards(hand: Hand, seat: int) -> Cards | None:
    player = hand.players[seat]
    return None if hand.blinds_open and not player.looked else player.cards


def hand_record(hand: Hand) -> HandRecord:
    """Of a hand that is over."""
    result = outcome(hand)
    seen = {*result.shown, *(seat for duel in hand.duels for seat in (duel.asker, duel.rival))}
    return HandRecord(
        rules=hand.rules,
        players=_public_players(hand),
        dealer=hand.dealer,
        bank=hand.bank,
        stake=hand.stake,
        carried=hand.carried,
        log=hand.log,
        moves=hand.moves,
        opener=hand.opener,
        outcome=result,
        shown={s: p.cards for s, p in enumerate(hand.players) if s in seen or p.revealed},
        duels=hand.duels,
    )


def recorded_view(record: HandRecord) -> HandView:
    rules = record.rules
    return HandView(
        rules=rules,
        players=record.players,
        dealer=record.dealer,
        bank=record.bank,
        stake=record.stake,
        carried=record.carried,
        log=record.log,
        moves=record.moves,
        opener=record.opener,
        outcome=record.outcome,
        shown={s: rules.game.scored(cards, rules.ranking) for s, cards in record.shown.items()},
        duels=record.duels,
        returned=tuple(map(record.unmatched, range(len(record.players)))),
    )


def proof_content(
    record: HandRecord, opening: Opening, number: int, names: Sequence[str]
) -> dict[str, Any]:
    """A hand's proof, ready for `json.dumps`. `names` are by seat."""
    heading = proof.heading(record.rules.game_key, record.rules.game.deck)
    digest = proof.deck_digest(opening.hashes, heading)
    return heading | {
        "hand": number,
        "digest": digest.hex(),
        "words": list(opening.words),
        "seed": proof.cut_seed(digest, opening.words).hex(),
        "seats": [
            {"name": name, "cards": [{"card": card, "salt": salt.hex()} for card, salt in cards]}
            for name, cards in zip(names, opening.seats, strict=True)
        ],
        "hashes": [card_hash.hex() for card_hash in opening.hashes],
    }


def _public_players(hand: Hand) -> tuple[PublicPlayer, ...]:
    return tuple(
        [
            PublicPlayer(p.id, p.chips, p.paid, p.wagered, p.folded, p.last, p.earlier)
            for p in hand.players
        ]
    )
