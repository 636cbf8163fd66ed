"""Results, the chart, the summary, /top, /stats and /balance tell one story."""

import random
import re
from collections import Counter

import pytest

from tests.support.party import BEST, NAMES, POOR, story
from tests.support.slow_cases import first_quick
from tests.support.table_reader import press, read_table
from tests.tgbot.chat.outbox.test_pictures import small_picture
from tests.tgbot.core.test_forgetting import delete
from tests.tgbot.miniapp.pages import Page, app_story
from tgbot.core.stored import champions
from tgbot.pictures import chips

START = 100
SIGNED = r"([+-]?\d[\d,]*)"


@pytest.fixture
def charts(monkeypatch):
    """What each chart was drawn from: its hands, and its lines by name."""
    drawn = []

    def chart(title, axis, hands, lines, *rest):
        drawn.append((hands, {line.name: line.values for line in lines}))
        return small_picture()

    monkeypatch.setattr(chips, "chips_chart", chart)
    return drawn


def number(text):
    return int(text.replace(",", ""))


def figures(text):
    found = re.findall(rf"^(?:\S+ )?([A-Z][a-z]+) {SIGNED}(?: \(.*\))?$", text, re.MULTILINE)
    return {name: number(figure) for name, figure in found if name != "Season"}


def block(text, title):
    return next((part for part in text.split("\n\n") if part.startswith(title)), "")


def bank_won(result):
    """As a reader works it out. A bank that stays for a svara is counted when that is paid."""
    returned = sum(map(number, re.findall(r"([\d,]+) returned", result.text)))
    return result.bank - returned if result.winners else 0


def leaders(scores):
    return {name for name, score in scores.items() if score == max(scores.values()) > 0}


async def new_season(party):
    await party.tap(party.anna, "Start a new", await party.say(party.anna, "/settings new season"))


async def sleep_on_it(party):
    await party.stage.kill_copies()
    await party.wait(7 * 3600)
    await party.stage.start_copy()
    await party.wait(2)


class Period:
    """A night or a season, as the results have shown it."""

    def __init__(self):
        self.nets, self.banks, self.had_computers = Counter(), {}, False


