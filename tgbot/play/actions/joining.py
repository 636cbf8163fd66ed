"""Taking a seat, coming back to it, and getting fresh chips."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.phase import BANK_AT_STAKE
from engine.group.views import TableView
from engine.refusal import Reason
from tgbot.core.screens import Change
from tgbot.languages.language import N_, Language
from tgbot.play.action import Action, Actor, Choice, Declined, Me, Offer, Slot, Told, Weight
from tgbot.play.text import words
from tgbot.play.text.gathering import place_in_line
from tgbot.play.text.refusals import refusal


class Join(Action):
    name, slot = "join", Slot.SEAT
    labels = (N_("Join"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if me is None:
            is_wanted = not table.solo or all(s.level or s.away for s in table.seated())
        elif me.player in me.group.kept_out:
            is_wanted = False
        elif me.is_seated:
            is_wanted = me.is_away
        else:
            progress = table.tournament
            is_held, is_new = me.player in table.gathering.held, me.is_new_to(table)
            may_enter = progress is None or (is_new and (progress.takes_entries or is_held))
            is_wanted = may_enter and not table.closing and not me.is_in_game(table)
        if is_wanted:
            yield self.offer(_("Join"), is_main=True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        table = change.view.table(choice.table)
        if place := change.view.final_place(table.id, actor.player):
            text = _("Your place: {place}.", place=place)
            raise Declined(f"{refusal(_, Reason.KNOCKED_OUT)} {text}")
        await change.admit(actor.user, actor.name)
        game = change.view.status(table.id).game_id
        change.apply(commands.Join(table.id, actor.player))
        table = change.view.table(change.view.table_for(game, actor.player))
        if actor.player in table.gathering.line:
            return Told(place_in_line(_, table, actor.player), Weight.ALERT)
        if not table.number:
            return Told(_("You are seated."), Weight.ECHO)
        text = _("You play from the next hand.")
        if progress := table.tournament:
            is_rising = table.phase in BANK_AT_STAKE and progress.rises_in == 1
            ante = (progress.next_minimum if is_rising else None) or table.rules.minimum
            text += " " + _("Everyone antes {amount}.", amount=ante)
        return Told(text)


class Rebuy(Action):
    name, slot = "rebuy", Slot.SEAT
    labels = (N_("Rebuy"),)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if table.offers_rebuy and (
            me is None or (me.is_playing and me.group.may_rebuy(table.id, me.player))
        ):
            yield self.offer(_("Rebuy"), is_main=True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        change.apply(commands.Rebuy(choice.table, actor.player))
        chips = words.chips(_, await change.balance(actor.player))
        return Told(_("You have {chips}.", chips=chips), Weight.ECHO)
