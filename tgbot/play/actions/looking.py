"""Looking at one's cards, which gives up a blind."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told


class Look(Action):
    name, slot = "look", Slot.CARDS
    labels = (N_("My cards"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if (hand := table.hand) and hand.turn is not None and (me is None or me.seat is not None):
            label = _("My cards (no blind)") if hand.blinds_open else _("My cards")
            yield self.offer(label, is_main=True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        change.apply(commands.Look(choice.table, actor.player, choice.hand))
        return Told(shows_cards=True)


def is_free_look(group: GroupView, player: PlayerId, choice: Choice) -> bool:
    """It costs no blind, so it can do no harm."""
    return choice.do == Look.name and group.own_cards(choice.table, player) is not None
