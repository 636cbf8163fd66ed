"""Answers to the questions of /schedule that are typed, and not tapped."""

from datetime import UTC, datetime

from tgbot.chat.handlers import plan_wishes, planning
from tgbot.chat.handlers.parsing import is_command
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.vocabulary import means_cancel, read_programme
from tgbot.chat.state import posts
from tgbot.languages.language import Language
from tgbot.planning.dates import read_wish
from tgbot.planning.plans import Draft
from tgbot.play.amounts import read_move

_ANY_DAY = datetime(2028, 1, 1, 12, tzinfo=UTC)


def is_answer(_: Language, text: str, is_playing: bool) -> bool:
    """Whether what is typed in private, in reply to nothing, can only be a time."""
    wish = read_wish(_, text, _ANY_DAY)
    return wish.has_time and not wish.unread and not (is_playing and read_move([_], text))


def answered(request: Request, text: str) -> Draft | None:
    drafts, quoted = request.chat.calendar.drafts, request.message.reply_to_message
    if not text or is_command(text) or request.is_remote != request.chat.is_club:
        return None
    asked = [d for d in drafts if d.question and (not request.is_remote or d.by == request.player)]
    if quoted:
        return next((draft for draft in asked if draft.question == quoted.message_id), None)
    is_meant = asked and is_answer(request.language, text, request.view.is_seated(request.player))
    return asked[-1] if is_meant else None


async def take(request: Request, draft: Draft, text: str) -> None:
    _ = request.group_language
    request.require_not_kept_out()
    if means_cancel(_, text):  # The question, and not a game.
        request.chat.calendar.drafts.remove(draft)
        request.outbox.delete(draft.question)
        if draft.asks_zone:
            request.chat.calendar.wanted_plan = None
        request.tell(_("I have changed nothing."))
    elif draft.asks_zone:
        await planning.schedule_command(request, f"zone {text}")
    else:
        request.show(await _read(request, draft, text))


async def _read(request: Request, draft: Draft, text: str) -> posts.Post:
    """It adds to what has been said."""
    _, now = request.group_language, plan_wishes.local_now(request)
    programme, rest = read_programme(_, text)
    wish = read_wish(_, rest, now)
    if draft.aim and not wish.aim:
        wish = read_wish(_, rest := f"{draft.aim} {rest}", now)
    if draft.days and not (wish.has_day or wish.halves) and (wish.period or not wish.has_hour):
        dated = [read_wish(_, f"{day} {rest}", now) for day in draft.days]
        wish = dated[0]._replace(moments=tuple(sorted({at for w in dated for at in w.moments})))
    draft.programme, draft.aim = programme or draft.programme, wish.aim or draft.aim
    draft.weekly |= wish.weekly
    if draft.aim in plan_wishes.CALLS_OFF:
        return await plan_wishes.call_off(request, draft, wish, is_plain=False)
    return await plan_wishes.go_on(request, draft, wish)