class Club:
    """Friends who play at random, and keep books of their own from the results in the chat."""

    def __init__(self, party, seed):
        self.party, self.rng, self.seen = party, random.Random(seed), Counter()
        self.topics = [None, party.anna.create_topic(party.group, "Second")]
        self.chips, self.lifetime = dict.fromkeys(NAMES, START), Counter()
        self.rebought, self.scores = Counter(), Counter()  # this season; its nights that are over
        self.night, self.seasons = Period(), [Period()]
        self.sitting, self.before_bank, self.booked = {}, {}, set()
        self.late = {}  # by topic: the night and season of a bank that has outlived them

    def table(self, topic):
        posted = (m for m in reversed(self.party.group.bot_messages) if m.topic == topic)
        names = [*NAMES, "Amber"]
        return next(filter(None, (read_table(message, names) for message in posted)), None)

    async def say(self, name, text, topic=None):
        return (await self.party.say(self.party.people[name], text, topic=topic)).text

    async def sit_down(self, tables):
        names = self.rng.sample(NAMES, 4)
        parts = [names[:2], names[2:]] if tables > 1 else [names[: self.rng.randint(2, 4)]]
        self.sitting = dict(zip(self.topics, parts, strict=False))
        for topic, (host, *guests) in self.sitting.items():
            await self.say(host, "/seka", topic)
            for name in guests:
                await self.party.tap(self.party.people[name], "Join", self.table(topic).message)
            if self.rng.random() < 0.35:
                await self.say(host, "/addbot easy", topic)
            await self.rebuy(topic)
            await self.party.tap(self.party.people[host], "Deal", self.table(topic).message)

    async def rebuy(self, topic):
        for name in self.sitting[topic]:
            if self.chips[name] < 10 and (button := (table := self.table(topic)).button("Rebuy")):
                await self.party.tap(self.party.people[name], button, table.message)
                self.rebought[name] += START - self.chips[name]
                self.chips[name] = START
                self.seen["rebuys"] += 1
                table = self.table(topic)  # The pause may have ended, and taken an ante.
                [line] = [seat for seat in table.seats if seat.name == name]
                is_dealt = bool(table.mover) and "not in this hand" not in line.line
                assert line.chips == START - 10 * is_dealt
                assert f"You have {line.chips} chips" in await self.say(name, "/balance", topic)

    async def step(self, topic):
        table, people = self.table(topic), self.party.people
        if table.mover:
            await press(people[table.mover], table, table.random_move(self.rng).button)
        elif table.button("Svara"):
            asked = next(line for line in table.text.splitlines() if "buy in for" in line)
            choice = table.button(self.rng.choice(["Svara", "Pass"]))
            await press(next(people[name] for name in NAMES if name in asked), table, choice)
        elif table.winners:
            await self.rebuy(topic)
        await self.party.wait(0.5)
        self.read_results()

    def read_results(self):
        for message in self.party.group.bot_messages:
            hand = re.match(r"Seka · hand (\d+) .*result", message.text)
            if hand and hand[1] not in self.booked:
                self.booked.add(hand[1])
                self.book(int(hand[1]), message.topic, read_table(message, [*NAMES, "Amber"]))

    def book(self, hand, topic, result):
        night, season = self.late.get(topic, (self.night, self.seasons[-1]))
        before = self.before_bank.setdefault(topic, dict(self.chips))
        for period in night, season:
            period.banks[hand] = bank_won(result)
            period.had_computers |= "🤖" in result.text
        for seat in result.seats:
            if seat.name in NAMES and "not in this hand" not in seat.line:
                for nets in night.nets, season.nets, self.lifetime:
                    nets[seat.name] += seat.chips - self.chips[seat.name]
                self.chips[seat.name] = seat.chips
                if gain := re.search(r" · ([+-][\d,]+)", seat.line):
                    assert number(gain[1]) == seat.chips - before[seat.name], result.text
        self.seen["svaras"] += not result.winners
        if result.winners:
            del self.before_bank[topic]
            if self.late.pop(topic, None):
                self.chips |= dict.fromkeys(self.sitting[topic], START)

    async def end_season(self):
        """Each table has a hand in play."""
        self.late = dict.fromkeys(self.sitting, (self.night, self.seasons[-1]))
        playing = {name for names in self.sitting.values() for name in names}
        self.chips |= {name: START for name in NAMES if name not in playing}
        self.night, self.rebought, self.scores = Period(), Counter(), Counter()
        self.seasons.append(Period())
        await new_season(self.party)

    def is_ready_for_a_new_season(self):
        tables = [self.table(topic) for topic in self.sitting]
        everyone_is_in = not any(re.search("no chips|not in this", t.text) for t in tables)
        return not self.late and everyone_is_in and all(table.mover for table in tables)

    async def play(self, tables, ends_season):
        await self.sit_down(tables)
        goal = len(self.booked) + 4
        while len(self.booked) < goal or self.late or not self.night.banks or ends_season:
            if ends_season and self.is_ready_for_a_new_season():
                ends_season = False
                await self.end_season()
            await self.step(self.rng.choice(list(self.sitting)))
        for topic in self.sitting:
            await self.say("Anna", "/stop", topic)
            while "table is closed" not in self.table(topic).text:
                await self.step(topic)
        await self.party.wait(2)
        self.read_results()

    async def check(self, charts):
        night, season = self.night, self.seasons[-1]
        summary = self.party.group.find(lambda message: "Summary" in message.text).text
        top = await self.say("Anna", "/top")
        listed, tonight = figures(summary), figures(block(top, "Tonight"))
        so_far = figures(block(top, f"Season {len(self.seasons)}"))

        assert {name: net for name, net in listed.items() if name in NAMES} == night.nets
        assert sum(listed.values()) == sum(tonight.values()) == sum(so_far.values()) == 0
        apart = re.findall(rf"(\w+) \S+ \({SIGNED} without computers\)", summary)
        assert tonight == dict(night.nets) | {name: number(score) for name, score in apart}
        assert night.had_computers or not apart
        assert so_far == {n: self.scores[n] + tonight.get(n, 0) for n in season.nets}
        assert set(re.findall("|".join(NAMES), block(summary, "👑"))) == leaders(tonight)
        self.seen["computers"] += bool(apart)

        hands, lines = charts[-1]
        assert {name: values[-1] for name, values in lines.items()} == listed
        assert all(sum(filter(None, column)) == 0 for column in zip(*lines.values(), strict=True))
        assert set(hands[1:]) <= set(night.banks) and hands[-1] == max(night.banks)
        assert f"· {len(night.banks)} hand" in summary
        bank, hand = map(number, re.search(r"was ([\d,]+), in hand (\d+)", summary).groups())
        assert bank == night.banks[hand] == max(night.banks.values())

        for name in NAMES:
            chips = START + season.nets[name] + self.rebought[name]
            assert f"You have {chips:,} chip" in await self.say(name, "/balance")
            stats = await self.say(name, "/stats")
            net = re.search(f"Net result: {SIGNED}", stats)
            assert (number(net[1]) if net else 0) == self.lifetime[name]
        for past, period in enumerate(self.seasons[:-1], 1):
            titles = re.findall(rf"Season {past}: (\w+) {SIGNED}", stats)
            if not period.had_computers:
                assert dict(titles) == {n: f"+{period.nets[n]}" for n in leaders(period.nets)}
        return so_far


