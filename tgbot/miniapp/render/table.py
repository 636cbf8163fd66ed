"""What everyone who looks at a table is shown. It is made from public views alone."""

from collections.abc import Container

import msgspec
from msgspec import Struct

from engine.group.commands import Ending
from engine.group.phase import Phase
from engine.group.record import PublicSitter
from engine.group.views import TableView, recorded_table
from engine.group.waiting import Wait, Waiting
from engine.hand.moves import Kind, PlayerId
from engine.hand.views import HandView
from engine.proof import seal_text
from engine.rules import Pace
from tgbot.core.screens import Reading
from tgbot.core.stored.audience import Flash
from tgbot.languages.language import Language
from tgbot.miniapp.render.cards import Json, faces
from tgbot.play.actions.computers import needs_opponent
from tgbot.play.text import words
from tgbot.play.text.games import game_words
from tgbot.play.text.gathering import field_size, line_notes, table_name
from tgbot.play.text.names import PLAIN, Names, name_plain, sitter_labels
from tgbot.play.text.night import early_end
from tgbot.play.text.result import duel_line, is_winner, side_payments, why_duel_went
from tgbot.play.text.table import (
    countdown,
    held_up,
    last_move,
    presence,
    result_lines,
    waiting_lines,
)
from tgbot.play.text.tournaments import is_played_out, level_line, step_of

_CLOCKED = (Wait.MOVE, Wait.SVARA_ANSWERS, Wait.PAUSE)
_NAMED_IN_LINE = 3
_encode = msgspec.json.Encoder().encode


class Seat(Struct, omit_defaults=True, rename="camel"):
    id: int
    name: str
    chips: int
    is_computer: bool = False
    is_dealt: bool = False
    is_dealer: bool = False
    is_awaited: bool = False
    is_out: bool = False  # of this hand
    is_winner: bool = False
    paid: int = 0
    move: Kind | None = None
    note: str = ""
    bet: int = 0  # what their last move cost
    last: tuple[str, Kind] | None = None  # that move, where the note may tell how it ended instead
    shown: Json | None = None


class Setting(Struct, frozen=True):
    place: int | None
    title: str  # of its chat
    is_barred: bool  # Telegram refuses the bot the table's message


class SharedPart(Struct, frozen=True):
    json: bytes
    view: TableView | None = None
    awaited: tuple[PlayerId, ...] = ()
    names: Names = {}
    seated: Container[PlayerId] = ()  # of whom it is sure that they have not left


def shared_part_at(
    _: Language, group: Reading, setting: Setting, table_id: int | None, pace: Pace
) -> SharedPart:
    """With no table, it is how the last one there ended."""
    if table_id and (status := group.view.tables.get(table_id)):
        view, wait = group.view.table(table_id), group.view.waiting(table_id, pace)
        return _shared_part(_, group, setting, view, status.awaited, wait)
    ended = group.ended_in(setting.place)
    if record := group.parting_of(table_id) if table_id else ended and ended.record:
        return _shared_part(_, group, setting, recorded_table(record), (), None)
    table = {"id": 0, "title": _("Seka"), "seats": [], "notes": [_("No table is open here.")]}
    return SharedPart(_encode(table | {"isOver": True, "venue": venue(_, setting.title, None)}))


