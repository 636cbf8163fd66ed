"""A quick set of seeds, their exact replay, and proof that each check can fail."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.group import bank
from engine.group.commands import SetClock
from engine.values import replace
from tests.simulation import episode
from tests.simulation.episode import simulate
from tests.support.stage import TOKEN
from tgbot.core import groups
from tgbot.core.scheduler.uptime import Uptime
from tgbot.store.clock import StoreClock
from tgbot.store.protocol import StoreDown
from tgbot.telegram.chat.state import Chat
from tgbot.telegram.painter import settling
from tgbot.telegram.painter.chat_limit import ChatLimit
from tgbot.telegram.painter.composing import Composer
from tgbot.telegram.painter.overall_limit import OverallLimit
from tgbot.telegram.routing import moves, router
from tgbot.telegram.routing.request import Feedback


@pytest.mark.parametrize("seed", range(3))
def test_every_check_holds_under_faults(seed):
    journal = simulate(seed, minutes=5)
    assert journal.objections == []
    assert journal.figures["moves by people"] > 50
    assert journal.faults.total() > 5


def test_a_seed_replays_exactly_in_another_process():
    here = simulate(6, minutes=3)
    assert any(kind.startswith("crash") for kind in here.faults)
    for hash_seed in ("1", "2"):
        there = subprocess.run(
            [sys.executable, "-m", "tests.simulation", "--seed", "6", "--minutes", "3"],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "SEKA_API_URL": "http://127.0.0.1:9"},
            capture_output=True,
            text=True,
            check=True,
        )
        assert f"run {here.fingerprint}, ok" in there.stdout


def no_receipts(patch):
    patch(groups, "Receipt", lambda *_: None)


def answers_what_was_not_saved(patch):
    change = groups.Groups.change

    async def hopeful(self, key, edit, update=None):
        try:
            return await change(self, key, edit, update)
        except StoreDown:
            unsaved = self._open(key, self._cache.get(key))
            await edit(unsaved)
            return unsaved

    patch(groups.Groups, "change", hopeful)


def a_chip_out_of_thin_air(patch):
    pay = bank.pay

    def generous(draft, hand):
        draft.add_chips(hand.players[0].id, 1)
        pay(draft, hand)

    patch(bank, "pay", generous)


def _add_to_tables(patch, extra):
    table = Composer.table

    def longer(self, chat, noted):
        message = table(self, chat, noted)
        return replace(message, html=f"{message.html}\n{extra(chat)}")

    patch(Composer, "table", longer)


def posts_hidden_cards(patch):
    def cards(chat):
        hands = [table.live_hand for table in chat.group.tables if table.live_hand]
        return " ".join(hands[0].players[0].cards) if hands else ""

    _add_to_tables(patch, cards)


def posts_the_token(patch):
    _add_to_tables(patch, lambda chat: TOKEN)


def tells_the_wrong_cards(patch):
    patch(moves.words, "own_cards", lambda _, game, cards: "A♠ K♠ Q♠, 31 points")


def no_group_budget(patch):
    patch(ChatLimit, "charge", lambda *_: None)


def no_overall_budget(patch):
    async def at_once(self):
        pass

    patch(OverallLimit, "wait", at_once)


def no_fresh_clock(patch):
    patch(Uptime, "fair_start", lambda self, wait, *_: wait.since)


def each_copy_goes_by_its_own_clock(patch):
    patch(StoreClock, "now", lambda self: self._world.now())
    patch(episode, "Thumbs", lambda *_: None)  # It would object first, which ends a run.


def clock_starts_before_the_turn_is_shown(patch):
    patch(settling, "SetClock", lambda table, step, now: SetClock(table, step, now and now - 10))


def leaves_old_copies(patch):
    patch(Chat, "delete", lambda *_: None)


def draws_a_wrong_table(patch):
    _add_to_tables(patch, lambda chat: "Bank: 0")


def no_tap_guard(patch):
    run_press = router.run_press
    patch(router, "run_press", lambda request, data, seconds: run_press(request, data, 0))


def a_handler_raises(patch):
    patch(moves, "Feedback", lambda *_, **__: Feedback(1 / 0))


@pytest.mark.parametrize(
    ("sabotage", "check", "complaint"),
    [
        (no_receipts, "chips", "was answered"),
        (answers_what_was_not_saved, "chips", "made []"),
        (a_chip_out_of_thin_air, "chips", "chips are held"),
        (posts_hidden_cards, "secrecy", "unshown cards"),
        (posts_the_token, "secrecy", "token"),
        (tells_the_wrong_cards, "secrecy", "not the presser's"),
        (no_group_budget, "limits", "in one group"),
        (no_overall_budget, "limits", "overall"),
        (no_fresh_clock, "clock", ""),
        (clock_starts_before_the_turn_is_shown, "clock", "shown only"),
        (each_copy_goes_by_its_own_clock, "limits", "flood"),
        (leaves_old_copies, "recovery", "still has move buttons"),
        (draws_a_wrong_table, "recovery", "has been wrong"),
        (no_tap_guard, "thumbs", "both counted"),
        (a_handler_raises, "log", "ZeroDivisionError"),
    ],
)
def test_a_sabotaged_bot_is_caught(monkeypatch, sabotage, check, complaint):
    sabotage(monkeypatch.setattr)
    # Short clocks run out often, and with a loose overall limit a group's own is the one to bind.
    settings = {"turn_seconds": 15, "global_rate": 1 if sabotage is no_overall_budget else 30}
    found = (each for seed in range(8) for each in simulate(seed, 5, **settings).objections)
    assert any(each.check == check and complaint in each.text for each in found)
