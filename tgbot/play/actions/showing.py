"""Showing one's cards after a hand."""

import math
from collections.abc import Iterator

from engine.computer.names import computer_name
from engine.group import commands
from engine.group.views import TableView
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told


class ShowCards(Action):
    name, slot = "show", Slot.EXTRA
    labels = (N_("Show cards"),)
    lasts = math.inf  # The engine says when it is too late.

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        hand = table.hand
        if hand is None or hand.turn is not None or table.solo:
            return
        people = (seat for seat, player in enumerate(hand.players) if not computer_name(player.id))
        if any(seat not in hand.shown and (me is None or seat == me.seat) for seat in people):
            yield self.offer(_("Show cards"))

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        change.apply(commands.ShowCards(choice.table, actor.player, choice.hand))
        return Told(_("Everyone can see your cards now."))
