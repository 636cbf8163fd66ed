"""Run the handler for one press or command, and turn a refusal into words."""

import html

from engine.refusal import Reason, Refused
from tgbot.render.buttons import Action, Button, parse_button
from tgbot.render.names import name_html
from tgbot.render.refusals import refusal, standing
from tgbot.routing.handlers import PRESSES, CommandHandler
from tgbot.routing.visit import Declined, Said, Visit


async def run_press(visit: Visit, data: str) -> Said:
    button = parse_button(visit.chat.secret, data)
    try:
        if button is None or _is_old(visit, button):
            raise Refused(Reason.STALE)
        said = await PRESSES[button.action](visit, button)
    except Declined as declined:
        visit.change.undo()
        said = Said(str(declined), alert=True)
    except Refused as refused:
        visit.change.undo()
        reason, table = refused.reason, button.table if button else 0
        here = visit.chat.table_in(visit.message.topic)
        if here and (button is None or reason is Reason.NO_TABLE):
            reason, table = Reason.STALE, here.id
        said = Said(refusal(visit.language, reason), alert=not table, table=table)
    if button:
        _notice_stray_copy(visit, button)
    return said


async def run_command(visit: Visit, handler: CommandHandler, argument: str) -> None:
    try:
        await handler(visit, argument)
    except (Declined, Refused) as error:
        visit.change.undo()
        _, change = visit.language, visit.change
        text = refusal(_, error.reason) if isinstance(error, Refused) else str(error)
        text = html.escape(text, quote=False)
        if visit.table_id:
            text += " " + standing(
                _, change.chat.game, visit.table_id, visit.player, change.now, name_html
            )
        visit.tell(text)


def _is_old(visit: Visit, button: Button) -> bool:
    """Results keep their Join and Leave. The latest one's still count: a tap may race the deal."""
    if not button.table or button.action is Action.KICK:
        return False
    return button.hand < visit.chat.game.table(button.table).number - 1


def _notice_stray_copy(visit: Visit, button: Button) -> None:
    """A send that timed out may have posted the table. A press on it tells us its id."""
    chat, pressed = visit.chat, visit.message.message_id
    sheet = chat.find_sheet(button.table, button.hand)
    if sheet is None or not sheet.unsure or visit.message.chat.id != chat.id:
        return
    if button.action is Action.KICK:  # names a table, but stands on a menu
        return
    if pressed == sheet.message or (chat.lease and pressed > (sheet.message or 0)):
        return  # It is the known message, or may be one that is being posted right now.
    if sheet.message is None:
        sheet.message, sheet.shown = pressed, None
    else:
        visit.change.discard(pressed)
