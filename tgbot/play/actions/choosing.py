"""Choosing the game, before the first deal."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.phase import Phase
from engine.group.views import TableView
from tgbot.core.screens import Change
from tgbot.languages.language import Language
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told, Weight
from tgbot.play.text.games import GAME_WORDS


class ChooseGame(Action):
    name, slot, values = "choose", Slot.GAME, frozenset(GAME_WORDS)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if table.phase is Phase.LOBBY and (me is None or me.is_seated):
            for game, words in GAME_WORDS.items():
                yield Offer(self.name, _(words.name), game, is_on=game == table.rules.game_key)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        change.apply(
            commands.ChooseGame(choice.table, actor.player, choice.value, change.entropy(32))
        )
        return Told(_(GAME_WORDS[choice.value].name), Weight.ECHO)
