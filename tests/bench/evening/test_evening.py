"""The benchmark's own measuring. Whether the bot meets the goals is not asked here."""

import asyncio
import json

import pytest

from tests.bench.evening.cases import DISTRACTED, Calls, Case
from tests.bench.evening.choices import strength
from tests.bench.evening.figures import Figures, missed_goals
from tests.bench.evening.night import play_evening
from tests.bench.evening.screen import Screen, Switchboard
from tgbot.simulator import Telegram


class Script:
    """A chat in which the test writes the bot's part."""

    def __init__(self):
        self.now = 0
        self.telegram = Telegram("1:token", clock=lambda: self.now)
        self.anna = self.telegram.user("Anna")
        self.chat = self.telegram.group("Friday", self.anna, with_bot=True)
        self.screen = Screen(Switchboard(self.telegram), self.chat)

    def table(self, hand, bank, mover=None, edit=None):
        seats = [f"{'▶ ' * (name == mover)}{name} 990" for name in ("Anna", "Boris")]
        keys = [[{"text": "Call 10", "callback_data": "x"}]] if mover else []
        params = {
            "chat_id": self.chat.id,
            "text": "\n".join([f"Seka · hand {hand}", f"Bank: {bank}", *seats]),
            "reply_markup": {"inline_keyboard": keys},
        }
        if edit:
            params["message_id"] = edit
        _, body = asyncio.run(
            self.telegram.call("editMessageText" if edit else "sendMessage", params)
        )
        return json.loads(body)["result"]["message_id"]

    def chatter(self, count):
        for _ in range(count):
            self.anna.say(self.chat, "ha")

    def press(self):
        self.screen.turn.pressed_at, self.screen.turn.cost = self.now, 10


def test_a_turn_or_result_is_buried_by_where_it_is_first_shown():
    script = Script()
    first = script.table(1, 20, "Anna")
    script.chatter(4)
    script.table(1, 30, "Boris", edit=first)
    script.chatter(1)
    script.table(1, 40, "Anna", edit=first)
    script.table(1, 40, "Anna")
    script.chatter(5)
    script.table(1, 50, edit=script.chat.last_from_bot.id)
    script.table(1, 50)

    figures = script.screen.close()
    assert (figures.turns, figures.buried_turns) == (3, 1)
    assert (figures.hands, figures.buried_results) == (1, 1)


def test_a_move_is_timed_to_its_showing_unless_the_clock_took_the_turn():
    script = Script()
    script.table(1, 20, "Anna")
    script.press()
    script.now = 3
    script.table(1, 20, "Anna")
    script.now = 5
    script.table(1, 30, "Boris")
    script.press()
    script.table(1, 30, "Anna")
    script.table(3, 20, "Anna")

    figures = script.screen.close()
    assert (figures.delays, figures.lost_turns, figures.unshown_results) == ([5], 2, 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hands": 84}, "84.0% of the pace"),
        ({"buried_turns": 11}, "11.0% of turns"),
        ({"distracted_turns": 23}, "dropped out"),
        ({"buried_results": 1}, "1 results were buried"),
        ({"unshown_results": 1}, "never shown"),
        ({"delays": [4.1]}, "4.10 s"),
        ({"violations": ["flood"]}, "flood"),
    ],
)
def test_each_goal_is_missed_just_past_its_limit(change, cause):
    watching, distracted = Case(True), Case(True, DISTRACTED, Calls.ALWAYS)
    just_met = {"hours": 1, "hands": 85, "turns": 100, "buried_turns": 10, "delays": [4]}
    just_met["distracted_turns"] = 24
    results = {watching: Figures(hours=1, hands=100), distracted: Figures(**just_met)}
    assert missed_goals(results) == []

    [missed] = missed_goals(results | {distracted: Figures(**just_met | change)})
    assert cause in missed


@pytest.mark.parametrize(
    ("calls", "just_met", "change", "cause"),
    [
        (Calls.PRIVATE, {"hands": 88}, {"hands": 87}, "87.0% of the pace"),
        (Calls.PRIVATE, {"hands": 88}, {"sounds": [[5]]}, "heard 1 sounds"),
        (Calls.PRIVATE, {"hands": 88}, {"turns": 100}, "dropped out"),
        (
            Calls.RATIONED,
            {"hands": 50, "turns": 100, "sounds": [[*range(3000, 3006), 6600], [3006]]},
            {"sounds": [[*range(3000, 3006), 6599]]},
            "heard 7 sounds",
        ),
    ],
)
def test_each_way_of_calling_has_its_own_goals(calls, just_met, change, cause):
    case, results = Case(True, DISTRACTED, calls), {Case(True): Figures(hours=1, hands=100)}
    assert missed_goals(results | {case: Figures(hours=1, **just_met)}) == []

    [missed] = missed_goals(results | {case: Figures(hours=1, **just_met | change)})
    assert cause in missed


def test_guests_rank_hands_as_the_rules_do():
    hands = ["A♠ 9♥ 7♦", "K♥ 9♥ 7♦", "A♠ A♥ 9♦", "A♠ K♠ 6♣", "7♠ 7♥ 7♦", "8♠ 8♥ 6♣"]
    assert [strength(hand.split()) for hand in hands] == [11, 19, 22, 32, 41, 44]


def test_an_evening_repeats_and_can_be_read():
    case, lines = Case(supergroup=False, distracted=DISTRACTED), []
    figures = play_evening(case, hours=0.1, reader=DISTRACTED[0], write=lines.append)

    assert figures == play_evening(case, hours=0.1)
    assert min(figures.hands, figures.distracted_turns, figures.distracted_mentions) > 0
    assert figures.violations == []
    story = "\n".join(lines)
    assert story.index("BUZZ") < story.index("picks the phone up") < story.index("ALERT")
