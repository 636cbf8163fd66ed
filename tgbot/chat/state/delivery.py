"""What the chat shows of one message. Only the methods here change that.

not posted ── posted, drawn ──▶ a revision of its table ── drawn ──▶ FINAL
                                or BOARD, IN_APP or APP_RESULT
any of these ── spoil, or a doubt comes due ──▶ UNKNOWN ── drawn ──▶ any of these
"""

from enum import StrEnum

from tgbot.core.stored.formats import Editable

_RECHECK_SECONDS = 40


class Shown(StrEnum):
    UNKNOWN = "unknown"  # so it must be drawn
    IN_APP = "in app"  # only that the hand is played in the Mini App
    BOARD = "board"  # only who plays, and the last result
    APP_RESULT = "app result"  # the result of such a hand
    FINAL = "final"  # its table has closed or dealt on


Version = int | Shown
"""A number is a revision of its table."""


class Delivery(Editable):
    id: int | None = None  # None until it has been posted
    shown: Version = Shown.UNKNOWN
    shown_step: int | None = None
    behind_since: float | None = None
    unsure: bool = False  # a send may have left a copy whose id never came back
    is_suspect: bool = False  # It has not been drawn since such a call could last have landed.
    recheck_at: float | None = None  # a timed-out edit may land late, over a newer one
    plain: bool = False  # Telegram refused the markup
    refused_since: float | None = None  # since when Telegram has not let it be drawn
    stranded_until: float | None = None  # when to try again, while its table waits for that
    rests_until: float | None = None  # It is only watched, so it need not keep up.

    @property
    def is_behind(self) -> bool:
        return self.behind_since is not None

    def posted(self, message: int) -> None:
        # A late edit can only land on the old copy, which is about to be deleted.
        self.id, self.recheck_at = message, None

    def drawn(self, version: Version, step: int) -> None:
        self.shown, self.shown_step = version, step
        self.is_suspect &= self.recheck_at is not None
        self.behind_since = self.refused_since = self.stranded_until = None

    def leave_as_final(self) -> None:
        self.shown = Shown.FINAL

    def spoil(self) -> None:
        self.shown = Shown.UNKNOWN

    def found(self, message: int | None) -> None:
        """Somebody has tapped a copy of it, or with None, it has turned out to be gone."""
        self.id, self.shown = message, Shown.UNKNOWN

    def may_be_posted(self) -> None:
        self.unsure = self.is_suspect = True

    def doubt(self, now: float) -> None:
        """A call went unanswered, and may land at any moment."""
        self.unsure = self.is_suspect = True
        self.recheck_at = now + _RECHECK_SECONDS

    def drop_markup(self) -> None:
        self.plain = True

    def refused(self, now: float) -> float:
        """Returns since when it has been."""
        self.refused_since = self.refused_since or now
        return self.refused_since

    def strand(self, until: float | None) -> None:
        self.stranded_until = until

    def rest(self, until: float | None) -> None:
        self.rests_until = until

    def pass_time(self, now: float) -> None:
        if self.rests_until is not None and self.rests_until <= now:
            self.rests_until = None
        if self.recheck_at is not None and self.recheck_at <= now:
            self.recheck_at, self.shown = None, Shown.UNKNOWN
        if self.stranded_until is not None and self.stranded_until <= now:
            self.stranded_until = None

    def note_lag(self, is_behind: bool, now: float) -> None:
        if not is_behind or self.stranded_until is not None or self.rests_until is not None:
            self.behind_since = None
        elif self.behind_since is None:
            self.behind_since = now

    def wait_in_place_of(self, last_hand: "Delivery") -> None:
        """Or a table that deals faster than its group's tables take turns would never get one."""
        self.behind_since = last_hand.behind_since

    def hand_over(self, step: int) -> "Delivery":
        """To the next hand, where one message serves them all."""
        heir = Delivery(self.id, recheck_at=self.recheck_at, refused_since=self.refused_since)
        heir.rests_until = self.rests_until
        heir.shown = Shown.BOARD if self.shown is Shown.BOARD else Shown.UNKNOWN
        self.give_up(step)
        return heir

    def give_up(self, step: int) -> None:
        """Its hand is over, and it is to get no more calls."""
        self.id, self.recheck_at, self.rests_until, self.shown_step = None, None, None, step

    def shows(self, step: int) -> bool:
        return self.shown_step == step and isinstance(self.shown, int)
