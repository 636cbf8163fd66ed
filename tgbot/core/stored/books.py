"""A group's books: the nights of its season. Standings, titles and net results are their sums.

Two records hold them, so that a hand need not read the nights before its own.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tgbot.core.stored.formats import Editable, Format
from tgbot.core.stored.night import Figures, Night, added

# The latest night of the season, and of any past one that a table still needs; and the others.
LATEST, EARLIER = "books:latest", "books:earlier"
_MOST_NIGHTS = 100


class Books(Editable):
    nights: list[Night] = []  # oldest first

    def of(self, season: int) -> list[Night]:
        return [night for night in self.nights if night.season == season]

    def file(self, night: Night) -> None:
        """Keep the figures of a night that is over. A long season's first nights become one."""
        page = Night(nets=night.nets, scores=night.scores, season=night.season, number=night.number)
        self.nights.append(page)
        if len(pages := self.of(night.season)) > _MOST_NIGHTS:
            pages[1].nets, pages[1].scores = nets(pages[:2]), scores(pages[:2])
            self.nights.remove(pages[0])


class Standings(NamedTuple):
    """Names with their scores, in no order."""

    season_number: int
    season: list[tuple[str, int]]
    tonight: list[tuple[str, int]]
    has_nameless: bool  # some who played have since deleted their data


def nets(nights: Iterable[Night]) -> Figures:
    return added(*(night.nets for night in nights))


def scores(nights: Iterable[Night]) -> Figures:
    return added(*(night.scores for night in nights))


BOOKS = Format("record of nights", Books)
