"""Which move somebody means by what they have typed."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from engine.hand.moves import Kind, Move, Option
from engine.hand.views import HandView
from tgbot.languages.language import NAMES, Language, language, plain_letters
from tgbot.play.action import Declined
from tgbot.play.numbers import parse_amount
from tgbot.play.text import words
from tgbot.play.typed import LONGEST, bare, first_word, spelling

# These add nothing to a move or a command.
IDLE_WORDS = frozenset(
    ("i", "ill", "me", "my", "it", "the", "now", "ok", "then", "cards", "table", "game", "я")
)
AMOUNT_WORDS = frozenset(("max", "all", "allin", "to", "for"))


class Size(Enum):
    """What a typed number is, or what stands in its place."""

    COST = auto()
    TOTAL = auto()  # "raise to 120", of which a part may be paid already
    MOST = auto()
    ALL = auto()  # of the player's chips


class TypedMove(NamedTuple):
    kinds: tuple[Kind, ...]  # empty for a bare number
    amount: int | None
    size: Size = Size.COST


_SIZES = {
    **dict.fromkeys(("max", "maximum", "макс", "максимум"), Size.MOST),
    **dict.fromkeys(("all", "все"), Size.ALL),
    **dict.fromkeys(("to", "до"), Size.TOTAL),
    **dict.fromkeys(("for", "за", "на"), Size.COST),
}
_OPENINGS = (Kind.DECLARE, Kind.SHOW, Kind.COMPARE)
# What a word means where its own move is not on offer.
_ALIKE = {Kind.BET: (Kind.CALL, Kind.RAISE, Kind.ALL_IN, Kind.BLIND), Kind.RAISE: (Kind.BET,)}


def read_move(speakers: Iterable[Language], text: str) -> TypedMove | None:
    """Such as `120`, `raise 120`, `raise to 120`, `fold` or `all in`. Every word must be known."""
    if len(text) > LONGEST:
        return None
    names, size = _names(frozenset(speakers)), Size.COST
    kinds: tuple[Kind, ...] = ()
    text, is_after_comma = bare(text), False
    while found := first_word(text, names, IDLE_WORDS | AMOUNT_WORDS):
        meaning, rest = found
        if isinstance(meaning, Size):
            if is_after_comma:
                return None  # Max may be a friend.
            if Kind.RAISE in kinds and plain_letters(text).startswith("на"):
                return None  # "By" in Russian, and "to" in Bulgarian.
            size = meaning if size is Size.COST else size
        elif meaning == (Kind.ALL_IN,):
            size, kinds = Size.ALL, kinds or meaning
        elif meaning and kinds not in ((), (Kind.BET,)):
            if meaning != (Kind.BET,) or kinds != (Kind.BLIND,):
                return None  # Only "bet" goes with another move's word.
        elif meaning:
            kinds = meaning
        text, is_after_comma = bare(rest), rest.startswith(",")
    amount = read_amount(text)
    is_free = {Kind.FOLD, Kind.SKIP} & set(kinds)
    if (text and (amount is None or size is Size.MOST)) or (is_free and size is not Size.COST):
        return None
    is_empty = not (kinds or text or size in (Size.MOST, Size.ALL))
    return None if is_empty or (size is Size.TOTAL and not text) else TypedMove(kinds, amount, size)


def read_amount(text: str) -> int | None:
    """With the words that may follow it, as in `50 chips, please`."""
    text = bare(text)
    if found := re.fullmatch(r"(.+?) ?([^\W\d]+)", text[:LONGEST]):
        is_idle = plain_letters(found[2]) in _words_for_chips() | IDLE_WORDS
        return read_amount(found[1]) if is_idle and found[0] == text else parse_amount(text)
    return parse_amount(text)


def plain_amounts(hand: HandView) -> list[Option]:
    """The moves that a bare number can mean. It is a blind only where no bet is on offer."""
    paying = [option for option in hand.options if option.low and option.kind not in _OPENINGS]
    return [option for option in paying if option.kind is not Kind.BLIND] or paying


def options_meant(hand: HandView, typed: TypedMove | None) -> list[Option]:
    kinds = set(typed.kinds if typed else ()) - {Kind.ALL_IN}  # Any move may take every chip.
    if Kind.SHOW in kinds:  # Where there is no Open, Compare takes its place.
        kinds.add(Kind.COMPARE)
    if typed and typed.size is Size.ALL and Kind.CALL in kinds:
        kinds.add(Kind.ALL_IN)
    named = [option for option in hand.options if option.kind in kinds]
    alike = [o for o in plain_amounts(hand) if all(o.kind in _ALIKE.get(k, ()) for k in kinds)]
    return named or alike


def move_meant(_: Language, hand: HandView, typed: TypedMove | None) -> Move | None:
    """None if the amount is missing or does not fit."""
    options = options_meant(hand, typed)
    if typed is None or not options:
        return None
    amount, most = typed.amount, Move(options[-1].kind, options[-1].high)
    if typed.size is Size.ALL:
        assert hand.turn is not None
        is_all = most.amount == hand.players[hand.turn].chips
        if amount not in (None, most.amount) or (Kind.CALL in typed.kinds and not is_all):
            return None
        if not is_all:
            move = words.move_label(_, most.kind, most.amount)
            raise Declined(_("You cannot go all-in now. The most is {move}.", move=move))
    if typed.size in (Size.ALL, Size.MOST):
        return most
    if amount is None:
        is_named = options[0].kind in typed.kinds or options[0].kind in _OPENINGS
        has_no_usual = options[0].kind in (Kind.BET, Kind.BLIND)
        return Move(options[0].kind, options[0].low) if is_named and not has_no_usual else None
    if typed.size is Size.TOTAL:
        amount -= _paid_of_stake(hand)
    fitting = (option for option in options if option.low <= amount <= option.high)
    return next((Move(option.kind, amount) for option in fitting), None)


def what_fits(_: Language, options: Sequence[Option]) -> str:
    return _("Give a whole number that fits: {moves}.", moves=words.ranges(_, options))


def _paid_of_stake(hand: HandView) -> int:
    """Nothing, unless the game's calls pay only what a player lacks."""
    may_raise = any(option.kind is Kind.RAISE for option in hand.options)
    calls = (option for option in hand.options if option.kind is Kind.CALL and may_raise)
    return next((hand.stake - call.low for call in calls), 0)


@cache
def _names(speakers: frozenset[Language]) -> dict[str, tuple[Kind, ...] | Size]:
    kinds: dict[str, tuple[Kind, ...]] = {"duel": (Kind.COMPARE,)}
    for _ in speakers | {language("en")}:
        for kind in Kind:
            name = spelling(words.move_label(_, kind, ""))
            kinds[name] = tuple(sorted({*kinds.get(name, ()), kind}))
    return {**dict.fromkeys(IDLE_WORDS, ()), **_SIZES, **kinds}


@cache
def _words_for_chips() -> frozenset[str]:
    texts = (words.chips(language(code), count) for code in NAMES for count in (1, 2, 5))
    return frozenset(plain_letters(text).split()[-1] for text in texts)
