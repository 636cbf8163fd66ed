"""Which of a person's tables or clubs they mean by what they type in their private chat."""

from engine.refusal import Reason, Refused
from tgbot.chat.handlers import amounts, plan_replies
from tgbot.chat.handlers.request import Feedback, Forward, Request
from tgbot.chat.handlers.vocabulary import means_new
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.private import title_of
from tgbot.chat.state import posts
from tgbot.chat.state.venues import Venue
from tgbot.languages.language import NAMES, Language, language
from tgbot.planning.zones import read_zone
from tgbot.play.amounts import read_move

MOVES = {*amounts.MOVES, "amount", "check"}
_AT_A_TABLE = {"leave", "sitout", "stop", "kick", "addbot", "cut", "deal", "rebuy", "autofold"}
_AT_A_TABLE |= {"pass", "mycards", "cards", "look", "showcards", "show"}
_ORGANISERS = {"pause", "resume", "organiser", "organizer", "unkick"}
_RUNNING = _ORGANISERS | {"deal", "kick", "stop"}
SEATLESS = _RUNNING | {"join"}  # These may be for a game in which the sender has no seat.
_RECORDS = {"top", "stats", "history", "verify", "balance"}
_FOR_CLUBS = {"schedule", "notify"}
NEED_A_CLUB = _FOR_CLUBS | {"invite", "top"}  # so one that is closed may say why not
PLACED = (
    MOVES
    | SEATLESS
    | _AT_A_TABLE
    | _RECORDS
    | _FOR_CLUBS
    | {"", "settings", "invite", "svara", "review", "hint"}
)

_LONGEST_TEXT = 256
_MOST_CANDIDATES = 30


def is_move(name: str, argument: str) -> bool:
    """`name` is a command's, or empty for anything else."""
    return name in MOVES or (not name and read_move(map(language, NAMES), argument) is not None)


def meant(
    _: Language, venues: list[Venue], name: str, argument: str, quoted: int | None
) -> list[Venue]:
    """With none, it is for their own chat. `quoted` is the message that it replies to."""
    shown = [venue for venue in venues if venue.is_shown]
    clubs = [venue for venue in venues if venue.chat.is_club]
    own = [venue for venue in venues if venue.chat.is_private and venue.has_played]
    answered = [venue for venue in shown if quoted and quoted in venue.messages]
    tied = [venue for venue in venues if venue.is_invited]
    asking = [] if name else [venue for venue in clubs if venue.questions]
    if replied := [venue for venue in asking if quoted in venue.questions]:
        return replied
    if asking and not quoted and plan_replies.is_answer(_, argument, is_playing=bool(shown)):
        return asking
    if name in ("svara", "pass") and tied:
        return tied
    if is_move(name, argument):
        return answered or [venue for venue in venues if venue.turn] or shown
    if name == "join":
        shut = [venue for venue in venues if venue.is_kept_out and venue.chat.messages]
        open_clubs = [venue for venue in clubs if venue.chat.messages]
        free = [v for v in shown if not v.is_joined] or [v for v in open_clubs if not v.is_joined]
        return answered or free or shown or shut[:1]  # That one says why not.
    if name in _RUNNING:
        return answered or _run_by_them(venues, name)
    if name in _AT_A_TABLE:
        return answered or shown
    if name == "review":
        played = [venue for venue in venues if venue.has_played]
        return answered or [v for v in played if v.is_shown or v.table] or clubs + own
    if name == "hint":  # Any other table says why not.
        seats = [venue for venue in venues if venue.table]
        return answered or [venue for venue in seats if venue.chat.is_private] or seats[:1]
    if name in _RECORDS:
        found = answered or shown or clubs + own
        return [v for v in found if not v.chat.is_private] if name == "top" else found
    if name in _FOR_CLUBS:
        return [venue for venue in clubs if venue.is_shown] or clubs
    if name == "settings":
        theirs = [venue for venue in venues if venue.chat.is_club or venue.chat.is_private]
        return [v for v in theirs if v.is_shown] or [v for v in theirs if v.is_founder] + own
    if name == "invite" and means_new(_, argument):
        return [venue for venue in clubs if venue.is_founder] or clubs[:1]  # That one says why not.
    if not name and read_zone(_, argument):
        return [venue for venue in clubs if venue.chat.calendar.wanted_plan is not None]
    return [] if name else [venue for venue in answered or shown if venue.turn][:1]


def _run_by_them(venues: list[Venue], name: str) -> list[Venue]:
    """Only Telegram knows a group's admins, so any group with a game is the last guess."""
    if name in _ORGANISERS:  # Practice has none.
        venues = [venue for venue in venues if not venue.chat.is_private]
    playing = [venue for venue in venues if venue.chat.messages and not venue.chat.is_private]
    shown = [venue for venue in venues if venue.is_shown]
    theirs = [venue for venue in playing if venue.is_organiser or venue.is_founder]
    founded = [venue for venue in venues if venue.is_founder]
    if name in _ORGANISERS:
        return [v for v in theirs if v.is_shown] or theirs or shown or playing or founded
    return shown or theirs or founded or playing * (name == "deal")


def ask(request: Request, venues: list[Venue], text: str, is_for_turn: bool) -> None:
    _ = request.language
    if is_for_turn and not any(venue.turn for venue in venues):
        request.tell(_("It is not your turn at any of your tables."))
        return
    request.chat.unplaced = request.message.message_id, text[:_LONGEST_TEXT]
    candidates = tuple(
        posts.Candidate(venue.key, title_of(_, venue.chat), venue.turn * is_for_turn)
        for venue in venues[:_MOST_CANDIDATES]
    )
    request.show(posts.WhichTable(candidates, request.message.message_id))


async def which_press(request: Request, button: Button) -> Feedback:
    chat = request.chat
    if chat.unplaced is None or chat.unplaced[0] != button.hand:
        raise Refused(Reason.STALE)
    text, chat.unplaced = chat.unplaced[1], None
    chat.outbox.withdraw(posts.WhichTable)
    chat.outbox.delete(request.message.message_id)
    return Feedback(forward=Forward(button.value, text, button.step))
