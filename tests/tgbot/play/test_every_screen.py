"""The same scenes, played by the chat's buttons, by typing and on the page, are the same game."""

import re
from pathlib import Path

import pytest

from tests.support.party import BEST, GOOD, POOR, TIED
from tests.tgbot.miniapp.pages import Page, app_story, launch
from tgbot.play.offers import ACTIONS, BY_SLOT

_COMMANDS = {"Leave": "/leave", "Sit out": "/sitout", "Add computer": "/addbot", "Open": "/open"}
_TYPED_MOVES = ("Blind", "Skip", "Bet", "Call", "Raise", "Open", "Fold", "All-in")


class Buttons:
    def __init__(self, party):
        self.party, self.warnings = party, []

    async def do(self, person, label):
        answer = await self.party.tap(person, label)
        if answer.show_alert and " again " in answer.text:
            self.warnings.append(answer.text)
            await self.party.tap(person, label)


class Typing(Buttons):
    """What has no command is tapped."""

    async def do(self, person, label):
        word = label.split()[0]
        if text := _COMMANDS.get(label) or (word in _TYPED_MOVES and f"/{label.lower()}"):
            await self.party.say(person, "/allin" if word == "All-in" else text)
        else:
            await super().do(person, label)


class Pages(Buttons):
    """It knows nothing of Seka: it looks for an offer that reads so, and hands it back."""

    def __init__(self, party):
        super().__init__(party)
        self._init_data = {}

    async def do(self, person, label):
        party, start = self.party, {"start": "private"} if self.party.group.id > 0 else {}
        if person not in self._init_data:
            self._init_data[person] = launch(party, person).init_data
        page = Page(next(iter(party.stage.copies)), self._init_data[person], **start)
        await party.wait()
        amount = int(re.sub(r"\D", "", label) or 0)
        offer, *_in_the_menu_too = [
            offer
            for part in ("moves", "buttons", "menu")
            for offer in page.me.get(part, ())
            if offer["label"].removeprefix("🤖 ").format(amount=amount) == label
            and ("{amount}" not in offer["label"] or offer["low"] <= amount <= offer["high"])
        ]
        texts = [text for least, text in offer.get("warnings", ()) if amount >= least]
        self.warnings += [text.format(move=label) for text in texts[:1]]
        details = {name: offer[name] for name in ("value", "step") if name in offer}
        assert await page.do(offer["do"], amount=amount, **details) is None
        page.close()
        await party.wait()


async def play(screen, script):
    for turn in script.split(", "):
        name, _, label = turn.partition(" ")
        await screen.do(screen.party.people[name], label)


async def a_showdown(party, screen):
    await party.deal(3, {"Anna": 55, "Chary": 40}, Anna=GOOD, Boris=BEST, Chary=POOR)
    await play(screen, "Anna Blind 10, Boris Skip, Boris Bet 40, Chary All-in 30, Anna Fold")
    await play(screen, "Anna Show cards, Chary Rebuy, Boris Sit out, Boris Join, Dina Join")


async def a_svara(party, screen):
    await party.deal(4, Chary=POOR, Dina="8♣ 9♥ 10♦", **TIED)
    await play(screen, "Anna Bet 10, Boris Call 10, Chary Fold, Dina Fold, Anna Open 10")
    await play(screen, "Boris Call 10, Anna Open, Chary Pass, Dina Svara 40")


async def a_lobby_and_a_leaver(party, screen):
    await party.seat(2)
    await play(screen, "Chary Join, Dina Join, Dina Leave, Anna Deal, Boris Leave")


async def a_computer_joins(party, screen):
    await party.seat(1)
    await play(screen, "Anna Add computer")


async def a_ladder_match_given_up(party, screen):
    party.use_group(party.anna.private)
    await party.tap(party.anna, "Ladder", await party.say(party.anna, "/start"))
    await party.wait(1)
    await play(screen, "Anna Leave")


def outcome(game):
    """All that chance does not decide."""
    tables = [
        (t.number, t.phase, t.svara, t.sitters, t.hand and (t.hand.log, t.hand.bank))
        for t in game.tables
    ]
    return tables, {p: (a.name, a.chips, a.issued, a.level) for p, a in game.accounts.items()}


def played(scene, kind):
    found = []

    @app_story(pause_seconds=600, app_url="https://127.0.0.1:9/app/")
    async def run(party):
        await scene(party, screen := kind(party))
        found.extend([outcome(await party.game()), screen.warnings])

    run()
    return found


@pytest.mark.parametrize(
    ("scene", "warnings"),
    [
        (
            a_showdown,
            [
                "Blind 10 is a lot to bet unseen. Tap it again to play it.",
                "All-in 30 costs more than half of your chips. Tap it again to play it.",
            ],
        ),
        (a_svara, []),
        (a_lobby_and_a_leaver, ["You are still in this hand. Tap Leave again to give it up."]),
        (a_computer_joins, []),
        (a_ladder_match_given_up, ["This ends the match. Tap Leave again to give it up."]),
    ],
)
def test_each_screen_plays_the_same_game_and_warns_alike(scene, warnings):
    game, warned = played(scene, Buttons)
    assert warned == warnings
    assert played(scene, Pages) == [game, warnings]
    assert played(scene, Typing) == [game, []]


@pytest.mark.parametrize("kind", [Buttons, Pages])
@app_story(app_url="https://127.0.0.1:9/app/")
async def test_a_practice_svara_can_be_dealt(party, kind):
    party.use_group(party.anna.private)
    await party.say(party.anna, "/seka")
    await party.stack_the_deck(lambda one, other: one == other and one.points > 30, start=18_203)
    screen = kind(party)
    await play(screen, "Anna Easy")
    await party.wait(1)
    while party.table.mover:
        wanted = filter(None, map(party.table.button, ("Skip", "Open", "Call", "Bet")))
        await party.tap(party.anna, next(wanted))
        await party.wait(1)
    assert (await party.game()).tables[0].svara
    await play(screen, "Anna Next")
    assert (await party.game()).hands == 2


@pytest.mark.parametrize("has_played", [False, True])
@app_story(app_url="https://127.0.0.1:9/app/")
async def test_whoever_sits_out_of_practice_is_offered_the_way_back_and_no_deal(party, has_played):
    party.use_group(party.anna.private)
    await party.say(party.anna, "/seka")
    if has_played:
        await party.tap(party.anna, "Easy")
        await party.wait(1)
        while party.table.mover:
            wanted = filter(None, map(party.table.button, ("Skip", "Fold")))
            await party.tap(party.anna, next(wanted))
            await party.wait(1)
    await party.say(party.anna, "/sitout")
    assert party.table.button("Join")
    assert not any(map(party.table.button, ("Next", "Deal", "Easy", "Add computer")))
    await Pages(party).do(party.anna, "Join")
    assert party.table.button("Next" if has_played else "Easy")


@app_story()
async def test_the_manuals_new_action_works_on_both_screens(party, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs/architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], defined := {})
    count = defined["Count"]()
    monkeypatch.setitem(ACTIONS, "count", count)
    monkeypatch.setitem(BY_SLOT, count.slot, [*BY_SLOT[count.slot], count])
    await party.seat(2)
    assert (await party.tap(party.anna, "Count")).text == "You have 1,000."
    assert (await party.tap(party.chary, "Count")).text == "Take a seat first."
    page = await Page.open(party, party.boris)
    assert "Count" in page.buttons and await page.do("count") is None
    assert page.last("done")["note"] == "You have 1,000."
