"""Opening and closing a table, and taking or giving up a seat."""

from engine import commands as game
from engine.computer.level import Level
from engine.refusal import Reason, Refused
from engine.rules import Limits
from engine.state import Table
from engine.table_view import table_view
from tgbot.chat.document import Page
from tgbot.render import words
from tgbot.render.buttons import Button
from tgbot.render.names import name_html
from tgbot.render.table import seat_labels
from tgbot.routing.parsing import parse_limits
from tgbot.routing.visit import Declined, Said, Visit

# A group's tables share one message budget: with four, each waits up to 16 s for its turn.
MOST_TABLES = 4


async def seka_command(visit: Visit, argument: str) -> None:
    _ = visit.language
    if table := visit.chat.table_in(visit.message.topic):
        visit.chat.sheet_of(table.id).repost = True
        if visit.user and not table.seated() and not table.closing:
            await _sit_down(visit, table.id)
        if argument:
            visit.tell(_("A table is already open here. To change its limits, /stop it first."))
        return
    await _open_table(visit, _limits(visit, argument) if argument else None)
    if visit.user is None:
        visit.tell(_("I cannot tell who you are, so tap Join to take a seat."))


async def play_press(visit: Visit, button: Button) -> Said:
    _ = visit.language
    await seka_command(visit, "")
    if visit.is_seated_at(visit.table_here()):
        return Said(_("You are seated. The table is below."))
    return Said(_("The table is below. Tap Join to sit down."))


async def join_press(visit: Visit, button: Button) -> Said:
    _ = visit.language
    await _sit_down(visit, button.table)
    if visit.chat.game.table(button.table).hand:
        return Said(_("You play from the next hand."))
    return Said(_("You are seated."))


async def leave_command(visit: Visit, argument: str) -> None:
    table = visit.chat.game.table_of(visit.player) or visit.table_here()
    visit.change.apply(table.id, game.Leave(visit.player))


async def leave_press(visit: Visit, button: Button) -> Said:
    _, player = visit.language, visit.player
    table = visit.chat.game.table(button.table)
    if warn_leaver(visit, table):
        return Said(_("You are still in this hand. Tap Leave again to give it up."), alert=True)
    visit.change.apply(table.id, game.Leave(player))
    return Said(_("You have left the table. Your chips are kept."))


def warn_leaver(visit: Visit, table: Table) -> bool:
    """True the first time in a hand that a press would give up the presser's cards."""
    player, warned = visit.player, visit.chat.sheet_of(table.id).warned_leavers
    if table.is_seated(player) and table.holds_cards(player) and player not in warned:
        warned.append(player)
        return True
    return False


async def sit_out_press(visit: Visit, button: Button) -> Said:
    _ = visit.language
    visit.change.apply(button.table, game.SitOut(visit.player))
    return Said(_("You sit out from the next hand. Tap Join to come back."), alert=True)


async def rebuy_press(visit: Visit, button: Button) -> Said:
    _ = visit.language
    visit.change.apply(button.table, game.Rebuy(visit.player))
    chips = words.chips(_, visit.chat.game.accounts[visit.player].chips)
    return Said(_("You have {chips}.", chips=chips))


async def addbot_command(visit: Visit, argument: str) -> None:
    _, player = visit.language, visit.player
    levels = {word: level for level in Level for word in (level.value, _(words.LEVELS[level]))}
    level = levels.get(argument.lower() or Level.NORMAL)
    if level is None:
        raise Declined(
            _("Choose a level, like this: {example}", example="/addbot easy|normal|hard")
        )
    table = visit.chat.table_in(visit.message.topic) or await _open_table(visit, None)
    visit.change.apply(table.id, game.AddComputer(player, level))


async def add_computer_press(visit: Visit, button: Button) -> Said:
    _ = visit.language
    visit.change.apply(button.table, game.AddComputer(visit.player, Level.NORMAL))
    return Said(_("A computer is seated. For the strongest, send /addbot hard."))


async def stop_command(visit: Visit, argument: str) -> None:
    _, table = visit.language, visit.table_here()
    if not (visit.is_seated_at(table) or visit.is_admin):
        raise Declined(_("Only a seated player or an admin can close the table."))
    visit.change.apply(table.id, game.Stop())
    if visit.chat.table_in(visit.message.topic):  # The table says so too, but may be out of sight.
        visit.tell(_("The table closes after this hand."))


async def kick_command(visit: Visit, argument: str) -> None:
    _, table = visit.language, visit.table_here()
    has_computers = any(visit.chat.game.accounts[seat.player].level for seat in table.seated())
    if not (visit.is_admin or (has_computers and visit.is_seated_at(table))):
        raise Declined(_("Admins can unseat anyone, and seated players can unseat a computer."))
    visit.show(Page.KICK, "anyone" if visit.is_admin else "computers")


async def kick_press(visit: Visit, button: Button) -> Said:
    _, group = visit.language, visit.chat.game
    table = group.table(button.table)
    seat = next((seat for seat in table.seated() if str(seat.order) == button.value), None)
    if button.value and seat is None:
        raise Refused(Reason.STALE)
    is_person = seat is not None and group.accounts[seat.player].level is None
    if is_person or not visit.is_seated_at(table):
        visit.require_admin()
    if seat is None:
        visit.replace_message(Page.NOTICE, _("Everyone keeps their seat."))
        return Said()
    name = seat_labels(_, table_view(group, table, visit.change.now))[seat.player]
    visit.change.apply(table.id, game.Leave(seat.player))
    visit.replace_message(Page.NOTICE, _("{name} is no longer seated.", name=name_html(name)))
    return Said(_("Done"))


async def _open_table(visit: Visit, limits: Limits | None) -> Table:
    _ = visit.language
    if len(visit.chat.game.tables) >= MOST_TABLES:
        raise Declined(
            _(
                "This group already has {tables} tables, as many as Telegram's message limit "
                "allows. Join one, or /stop one.",
                tables=MOST_TABLES,
            )
        )
    table = visit.change.open_table(visit.message.topic, limits)
    if visit.user is not None:
        await _sit_down(visit, table.id)
    return table


async def _sit_down(visit: Visit, table_id: int) -> None:
    await visit.change.admit(visit.player, visit.name, visit.person.id)
    visit.change.apply(table_id, game.Join(visit.player))


def _limits(visit: Visit, argument: str) -> Limits:
    usual = visit.chat.game.rules.maximum
    match parse_limits(argument):
        case [int(minimum)]:
            return Limits(minimum, usual and max(usual, minimum))
        case [int(minimum), maximum]:
            return Limits(minimum, maximum)
    _ = visit.language
    example = "/seka 10 500, /seka 10 unlimited"
    raise Declined(_("Give the minimum and the maximum, like this: {example}", example=example))
