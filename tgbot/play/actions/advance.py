"""Folding or calling before one's turn. An offer's step is what its player has paid so far."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.phase import Phase
from engine.group.views import TableView
from engine.hand.moves import Kind
from engine.hand.record import PublicPlayer
from engine.refusal import Reason, Refused
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import AMOUNT, Action, Actor, Choice, Me, Offer, Slot, Told, Weight
from tgbot.play.actions.moving import warnings
from tgbot.play.text import words

_DOUBLE_TAP_SECONDS = 2


class FoldInAdvance(Action):
    name, slot, values = "auto", Slot.ADVANCE, ("", "on", "off")
    labels = (N_("Auto-fold"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if me is None and table.phase is Phase.BETTING and not table.solo:
            yield self.offer(_("Auto-fold"))  # A shared button cannot show whether it is on.
        elif me and (own := _waiting_for_turn(table, me)):
            is_on = me.group.auto_fold_since(table.id, me.player) is not None
            yield Offer(self.name, _("Fold"), "off" if is_on else "on", step=own.paid, is_on=is_on)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        if choice.value:
            _require_same_turn(change, actor, choice)
            on = choice.value == "on"
        else:
            asked = change.view.auto_fold_since(choice.table, actor.player)
            on = asked is None or change.now - asked < _DOUBLE_TAP_SECONDS
        is_mover = actor.player in change.view.status(choice.table).awaited
        change.apply(commands.AutoFold(choice.table, actor.player, choice.hand, on))
        if not on:
            return Told(_("Auto-fold is off."), Weight.ECHO)
        if is_mover:
            return Told(_("It was your turn, so you gave it up at once."), Weight.ECHO)
        return Told(_("You fold when your turn comes. Another tap takes that back."))


class CallInAdvance(Action):
    """Its price differs from seat to seat, so no shared keyboard has it."""

    name, slot, values = "auto_call", Slot.ADVANCE, ("on", "off")

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        own = _waiting_for_turn(table, me) if me else None
        if me is None or me.seat is None or own is None:
            return
        if (price := me.group.call_price(table.id, me.seat)) is not None:
            is_on = price == me.group.auto_call(table.id, me.player)
            label, value = words.move_label(_, Kind.CALL, AMOUNT), "off" if is_on else "on"
            asks = () if is_on else warnings(_, Kind.CALL, price, own.chips)
            yield Offer(self.name, label, value, price, price, own.paid, is_on=is_on, warnings=asks)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        _require_same_turn(change, actor, choice)
        price = choice.amount if choice.value == "on" else None
        change.apply(commands.AutoCall(choice.table, actor.player, choice.hand, price))
        return Told()


def _waiting_for_turn(table: TableView, me: Me) -> PublicPlayer | None:
    hand = table.hand
    if hand is None or me.seat is None or hand.turn in (None, me.seat):
        return None
    own = hand.players[me.seat]
    return own if me.sitter and not me.sitter.left and own.chips and not own.folded else None


def _require_same_turn(change: Change, actor: Actor, choice: Choice) -> None:
    """A tick that was held up must not reach past a move that its player has made meanwhile."""
    hand = change.view.table(choice.table).hand
    if hand and any(p.id == actor.player and p.paid != choice.step for p in hand.players):
        raise Refused(Reason.STALE)
