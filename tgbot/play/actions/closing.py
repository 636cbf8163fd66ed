"""Ending the evening for everyone, and taking that back. In the chat they are /stop."""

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
        _require_say(_, change, actor, choice.table)
        change.apply(commands.Stop(choice.table))
        is_open = choice.table in change.view.tables
        return Told(_("The table closes after this hand.") if is_open else "")


class PlayOn(Action):
    """An admin's stop is taken back in the chat, which can tell who is one."""

    name, slot = "play_on", Slot.END

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        is_players_stop = table.stopping and not table.stopping.by_admin
        if is_players_stop and me and me.is_seated and _may_end(table, me.player):
            yield self.offer(_("Play on"))

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        _require_say(_, change, actor, choice.table)
        change.apply(commands.PlayOn(choice.table, by_admin=False))
        return Told(_("The game goes on."))


def _require_say(_: Language, change: Change, actor: Actor, table: int) -> None:
    if not change.view.plays_in(table, actor.player):
        raise Declined(_("You are not seated at this table, so you cannot close it."))
    if not _may_end(change.view.table(table), actor.player):
        raise Declined(_(FOR_THE_ORGANISER))


def _may_end(table: TableView, player: PlayerId) -> bool:
    return not table.label or player == table.gathering.organiser
