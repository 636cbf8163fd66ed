"""Signing up to be called: /notify, and the buttons of a plan's card."""

from engine.group.gathering import MOST_PLAYERS
from engine.hand.moves import PlayerId
from tgbot.chat.handlers import plan_changes
from tgbot.chat.handlers.arguments import says_more
from tgbot.chat.handlers.planning import begin_draft, require_group
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import means_cancel
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.planning import time_of
from tgbot.chat.state import invitations, posts
from tgbot.planning.plans import Aim
from tgbot.play.action import Declined

_ON = ("on", "yes", "вкл", "да")


async def notify_command(request: Request, argument: str) -> None:
    require_group(request)
    _, listed, player = request.language, request.chat.calendar.to_notify, request.player
    if request.chat.is_club:
        raise Declined(_("A club calls all its members when someone sits down. Mute stops that."))
    if means_cancel(_, argument) or (not argument and player in listed):
        listed.pop(player, None)
        request.tell(_("I will not call you when a table opens."), about="notify")
        return
    if says_more(argument) and argument.lower() not in _ON:  # as in "/notify Boris"
        request.tell_to_send_alone("notify")
        return
    await _enlist(request, listed, invitations.MOST_INVITED)
    text = _(
        "I will call you when a table opens, at most once in {hours} hours. "
        "Another /notify turns it off.",
        hours=invitations.QUIET_HOURS,
    )
    request.tell(text, about="notify")


async def plan_press(request: Request, button: Button) -> Feedback:
    _, now, (number, choice) = request.language, request.change.now, button.value.split()
    if choice == "add":
        plan_changes.require_room(request)
        request.show(posts.DayMenu((await begin_draft(request, Aim.ADD)).id))
        return Feedback(_("One moment…"))
    if (plan := request.chat.calendar.plan(int(number))) is None:
        text = _("That game is no longer planned. /schedule plans another.")
        raise Declined(text + _open_table_hint(request))
    post: posts.Post = posts.PlanCard(plan.id)
    if choice in ("show", "other"):
        request.show(post if choice == "show" else posts.DayMenu((await begin_draft(request)).id))
        return Feedback(_("One moment…"))
    if choice not in ("in", "out"):
        plan_changes.require_planner(request, plan)
    answer = Feedback(_("Done"))
    if choice == "in":
        await _enlist(request, plan.coming, MOST_PLAYERS)
        answer = Feedback(_("You are coming. I will remind you."))
        if not plan.is_announced:  # The card that was tapped may still show last week's game.
            when = time_of(_, request.chat, plan.at, now)
            answer = Feedback(f"{when}: {answer.text}{_open_table_hint(request)}", alert=True)
    elif choice == "out":
        plan.coming.pop(request.player, None)
        answer = Feedback(_("You are not coming."))
    elif choice == "cancel":
        if not request.confirms(plan.cancelling):
            text = _("This cancels the game for everyone. Tap Cancel again to do it.")
            return Feedback(text, alert=True)
        answer, post = Feedback(_("The game is cancelled.")), plan_changes.cancel(request, plan)
    elif choice == "skip":
        if plan.is_weekly and not request.confirms(plan.skipping):
            when = time_of(_, request.chat, plan.at, now)
            text = _("{time}: there will be no game. Tap again to skip it.", time=when)
            return Feedback(text, alert=True)
        plan_changes.skip(request, plan, plan.at)
    else:
        plan_changes.set_time(request, plan, plan.at, weekly=choice == "weekly")
    if request.chat.is_club:  # Each member has a card.
        request.chat.redraw_cards(plan, post, now)
    request.replace_message(post)
    return answer


def _open_table_hint(request: Request) -> str:
    """For whoever comes late, and finds the card before the table."""
    _, table = request.language, request.view.table_in(request.topic)
    if table is None or request.is_remote or request.is_seated_at(table):
        return ""
    return " " + _("A table is open now: /seka shows it.")


async def _enlist(request: Request, listed: dict[PlayerId, int], most: int) -> None:
    _ = request.language
    request.require_not_kept_out()
    if request.player not in listed and len(listed) >= most:
        raise Declined(_("The list is full: it holds {count} people.", count=len(listed)))
    await request.change.introduce(request.person.id, request.name)
    listed[request.player] = request.person.id
