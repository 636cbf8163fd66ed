"""The game's words, shared by every message that uses them."""

import math
from collections.abc import Iterable
from functools import lru_cache

from engine.computer.level import Level
from engine.games.game import Game
from engine.games.score import Combination, ScoredCards
from engine.hand.moves import Kind, Option, Played
from engine.rules import Rules
from tgbot.languages.language import N_, Language
from tgbot.play.text.games import game_words

COMBINATIONS = {
    Combination.THREE_OF_A_KIND: N_("three of a kind"),
    Combination.THREE_OF_A_SUIT: N_("three of a suit"),
    Combination.TWO_ACES: N_("two aces"),
    Combination.TWO_OF_A_SUIT: N_("two of a suit"),
    Combination.HIGH_CARD: N_("high card"),
    Combination.THREE_SEVENS: N_("three sevens"),
    Combination.THREE_SIXES: N_("three sixes"),
    Combination.PAIR_AND_JOKER: N_("a pair and the joker"),
    Combination.TWO_SEVENS: N_("two sevens"),
}
MEDALS = ("🥇", "🥈", "🥉")
LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}
# Translators: these are buttons, up to three in a row on a phone. Keep each very short.
_MOVES = {
    Kind.BLIND: N_("Blind {amount}"),
    Kind.SKIP: N_("Skip"),
    Kind.BET: N_("Bet {amount}"),
    Kind.CALL: N_("Call {amount}"),
    Kind.RAISE: N_("Raise {amount}"),
    Kind.ALL_IN: N_("All-in {amount}"),
    Kind.FOLD: N_("Fold"),
    Kind.DECLARE: N_("Open {amount}"),
    Kind.SHOW: N_("Open"),
    Kind.COMPARE: N_("Compare {amount}"),
}
# Translators: these follow the name of a player of any gender, as their last move.
_MOVES_MADE = {
    Kind.BLIND: N_("blind {amount}"),
    Kind.SKIP: N_("no blind"),
    Kind.BET: N_("bet {amount}"),
    Kind.CALL: N_("called {amount}"),
    Kind.RAISE: N_("raised {amount}"),
    Kind.ALL_IN: N_("all-in {amount}"),
    Kind.FOLD: N_("folded"),
    Kind.DECLARE: N_("opens for {amount}"),
    Kind.SHOW: N_("opened"),
    Kind.COMPARE: N_("compared for {amount}"),
}


@lru_cache(maxsize=4096)
def move_label(_: Language, kind: Kind, amount: int | str) -> str:
    return _(_MOVES[kind], amount=amount)


@lru_cache(maxsize=4096)
def move_made(_: Language, played: Played) -> str:
    if played.late and played.kind is Kind.FOLD:
        return _("folded, out of time")
    return _(_MOVES_MADE[played.kind], amount=played.amount)


def ranges(_: Language, options: Iterable[Option]) -> str:
    """Such as `Call 32, Raise 64–500`."""
    return ", ".join(move_label(_, option.kind, _span(_, option)) for option in options)


def limits(_: Language, rules: Rules) -> str:
    return f"{_.number(rules.minimum)}–{_.number(rules.maximum) if rules.maximum else '∞'}"


@lru_cache(maxsize=256)
def duration(_: Language, seconds: float) -> str:
    whole = math.ceil(round(seconds, 3))
    if whole >= 3600 and whole % 3600 == 0:
        return _("{hours} h", hours=whole // 3600)
    if whole >= 600 or (whole >= 120 and whole % 60 == 0):
        return _("{minutes} min", minutes=whole // 60)
    return _("{seconds} s", seconds=whole)


def chips(_: Language, count: int) -> str:
    return _.plural("{count} chip", "{count} chips", count)


def worth(_: Language, hand: ScoredCards) -> str:
    return f"{hand.points}, {_(COMBINATIONS[hand.combination])}"


def shown_cards(_: Language, hand: ScoredCards) -> str:
    return f"{' '.join(hand.cards)} · {worth(_, hand)}"


def brief_cards(hand: ScoredCards) -> str:
    return f"{' '.join(hand.cards)} · {hand.points}"


def percent(hand: ScoredCards) -> int:
    """Even the best hand ties with some, so this is never 100."""
    return min(99, round(100 * hand.beats))


def own_cards(_: Language, game: Game, hand: ScoredCards) -> str:
    """The private alert: three cards, their points, why, and how good that is."""
    points = _.plural("{count} point", "{count} points", hand.points)
    why = _(COMBINATIONS[hand.combination])
    if len(hand.terms) > 1:
        why += f" ({' + '.join(map(str, hand.terms))})"
    lines = [f"{points}: {why}", _("This beats {share}% of all hands.", share=percent(hand))]
    if hand.has_joker:
        lines.append(_(game_words(game).joker))
    return f"{' '.join(hand.cards)}\n\n" + "\n".join(lines)


def addressed(_: Language, names: list[str], text: str, mark: str = ":") -> str:
    """With no names, it is for a private chat."""
    return f"{_.listing(names)}{mark} {text}" if names else sentence_case(_, text)


def sentence_case(_: Language, text: str) -> str:
    # `upper` does not know that the capital of a Turkish i keeps its dot.
    return ("İ" if _.code in ("tr", "az") and text[0] == "i" else text[0].upper()) + text[1:]


def _span(_: Language, option: Option) -> str:
    low = _.number(option.low)
    return low if option.low == option.high else f"{low}–{_.number(option.high)}"
