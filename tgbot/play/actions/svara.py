"""Answering a tie: buying into its svara, or passing."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.views import TableView
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told, Weight


class Pass(Action):
    name, slot = "pass", Slot.ANSWER
    labels = (N_("Pass"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if _asked(table, me):
            yield self.offer(_("Pass"))

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        change.apply(commands.AnswerSvara(choice.table, actor.player, choice.hand, buys=False))
        return Told(_("You pass."), Weight.ECHO)


class BuyIn(Action):
    name, slot = "svara", Slot.ANSWER
    labels = (N_("Svara {amount}"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if table.svara and _asked(table, me):
            yield self.offer(_("Svara {amount}", amount=table.svara.price), is_main=True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        change.apply(commands.AnswerSvara(choice.table, actor.player, choice.hand, buys=True))
        return Told(_("You are in the svara."), Weight.ECHO)


def _asked(table: TableView, me: Me | None) -> bool:
    waiting = table.svara.waiting if table.svara else ()
    return me.player in waiting if me else bool(waiting)
