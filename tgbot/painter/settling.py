"""Write down how a call ended, and apply the cure for each kind of failure."""

from engine.commands import SetClock
from tgbot.api.failures import CallFailed, Failure
from tgbot.chat.change import Change
from tgbot.chat.document import Chat, Page, Reply, Sheet
from tgbot.painter.jobs import Delete, Draw, Job, Say

_RECHECK_SECONDS = 40
_GIVE_UP_SECONDS = 15 * 60
_LONGEST_WAIT_FOR_OUTAGE = 8
_LONGEST_WAIT_FOR_RIGHTS = 30
_MOST_REPLY_TRIES = 5
_MOST_DELETE_TRIES = 9  # at doubling intervals, so for over eight minutes
_PASSING = (Failure.TIMEOUT, Failure.UNAVAILABLE, Failure.BAD_TOKEN, Failure.CONFLICT)


def settle_success(change: Change, job: Job, posted: int | None) -> None:
    """`posted` is the id of the new message, if there is one."""
    chat = change.chat
    chat.failures = 0
    match job:
        case Draw():
            chat.since_reply += 1
            _drawn(change, job, posted)
        case Say(replies):
            chat.since_reply = 0
            drop_replies(change, replies)
            if replies[0].page is Page.PROMPT:
                _prompted(change, replies[0], posted)
        case Delete(message):
            _drop_litter(chat, message)


def settle_failure(change: Change, job: Job, failed: CallFailed) -> None:
    chat, kind = change.chat, failed.kind
    if kind is Failure.CHAT_GONE:
        change.cut_off()
    elif kind is Failure.FLOOD:
        chat.quiet_until = max(chat.quiet_until, change.now + failed.number)
        for sheet in chat.sheets:
            _pause(change, sheet)
    elif isinstance(job, Draw):
        if drawn := chat.find_sheet(job.sheet.table, job.sheet.hand):
            _not_drawn(change, job, drawn, kind)
    elif isinstance(job, Say):
        _not_said(change, job.replies, kind)
    elif kind in _PASSING and chat.litter_tries + 1 < _MOST_DELETE_TRIES:
        chat.litter_tries += 1
        chat.litter_at = change.now + 2**chat.litter_tries
    else:
        _drop_litter(chat, job.message)


def doubt(sheet: Sheet, now: float) -> None:
    """A call for this sheet went unanswered, and may land at any moment."""
    sheet.unsure, sheet.recheck_at = True, now + _RECHECK_SECONDS


def drop_replies(change: Change, replies: list[Reply]) -> None:
    done = {reply.id for reply in replies}
    change.chat.replies = [reply for reply in change.chat.replies if reply.id not in done]


def _drop_litter(chat: Chat, message: int) -> None:
    chat.litter = [other for other in chat.litter if other != message]
    chat.litter_at = chat.litter_tries = 0


def _drawn(change: Change, job: Draw, posted: int | None) -> None:
    was = job.sheet
    sheet = change.chat.find_sheet(was.table, was.hand)
    if posted is not None:
        change.discard(was.message)
    if sheet is None:
        return
    if sheet.message not in (was.message, posted or was.message):
        change.discard(posted)  # Another copy took over and has posted it too.
        return
    if posted is not None:
        # A late edit can only land on the old copy, which is about to be deleted.
        sheet.message, sheet.repost, sheet.recheck_at = posted, False, None
        sheet.remind = None if sheet.remind == was.remind else sheet.remind
    sheet.shown, sheet.shown_step, sheet.behind_since = job.revision, job.step, None
    sheet.refused_since = None
    if sheet.final is None:
        table = change.chat.game.table(sheet.table)
        if table.step == job.step and table.clock is None:
            change.apply(table.id, SetClock(job.step, change.now))


def _not_drawn(change: Change, job: Draw, sheet: Sheet, kind: Failure) -> None:
    if kind is Failure.TOPIC_GONE:
        _lose_topic(change, sheet.topic)
        return
    _pause(change, sheet)
    if kind is Failure.MESSAGE_GONE and not job.posts:
        if sheet.message == job.sheet.message:
            sheet.message = None
    elif kind in _PASSING:
        sheet.unsure = sheet.unsure or job.posts
        if kind is Failure.TIMEOUT and not job.posts:
            doubt(sheet, change.now)
        _back_off(change, _LONGEST_WAIT_FOR_OUTAGE)
    elif kind is Failure.REJECTED and not sheet.plain:
        sheet.plain = True
    else:
        # An edit may still work where a new message is refused.
        sheet.repost, sheet.remind = False, None
        sheet.refused_since = sheet.refused_since or change.now
        _back_off(change, _LONGEST_WAIT_FOR_RIGHTS)
        if change.now - sheet.refused_since >= _GIVE_UP_SECONDS:
            _lose_topic(change, sheet.topic)


def _not_said(change: Change, replies: list[Reply], kind: Failure) -> None:
    if kind is Failure.TOPIC_GONE and replies[0].edit is None:
        _lose_topic(change, replies[0].topic)
        return
    change.chat.since_reply = 0
    if kind in _PASSING:
        _back_off(change, _LONGEST_WAIT_FOR_OUTAGE)
    tried = {reply.id for reply in replies}
    for reply in [reply for reply in change.chat.replies if reply.id in tried]:
        reply.tries += 1
        # A group may forbid pictures and still take their words.
        has_fallback = kind is Failure.REJECTED or (kind is Failure.MUTED and reply.night)
        if has_fallback and not reply.plain:
            reply.plain = True
        elif kind not in _PASSING or reply.tries >= _MOST_REPLY_TRIES:
            drop_replies(change, [reply])


def _prompted(change: Change, prompt: Reply, posted: int | None) -> None:
    for sheet in change.chat.sheets:
        if (sheet.topic, str(sheet.prompt)) == (prompt.topic, prompt.value):
            sheet.prompt_message = posted
            return
    change.discard(posted)


def _pause(change: Change, sheet: Sheet) -> None:
    """Stop the clock. It starts afresh when the table has been drawn again."""
    if sheet.final is None:
        sheet.shown = None
        change.apply(sheet.table, SetClock(change.chat.game.table(sheet.table).step, None))


def _lose_topic(change: Change, topic: int | None) -> None:
    change.cut_off([topic])
    change.chat.sheets = [sheet for sheet in change.chat.sheets if sheet.topic != topic]


def _back_off(change: Change, longest: float) -> None:
    chat = change.chat
    chat.retry_at = change.now + min(longest, 0.5 * 2 ** min(chat.failures, 10))
    chat.failures += 1
