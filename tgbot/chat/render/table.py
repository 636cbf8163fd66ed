"""The table message: a header, a line for each player, what happens next, and the seal."""

import html
import re
import textwrap
from functools import lru_cache

from engine.group.phase import Phase
from engine.group.record import PublicSitter
from engine.group.views import TableView
from engine.hand.moves import Kind
from engine.hand.views import HandView
from engine.proof import seal_text
from tgbot.chat.render.keyboard import TableKeys
from tgbot.chat.render.markup import name_html
from tgbot.chat.render.remarks import Context, extra_notes, needed_notes
from tgbot.languages.language import Language
from tgbot.play.text import tournaments, words
from tgbot.play.text.games import game_words
from tgbot.play.text.gathering import table_name
from tgbot.play.text.history import with_serial
from tgbot.play.text.names import COMPUTER, Names, sitter_labels
from tgbot.play.text.result import verdict, winnings
from tgbot.play.text.table import last_move, presence
from tgbot.telegram.api.outgoing import Key, Outgoing

# What a phone shows of a hand in play, beside its players, above the keyboard.
_MOST_LINES, _LINE_WIDTH = 7, 40
_SHORT_TITLE = 6


def table_message(_: Language, view: TableView, secret: bytes, context: Context) -> Outgoing:
    labels = sitter_labels(_, view.sitters)
    lines = _lines(_, view, labels)
    header, notes = _header(_, view, context.title), needed_notes(_, view, labels, context)
    seal = [_seal(_, view)] if view.ending is None else []
    room = _MOST_LINES - sum(map(_height, [*header, *notes, *seal]))
    if context.title and view.phase is Phase.BETTING and (room < 0 or view.solo):
        # The limits, and most of a group's name, give way if that saves a line.
        title = context.title if view.solo else context.title[:_SHORT_TITLE].rstrip() + "…"
        heading, figures = _header(_, view, title)
        shorter = [heading.rpartition(" · ")[0], figures]
        if saved := sum(map(_height, header)) - sum(map(_height, shorter)):
            header, room = shorter, room + saved
    for note in extra_notes(_, view, labels, context):
        if view.phase is not Phase.BETTING or _height(note) <= room:
            notes.append(note)
            room -= _height(note)
    return Outgoing(
        "\n\n".join(["\n".join(block) for block in (header, lines, notes, seal) if block]),
        TableKeys(_, view, secret, context).rows(),
        notifies=bool(context.called),
    )


def aside_message(_: Language, view: TableView, secret: bytes, link: Key | None) -> Outgoing:
    """For a hand that is played in the Mini App. It is not edited, so nothing in it may date."""
    hand, labels = view.hand, sitter_labels(_, view.sitters)
    blocks = [_header(_, view)[:1]]
    if hand and hand.outcome:
        names = [name_html(labels[player.id]) for player in hand.players]
        blocks = [
            _header(_, view),
            _lines(_, view, labels),
            [verdict(_, hand, hand.outcome, names)],
        ]
    where = _("Played at the live table. Close that to play in the chat.")
    blocks.append([f"📱 {where}", _seal(_, view)])
    keys = TableKeys(_, view, secret, Context(link=link))
    return Outgoing("\n\n".join(map("\n".join, blocks)), keys.aside())


def _seal(_: Language, view: TableView) -> str:
    """A spoiler is still text to copy or forward, and unlike a link it forgives a stray thumb.

    Its digits fill a phone's line, and a hand in play has no other line to spare for its name.
    """
    digits = f"🔒 <tg-spoiler>{seal_text(view.next_digest)}</tg-spoiler>"
    return digits if view.phase is Phase.BETTING else f"{_('Seal of the next deck:')}\n{digits}"


def _lines(_: Language, view: TableView, labels: Names) -> list[str]:
    hand = view.hand
    seats = {player.id: seat for seat, player in enumerate(hand.players)} if hand else {}
    return [_line(_, view, s, labels[s.player], seats.get(s.player)) for s in view.sitters]


def _height(line: str) -> int:
    return 1 if len(line) <= _LINE_WIDTH else _wrapped_height(line)


@lru_cache(maxsize=1024)
def _wrapped_height(line: str) -> int:
    text = html.unescape(re.sub(r"<[^>]*>", "", line))
    if len(text) <= _LINE_WIDTH:
        return 1
    return len(textwrap.wrap(text, _LINE_WIDTH, break_on_hyphens=False))


def _header(_: Language, view: TableView, group: str = "") -> list[str]:
    hand, game = view.hand, f"<b>{_(game_words(view.rules.game).title)}</b>"
    game += f" · {name_html(group)}" if group else ""
    label = [table_name(_, view.label)] if view.label else []
    game = " · ".join([game, *label]) if hand is None else game
    if hand is None and view.tournament:
        return [" · ".join([game, *tournaments.kind_words(_, view.tournament.fast)])]
    if hand is None:
        return [f"{game} · {_('bets {limits}', limits=words.limits(_, view.rules))}"]
    rung = view.tournament.rung if view.tournament else None
    number = view.serial if rung is None else view.number  # Each match of the ladder begins at 1.
    title = [game, _("hand {number}", number=number)]
    if hand.outcome:
        title[-1] = with_serial(title[-1], number, view.serial)
    if hand.carried:
        title.append(_("svara"))
    title.append(_("result") if hand.outcome else words.limits(_, hand.rules))
    figures = [_("Bank: {amount}", amount=hand.bank)]
    if not hand.outcome:
        figures.append(_("Stake: {amount}", amount=hand.stake))
    if rung is not None:
        figures.append(tournaments.step_of(_, rung))
    return [" · ".join(title), " · ".join(figures + label)]


def _line(_: Language, view: TableView, sitter: PublicSitter, label: str, seat: int | None) -> str:
    hand, mark, name = view.hand, "", name_html(label)
    notes: list[str] = []
    if sitter.level:
        # A result's lines are long enough without the level.
        level = "" if hand and hand.outcome else f" ({_(words.LEVELS[sitter.level])})"
        name = f"{COMPUTER} {name}{level}"
    if hand and seat is not None:
        mark, notes = _part_in_hand(_, hand, seat)
        if view.svara and sitter.player in view.svara.buyers:
            notes.append(_("buys in"))
    elif hand and sitter.chips and not sitter.away and view.ending is None:
        notes.append(_("not in this hand"))
    if note := presence(_, view, sitter, is_dealt=seat is not None):
        notes.append(note)
    return " · ".join([f"{mark}{name} {_.number(sitter.chips)}", *notes])


def _part_in_hand(_: Language, hand: HandView, seat: int) -> tuple[str, list[str]]:
    """The mark before a player's name, and the notes after their chips."""
    player, outcome, last = hand.players[seat], hand.outcome, hand.players[seat].last
    notes = [made[0]] if (made := last_move(_, hand, seat)) else []
    if outcome:
        if seat in hand.shown:
            notes.append(words.shown_cards(_, hand.shown[seat]))
        is_winner = outcome.pots and seat in outcome.pots[0].shares
        return "🏆 " if is_winner else "", notes + winnings(_, hand, outcome, seat)
    if player.chips == 0 and not (last and last.kind is Kind.ALL_IN):
        notes.append(_("all-in"))
    if seat == hand.dealer:
        notes.append(_("dealer"))
    return "▶ " if seat == hand.turn else "", notes
