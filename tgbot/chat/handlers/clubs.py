"""A club: founding it, coming in by its link, and what its founder and members can do."""

import hmac

from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from tgbot.chat.handlers import house, planning, quiet, tables
from tgbot.chat.handlers.request import Feedback, Forward, Request, Unwelcome
from tgbot.chat.handlers.vocabulary import means_new, read_programme
from tgbot.chat.render.buttons import Button
from tgbot.chat.state import admission, posts
from tgbot.chat.state.clubs import MOST_CLUBS, MOST_MEMBERS, own_club, take_in
from tgbot.chat.state.departures import member_left
from tgbot.languages.language import Language
from tgbot.play.action import Declined
from tgbot.play.opening import Setup, open_empty_table


def to_own_club(request: Request, text: str) -> Feedback:
    return Feedback(forward=Forward(own_club(request.change), text))


async def invite_press(request: Request, button: Button) -> Feedback:
    return to_own_club(request, "/invite")


async def enter(request: Request, link: bytes, clubs: int) -> None:
    """`clubs` is how many the sender is in. A member needs no link that still works."""
    chat = request.chat
    require_not_removed(request)
    if request.player not in chat.people:
        if not (chat.club.link and hmac.compare_digest(link, chat.club.link)):
            raise Unwelcome(dead_link)
        if len(chat.people) >= MOST_MEMBERS:
            raise Unwelcome(
                lambda _: _("That club is full. The limit is {count} members.", count=MOST_MEMBERS)
            )
        if clubs >= MOST_CLUBS:
            raise Unwelcome(
                lambda _: _(
                    "You can be in {count} clubs at most. /start lists them.", count=MOST_CLUBS
                )
            )
    is_new = request.player not in chat.people
    await take_in(request.change, request.person.id, request.name)
    if is_new:
        request.show(posts.Welcome())
    if request.chat.calendar.plans:
        request.show(planning.overview(request))
    if not request.view.tables:
        open_empty_table(request.change, None, Setup())
    request.bring_down(request.table_here().id)


def dead_link(_: Language) -> str:
    return _("That link no longer works. Ask your friend for a new one.")


def require_not_removed(request: Request) -> None:
    removed, is_seated = request.chat.club.removed, request.view.is_seated(request.player)
    if removed and not is_seated and (request.player in removed or request.pseudonym in removed):
        raise Unwelcome(lambda _: _("The founder has removed you from that club."))


async def invite_command(request: Request, argument: str) -> None:
    _ = request.language
    if not request.chat.is_club:
        is_private = request.chat.is_private
        raise Declined(
            _("You have no club yet. /invite starts one.")
            if is_private
            else _("Send that to me in private. In a group, /seka opens a table.")
        )
    if means_new(_, argument):
        _replace_link(request)
        return
    request.show(posts.ClubLink())
    programme, rest = read_programme(_, argument)
    if programme and programme.is_tournament:
        words = (programme.game or "", "fast" * programme.fast, rest)
        await tables.tournament_command(request, " ".join(filter(None, words)))
    else:
        await tables.seka_command(request, argument)
    table = request.table_here()
    if not table.number:
        await quiet.arrive(request, table.id)


async def club_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    match button.value:
        case "play":
            await tables.seka_command(request, "")
        case "top":
            request.show(posts.Top())
        case "schedule":
            await planning.schedule_command(request, "")
        case "settings":
            await house.settings_command(request, "")
        case "members":
            request.require_admin()
            request.replace_message(posts.MemberMenu())
        case "link":
            request.require_admin()
            if not request.confirms(request.chat.club.confirming):
                return Feedback(
                    _("The old link will stop working. Tap again to do it."), alert=True
                )
            _replace_link(request)
            request.replace_message(posts.ClubCard())  # Its button shares the link.
        case "leave":
            return _leave(request)
        case "card":
            request.replace_message(posts.ClubCard())
        case _:
            request.show(posts.ClubCard())
    return Feedback()


async def member_press(request: Request, button: Button) -> Feedback:
    _, club = request.language, request.chat.club
    request.require_admin()
    verb, _space, code = button.value.partition(" ")
    player = PlayerId(code)
    if verb == "back" and player in club.removed:
        admission.let_back(request.change, player)
    elif verb == "out" and player in request.chat.people and player not in club.removed:
        if not request.confirms(club.removing, about=player):
            return Feedback(alert=True, removes=request.change.pseudonym(player))
        admission.remove(request.change, player)
    elif verb:
        raise Refused(Reason.STALE)
    request.replace_message(posts.MemberMenu(button.step))
    return Feedback(_("Done") if verb else "")


def _replace_link(request: Request) -> None:
    _ = request.language
    request.require_admin()
    admission.replace_link(request.change)
    request.tell(_("The old link no longer works. Members stay."))
    request.show(posts.ClubLink())


def _leave(request: Request) -> Feedback:
    _ = request.language
    if request.is_admin:
        raise Refused(Reason.STALE)
    if not request.confirms(request.chat.club.confirming):
        text = _("You will need the link to come back. Tap again to leave the club.")
        return Feedback(text, alert=True)
    request.outbox.delete(request.message.message_id)
    member_left(request.change, request.person.id)
    return Feedback(_("You have left the club. Your chips are kept."))
