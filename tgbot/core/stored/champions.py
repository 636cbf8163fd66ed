"""A title. Formats 1 and 2 kept theirs in a record, which is now only read."""

from collections.abc import Sequence

from engine.hand.moves import PlayerId
from engine.values import Stored
from tgbot.core.stored.formats import Format

NAME = "champions"


class Champion(Stored, frozen=True, array_like=True):
    season: int
    player: PlayerId
    figure: int  # chips, or the league's points


class Champions(Stored, frozen=True):
    past: tuple[Champion, ...] = ()  # oldest first; a shared title has an entry for each


def latest(past: Sequence[Champion], count: int) -> tuple[Champion, ...]:
    """The last `count`, with anyone who shares a title with them."""
    seasons = sorted(champion.season for champion in past)[-count:]
    return tuple(sorted((c for c in past if c.season in seasons), key=lambda c: c.season))


CHAMPIONS = Format("list of champions", Champions)
