"""The sums of a season's pages, however many there are and whatever is struck."""

import random
from collections import Counter

from engine.group.events import BankPaid
from tgbot.core.stored.night import Night
from tgbot.core.stored.seasons import SEASONS, Contest, Entry, Season, Seasons


def pay(night, scores):
    night.enter(BankPaid(1, night.hands + 1, 1, 10, scores, scores, season=1, night=1))


def test_a_long_season_keeps_its_sums_at_a_bounded_size_and_a_strike_can_still_be_undone():
    season = Season(1)
    for night in range(1, 251):
        page = Night(nets={"anna": 2}, scores={"anna": 1}, number=night, at=night)
        page.is_struck = night == 2
        season.file(page)
    assert (season.nets, season.scores) == ({"anna": 500}, {"anna": 249})
    assert [entry.night for entry in season.pages] == [2, *range(151, 251)]
    assert len(season.nights) == 102
    season.pages[Entry(1, night=2)].is_struck = False
    assert season.scores == {"anna": 250}


def test_the_best_ten_results_count_however_many_are_played_or_struck():
    rng, season, played = random.Random(1), Season(1), {}
    for table in range(1, 301):
        played[table] = {player: rng.randint(10, 99) for player in rng.sample("abcdefg", 4)}
        season.enter(Contest(dict(played[table]), table, at=table))
        if rng.random() < 0.2:
            entry = rng.choice(list(season.pages))
            season.pages[entry].is_struck ^= True
        if table % 20 == 0 or table < 30:
            struck = {e.tournament for e, page in season.pages.items() if page.is_struck}
            counted = [points for number, points in played.items() if number not in struck]
            results = {p: [each[p] for each in counted if p in each] for p in "abcdefg"}
            assert season.points == {p: sum(sorted(r)[-10:]) for p, r in results.items() if r}
    assert len(season.tournaments) <= 100 + 7 * 10 + len(struck)


def test_a_settled_season_keeps_its_tables_and_titles_and_nothing_to_strike():
    night = Night(scores={"a": 50, "b": 20, "c": 20, "d": -90}, number=1, at=5)
    cup = Contest({"a": 20, "b": 14, "c": 12, "d": 12, "e": 10}, 1, at=6)
    season = Season(1, [night], [cup], struck=["a"])
    before = season.scores, season.points, season.champions, season.podium
    assert [[each.player for each in titles] for titles in before[2:]] == [[*"bc"], [*"bcd"]]
    season.settle()
    [season] = SEASONS.decode(SEASONS.encode(Seasons([season]))).seasons
    assert (season.scores, season.points, season.champions, season.podium) == before
    assert (season.pages, season.is_struck(Entry(1, player="b"))) == ({}, None)


def test_who_won_from_whom_adds_up_to_each_score():
    rng, night = random.Random(2), Night()
    for _ in range(300):
        players = rng.sample("abcdefgh", rng.randint(2, 6))
        figures = [rng.choice([0, 1, -1, rng.randint(-500, 500)]) for _ in players[1:]]
        pay(night, dict(zip(players, [-sum(figures), *figures], strict=True)))
        sums = Counter()
        for winner, loser, chips in night.pairs(100):
            assert chips > 0 and winner not in night.won[loser]
            sums.update({winner: chips, loser: -chips})
        assert sums == Counter(night.scores)


def test_a_crowded_night_keeps_its_largest_pairs():
    rng, night = random.Random(3), Night()
    pay(night, {"anna": 11_500, "boris": -11_500})
    for _ in range(300):
        winner, *losers = map(str, rng.sample(range(100), 8))
        pay(night, {winner: 70} | dict.fromkeys(losers, -10))
        assert len(night.pairs(10**6)) <= 300
    assert night.filed().pairs()[0] == ("anna", "boris", 11_500)
