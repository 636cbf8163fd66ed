"""Dealing, where the table does not do it by itself."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.views import TableView
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told
from tgbot.play.actions.computers import needs_opponent


class Deal(Action):
    name, slot = "deal", Slot.START
    labels = (N_("Deal"), N_("Next"))

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        is_due = table.phase in NEEDS_DEAL or (table.solo and table.phase is Phase.SVARA_DUE)
        if not is_due or needs_opponent(table) or table.is_paused:
            return
        # A group's keyboard has it from the start, so that no join moves the other buttons.
        is_shared = me is None and not table.solo
        if is_shared or (table.enough_players and (me is None or me.has_say(table))):
            yield self.offer(_("Next") if table.solo and table.hand else _("Deal"), is_main=True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        table, entropy = change.view.table(choice.table), change.entropy(40)
        by_organiser = not (table.solo or table.is_seated(actor.player)) and actor.organises(table)
        change.apply(commands.Deal(table.id, actor.player, choice.hand, entropy, by_organiser))
        return Told()
