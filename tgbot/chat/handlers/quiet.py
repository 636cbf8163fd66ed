"""The way from a group's board to a seat in one's private chat."""

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.private_buttons import Signer
from tgbot.chat.state import copies
from tgbot.play.actions.joining import Join


async def join_press(request: Request, button: Button) -> Feedback:
    """A newcomer is seated when they arrive, so that nobody waits for one who has turned back."""
    table, text = request.view.table(button.table), ""
    await request.change.look_up(request.person.id)
    sitter, can_come = (
        table.sitter(request.player),
        request.chat.can_show(request.player, request.change.now),
    )
    if sitter.away if sitter and sitter.stays else can_come:
        text = (await request.choose(button.choice)).text
    return Feedback(text, start=way_in(request, table.id))


async def needs_a_tap(request: Request, table: int) -> bool:
    """Only the answer to a tap can take a newcomer to their private chat."""
    if not request.chat.message_of(table).is_quiet or request.view.is_seated(request.player):
        return False
    await request.change.look_up(request.person.id)
    return not request.chat.can_show(request.player, request.change.now)


def way_in(request: Request, table: int) -> str:
    signer = Signer(request.chat.secret, request.change.key, request.person.id)
    return signer.table_link(table, request.chat.membership.departures)


async def arrive(request: Request, table: int) -> None:
    """Seat the sender of a remote request, and bring the table to them."""
    request.topic = request.view.status(table).place
    if request.player not in request.view.seated_at(table):
        await request.act(Join, table)
    copies.bring_down(request.chat, table, request.player)


def is_called_to_own_seat(request: Request, button: Button) -> bool:
    """A club's lobby waits for days, so a call to it may reach someone who sits there."""
    sitter, invitation = (
        request.view.table(button.table).sitter(request.player),
        request.private_chat.invitation,
    )
    is_call = invitation is not None and invitation[0] == request.message.message_id
    return is_call and sitter is not None and sitter.stays and not sitter.away


async def bring_press(request: Request, button: Button) -> Feedback:
    request.view.status(button.table)  # This refuses a table that has closed.
    copies.bring_down(request.chat, button.table, request.player)
    return Feedback()
