"""What can be seen of a hand. These types have no room for another player's unshown cards."""

from msgspec import Struct

from engine.cards import Cards
from engine.hand import Hand, Option, Played, PlayerId
from engine.legal import legal_moves
from engine.pots import Outcome, outcome
from engine.rules import Rules


class PlayerView(Struct, frozen=True, omit_defaults=True):
    id: PlayerId
    chips: int  # before any payment
    paid: int
    wagered: bool = False
    folded: bool = False
    last: Played | None = None


class HandView(Struct, frozen=True, omit_defaults=True):
    """What the whole chat may see. Whether a player has looked is not part of it."""

    rules: Rules
    players: tuple[PlayerView, ...]
    dealer: int
    bank: int
    stake: int
    carried: int
    log: tuple[Played, ...]
    moves: int
    turn: int | None = None
    options: tuple[Option, ...] = ()
    blinds_open: bool = False
    opener: int | None = None
    outcome: Outcome | None = None
    shown: dict[int, Cards] = {}  # by seat, after a showdown


class View(Struct, frozen=True):
    """What one player may see."""

    hand: HandView
    seat: int
    cards: Cards | None  # None while a look would give up the blind


def public_view(hand: Hand) -> HandView:
    result = outcome(hand) if hand.turn is None else None
    return HandView(
        rules=hand.rules,
        players=tuple(
            PlayerView(p.id, p.chips, p.paid, p.wagered, p.folded, p.last) for p in hand.players
        ),
        dealer=hand.dealer,
        bank=hand.bank,
        stake=hand.stake,
        carried=hand.carried,
        log=hand.log,
        moves=hand.moves,
        turn=hand.turn,
        options=legal_moves(hand),
        blinds_open=hand.blinds_open,
        opener=hand.opener,
        outcome=result,
        shown={seat: hand.players[seat].cards for seat in result.shown} if result else {},
    )


def view(hand: Hand, seat: int) -> View:
    player = hand.players[seat]
    playing_blind = hand.blinds_open and not player.looked
    return View(public_view(hand), seat, None if playing_blind else player.cards)
