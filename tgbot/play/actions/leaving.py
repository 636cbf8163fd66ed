"""Giving up a seat, or keeping it and skipping hands."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.gathering import HANDS_TO_SIT_OUT
from engine.group.views import TableView
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Declined, Me, Offer, Slot, Told, Weight
from tgbot.play.text.table import away_note


class Leave(Action):
    name, slot = "leave", Slot.MENU
    labels = (N_("Leave"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if me and not (me.is_seated or me.player in table.gathering.line):
            return
        text = ""
        if _ends_match(table):
            text = _("This ends the match. Tap Leave again to give it up.")
        elif me and table.holds_cards(me.player):
            text = _("You are still in this hand. Tap Leave again to give it up.")
        yield Offer(self.name, _("Leave"), warnings=((0, text),) if text else ())

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        table = change.view.table(choice.table)
        change.apply(commands.Leave(table.id, actor.player))
        if table.solo and not table.closing and table.id in change.view.tables:
            change.apply(commands.Stop(table.id, by_admin=True))
        if actor.player in table.gathering.line:
            return Told(_("You have left the line."))
        if actor.player in table.gathering.held:
            return Told(_("Your seat is no longer held."))
        if _ends_match(table):
            return Told(_("You have given up the match."))
        if table.tournament and table.has_begun:
            return Told(away_note(_, table), Weight.ALERT)
        return Told(_("You have left the table. Your chips are kept."))


class SitOut(Action):
    name, slot = "out", Slot.MENU
    labels = (N_("Sit out"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if table.hand and not table.solo and (me is None or me.is_playing):
            yield self.offer(_("Sit out"))

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        table = change.view.table(choice.table)
        if _ends_match(table):
            raise Declined(_("There is no clock here, so the table waits for you."))
        change.apply(commands.SitOut(table.id, actor.player))
        text = away_note(_, table)
        if table.line and not table.tournament:
            text += " " + _(
                "People are in line, so your seat is kept for {hands} hands.",
                hands=HANDS_TO_SIT_OUT,
            )
        return Told(text, Weight.ALERT)


def _ends_match(table: TableView) -> bool:
    """A tournament in a private chat does not outlast its one person."""
    return bool(table.solo and table.tournament and table.has_begun)
