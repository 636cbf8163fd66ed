"""Whether the bot may write to a person. It is kept with their own chat."""

from enum import StrEnum


class Reach(StrEnum):
    OPEN = "open"
    MUTED = "muted"  # they have asked not to be called there
    BLOCKED = "blocked"
