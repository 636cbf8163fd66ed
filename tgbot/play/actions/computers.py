"""Seating a computer: beside friends, or to practise against."""

from collections.abc import Iterator

from engine.computer.level import Level
from engine.group import commands
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.views import TableView
from engine.refusal import Reason, Refused
from tgbot.core.screens import Change
from tgbot.languages.language import Language
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told, Weight
from tgbot.play.text import words
from tgbot.play.text.names import COMPUTER


class AddComputer(Action):
    name, slot, values = "bot", Slot.SETUP, ("", *Level)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        is_short = table.phase is Phase.RESULT and not table.enough_players and not table.tournament
        is_due = is_short or (table.phase in NEEDS_DEAL and not (table.solo and table.hand))
        may_add = (
            is_due and not table.is_paused and not needs_opponent(table) and _is_playing(table, me)
        )
        has_room = len(table.seated()) < table.rules.game.most_players
        if may_add and (has_room or (table.tournament and not table.solo)):
            yield self.offer(f"{COMPUTER} {_('Add computer')}")

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        level = Level(choice.value or Level.NORMAL)
        change.apply(commands.AddComputer(choice.table, actor.player, level))
        hard = _(words.LEVELS[Level.HARD])
        text = _("A computer is seated. For the strongest, send /addbot {level}.", level=hard)
        return Told(text, Weight.ECHO)


class Practise(Action):
    name, slot, values = "solo", Slot.START, tuple(Level)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if needs_opponent(table) and _is_playing(table, me):
            for level in Level:
                yield self.offer(words.sentence_case(_, _(words.LEVELS[level])), level, True)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        if not needs_opponent(change.view.table(choice.table)):
            raise Refused(Reason.STALE)
        change.apply(commands.AddComputer(choice.table, actor.player, Level(choice.value)))
        change.apply(commands.Deal(choice.table, actor.player, choice.hand, change.entropy(40)))
        return Told()


def _is_playing(table: TableView, me: Me | None) -> bool:
    return me.has_say(table) if me else not (table.solo and any(s.away for s in table.seated()))


def needs_opponent(table: TableView) -> bool:
    return table.solo and not any(sitter.level for sitter in table.seated())
