"""The league: which tournaments count in it, and for how many points."""

from collections.abc import Collection
from math import isqrt

from engine.computer.names import computer_name
from engine.group.tournament import Places
from engine.hand.moves import PlayerId

_FEWEST_PEOPLE = 4
BEST_RESULTS = 10  # of a player in a season


def is_league_field(entrants: Collection[PlayerId]) -> bool:
    return len(entrants) >= _FEWEST_PEOPLE and not any(map(computer_name, entrants))


def league_points(places: Places) -> dict[PlayerId, int]:
    """Of a tournament that was played to its end. Empty if it does not count."""
    if not is_league_field([player for _place, player in places]):
        return {}
    # 10·√(n/k) in whole numbers, so that a half always rounds up.
    return {player: (isqrt(400 * len(places) // place) + 1) // 2 for place, player in places}