@pytest.mark.parametrize("seed", first_quick(range(25), 1))
@story(group={"forum": True}, pause_seconds=2, turn_seconds=3600)
async def test_every_figure_agrees_with_the_results(party, seed, charts):
    club = Club(party, seed)
    await club.say("Anna", f"/settings chips {START}")
    last_of_season = club.rng.randrange(1, 3)
    for game in range(4):
        await club.play(tables=1 + (seed + game) % 2, ends_season=game == last_of_season)
        season = await club.check(charts)
        if game == 1:
            await sleep_on_it(party)
            club.night, club.scores = Period(), Counter(season)
            assert "Tonight" not in await club.say("Anna", "/top")
    assert seed or all(club.seen[kind] for kind in ("rebuys", "svaras", "computers"))


@story()
async def test_a_second_table_goes_on_with_the_night_and_its_numbers(party, charts):
    await party.deal(2)
    await party.play("Anna Bet 20, Boris Call 20, Anna Raise 500, Boris Fold")
    await party.say(party.anna, "/stop")
    await party.deal(2)
    await party.play("Anna Skip, Anna Fold")
    assert (await party.say(party.anna, "/stop")).text == (
        "Summary of the night · 2 hands\n\nAnna +20\nBoris -20\n\n"
        "The biggest bank was 60, in hand 1.\n\n👑 The night goes to Anna."
    )
    assert charts[-1] == ((0, 1, 2), {"Anna": (0, 30, 20), "Boris": (0, -30, -20)})
    await sleep_on_it(party)
    await party.deal(2)
    await party.play("Anna Skip, Anna Fold")
    assert (
        "20, in hand 3.\n\n👑 The night goes to Boris"
        in (await party.say(party.anna, "/stop")).text
    )
    assert charts[-1] == ((2, 3), {"Boris": (0, 10), "Anna": (0, -10)})


