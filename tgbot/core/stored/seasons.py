"""A group's seasons: their nights and tournaments, and what an admin has struck from them.

Standings, the league's table and titles are sums of these pages, and are stored nowhere.
"""

from collections import defaultdict
from collections.abc import Container, Iterable
from heapq import nlargest
from typing import NamedTuple

from engine.group.league import BEST_RESULTS
from engine.hand.moves import PlayerId
from engine.values import Stored
from tgbot.core.stored.champions import Champion
from tgbot.core.stored.formats import Editable, Format
from tgbot.core.stored.night import Figures, Night, added

OPEN, PAST = "seasons:open", "seasons:past"
SEASONS_KEPT = 36
PAGES_KEPT = 100  # of a season's nights, and of its tournaments
MOST_IN_A_FINAL_TABLE = 100
_PODIUM = 3


class Contest(Editable):
    """A tournament of the league."""

    points: Figures
    number: int = 0  # of its table
    at: int = 0  # when it ended; 0 once it only adds to the sums
    is_struck: bool = False


Page = Night | Contest


class Entry(Stored, frozen=True):
    """What can be struck from a season: a player, a tournament, or else a night."""

    season: int
    night: int = 0
    tournament: int = 0
    player: PlayerId | None = None


class Season(Editable):
    number: int
    nights: list[Night] = []  # oldest first, as are the tournaments
    tournaments: list[Contest] = []
    struck: list[PlayerId] = []
    is_past: bool = False

    @property
    def nets(self) -> Figures:
        """Striking moves no chips, so it leaves these alone."""
        return added(*(night.nets for night in self.nights))

    @property
    def scores(self) -> Figures:
        return added(*(night.counted(self.struck) for night in self.nights))

    @property
    def points(self) -> Figures:
        best = _best_results(each for each in self.tournaments if not each.is_struck)
        return {p: sum(each.points[p] for each in best[p]) for p in best if p not in self.struck}

    @property
    def players(self) -> list[PlayerId]:
        """Struck or not, in an order that no strike changes: the most won first."""
        scores = added(*(night.scores for night in self.nights))
        points = added(*(each.points for each in self.tournaments))
        return sorted(scores | points, key=lambda p: (-scores.get(p, 0), -points.get(p, 0), p))

    @property
    def pages(self) -> dict[Entry, Page]:
        """Those that can still be struck, or put back."""
        nights = {Entry(self.number, night=n.number): n for n in self.nights if n.at}
        played = {Entry(self.number, tournament=t.number): t for t in self.tournaments if t.at}
        return {**nights, **played}

    @property
    def champions(self) -> tuple[Champion, ...]:
        """Of a past season: all who share the best profit."""
        return self._leaders(self.scores, 1)

    @property
    def podium(self) -> tuple[Champion, ...]:
        """Of a past season's league, with their points."""
        return self._leaders(self.points, _PODIUM)

    @property
    def league_winners(self) -> tuple[Champion, ...]:
        return self._leaders(self.points, 1)

    def is_struck(self, entry: Entry) -> bool | None:
        """None for what cannot be struck."""
        if entry.player:
            is_listed = self.pages and entry.player in self.players
            return entry.player in self.struck if is_listed else None
        page = self.pages.get(entry)
        return page.is_struck if page else None

    def file(self, night: Night) -> None:
        """Keep the figures of a night that is over. A long season's first nights become one."""
        self.nights.append(night.filed())
        counted = [page for page in self.nights if not page.is_struck]
        if len(counted) > PAGES_KEPT + 1:
            first, second = counted[:2]
            first.nets = added(first.nets, second.nets)
            first.scores = added(first.scores, second.scores)
            first.at, first.won = 0, {}
            self.nights.remove(second)

    def enter(self, contest: Contest) -> None:
        """Of a long season's first tournaments, keep only what may be among someone's best."""
        self.tournaments.append(contest)
        old = [each for each in self.tournaments if not each.is_struck][:-PAGES_KEPT]
        best = _best_results(old)
        for each in old:
            is_kept = {p: any(other is each for other in best[p]) for p in each.points}
            each.at, each.points = 0, {p: n for p, n in each.points.items() if is_kept[p]}
        self.tournaments = [each for each in self.tournaments if each.points]

    def close(self, nameless: Container[PlayerId]) -> None:
        """Its nets have gone to the tallies. Whoever has deleted their data is not ranked."""
        for night in self.nights:
            night.nets, night.scores = {}, night.scores_without(nameless)
        for each in self.tournaments:
            each.points = {p: n for p, n in each.points.items() if p not in nameless}
        self.struck, self.is_past = [p for p in self.struck if p not in nameless], True

    def settle(self) -> None:
        """Keep only its final tables."""
        scores, points = _best(self.scores), _best(self.points)
        self.nights, self.tournaments, self.struck = [Night(scores=scores)], [Contest(points)], []

    def _leaders(self, figures: Figures, places: int) -> tuple[Champion, ...]:
        least = max(1, min(nlargest(places, figures.values()), default=0))
        best = sorted(figures.items(), key=lambda entry: -entry[1])
        return tuple(Champion(self.number, p, figure) for p, figure in best if figure >= least)


class Seasons(Editable):
    seasons: list[Season] = []  # oldest first

    def find(self, number: int) -> Season | None:
        return next((season for season in self.seasons if season.number == number), None)

    def of(self, number: int) -> Season:
        """A blank one is added if there is none."""
        return self.find(number) or self.add(Season(number))

    def add(self, season: Season) -> Season:
        self.seasons = sorted([*self.seasons, season], key=lambda each: each.number)
        return season


class Standings(NamedTuple):
    """All that a group's books hold."""

    seasons: Seasons  # past and open, each with its latest night
    tonight: Night | None


def _best_results(tournaments: Iterable[Contest]) -> dict[PlayerId, list[Contest]]:
    played = defaultdict(list)
    for each in tournaments:
        for player in each.points:
            played[player].append(each)
    return {p: nlargest(BEST_RESULTS, played[p], key=lambda t: t.points[p]) for p in played}


def _best(figures: Figures) -> Figures:
    return dict(nlargest(MOST_IN_A_FINAL_TABLE, figures.items(), key=lambda entry: entry[1]))


SEASONS = Format("record of seasons", Seasons)
