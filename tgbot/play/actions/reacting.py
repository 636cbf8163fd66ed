"""A reaction at one's seat. It reaches the live screens alone."""

import math
from collections.abc import Iterator

from engine.group.views import TableView
from engine.refusal import Reason, Refused
from tgbot.core.screens import Change
from tgbot.core.stored.audience import Flash
from tgbot.languages.language import Language
from tgbot.play.action import Action, Actor, Choice, Declined, Me, Offer, Slot, Told

REACTIONS = ("👏", "😂", "😮", "🤔", "😎", "😭")


class React(Action):
    name, slot, values = "react", Slot.REACTION, REACTIONS
    lasts = math.inf

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        if me and me.is_seated:
            yield from (self.offer(reaction, reaction) for reaction in REACTIONS)

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        if actor.player not in change.view.seated_at(choice.table):
            raise Refused(Reason.NOT_SEATED)
        if any(f.reaction and f.player == actor.player for f in change.flashes(choice.table)):
            raise Declined(_("One reaction at a time."))
        change.flash(Flash(choice.table, actor.player, change.now, choice.value))
        return Told()