@story()
async def test_a_rebuy_is_no_gain_in_the_chart(party, charts):
    await party.deal(2, {"Boris": 20}, Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 10, Boris Call 10")
    await party.tap(party.boris, "Rebuy")
    assert party.table.seats[1].line.startswith("Boris 1,000 ")
    await party.play("Boris Skip, Boris Fold")
    await party.say(party.anna, "/stop")
    assert charts[-1][1]["Boris"] == (0, -20, -30)


@pytest.mark.parametrize("seasons", [1, 2])
@story()
async def test_a_hand_in_play_counts_in_the_season_that_dealt_it(party, seasons):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold, Boris Bet 50, Anna Call 50, Boris Raise 100")
    for _ in range(seasons):
        await new_season(party)
    assert not party.group.find(lambda message: "👑" in message.text)
    await party.play("Anna Fold")
    assert party.group.find(lambda message: "👑 Season 1: Boris +50" in message.text)
    assert "No bank has been paid this season" in (await party.say(party.anna, "/top")).text
    assert "Net result: +50" in (await party.say(party.boris, "/stats")).text
    assert await party.balance(party.boris) == "Boris: You have 1,000 chips."


@story()
async def test_equal_results_share_a_place_a_night_and_a_title(party):
    await party.deal(Anna="A♠ K♠ 7♥", Boris="A♦ K♦ 7♣", Chary=POOR)
    await party.play(
        "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"
    )
    await party.say(party.anna, "/leave")
    assert "goes to Anna and Boris." in (await party.say(party.anna, "/stop")).text
    assert "🥇 Anna +5\n🥇 Boris +5\n3. Chary -10" in (await party.say(party.anna, "/top")).text
    await new_season(party)
    assert party.group.find(lambda m: "Season 1: Anna +5\n👑 Season 1: Boris +5" in m.text)


@app_story()
async def test_nobody_is_ahead_when_everyone_is_level(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold, Boris Bet 10, Anna Fold")
    assert "Tonight\n1. Anna 0\n1. Boris 0\n" in (await party.say(party.anna, "/top")).text
    assert "1. Anna 0\n1. Boris 0" in await (await Page.open(party, party.anna)).read("standings")
    await party.say(party.anna, "/stop")
    await new_season(party)
    assert not party.group.find(lambda message: "👑" in message.text)


@story()
async def test_a_deleted_name_takes_no_night_and_its_figures_return_with_it(party):
    await party.deal(Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 10, Boris Fold, Chary Fold")
    await party.say(party.anna, "/stop")
    await sleep_on_it(party)
    await party.deal(Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 10, Boris Fold, Chary Fold")
    await delete(party, party.anna)
    assert "👑" not in (await party.say(party.boris, "/stop")).text
    records = (await party.stage.store.snapshot(party.key)).records
    assert not [name for name, value in records.items() if party.player("Anna").encode() in value]
    await party.say(party.anna, "/seka")
    assert "Season 1\n🥇 Anna +40" in (await party.say(party.anna, "/top")).text


def test_a_shared_title_is_listed_whole():
    past = [
        champions.Champion(season, name, 5)
        for season, name in zip([1, 2, 2, 3], "abcd", strict=True)
    ]
    assert champions.latest(past, 2) == tuple(past[1:])


@story()
async def test_whoever_is_cleaned_out_as_rebuys_are_forbidden_has_one_more(party):
    await party.deal(2, {"Boris": 20}, Anna=BEST, Boris=POOR)
    assert "next hand" in (await party.say(party.anna, "/settings rebuys never")).text
    await party.play("Anna Bet 10, Boris Call 10")
    await party.tap(party.boris, "Rebuy")
    await party.wait(9)
    assert party.chips == {"Anna": 1010, "Boris": 990}


@pytest.mark.parametrize(
    ("chips", "script", "line", "bank"),
    [
        ({}, "Anna Bet 500, Boris Fold, Chary Fold", "500 returned · +20", 30),
        ({}, "Anna Blind 5, Boris Skip, Boris Fold, Chary Fold", "5 returned · +20", 30),
        (
            {},
            "Anna Bet 10, Boris Call 10, Chary Fold, Anna Raise 40, Boris Fold",
            "40 returned",
            50,
        ),
        (
            {"Boris": 20},
            "Anna Bet 20, Boris All-in 10, Chary Call 20, Anna Raise 100, Chary Fold",
            "side pot 20 · 100 returned · +50",
            80,
        ),
    ],
)
@story()
async def test_a_result_shows_what_the_records_leave_out(party, chips, script, line, bank):
    await party.deal(3, chips, Anna=BEST, Boris=POOR)
    await party.play(script)
    assert line in party.table.seats[0].line and bank_won(party.table) == bank
    assert line in (await party.say(party.anna, "/history")).text
    assert f"Biggest bank won: {bank}\n" in (await party.say(party.anna, "/stats")).text
    assert f"biggest bank was {bank}," in (await party.say(party.anna, "/stop")).text


@story()
async def test_a_bet_that_comes_back_makes_no_record_and_no_picture(party):
    await party.deal(2, {"Boris": 20}, Anna="K♠ Q♠ 7♥", Boris=POOR)
    await party.play("Anna Bet 500, Boris All-in 10")
    assert not party.group.find(lambda message: message.photo)
    assert "Biggest bank won: 40\n" in (await party.say(party.anna, "/stats")).text
    assert "biggest bank was 40," in (await party.say(party.anna, "/stop")).text


@story()
async def test_only_in_practice_can_a_computer_take_the_night(party):
    for chat, is_crowned in (party.group, False), (party.anna.private, True):
        party.use_group(chat)
        await party.say(party.anna, "/seka")
        await party.say(party.anna, "/addbot easy")
        await party.fix_dealer(2)
        await party.tap(party.anna, "Deal")
        await party.say(party.anna, "/leave")
        await party.say(party.anna, "/stop")
        summary = chat.find(lambda message: "Summary" in message.text).text
        assert "🤖 Amber +10\nAnna -10" in summary
        assert ("The night goes to Amber." in summary) == is_crowned


@pytest.mark.parametrize("in_private", [True, False])
@story()
async def test_one_person_among_computers_reads_the_same_in_the_summary_and_top(party, in_private):
    chat = party.anna.private if in_private else party.group

    async def say(text):
        party.anna.say(chat, text)
        await party.wait(5)
        return chat.last_from_bot.text

    for text in ("/seka", "/addbot easy", "/deal", "/fold", "/stop", "/fold"):
        await say(text)
    summary = chat.find(lambda message: "Summary" in message.text).text
    listed, top = figures(summary), await say("/top")
    assert listed["Anna"] and ("(0 without computers)" in summary) != in_private
    expected = listed if in_private else {"Anna": 0}
    assert figures(block(top, "Tonight")) == figures(block(top, "Season 1")) == expected
    assert ("computers do not count" in top) != in_private
