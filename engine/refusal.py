"""Why a command cannot count. The bot turns these codes into sentences."""

from enum import Enum, auto


class Reason(Enum):
    NO_TABLE = auto()
    TABLE_FULL = auto()
    TABLE_CLOSING = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    IN_LINE = auto()
    KEPT_OUT = auto()
    NOT_BEGUN = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    SEATED_ELSEWHERE = auto()
    ALREADY_AWAY = auto()
    TOO_FEW_PLAYERS = auto()
    STALE = auto()
    NOT_IN_HAND = auto()
    NOT_YOUR_TURN = auto()
    ILLEGAL_MOVE = auto()
    NO_TURNS_LEFT = auto()
    NOT_INVITED = auto()
    TOO_MANY_CUTS = auto()
    ALREADY_CUT = auto()
    ALREADY_SHOWN = auto()
    TOO_LATE_TO_SHOW = auto()
    GAME_FIXED = auto()
    TOO_MANY_FOR_GAME = auto()
    ENTRY_CLOSED = auto()
    KNOCKED_OUT = auto()
    TOURNAMENT_BEGUN = auto()
    NOT_STOPPING = auto()
    ADMIN_STOPPED = auto()
    BAD_STOP = auto()
    REBUY_IN_TOURNAMENT = auto()
    REBUY_NOT_NEEDED = auto()
    REBUY_IN_HAND = auto()
    REBUY_TOO_SOON = auto()
    REBUY_CAPPED = auto()
    REBUY_FORBIDDEN = auto()
    BAD_LIMITS = auto()
    MINIMUM_TOO_HIGH = auto()
    BAD_CLOCK = auto()
    BAD_STARTING_CHIPS = auto()


class Refused(Exception):
    """The command changed nothing."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.name)
        self.reason = reason
