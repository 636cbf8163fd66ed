"""The way from a group's board to a seat in one's private chat."""

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.private_buttons import Signer
from tgbot.play.action import Weight
from tgbot.play.actions.joining import Join
from tgbot.play.text.gathering import place_in_line


async def join_press(request: Request, button: Button) -> Feedback:
    """In a group. It opens the private chat of someone who is to play there."""
    request.require_not_kept_out()
    table, player = request.view.table(button.table), request.player
    sitter, feedback, game = table.sitter(player), Feedback(), request.view.status(table.id).game_id
    if not _is_played_in_private(request, table.id):
        is_due = True
    elif request.view.is_in_game(table.id, player):
        is_due = sitter is not None and sitter.away
    else:
        is_due = not await needs_a_tap(request, table.id)
    if is_due:
        told = await request.choose(button.choice)
        feedback = Feedback(told.text, alert=told.weight is Weight.ALERT)
    own = request.view.table_for(table.id if table.id in request.view.tables else game, player)
    if _is_played_in_private(request, own) and not (
        own_line(request, own) and _is_reached(request)
    ):
        feedback.start = way_in(request, own)
    return feedback


async def needs_a_tap(request: Request, table: int) -> bool:
    """A newcomer is seated when they arrive, so that nobody waits for one who has turned back."""
    if not request.chat.message_of(table).is_quiet or request.view.is_seated(request.player):
        return False
    await request.change.look_up(request.person.id)
    return not _is_reached(request)


def has_yet_to_come_in(request: Request) -> bool:
    """Whether the sender, in a group, has a seat at a private table that cannot be sent to them."""
    table = request.view.table_of(request.player)
    if table is None or request.is_remote or request.chat.is_private:
        return False
    return _is_played_in_private(request, table.id) and not _is_reached(request)


def way_in(request: Request, table: int) -> str:
    signer = Signer(request.chat.secret, request.change.key, request.person.id)
    return signer.table_link(request.view.status(table).game_id, request.chat.membership.departures)


async def arrive(request: Request, table: int) -> None:
    """Seat the sender of a remote request, and bring their table to them."""
    request.topic, player = request.view.status(table).place, request.player
    table = request.view.table_for(table, player)
    sitter = request.view.table(table).sitter(player)
    if not request.view.is_in_game(table, player) or (sitter and sitter.away):
        await request.act(Join, table)
    if own_line(request, table):
        request.tell(place_in_line(request.language, request.view.table(table), player))
    else:
        request.bring_down(table)


def own_line(request: Request, table: int) -> bool:
    """Whether the sender waits in this game's line."""
    return request.player in request.view.gathering(table).line


def is_called_to_own_seat(request: Request, button: Button) -> bool:
    """A club's lobby waits for days, so a call to it may reach someone who sits there."""
    sitter, invitation = (
        request.view.table(button.table).sitter(request.player),
        request.private_chat.invitation,
    )
    is_call = invitation is not None and invitation[0] == request.message.message_id
    return is_call and sitter is not None and sitter.stays and not sitter.away


async def bring_press(request: Request, button: Button) -> Feedback:
    request.bring_down(button.table)
    return Feedback()


def _is_played_in_private(request: Request, table: int) -> bool:
    """A tournament will be, once more have entered than one table seats."""
    status = request.view.status(table)
    is_overfull = bool(status.in_line and request.view.entrants(table))
    is_quiet = request.chat.message_of(table).is_quiet if status.number else status.is_quiet
    return is_quiet or is_overfull


def _is_reached(request: Request) -> bool:
    return request.chat.can_show(request.player, request.change.now)
