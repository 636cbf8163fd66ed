"""The one source of what may be played: validation, keyboards and computers all ask here."""

from engine.games.game import Betting
from engine.hand.duel import rival_of
from engine.hand.moves import Kind, Option
from engine.hand.state import Hand, HandPlayer
from engine.values import replace

_FOLD = Option(Kind.FOLD)


def legal_moves(hand: Hand) -> tuple[Option, ...]:
    """The options of the player to move."""
    player = hand.mover
    if player is None:
        return ()
    if hand.blinds_open:
        return _in_blind_pass(hand, player)
    return _IN_BETTING[hand.rules.game.betting](hand, player)


def call_price(hand: Hand, seat: int) -> int | None:
    """What a call would cost a seat, if its turn came now."""
    options = () if hand.blinds_open else legal_moves(replace(hand, turn=seat))
    for option in options:
        if option.kind is Kind.CALL:
            return option.low
    return None


def only_opens(hand: Hand) -> bool:
    """Whether the turn is back at an unraised opener, who has nothing to decide."""
    return hand.turn is not None and hand.turn == hand.opener and not is_last_with_chips(hand)


def is_decided(hand: Hand) -> bool:
    """Whether nobody has a choice left."""
    return hand.turn is None or only_opens(hand)


def blind_range(hand: Hand, player: HandPlayer) -> Option | None:
    """The blinds that `player` could make now, if there are any."""
    if not hand.blind:
        low = -(-hand.rules.minimum // 2)
    elif hand.rules.game.betting is Betting.OPEN:
        low = -(-3 * hand.blind // 2)
    elif hand.rules.game.betting is Betting.LEVEL:
        low = 2 * hand.blind
    else:
        return None
    maximum = hand.rules.maximum
    high = player.chips if maximum is None else min(player.chips, maximum // 2)
    return Option(Kind.BLIND, low, high) if low <= high else None


def is_last_with_chips(hand: Hand) -> bool:
    found = False
    for player in hand.players:
        if player.takes_turns:
            if found:
                return False
            found = True
    return found


def shortfall(hand: Hand, player: HandPlayer) -> int:
    """How much more than `player` any unfolded player has put in."""
    return max(other.paid for other in hand.players if not other.folded) - player.paid


def _in_blind_pass(hand: Hand, player: HandPlayer) -> tuple[Option, ...]:
    blind = blind_range(hand, player)
    assert blind is not None, "the pass ends at a player who cannot make a blind"
    options = (blind, Option(Kind.SKIP))
    if hand.blind == 0 and player.chips >= hand.stake:
        return (*options, Option(Kind.BET, hand.stake, _most(hand, player)))
    return options


def _until_opened(hand: Hand, player: HandPlayer) -> tuple[Option, ...]:
    if is_last_with_chips(hand):
        return _FOLD, _match(player, min(shortfall(hand, player), hand.stake))
    if hand.turn == hand.opener:
        return (Option(Kind.SHOW),)
    if player.chips < hand.stake:
        return _FOLD, _match(player, hand.stake)

    options = _whole_stake(hand, player, min(2 * hand.stake, hand.rules.maximum or 2 * hand.stake))
    if player.wagered and hand.opener is None:
        return (*options, Option(Kind.DECLARE, hand.stake, _most(hand, player)))
    return options


def _until_compared(hand: Hand, player: HandPlayer) -> tuple[Option, ...]:
    assert hand.turn is not None
    if is_last_with_chips(hand):
        return _FOLD, _match(player, min(shortfall(hand, player), hand.stake))
    if player.chips < hand.stake:
        return _FOLD, _match(player, hand.stake)

    options = _whole_stake(hand, player, hand.stake + hand.rules.minimum)
    if player.wagered:
        return (*options, Option(Kind.COMPARE, hand.stake, hand.stake, rival_of(hand, hand.turn)))
    return options


def _until_level(hand: Hand, player: HandPlayer) -> tuple[Option, ...]:
    if is_last_with_chips(hand):
        return _FOLD, _match(player, shortfall(hand, player))
    lacks, maximum = hand.lacks(player), hand.rules.maximum
    if player.chips < lacks:
        return _FOLD, _match(player, lacks)
    if not (hand.full_bet or hand.blind):
        return _FOLD, Option(Kind.BET, hand.stake, _most(hand, player))

    # The maximum bounds the new total, of which the player has paid a part.
    most = player.chips if maximum is None else min(player.chips, lacks + maximum - hand.stake)
    least = lacks + hand.rules.minimum
    options = _FOLD, _match(player, lacks)
    return (*options, Option(Kind.RAISE, least, most)) if least <= most else options


_IN_BETTING = {
    Betting.OPEN: _until_opened,
    Betting.DUEL: _until_compared,
    Betting.LEVEL: _until_level,
}


def _whole_stake(hand: Hand, player: HandPlayer, least_raise: int) -> tuple[Option, ...]:
    """Where each turn costs the whole stake, for a player who has it."""
    most = _most(hand, player)
    if not hand.full_bet:
        return _FOLD, Option(Kind.BET, hand.stake, most)
    call = Option(Kind.CALL, hand.stake, hand.stake)
    if hand.stake < least_raise <= most:
        return _FOLD, call, Option(Kind.RAISE, least_raise, most)
    return _FOLD, call


def _match(player: HandPlayer, price: int) -> Option:
    if player.chips < price:
        return Option(Kind.ALL_IN, player.chips, player.chips)
    return Option(Kind.CALL, price, price)


def _most(hand: Hand, player: HandPlayer) -> int:
    return min(player.chips, hand.rules.maximum or player.chips)