def _shared_part(
    _: Language,
    group: Reading,
    setting: Setting,
    view: TableView,
    awaited: tuple[PlayerId, ...],
    wait: Waiting | None,
) -> SharedPart:
    hand = view.hand
    names = {p: name_plain(label) for p, label in sitter_labels(_, view.sitters).items()}
    seats = {player.id: seat for seat, player in enumerate(hand.players)} if hand else {}
    table: Json = {
        "id": view.id,
        "group": group.key,
        "hand": view.number,
        "serial": view.serial,
        "step": view.step,
        "title": _(game_words(view.rules.game).title),
        "venue": venue(_, setting.title, view),
        "about": _about(_, view, group.now),
        "seal": seal_text(view.next_digest),
        "seats": [
            _seat(_, view, s, names[s.player], seats.get(s.player), s.player in awaited)
            for s in view.sitters
        ],
        "notes": _notes(_, view, names),
    }
    if setting.is_barred:
        # Translators: one line of 40 characters.
        table["trouble"] = _("I cannot write in this table's chat.")
    if view.label:
        table["label"] = view.label
    elif _is_final(view):
        table["isFinal"] = True
    if hand:
        table["bank"] = hand.bank
        table["isResult"] = hand.outcome is not None
        table["isPaid"] = bool(hand.outcome and hand.outcome.pots)
        table["stake"] = hand.stake
    if hand and (hand.duels or hand.shown):
        table |= _order_of_play(hand, {sitter.player: sitter.order for sitter in view.sitters})
    if flashes := group.flashes(view.id):
        table["flashes"] = [
            _flash(_, each, s, names)
            for each in flashes
            if (s := view.sitter(each.player)) and each.during in (0, view.number)
        ]
    if wait and wait.wait in _CLOCKED and wait.deadline is not None:
        table["clock"] = {"ends": wait.deadline, "seconds": wait.seconds}
    if view.phase is Phase.CLOSED and not view.label:
        ended = group.ended_in(setting.place)
        table["isOver"], table["hasSummary"] = True, bool(ended and (ended.places or ended.night))
    seated = [sitter.player for sitter in view.sitters if not (sitter.left or sitter.away)]
    return SharedPart(_encode(table), view, awaited, names, seated)


def venue(_: Language, chat_title: str, view: TableView | None) -> str:
    title, progress = name_plain(chat_title), view.tournament if view else None
    if view and view.label:
        return f"{table_name(_, view.label)} · {title}"
    if view and _is_final(view):
        return f"{_('Final table')} · {title}"
    return _("Ladder") if progress and progress.rung is not None else title


def _is_final(view: TableView) -> bool:
    """For a table with no other beside it. An early end closes those too."""
    is_large = bool(view.tournament and view.tournament.entrants)
    return is_large and (view.ending is None or is_played_out(view))


def _order_of_play(hand: HandView, ids: dict[PlayerId, int]) -> Json:
    """Who has just fought a duel, and in what order a showdown's cards are turned."""
    order: Json = {}
    if hand.duels and (duel := hand.duels[-1]).move == hand.moves:
        order["duel"] = [ids[hand.players[at].id] for at in (duel.asker, duel.rival)]
    if hand.shown:
        first, count = hand.opener or 0, len(hand.players)
        duellists = [at for duel in hand.duels for at in (duel.asker, duel.rival)]
        seats = [*duellists, *sorted(hand.shown, key=lambda at: (at - first) % count)]
        order["reveal"] = [ids[hand.players[at].id] for at in dict.fromkeys(seats)]
    return order


def _flash(_: Language, flash: Flash, sitter: PublicSitter, names: Names) -> Json:
    if flash.reaction:
        return {"at": flash.at, "seat": sitter.order, "reaction": flash.reaction}
    cards = " ".join(flash.cards)
    text = _("{name} shows the last hand: {cards}", name=names[flash.player], cards=cards)
    return {"at": flash.at, "seat": sitter.order, "text": text}


def _about(_: Language, view: TableView, now: float) -> list[str]:
    hand, parts = view.hand, []
    rung = view.tournament.rung if view.tournament else None
    if hand:
        parts.append(_("hand {number}", number=view.serial if rung is None else view.number))
    if hand and hand.carried:
        parts.append(_("svara"))
    if view.tournament and not hand:
        parts.append(_("Tournament"))
    else:
        parts.append(words.limits(_, hand.rules if hand else view.rules))
    if rung is not None:
        parts.append(step_of(_, rung))
    if view.tournament and view.tournament.left and view.ending in (None, Ending.MERGED):
        parts.append(field_size(_, view.tournament))
    if view.stopping:
        return [" · ".join(parts), countdown(_, view, view.stopping, now)]
    is_climbing = view.phase is not Phase.CLOSED
    ante = hand.rules.minimum if hand and hand.turn is not None else view.rules.minimum
    level = [level_line(_, view.tournament, ante)] if view.tournament and is_climbing else []
    return [" · ".join(parts), *level]


