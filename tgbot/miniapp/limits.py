"""What one person may ask of one copy. docs/live-table.md states these."""

HELLO_SECONDS = 5
SILENCE_SECONDS = 75  # A page speaks at least every 40 s, and a hidden one's timers run late.
CONFIRM_SECONDS = 3  # for a page to say that it has drawn its player's turn
MEMBER_SECONDS = 5 * 60  # for which Telegram's word that a watcher is a member holds
MOST_SOCKETS = 10_000
MOST_IN_A_GROUP = 200  # watchers
MOST_OF_A_PERSON = 4
MOST_UNNAMED = 1_000  # sockets that have yet to say hello
# Of the 32 KiB that a page may leave untaken, the kernel holds half. Linux doubles the figure
# that it is given.
LARGEST_BACKLOG, KERNEL_BACKLOG = 16 << 10, 8 << 10
UNANSWERED_BYTES = 32 << 10  # that a page may send beyond its whole messages

# A frame costs 1. What reads many records or asks Telegram costs more.
OPENING_COST, SHEET_COST = 8, 4
_BURST, _PER_SECOND = 60, 8


class Rates:
    """A leaky bucket for each person, which outlives their sockets."""

    def __init__(self) -> None:
        self._empty_at: dict[int, float] = {}

    def allows(self, user: int, now: float, cost: int) -> bool:
        empty_at = max(self._empty_at.get(user, now), now) + cost / _PER_SECOND
        if empty_at - now > _BURST / _PER_SECOND:
            return False
        self._empty_at[user] = empty_at
        return True

    def forget_idle(self, now: float) -> None:
        self._empty_at = {user: at for user, at in self._empty_at.items() if at > now}
