"""Which move somebody means by what they have typed."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.hand.moves import Kind, Move, Option
from engine.hand.views import HandView
from tgbot.languages.language import Language, language, plain_letters
from tgbot.play.numbers import parse_amount
from tgbot.play.text import words

_LONGEST_TEXT = 64
_EVERYTHING = ("all", "all in", "allin", "max")


class TypedMove(NamedTuple):
    kinds: tuple[Kind, ...]  # empty for a bare number
    amount: int | None
    is_most: bool = False


def read_move(speakers: Iterable[Language], text: str) -> TypedMove | None:
    """Such as `120`, `raise 120`, `raise to 120`, `fold` or `all in`."""
    if (amount := parse_amount(text.rstrip(".!"))) is not None:
        return TypedMove((), amount)
    found = re.fullmatch(r"([^\d]+?)(?: (\d.*?))?[.!]*", plain_letters(text[:_LONGEST_TEXT]))
    if found is None or len(text) > _LONGEST_TEXT:
        return None
    word = re.sub(r" (to|for|до|на|за)$", "", found[1]).replace("-", " ")
    amount = parse_amount(found[2] or "")
    kinds = tuple(
        kind
        for _ in (*speakers, language("en"))
        for kind in Kind
        if plain_letters(words.move_label(_, kind, "")).replace("-", " ") == word
    )
    if (word in _EVERYTHING or Kind.ALL_IN in kinds) and not found[2]:
        return TypedMove((), None, is_most=True)
    return TypedMove(kinds, amount) if kinds and (amount is not None or not found[2]) else None


def plain_amounts(hand: HandView) -> list[Option]:
    """The moves that a bare number can mean. It is a blind only where no bet is on offer."""
    paying = [
        option
        for option in hand.options
        if option.low and option.kind not in (Kind.DECLARE, Kind.COMPARE)
    ]
    return [option for option in paying if option.kind is not Kind.BLIND] or paying


def options_meant(hand: HandView, typed: TypedMove | None) -> list[Option]:
    named = [option for option in hand.options if typed and option.kind in typed.kinds]
    # People say "bet" for a raise, and "raise" for a first bet.
    is_loose = typed is None or not typed.kinds or {Kind.BET, Kind.RAISE} & set(typed.kinds)
    return named or (plain_amounts(hand) if is_loose else [])


def move_meant(options: Sequence[Option], typed: TypedMove | None) -> Move | None:
    if typed is None or not options:
        return None
    if typed.is_most:
        return Move(options[-1].kind, options[-1].high)
    if typed.amount is None:
        return Move(options[0].kind, options[0].low) if options[0].kind in typed.kinds else None
    fitting = (option for option in options if option.low <= typed.amount <= option.high)
    return next((Move(option.kind, typed.amount) for option in fitting), None)
