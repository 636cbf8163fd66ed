"""All that the checks let pass because no bot could avoid it, and the ceiling on each.

An allowance is paid for by a fault. The fault must be of a kind that is named here, must have
struck the same group or everyone, and at the time. It pays only so many times in each group. An
allowance that no fault is left to pay for is an objection.
"""

from typing import NamedTuple


class Allowance(NamedTuple):
    name: str
    ceilings: dict[str, int]  # how many of them one fault can cause, by its kind


def _each(most, *kinds):
    return dict.fromkeys(kinds, most)


_DEATHS = (
    *(f"crash {when} {what}" for when in ("before", "after") for what in ("store", "api")),
    *("crash before webhook", "crash before frame", "copy stopped", "every copy down"),
)
_LOST_CALLS = ("store refused", "store reply lost", "store lands late")
_LOST_STORE = ("store outage", "copy cut off")
_SLOW_STORE = ("store slow", "store crawls")
_STALLS = (*_LOST_STORE, "copy frozen", "Telegram outage")
_LOST_ANSWERS = ("api 5xx that succeeded", "api time-out that succeeded", "api call lands late")
_TABLES, _COPIES = 3, 3  # the most that a group has, and that a seed has
_VENUES = 7  # of one person: four groups, two clubs and a practice

# Of turns that are lost to the clock.
UNSEEN_OUTAGE = Allowance(
    "turns lost after an outage of up to 10 s", _each(_TABLES, *_DEATHS, *_STALLS)
)
LATE_PAGE = Allowance(
    "turns lost after up to 10 s without a live page",
    _each(_TABLES, *_DEATHS, *_LOST_STORE, "copy frozen", "store crawls")
    | _each(1, *_LOST_CALLS, "store slow", "news lost", "page drops"),
)
LAST_MOMENT = Allowance(
    "turns lost to a tap of the last 4 s",
    _each(1, *_DEATHS, *_STALLS, *_LOST_CALLS, *_SLOW_STORE, "update delayed"),
)
ONLY_MOVE = Allowance(
    "last Opens made for a lost page, on a clock too short to notice that",
    _each(1, "page drops", *_DEATHS, *_LOST_STORE, *_LOST_CALLS, *_SLOW_STORE, "copy frozen"),
)
OVERTAKEN_UPGRADE = Allowance("turns lost within 4 s of an upgrade", _each(1, "group upgraded"))
DELETED_TURN = Allowance(
    "turns lost on a deleted message", _each(1, "table deleted", "topic deleted")
)
LOST_MEMBER = Allowance(
    "turns lost in a club by a member whose chat had failed for five minutes",
    _each(2, "one private chat fails"),  # one in each club, after which they sit out
)

# Of what a chat shows.
BARRED = Allowance(
    "old buttons on a message that the bot was barred from",
    _each(2, "topic closed") | _each(2 * _TABLES, "bot muted", "bot removed"),
)
UNANSWERED_SEND = Allowance(
    "old buttons on a message whose send was never answered",
    # A hang lasts up to 135 s, and a send is given up after 10.
    _each(1, *_LOST_ANSWERS, *_DEATHS, "copy frozen") | _each(14, "one group hangs"),
)
DEAD_ID = Allowance("old buttons on a message whose id died with a copy", _each(1, *_DEATHS))
BLOCKED = Allowance(
    "spent copies in a chat that had blocked the bot", _each(_VENUES, "bot blocked")
)
DELETED_TABLE = Allowance(
    "tables that stayed deleted until their next edit", _each(1, "table deleted", "topic deleted")
)
UNTOLD_MOVE = Allowance(
    "moves to another table whose news twice went unanswered",
    _each(1, "api time-out", "api call lands late", "Telegram outage")
    | _each(_TABLES, "one group hangs", "one private chat fails"),
)
HOMELESS = Allowance("tables that waited for General to be free", _each(1, "topic deleted"))

# Of calls and commits.
EARLY_CALL = Allowance(
    "early calls after a 429 that could not be stored",
    _each(1, *_DEATHS, *_LOST_CALLS, *_LOST_STORE, *_SLOW_STORE, "copy frozen"),
)
SHARED_PAUSE = Allowance(
    "early calls to a private chat after a 429 that another group got",
    _each(_VENUES - 1, "api 429", "private chat filled by several copies")
    | _each(4 * (_VENUES - 1), "one private chat fails"),  # with a 429 every 40 s
)
TRUSTED_SEAT = Allowance(
    "silent leavers who were trusted while Telegram would not say",
    _each(1, *_LOST_ANSWERS, "api 5xx", "api time-out", "api 429", "group upgraded")
    | _each(_COPIES * 4, "bot removed", "one group hangs", "Telegram outage"),
)
REPEATED_UPGRADE = Allowance("upgrades that were carried out again", _each(1, "group upgraded"))

# Of errors in the log, which must be true.
STORE_ERROR = Allowance(
    "logged: the store does not answer",
    # Each copy says it once, and an outage can outlast several.
    _each(1, *_LOST_CALLS) | _each(1, "copy cut off") | _each(4 * _COPIES, "store outage"),
)
UNSAVED_ERROR = Allowance(
    "logged: an update was not saved",
    # Each copy says it once a minute.
    _each(1, *_LOST_CALLS, "store slow")
    | _each(3, "copy cut off", "copy frozen")
    | _each(4 * _COPIES, "store outage", "store crawls")
    # In a whole seed. A copy can lose every race for a busy group until the webhook gives up.
    | _each(_COPIES, "store far away"),
)
RIVAL_ERROR = Allowance(
    "logged: another program takes this bot's updates",
    _each(2 * _COPIES, "copy frozen", *_LOST_STORE, "store crawls")
    | _each(1, *_LOST_CALLS, "api call lands late"),
)
