"""The part of a frame that is one person's alone: their cards, their moves and their buttons."""

import msgspec

from engine.computer.level import Level
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.record import PublicSitter
from engine.group.views import GroupView, TableView
from engine.hand.moves import Kind, PlayerId
from engine.hand.views import HandView
from tgbot.chat.render import lessons, words
from tgbot.chat.render.names import name_html
from tgbot.languages.language import Language
from tgbot.miniapp.frames import Deed
from tgbot.miniapp.render.cards import Json, faces
from tgbot.miniapp.render.table import SharedPart
from tgbot.miniapp.render.words import away_note, plain

_encode = msgspec.json.Encoder().encode


def own_part(
    _: Language, group: GroupView, shared: SharedPart, player: PlayerId, looked: int
) -> bytes:
    """Their cards are in it only if `looked` is this hand, and the engine lets them be seen."""
    view = shared.view
    if view is None:
        return b"{}"
    sitter, hand, seat = view.sitter(player), view.hand, shared.seats.get(player)
    me: Json = {"seat": sitter.order} if sitter else {}
    if view.phase is Phase.CLOSED:
        return _encode(me)
    if hand and seat is not None:
        if looked == view.serial and (cards := group.own_cards(view.id, player)):
            me["hand"] = faces(_, hand.rules.game, cards)
            me["beats"] = words.percent(cards)
        has_left = sitter is None or sitter.left
        me["isBlind"] = hand.may_blind(seat) and not has_left
        if (
            sitter
            and sitter.left
            and not view.tournament
            and group.lost_seat_to_clock(view.id, player)
        ):
            me["hasTimedOut"] = True
        if hand.turn == seat:
            _add_turn(_, me, view, hand, shared)
        elif not has_left and view.holds_cards(player) and hand.players[seat].chips:
            price = group.call_price(view.id, seat)
            me["advance"] = {
                "folds": group.auto_fold_since(view.id, player) is not None,
                "calls": price is not None and price == group.auto_call(view.id, player),
                "call": price,
            }
    me["isAwaited"] = player in shared.awaited
    if "moves" not in me and "advance" not in me:
        me["buttons"] = _buttons(_, group, view, sitter, player, seat)
    if sitter and sitter.stays:
        me["isSeated"], me["isAway"] = True, sitter.away
        if sitter.away and "moves" in me:
            me["hint"] = away_note(_, view)
    if view.svara and player in view.svara.waiting:
        me["hint"] = _("Buy in for {amount}, or pass?", amount=view.svara.price)
    return _encode(me)


def _add_turn(_: Language, me: Json, view: TableView, hand: HandView, shared: SharedPart) -> None:
    me["moves"] = [(option.kind, option.low, option.high) for option in hand.options]
    has_duel = any(option.kind is Kind.COMPARE for option in hand.options)
    names = [name_html(shared.labels[player.id]) for player in hand.players] if has_duel else []
    if lesson := lessons.lesson(_, hand, view.mover_has_tried, names):
        me["hint"] = plain(lesson)


def _buttons(
    _: Language,
    group: GroupView,
    view: TableView,
    sitter: PublicSitter | None,
    player: PlayerId,
    seat: int | None,
) -> list[Json]:
    if view.svara and player in view.svara.waiting:
        buy = _button(_("Svara {amount}", amount=view.svara.price), Deed.SVARA, is_main=True)
        return [_button(_("Pass"), Deed.SVARA) | {"yes": False}, buy]
    buttons = []
    result = view.hand if view.phase is not Phase.BETTING and not view.solo else None
    if result and seat is not None and seat not in result.shown:
        buttons.append(_button(_("Show cards"), Deed.SHOW_CARDS))
    if sitter is None or not sitter.stays or sitter.away:
        may_enter = view.tournament is None or (sitter is None and view.tournament.takes_entries)
        if (may_enter and not view.closing) or (sitter and sitter.stays):
            buttons.append(_button(_("Join"), Deed.JOIN, is_main=True))
        return buttons
    if view.offers_rebuy and group.may_rebuy(view.id, player):
        return [*buttons, _button(_("Rebuy"), Deed.REBUY, is_main=True)]
    if view.solo and not any(each.level for each in view.seated()):
        return [
            _button(words.sentence_case(_, _(words.LEVELS[level])), Deed.PRACTISE, is_main=True)
            | {"level": level}
            for level in Level
        ]
    is_short = view.phase is Phase.RESULT and not view.enough_players and not view.tournament
    has_room = len(view.seated()) < view.rules.game.most_players
    if has_room and (is_short or view.phase is Phase.LOBBY):
        buttons.append(_button(_("Add computer"), Deed.ADD_COMPUTER))
    if view.phase in NEEDS_DEAL and view.enough_players:
        label = _("Next") if view.solo and view.hand else _("Deal")
        buttons.append(_button(label, Deed.DEAL, is_main=True))
    return buttons


def _button(label: str, deed: Deed, is_main: bool = False) -> Json:
    return {"label": label, "do": deed, "isMain": is_main}
