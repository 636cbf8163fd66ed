"""People open, hide and lose their pages at random, while calls fail and copies die."""

import random
import re

import pytest

from engine.group.phase import Phase
from tests.support.slow_cases import first_quick
from tests.tgbot.miniapp.pages import Page, app_story, launch
from tgbot.simulator import Fault

CLOCKED = (Phase.BETTING, Phase.SVARA_OFFER, Phase.SVARA_DUE)
FAULTS = (Fault.flood(5), Fault.server_error(), Fault.bad_gateway(), Fault.hang(6))


class Evening:
    def __init__(self, party, seed):
        self.party, self.rng = party, random.Random(seed)
        self.people = list(party.people.values())[:3]
        self.data = {person: launch(party, person).init_data for person in self.people}
        self.pages = {}
        self.moves = 0

    async def step(self):
        party, person = self.party, self.rng.choice(self.people)
        page, chance = self.pages.get(person), self.rng.random()
        if page is None or not page.is_open:
            if chance < 0.5:
                self.pages[person] = Page(self.rng.choice([*party.stage.copies]), self.data[person])
        elif chance < 0.02:
            page.close()
        elif chance < 0.03:
            page.is_frozen = True
        elif chance < 0.05 or not page.hello.get("isVisible", True):
            page.hello["isVisible"] = chance > 0.3
            page.say({"is": "seen", "isVisible": page.hello["isVisible"]})
        elif chance < 0.07:
            party.telegram.inject(self.rng.choice(FAULTS), chat=party.group)
        elif chance < 0.08 and b'"lease"' not in await party.stage.store.load(party.key):
            # Dying in the middle of a send leaves a stray message, with or without pages.
            await party.stage.kill_newest_copy()
            await party.stage.start_copy()
        elif chance < 0.09:
            person.say(party.group, "/seka")
        elif chance < 0.1 and page.last("view"):
            page.say(page.tap("out"))
        elif page.last("view") and not page.is_frozen:
            self._play(page)
        await party.wait(self.rng.uniform(0.2, 2))

    def _play(self, page):
        if moves := page.moves:
            kind, cost, _most = self.rng.choice([move for move in moves if move[1] <= 40])
            page.say(page.tap("move", value=kind, amount=cost))
            self.moves += 1
        elif buttons := [b for b in page.me.get("buttons", ()) if b["do"] != "bot"]:
            page.say(page.tap(buttons[-1]["do"]))


@pytest.mark.parametrize("seed", first_quick(range(6)))
@app_story(group_rate=20, pause_seconds=3)
async def test_no_turn_waits_without_a_clock_and_the_chat_ends_up_true(party, seed):
    await party.stage.start_copy()
    await party.deal(3)
    evening, stopped_at, was_aside = Evening(party, seed), None, False
    for _ in range(700):
        await evening.step()
        [table], now = (await party.game()).tables, party.stage.world.now()
        stopped_at = (stopped_at or now) if table.phase in CLOCKED and not table.clock else None
        assert stopped_at is None or now - stopped_at < 45
        was_aside |= "Played at the live table" in party.last.text
    assert was_aside and evening.moves > 60

    for page in evening.pages.values():
        page.close()
    await party.wait(50)
    [table] = (await party.game()).tables
    if table.phase is not Phase.BETTING:
        await party.wait(8)
    if hand := (await party.game()).tables[0].live_hand:
        assert (party.table.bank, party.player(party.table.mover)) == (hand.bank, hand.mover.id)
    results = [m.text for m in party.group.bot_messages if m is not party.table.message]
    assert [text for text in results if "Seka · hand" in text and "· result" not in text] == []
    hands = {
        int(n)
        for text in [*results, party.table.text]
        for n in re.findall(r"Seka · hand (\d+)", text)
    }
    assert hands == set(range(1, max(hands) + 1))
