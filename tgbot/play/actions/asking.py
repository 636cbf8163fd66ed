"""Asking the coach about a hand that is over or, in practice, about one's turn."""

import math
import re
from collections.abc import Iterator

from engine.computer.names import computer_name
from engine.group.views import TableView
from tgbot.core.questions import AboutTurn, Unanswered, has_moved, why_no_hint
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Declined, Me, Offer, Slot, Told
from tgbot.play.text.coaching import why_not


class _HandNumbers:
    def __contains__(self, value: object) -> bool:
        return re.fullmatch("[0-9]{1,16}", str(value)) is not None


class Review(Action):
    name, slot, values = "review", Slot.COACH, _HandNumbers()
    labels = (N_("Review"),)
    lasts = math.inf

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        hand = table.hand
        if hand is None or hand.turn is not None or not (me or table.solo):
            return
        people = (seat for seat, player in enumerate(hand.players) if not computer_name(player.id))
        if any(has_moved(hand, seat) for seat in (me.seats if me else people)):
            yield self.of_hand(_, table.serial)

    def of_hand(self, _: Language, serial: int) -> Offer:
        return self.offer(f"🎓 {_('Review')}", str(serial))

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        """With no value, it is about the last hand that they have played."""
        try:
            number = int(choice.value) if choice.value else None
            return Told(question=await change.hand_to_review(actor.player, number, actor.place))
        except Unanswered as unanswered:
            raise Declined(why_not(_, unanswered.why)) from None


class Hint(Action):
    name, slot = "hint", Slot.COACH
    labels = (N_("Hint"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if table.solo and not why_no_hint(table, me.player if me else None):
            yield self.offer(f"💡 {_('Hint')}")

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        table = change.view.table(choice.table)
        if why := why_no_hint(table, actor.player):
            raise Declined(why_not(_, why))
        return Told(question=AboutTurn(table.id, table.step))
