"""The part of a frame that is one person's alone: their cards, their moves and their buttons."""

from functools import partial

import msgspec

from engine.group.phase import Phase
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from tgbot.languages.language import Language
from tgbot.miniapp.render.cards import Json, faces
from tgbot.miniapp.render.standing import standing
from tgbot.miniapp.render.table import SharedPart
from tgbot.play.action import Me, Offer, Slot
from tgbot.play.actions.again import PlayAgain
from tgbot.play.offers import offers
from tgbot.play.text import lessons, words
from tgbot.play.text.names import Names
from tgbot.play.text.table import away_note

_encode = msgspec.json.Encoder().encode


def has_own_part(group: GroupView, shared: SharedPart, player: PlayerId) -> bool:
    """All who are only watching get the same."""
    view = shared.view
    if view is None or view.phase is Phase.CLOSED or player in shared.names:
        return True
    gathering = view.gathering
    return (
        player == gathering.organiser
        or player in gathering.held
        or player in group.kept_out
        or player in group.entrants(view.id)
        or group.is_in_game(view.id, player)
    )


def own_part(
    _: Language, group: GroupView, shared: SharedPart, player: PlayerId, looked: int, more: Json
) -> bytes:
    """Their cards are in it only if `looked` is this hand, and the engine lets them be seen."""
    view = shared.view
    if view is None or view.phase is Phase.CLOSED:
        sitter = view and view.sitter(player)
        again = [] if view and view.label else list(PlayAgain().offers(_, view, None))
        return _encode({"buttons": again} | ({"seat": sitter.order} if sitter else {}) | more)
    sitter, hand, seat = view.sitter(player), view.hand, shared.seats.get(player)
    own: Json = {"seat": sitter.order} if sitter else {}
    me = Me(player, group, sitter, seat)
    own |= _buttons(_, view, me)
    for offer in offers(_, view, me, Slot.COACH):
        own["coach"] = offer
    own["isAwaited"] = player in shared.awaited
    if me.is_seated:
        own["isSeated"] = True
    else:
        own |= standing(_, group, view, player)
    if hand and seat is not None:
        if looked == view.serial and (cards := group.own_cards(view.id, player)):
            own["hand"], own["beats"] = faces(_, hand.rules.game, cards), words.percent(cards)
        has_left = sitter is None or sitter.left
        own["isBlind"] = hand.may_blind(seat) and not has_left
        if has_left and not view.tournament and group.lost_seat_to_clock(view.id, player):
            own["hasTimedOut"] = True
    has_choice = own["isAwaited"] or (own.get("isBlind") and seat in view.new_to_blinds)
    if has_choice and (hint := _hint(_, view, me, shared.names)):
        own["hint"] = hint
    return _encode(own | more)


def _buttons(_: Language, view: TableView, me: Me) -> dict[str, list[Offer]]:
    """One kind at a time lies under the thumb, and the menu has the rest."""
    found = partial(offers, _, view, me)
    way_back = found(Slot.SEAT) if me.is_away else []
    menu = way_back + found(Slot.MENU) + found(Slot.END)
    if moves := found(Slot.MOVE):
        return {"menu": menu, "moves": moves}
    if advance := found(Slot.ADVANCE):
        return {"menu": menu, "advance": advance}
    if not me.is_seated:  # They may be in line, or organise without a seat.
        leave = found(Slot.MENU) if me.player in view.gathering.line else []
        onward = leave + found(Slot.SEAT) + found(Slot.SETUP) + found(Slot.START)
    else:
        onward = found(Slot.SEAT) or found(Slot.SETUP) + found(Slot.START)
    extra = [] if view.phase is Phase.BETTING else found(Slot.EXTRA)
    return {"menu": menu, "buttons": found(Slot.ANSWER) or extra + onward}


def _hint(_: Language, view: TableView, me: Me, names: Names) -> str | None:
    if view.svara and view.phase is Phase.SVARA_OFFER:
        return _("Buy in for {amount}, or pass?", amount=view.svara.price)
    if view.hand is None or me.is_away:
        return away_note(_, view)
    by_seat = [names[player.id] for player in view.hand.players]
    return lessons.lesson(_, view, me.seats, by_seat)