def _notes(_: Language, view: TableView, names: Names) -> list[str]:
    hand, duels = view.hand, []
    if hand and hand.duels and (hand.outcome or hand.duels[-1].move == hand.moves):
        duel, by_seat = hand.duels[-1], [names[player.id] for player in hand.players]
        duels = [f"{duel_line(_, duel, by_seat)} {why_duel_went(_, hand, duel)}"]
    if hand and hand.turn is not None:
        return duels
    notes = result_lines(_, view, names)
    if hand and hand.outcome:
        notes[1:1] = [
            f"{names[player.id]}: {' · '.join(paid)}"
            for at, player in enumerate(hand.players)
            if (paid := side_payments(_, hand, hand.outcome, at))
        ]
    if view.is_paused:  # The felt has no room for a long result beside that.
        notes = notes[:1]
    waiting = [] if hand else line_notes(_, PLAIN, view, _NAMED_IN_LINE)
    return duels + notes + waiting + _waiting(_, view, names)


def _waiting(_: Language, view: TableView, names: Names) -> list[str]:
    """It names no button or command: each reader's own buttons say what they can do."""
    lines = waiting_lines(_, view, names)
    if view.ending is Ending.MERGED or held_up(_, view) in lines:
        return lines
    if view.ending is Ending.CUT_OFF and not view.refunded:
        return [_("The table closed because I could not write in its chat.")]
    if view.phase is Phase.CLOSED and view.tournament and (view.number or view.tournament.entrants):
        return lines if is_played_out(view) else [*lines, early_end(_, view.tournament.rung)]
    if view.phase is Phase.CLOSED:
        return (
            lines[:1] if view.refunded or view.ending is Ending.WON else [_("The table is closed.")]
        )
    if not lines or needs_opponent(view) or (view.svara and view.enough_players):
        return lines
    if view.enough_players:
        return [_("Waiting for the deal.")]
    if view.tournament and view.hand:
        return [_("The tournament is paused."), lines[-1]]
    return [_("Waiting for players.")]


def _seat(
    _: Language, view: TableView, sitter: PublicSitter, name: str, at: int | None, is_awaited: bool
) -> Seat:
    seat = Seat(sitter.order, name, sitter.chips, sitter.level is not None)
    seat.is_awaited = is_awaited
    if view.hand and at is not None:
        _fill_in(_, seat, view.hand, at)
        if view.svara and sitter.player in view.svara.buyers:
            seat.note, seat.move, seat.is_out = _("buys in"), Kind.CALL, False
    elif view.hand:
        seat.is_out, seat.note = True, _("not in this hand")
    elif sitter.level:
        seat.note = _(words.LEVELS[sitter.level])
    is_playing = seat.is_dealt and not seat.is_out and seat.note
    if not is_playing and (note := presence(_, view, sitter, seat.is_dealt)):
        seat.note, seat.move = note, None
    return seat


def _fill_in(_: Language, seat: Seat, hand: HandView, at: int) -> None:
    player, outcome = hand.players[at], hand.outcome
    seat.is_dealt, seat.is_dealer = True, at == hand.dealer
    seat.is_out, seat.paid = player.folded, player.paid
    if player.last:
        seat.bet = 0 if outcome or player.folded else player.last.amount
        if outcome or hand.duels:
            seat.last = words.move_made(_, player.last), player.last.kind
    if made := last_move(_, hand, at):
        seat.note, seat.move = made
    if outcome:
        seat.is_winner = at in outcome.tied or is_winner(outcome, at)
        if is_winner(outcome, at) and (net := hand.net(at)):  # The notes have the rest.
            seat.note, seat.move = _.signed(net), None
        if at in hand.shown:
            seat.shown = faces(_, hand.rules.game, hand.shown[at])
    elif player.chips == 0 and not player.folded and seat.move is not Kind.ALL_IN:
        seat.note, seat.move = _("all-in"), Kind.ALL_IN
