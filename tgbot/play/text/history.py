"""A past hand, move by move."""

from collections.abc import Sequence

from engine.hand.views import HandView, recorded_view
from tgbot.core.stored.history import PastHand
from tgbot.languages.language import Language
from tgbot.play.text import words
from tgbot.play.text.games import game_words
from tgbot.play.text.names import Markup, Names, distinct
from tgbot.play.text.result import duel_line, verdict, winnings

# Telegram ignores the markup past 100 entities, and an unmarked name may turn into a link.
_MOST_MOVES = 45


# Of a message's 4,096 characters, eleven shown hands and their verdict can take nearly half.
_ROOM_FOR_MOVES = 2000


def with_serial(text: str, shown_as: int, serial: int) -> str:
    """A ladder match counts its hands from 1. The serial still finds one after the next match."""
    return text if shown_as == serial else f"{text} (#{serial})"


def hand_name(_: Language, past: PastHand) -> str:
    return with_serial(_("hand {number}", number=past.shown_as), past.shown_as, past.serial)


def move_lines(_: Language, hand: HandView, who: Sequence[str]) -> list[str]:
    """`who` are the names by seat, as the screen writes them."""
    return [
        f"{who[played.seat]} · {words.move_made(_, played)}"
        + (f". {duel_line(_, duel, who)}" if duel else "")
        for played, duel in hand.story()
    ]


def replay(_: Language, markup: Markup, past: PastHand, names: Names) -> str:
    hand, outcome = recorded_view(past.hand), past.hand.outcome
    who = [markup.name(label) for label in distinct(_, (names[p.id] for p in hand.players))]

    title = [markup.bold(_("History")), hand_name(_, past)]
    if (game := game_words(hand.rules.game).title) != "Seka":
        title.append(_(game))
    if hand.carried:
        title.append(_("svara"))
    log = move_lines(_, hand, who)[2 * len(hand.duels) - _MOST_MOVES :]
    while sum(map(len, log)) > _ROOM_FOR_MOVES:
        del log[0]
    moves = [_("{name} deals.", name=who[hand.dealer])]
    if earlier := hand.moves - len(log):
        moves.append("… " + _.plural("{count} earlier move", "{count} earlier moves", earlier))
    moves += log
    ends = []
    for seat, name in enumerate(who):
        cards = [words.shown_cards(_, hand.shown[seat])] if seat in hand.shown else []
        if parts := cards + winnings(_, hand, outcome, seat):
            ends.append(" · ".join([name, *parts]))
    bank = _("The bank was {amount}.", amount=hand.bank)
    blocks = [" · ".join(title), "\n".join(moves), "\n".join(ends)]
    blocks.append(f"{bank} {verdict(_, hand, outcome, who)}")
    return "\n\n".join(blocks)
