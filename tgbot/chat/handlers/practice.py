"""Playing alone, in a private chat."""

from engine.computer.ladder import LADDER
from engine.group import commands
from engine.group.phase import BANK_AT_STAKE
from engine.group.tournament import Tournament
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.tables import open_table, resume_ladder
from tgbot.chat.render.buttons import Button
from tgbot.play.action import Declined
from tgbot.play.actions.computers import Practise


async def ladder_press(request: Request, button: Button) -> Feedback:
    climbed = (await request.change.tally(request.player)).rungs
    table = request.view.table_in(request.topic)
    if why := resume_ladder(request):
        return Feedback(why, alert=True)
    if table and table.phase in BANK_AT_STAKE:
        _ = request.language
        raise Declined(_("Finish the hand that you are playing first."))
    if table:
        request.apply(commands.Stop(table.id, by_admin=True))
    rung = min(climbed, len(LADDER) - 1)
    table = await open_table(request, tournament=Tournament(fast=True, rung=rung))
    request.chat.is_guided = request.view.hands == 0
    await request.act(Practise, table.id, LADDER[rung].level)
    return Feedback()


async def end_guide_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.chat.is_guided = False
    request.apply(commands.Redraw())
    return Feedback(_("The guide is off. /rules has the rules."))
