"""Playing alone, in a private chat."""

from engine.computer.ladder import LADDER
from engine.computer.level import Level
from engine.group import commands
from engine.group.phase import BANK_AT_STAKE
from engine.group.tournament import Tournament
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.request import Declined, Feedback, Request
from tgbot.chat.handlers.tables import open_table, resume_ladder
from tgbot.chat.render.buttons import Button


async def level_press(request: Request, button: Button) -> Feedback:
    table = request.view.table(button.table)
    if any(sitter.level for sitter in table.seated()):
        raise Refused(Reason.STALE)
    _deal_against(request, table.id, Level(button.value))
    return Feedback()


async def ladder_press(request: Request, button: Button) -> Feedback:
    climbed = (await request.change.tally(request.player)).rungs
    table = request.view.table_in(request.message.topic)
    if why := resume_ladder(request):
        return Feedback(why, alert=True)
    if table and table.phase in BANK_AT_STAKE:
        _ = request.language
        raise Declined(_("Finish the hand that you are playing first."))
    if table:
        request.apply(commands.Stop(table.id, by_admin=True))
    rung = min(climbed, len(LADDER) - 1)
    table = await open_table(request, tournament=Tournament(fast=True, rung=rung))
    _deal_against(request, table.id, LADDER[rung].level)
    return Feedback()


def _deal_against(request: Request, table: int, level: Level) -> None:
    number, entropy = request.view.status(table).number, request.change.entropy(40)
    request.chat.is_guided = request.view.hands == 0
    request.apply(commands.AddComputer(table, request.player, level))
    request.apply(commands.Deal(table, request.player, number, entropy))


async def end_guide_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.chat.is_guided = False
    request.apply(commands.Redraw())
    return Feedback(_("The guide is off. /rules has the rules."))
