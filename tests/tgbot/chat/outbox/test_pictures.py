"""Many pictures at once: how many are drawn, how many together, and who waits for them."""

import asyncio
from dataclasses import replace
from io import BytesIO
from itertools import product

import pytest
from PIL import Image

from engine.games import GAMES
from tests.support.party import BEST, POOR, Party, story
from tests.support.stage import Stage
from tgbot.chat.outbox import pictures
from tgbot.chat.render.guides import ranking_picture
from tgbot.chat.render.scores import chart_message
from tgbot.chat.render.showdown import showdown_message
from tgbot.languages.language import NAMES
from tgbot.pictures import chips, ranking, showdown
from tgbot.simulator import Fault

SHOWDOWN = "Anna Bet 10, Boris Call 10, Anna Open 10, Boris Call 10, Anna Open"
WISHES = list(product(NAMES, GAMES))


class SlowDrawing(Stage):
    """A picture takes `seconds`, and any number could be drawn side by side."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.seconds, self.draws, self.at_once, self.most_at_once = 0.1, 0, 0, 0
        inline = self.world.offload

        async def offload(work):
            if getattr(work, "func", None) in (ranking_picture, chart_message, showdown_message):
                self.draws += 1
                self.at_once += 1
                self.most_at_once = max(self.most_at_once, self.at_once)
                await asyncio.sleep(self.seconds)
                self.at_once -= 1
            return await inline(work)

        self.world = replace(self.world, offload_drawing=offload)


def small_picture(*shown):
    """A PNG that differs as the real one would, and costs no time."""
    file = BytesIO()
    Image.new("RGB", (100, 100)).save(file, "PNG")
    return file.getvalue() + repr(shown).encode()


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(ranking, "ranking_chart", small_picture)
    monkeypatch.setattr(chips, "chips_chart", small_picture)
    monkeypatch.setattr(showdown, "showdown_picture", small_picture)


def photos(*parties):
    return [m.photo.content for party in parties for m in party.group.bot_messages if m.photo]


def say_together(parties, text):
    for party in parties:
        party.anna.say(party.group, text)


async def about_to_close(stage, count):
    """Tables that close with a chart when Boris folds. No two have the same night."""

    async def play(number):
        party = Party(stage)
        await party.deal(2)
        await party.play(f"Anna Bet 10, Boris Fold, Boris Bet {10 + number}")
        await party.play(f"Anna Raise {100 + number}")
        await party.say(party.anna, "/stop")
        return party

    return await asyncio.gather(*map(play, range(count)))


def close(parties):
    for party in parties:
        party.boris.say(party.group, "/fold")


async def in_every_language(stage):
    parties = [Party(stage) for _ in WISHES]
    for party, (code, _game) in zip(parties, WISHES, strict=True):
        await party.say(party.anna, f"/language {NAMES[code]}")
    return parties


def ask_for_every_game(parties):
    for party, (_code, game) in zip(parties, WISHES, strict=True):
        party.anna.say(party.group, f"/rules {game}")


@story(on=SlowDrawing)
async def test_tables_close_together_and_then_all_ask_for_the_rules(party):
    stage, parties = party.stage, await about_to_close(party.stage, 39)
    close(parties)
    await party.wait(10)
    assert (len(set(photos(*parties))), stage.draws) == (39, 39)
    say_together(parties, "/rules")
    await party.wait(10)
    assert [len(photos(each)) for each in parties] == [2] * 39
    assert (stage.draws, stage.most_at_once) == (39 + 1, 1)


@story(on=SlowDrawing)
async def test_each_ranking_is_drawn_once_and_no_other_picture_pushes_it_out(party, monkeypatch):
    monkeypatch.setattr(pictures, "RECENT_BYTES", 0)
    stage, parties = party.stage, await in_every_language(party.stage)
    for _ in range(2):
        ask_for_every_game(parties)
        await party.wait(10)
    assert len(set(photos(*parties))) == len(WISHES)
    assert all(photos(each) == photos(each)[:1] * 2 for each in parties)
    assert (stage.draws, stage.most_at_once) == (len(WISHES), 1)


@story(on=SlowDrawing)
async def test_a_house_rule_gets_a_ranking_of_its_own_only_where_it_shows(party):
    other = Party(party.stage)
    await other.say(other.anna, "/language English")
    await other.say(other.anna, "/settings ranking points")
    for game in ("seka33", "seka36"):
        say_together([party, other], f"/rules {game}")
        await party.wait(1)
    assert [a == b for a, b in zip(photos(party), photos(other), strict=True)] == [False, True]
    assert party.stage.draws == 3


@pytest.mark.parametrize("fault", [Fault.bad_gateway(), Fault.flood(5)], ids=["502", "429"])
@story(on=SlowDrawing)
async def test_a_picture_that_is_sent_again_is_not_drawn_again(party, fault):
    parties = [party, *await about_to_close(party.stage, 5)]
    await party.deal(2, Anna=BEST, Boris=POOR)
    faults = [party.telegram.inject(fault, method="sendPhoto", chat=p.group) for p in parties]
    await party.play(SHOWDOWN)
    close(parties[1:])
    await party.wait(10)
    assert [injection.hits for injection in faults] == [1] * 6
    assert (len(photos(*parties)), party.stage.draws) == (6, 6)


@story(on=SlowDrawing)
async def test_a_name_that_is_erased_between_two_sends_is_not_in_the_picture(party):
    [closing] = await about_to_close(party.stage, 1)
    party.telegram.inject(Fault.flood(5), method="sendPhoto")
    privacy = await closing.say(closing.boris, "/privacy")
    close([closing])
    await party.wait(1)
    assert party.stage.draws == 1
    for _ in range(2):
        await closing.tap(closing.boris, "Delete my data", privacy)
    await party.wait(10)
    [chart] = photos(closing)
    assert (b"Anna" in chart, b"Boris" in chart) == (True, False)


@story(on=SlowDrawing)
async def test_only_the_newest_pictures_are_kept(party, monkeypatch):
    parties = await about_to_close(party.stage, 4)
    close(parties[:1])
    await party.wait(1)
    monkeypatch.setattr(pictures, "RECENT_BYTES", 2.5 * len(photos(parties[0])[0]))
    for each, pause in zip(parties[1:], (20, 10, 5), strict=True):
        party.telegram.inject(Fault.flood(pause), method="sendPhoto", chat=each.group)
        close([each])
        await party.wait(1)
    await party.wait(12)
    assert (len(photos(*parties)), party.stage.draws) == (3, 4)
    await party.wait(10)
    assert (len(photos(*parties)), party.stage.draws) == (4, 5)


@story(on=SlowDrawing)
async def test_a_table_in_play_has_its_picture_drawn_before_those_of_closed_ones(party):
    parties = await about_to_close(party.stage, 8)
    await party.deal(2)
    party.stage.seconds = 1
    close(parties)
    await party.wait(0.5)
    await party.say(party.anna, "/rules")
    await party.group.until(lambda: photos(party))
    assert len(photos(*parties)) == 1
    await party.wait(10)
    assert len(photos(*parties)) == 8


@story(on=SlowDrawing, turn_seconds=600)
async def test_on_a_slow_host_a_picture_is_left_out_rather_than_hold_its_table(party):
    parties = [Party(party.stage) for _ in range(12)]
    await asyncio.gather(*(each.deal(2, Anna=BEST, Boris=POOR) for each in parties))
    await asyncio.gather(*(each.play(SHOWDOWN.rpartition(", ")[0]) for each in parties))
    party.stage.seconds = 2
    await asyncio.gather(*(each.play("Anna Open") for each in parties))
    await asyncio.gather(*(each.tap(each.chary, "Join") for each in parties))
    await party.wait(pictures.PATIENCE_AT_A_TABLE + party.stage.seconds)
    assert all("Chary" in each.table.text for each in parties)
    await party.wait(30)
    assert len(photos(*parties)) == party.stage.draws == 2


@story(on=SlowDrawing)
async def test_where_no_table_waits_every_chart_comes_however_late(party):
    parties = await about_to_close(party.stage, 12)
    party.stage.seconds = 3
    close(parties)
    await party.wait(13 * party.stage.seconds)
    assert all("Summary of the night" in each.last.text for each in parties)
    assert len(photos(*parties)) == party.stage.draws == 12


@story(on=SlowDrawing, global_rate=30, turn_seconds=600)
async def test_under_the_overall_limit_other_tables_play_on_through_a_burst(party):
    stage, parties = party.stage, await in_every_language(party.stage)
    await party.deal(2)
    await party.wait(5)
    stage.seconds = 0.3
    ask_for_every_game(parties)
    await party.wait(2)
    for turn in SHOWDOWN.split(", ")[:4]:
        draws = stage.draws
        await party.play(turn)
        assert stage.draws - draws <= 2
    assert 0 < len(photos(*parties)) < len(WISHES)
    await party.wait(30)
    assert len(photos(*parties)) == len(WISHES)


@story(on=SlowDrawing)
async def test_a_picture_that_cannot_be_drawn_fails_only_those_who_wait_for_it(party, monkeypatch):
    parties = [Party(party.stage) for _ in range(3)]
    [closing] = await about_to_close(party.stage, 1)
    monkeypatch.setattr(ranking, "ranking_chart", lambda *shown: 1 / 0)
    say_together(parties, "/rules")
    close([closing])
    await party.wait(1)
    assert [record.getMessage() for record in party.errors] == ["a reply could not be worded"] * 3
    assert (photos(*parties), len(photos(closing)), party.stage.draws) == ([], 1, 2)

    party.errors.clear()
    monkeypatch.setattr(ranking, "ranking_chart", small_picture)
    say_together(parties, "/rules")
    await party.wait(1)
    assert len(photos(*parties)) == 3


@story(on=SlowDrawing)
async def test_a_copy_that_stops_draws_no_more_and_the_next_sends_every_chart(party):
    stage, parties = party.stage, await about_to_close(party.stage, 5)
    stage.seconds = 1
    close(parties)
    await party.wait(0.5)
    await stage.kill_copies()
    await party.wait(10)
    assert (photos(*parties), stage.draws) == ([], 1)
    await stage.start_copy()
    await party.wait(20)
    assert [len(photos(each)) for each in parties] == [1] * 5
