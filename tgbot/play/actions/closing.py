"""Ending the evening for everyone. In the chat it is /stop, which can also name a later time."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.views import TableView
from engine.hand.moves import PlayerId
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Declined, Me, Offer, Slot, Told

FOR_THE_ORGANISER = N_(
    "That would close every table, so it is for the organiser. /leave gives up your own seat."
)


class CloseTable(Action):
    name, slot = "close", Slot.END

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        is_admins_call = table.tournament and table.has_begun
        if (
            me
            and me.is_seated
            and _may_end(table, me.player)
            and not (table.solo or table.closing or is_admins_call)
        ):
            text = _("This ends the game for everyone. Tap again to close the table.")
            yield Offer(self.name, _("End the game"), warnings=((0, text),))

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        if not change.view.is_in_game(choice.table, actor.player):
            raise Declined(_("You are not seated at this table, so you cannot close it."))
        if not _may_end(change.view.table(choice.table), actor.player):
            raise Declined(_(FOR_THE_ORGANISER))
        change.apply(commands.Stop(choice.table))
        is_open = choice.table in change.view.tables
        return Told(_("The table closes after this hand.") if is_open else "")


def _may_end(table: TableView, player: PlayerId) -> bool:
    return not table.label or player == table.gathering.organiser
