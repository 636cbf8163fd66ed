"""What an admin, or whoever opened or planned a game, can do with no seat at it."""

from collections.abc import Awaitable, Callable

from engine.group import commands
from engine.group.phase import NEEDS_DEAL
from engine.group.views import TableView
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.organising import Control
from tgbot.chat.state import posts
from tgbot.play.action import Declined
from tgbot.play.actions.dealing import Deal
from tgbot.play.text.refusals import organisers_only


def typed(control: Control) -> Callable[[Request], Awaitable[None]]:
    async def command(request: Request) -> None:
        _ = request.language
        if request.chat.is_private:
            raise Declined(_("That is for a game that you run in a group or a club."))
        if post := await _carry_out(request, request.table_here(), control):
            request.show(post)

    return command


async def organiser_press(request: Request, button: Button) -> Feedback:
    _, control = request.language, Control(button.value)
    if control is Control.DONE and button.table not in request.view.tables:
        post = None
    else:
        post = await _carry_out(request, request.view.table(button.table), control)
    if post is None:
        request.outbox.delete(request.message.message_id)
    elif control is Control.MENU:
        request.show(post)
        return Feedback(_("One moment…"))
    else:
        request.replace_message(post)
    return Feedback(_("Done"))


async def _carry_out(request: Request, table: TableView, control: Control) -> posts.Post | None:
    """Returns what to show, if the table does not say it all."""
    if not (request.has_organised(table) or request.is_admin):
        raise Declined(organisers_only(request.language, request.chat.is_club))
    match control:
        case Control.MENU:
            return posts.OrganiserMenu(is_for_admin=not request.role_failed and request.is_admin)
        case Control.KICK:
            request.require_admin()
            return posts.KickMenu(lists_people=True)
        case Control.PAUSE:
            request.apply(commands.Pause(table.id, on=True))
            return posts.PauseNotice()
        case Control.RESUME:
            request.apply(commands.Pause(table.id, on=False))
            _ = request.group_language
            return posts.Notice(_("The game goes on."))
        case Control.DEAL:
            await request.act(Deal, table.id)
        case Control.START:
            game = request.view.status(table.id).game_id
            if table.gathering.held:
                request.apply(commands.ReleaseSeats(game))
            if request.view.status(game).phase in NEEDS_DEAL and not table.is_paused:
                await request.act(Deal, game)
    return None
