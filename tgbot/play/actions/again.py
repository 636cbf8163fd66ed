"""Playing again where a table has closed, or where there is none."""

from collections.abc import Iterator

from engine.group.tournament import Tournament
from engine.group.views import TableView
from engine.rules import Quiet
from tgbot.core.screens import Change
from tgbot.languages.language import Language
from tgbot.play import opening
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told
from tgbot.play.text.tournaments import is_played_out, match_label


class PlayAgain(Action):
    """The chat's Rematch carries its table in the button, as it must outlast the group's memory."""

    name, slot = "open", Slot.AGAIN

    def offers(self, _: Language, table: TableView | None, me: Me | None) -> Iterator[Offer]:
        label = _("Rematch") if table and table.number else _("Play")
        if table and table.tournament and table.tournament.rung is not None:
            has_won = is_played_out(table) and any(s.chips and not s.level for s in table.sitters)
            label = match_label(_, table.tournament.rung + 1) if has_won else label
        yield self.offer(label, is_main=True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        setup = opening.Setup()
        if ended := change.ended_in(actor.place):
            rules, progress = ended.record.rules, ended.record.tournament
            if progress and progress.rung is not None:
                return await opening.climb_ladder(_, change, actor)
            tournament = Tournament(fast=progress.fast) if progress else None
            is_quiet = rules.quiet is Quiet.ALWAYS and not (progress and progress.entrants)
            setup = opening.Setup(
                ended.limits, tournament, rules.game_key, is_quiet, ended.computers
            )
        setup, why = opening.held_to_house(_, change, setup, actor.is_admin)
        await opening.sit_down(_, change, actor, setup)
        return Told(why)
