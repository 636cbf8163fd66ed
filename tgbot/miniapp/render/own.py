"""The part of a frame that is one person's alone: their cards, their moves and their buttons."""

from functools import partial

import msgspec

from engine.group.phase import Phase
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from engine.hand.views import HandView
from tgbot.languages.language import Language
from tgbot.miniapp.render.cards import Json, faces
from tgbot.miniapp.render.standing import standing
from tgbot.miniapp.render.table import SharedPart
from tgbot.play.action import Me, Offer, Slot
from tgbot.play.actions.again import PlayAgain
from tgbot.play.actions.asking import Review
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
        again = [] if view and view.label else last_buttons(_, group, view, player)
        return _encode({"buttons": again} | ({"seat": sitter.order} if sitter else {}) | more)
    me, hand = Me.at(group, view, player), view.hand
    sitter, seat = me.sitter, me.seat
    own: Json = {"seat": sitter.order} if sitter else {}
    own |= _buttons(_, view, me)
    for offer in offers(_, view, me, Slot.COACH):
        own["coach"] = offer
    own["isAwaited"] = player in shared.awaited
    if me.is_seated:
        own["isSeated"] = True
        if not hand and offers(_, view, me, Slot.GAME):
            own["mayChooseGame"] = True
        is_left_out = seat is None and not me.is_away
        if hand and is_left_out and _fills_the_felt(hand):
            own["status"] = _("You play from the next hand.")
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


def _fills_the_felt(hand: HandView) -> bool:
    """Then there is no room to show a newcomer's seat."""
    return not hand.outcome and len(hand.players) == hand.rules.game.most_players


def last_buttons(
    _: Language, group: GroupView, closed: TableView | None, player: PlayerId
) -> list[Offer]:
    """Unshown cards went with the table, so only shown ones can be reviewed."""
    again = list(PlayAgain().offers(_, closed, None))
    if closed and closed.hand and (me := Me.at(group, closed, player)).seat in closed.hand.shown:
        return [*Review().offers(_, closed, me), *again]
    return again


def _buttons(_: Language, view: TableView, me: Me) -> dict[str, list[Offer]]:
    """One kind at a time lies under the thumb, and the menu has the rest."""
    found = partial(offers, _, view, me)
    menu = (found(Slot.SEAT) if me.is_away else []) + found(Slot.MENU, Slot.END)
    # Whoever has no seat may be in line, or organise without one.
    leave = found(Slot.MENU) if not me.is_seated and me.player in view.gathering.line else []
    if view.hand and view.phase is Phase.BETTING:
        if me.seat == view.hand.turn:
            return {"menu": menu, "moves": found(Slot.MOVE)}
        if advance := found(Slot.ADVANCE):
            return {"menu": menu, "advance": advance}
        return {"menu": menu, "buttons": leave + found(Slot.SEAT)}
    if me.is_seated:
        onward = found(Slot.SEAT) or found(Slot.SETUP, Slot.START)
    else:
        onward = leave + found(Slot.SEAT, Slot.SETUP, Slot.START)
    return {"menu": menu, "buttons": found(Slot.ANSWER) or found(Slot.EXTRA) + onward}


def _hint(_: Language, view: TableView, me: Me, names: Names) -> str | None:
    if view.svara and view.phase is Phase.SVARA_OFFER:
        return _("Buy in for {amount}, or pass?", amount=view.svara.price)
    if view.hand is None or me.is_away:
        return away_note(_, view)
    by_seat = [names[player.id] for player in view.hand.players]
    return lessons.lesson(_, view, me.seats, by_seat)
