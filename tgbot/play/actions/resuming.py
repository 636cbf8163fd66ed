"""Ending an organiser's pause."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.phase import BANK_AT_STAKE
from engine.group.views import TableView
from tgbot.core.screens import Change
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import Language
from tgbot.play.action import Action, Actor, Choice, Declined, Me, Offer, Slot, Told, Weight
from tgbot.play.text.refusals import organisers_only


class Resume(Action):
    name, slot = "resume", Slot.START

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        is_due = table.is_paused and table.phase not in BANK_AT_STAKE
        if is_due and (me is None or me.organises(table)):
            yield self.offer(_("Resume"), is_main=True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        if not actor.organises(change.view.table(choice.table)):
            raise Declined(organisers_only(_, is_club(int(change.key))))
        change.apply(commands.Pause(choice.table, on=False))
        return Told(_("The game goes on."), Weight.ECHO)
