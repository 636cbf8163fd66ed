"""A seeded player with unsure thumbs and a bad connection. She knows only what she sees."""

import json
import re
from typing import NamedTuple

from engine.group.phase import BANK_AT_STAKE
from tests.support.felt import give
from tests.tgbot.miniapp.referee import Aim, Tap
from tests.tgbot.miniapp.rivals import move_on, the_table
from tgbot.languages.language import language
from tgbot.miniapp.render.words import words_frame

# Of each toast it notes what then stood in its place, and whether a finger had just lifted.
EYES = """
Math.random = () => 0.5;
const toasts = [];
let isLifting = false;
addEventListener("pointerup", () => (isLifting = true), true);
addEventListener("DOMContentLoaded", () => {
  const toast = document.querySelector("#toast");
  const note = (changes) => {
    const texts = changes.flatMap((change) => [...change.addedNodes]);
    toasts.push(...texts.map((text) => [text.data, toast.textContent, isLifting]));
  };
  const observer = new MutationObserver(note);
  observer.observe(toast, { childList: true });
  window.glance = () => {
    isLifting = false;
    note(observer.takeRecords());
    const isCovered = !document.querySelector("#backdrop").hidden;
    const cards = document.querySelector("#hand").textContent.includes("blind") ? ", #hand" : "";
    const keys = isCovered ? "#sheet-body button" : `#buttons button${cards}`;
    return {
      isCovered,
      toasts: toasts.splice(0),
      about: document.querySelector("#about").textContent,
      seesCards: Boolean(document.querySelector("#hand .face")),
      canReact: Boolean(document.querySelector("#open-react").offsetParent),
      keys: [...document.querySelectorAll(keys)].filter((key) => key.offsetParent).map((key) => {
        const { x, y, width, height } = key.getBoundingClientRect();
        const label = key.id === "hand" ? "cards" : key.textContent;
        return [label, key.getAttribute("aria-pressed") === "true", [x, y, width, height]];
      }),
    };
  };
});
"""
_WORDS = json.loads(words_frame(language("en")))["words"]
_REASONS = {_WORDS[name] for name in ("changed", "twice", "underWay", "offline")}
_CALM_MS = 850
_CHIPS = 150  # so that some moves cost more than half of them


class Key(NamedTuple):
    aim: Aim
    box: list


class Thumbs:
    def __init__(self, party, phone, wire, referee, rng):
        self._party, self._page, self._wire = party, phone.page, wire
        self._referee, self._rng = referee, rng
        self._heard = 0  # of the wire's sights

    async def play(self, taps):
        """Until the first fault."""
        referee = self._referee
        scenes = {
            self.tap_calmly: 2,
            self.double_tap: 4,
            self.come_down_after_a_change: 4,
            self.lift_after_a_change: 2,
            self.tap_before_the_answer: 3,
            self.lose_the_connection: 2,
            self.come_back_to_a_later_turn: 1,
            self.react_as_the_turn_comes: 1,
        }
        while (before := referee.counts["taps"]) < taps and not referee.faults:
            [scene] = self._rng.choices(list(scenes), list(scenes.values()))
            await self._wait_for_keys()
            await scene()
            await self._come_to_rest()
            await referee.judge(scene.__name__, self._sight["seesCards"])
            referee.counts[scene.__name__] += referee.counts["taps"] - before

    async def tap_calmly(self):
        key = self._choose()
        await self._wait(_CALM_MS)
        await self._tap(key, must_count=key in self._keys)

    async def double_tap(self):
        await self._wait(self._rng.choice((self._gap(), _CALM_MS, _CALM_MS)))
        if key := self._choose():
            await self._tap(key)
            await self._rivals(0, 3)
            await self._tap_again()

    async def come_down_after_a_change(self):
        await self._wait(_CALM_MS)
        if key := self._choose():
            await self._rivals(1, 3)
            await self._wait(self._rng.choice((0, self._gap())))
            await self._tap(key)
            if self._rng.random() < 0.5:
                await self._tap_again()

    async def lift_after_a_change(self):
        await self._wait(_CALM_MS)
        await self._tap(self._choose(), is_overtaken=True)

    async def tap_before_the_answer(self):
        await self._wait(_CALM_MS)
        setattr(self._wire, self._rng.choice(("holds_taps", "holds_answers")), True)
        await self._tap_two_keys(most_ms=1200)

    async def lose_the_connection(self):
        await self._wait(_CALM_MS)
        if self._rng.random() < 0.5:  # The tap arrives, and its answer does not.
            self._wire.holds_answers = True
            await self._tap(self._choose())
        self._rng.choice((self._wire.close, self._wire.die))()
        self._wire.holds_answers = False
        await self._wire.carry()
        await self._rivals(0, 3)
        await self._tap_two_keys(most_ms=3000)

    async def come_back_to_a_later_turn(self):
        """All that has happened meanwhile comes in one frame, as the thumb is on its way."""
        await self._wait(_CALM_MS)
        await self._tap(self._choose())
        await self._wait(_CALM_MS)
        self._wire.close()
        await self._wire.carry()
        await self._rivals(3, 8)
        self._wire.mend()
        while not self._wire.is_open:
            key = self._choose()
            await self._wait(300)
        await self._tap(key)

    async def react_as_the_turn_comes(self):
        """A sheet closes by itself for one's turn."""
        if self._sight["canReact"]:
            await self._page.locator("#open-react").press("Enter")
            await self._wire.carry()
            await self._wait(_CALM_MS)
            key = self._choose()
            await self._rivals(0, 2)
            await self._wait(self._gap())
            await self._tap(key)

    async def _tap_two_keys(self, most_ms):
        await self._tap(self._choose())
        await self._rivals(0, 1)
        await self._wait(self._rng.randint(100, most_ms))
        await self._tap(self._choose())

    async def _tap(self, key, must_count=False, is_overtaken=False):
        if key is None:
            return
        x, y, width, height = key.box
        across, down = self._rng.uniform(0.1, 0.9), self._rng.uniform(0.2, 0.8)
        await self._page.mouse.move(x + across * width, y + down * height)
        await self._page.mouse.down()
        if is_overtaken:
            await self._rivals(1, 4)
            await self._wait(self._gap())
        told = await self._lift()
        self._referee.taps.append(Tap(key.aim, must_count, told))

    async def _tap_again(self):
        """On the same spot. It has no aim of its own."""
        self._referee.taps[-1].is_double = True
        await self._wait(self._gap())
        await self._page.mouse.down()
        await self._lift()

    async def _lift(self):
        self._referee.counts["taps"] += 1
        await self._page.mouse.up()
        await self._wire.carry()
        return self._listen()

    def _listen(self):
        """Returns the reason that a lifted finger was given. Others answer some earlier tap."""
        sights, self._heard = self._wire.sights[self._heard :], len(self._wire.sights)
        reasons = _REASONS | {frame.get("refusal") for frame in self._wire.frames[-50:]}
        told = ""
        for text, standing, is_lifting in (toast for each in sights for toast in each["toasts"]):
            if all(each in reasons or "Tap it again" in each for each in (text, standing)):
                told = text if is_lifting else told
                self._referee.told_later += [] if is_lifting else [text]
        return told

    @property
    def _sight(self):
        return self._wire.sights[-1]

    @property
    def _keys(self):
        view = self._wire.last("view")
        hand = int(re.search(r"hand (\d+)", self._sight["about"])[1])
        [seat] = (seat for seat in view["table"]["seats"] if seat["name"] == "Anna")
        paid = 0 if "buttons" in view["me"] else seat.get("paid", 0)
        keys = self._sight["keys"]
        return [Key(Aim.at(label, hand, paid, is_on), box) for label, is_on, box in keys]

    def _choose(self):
        weights = [4 if key.aim.label.startswith("Call") else 1 for key in self._keys]
        return self._rng.choices(self._keys, weights)[0] if weights else None

    def _gap(self):
        return self._rng.randint(40, 700)

    async def _wait_for_keys(self):
        await self._rivals(0, 1)
        while not self._keys:
            await self._rivals(2, 6)
            await self._wait(0 if self._keys else 1000)

    async def _rivals(self, least, most):
        count = self._rng.randint(least, most)
        for _ in range(count):
            await self._referee.read_log()
            if (await the_table(self._party))[0].phase not in BANK_AT_STAKE:
                await self._party.stage.rewrite(self._party.key, self._top_up)
            await move_on(self._party, self._rng)
        if count:
            await self._wire.carry()

    def _top_up(self, game):
        for name, chips in ("Anna", _CHIPS), ("Boris", 10**4), ("Chary", 10**4):
            game = give(game, self._party.player(name), chips)
        return game

    async def _wait(self, ms):
        await self._wire.run(ms, step_ms=1000)

    async def _come_to_rest(self):
        """Until the page is connected again, and each of its taps has had its answer."""
        if self._wire.holds_taps or self._wire.holds_answers or not self._wire.is_open:
            self._wire.mend()
            await self._wire.carry()
        while not self._wire.is_open:
            await self._wait(1000)
        self._listen()
        if self._sight["isCovered"]:
            await self._page.keyboard.press("Escape")
            await self._wire.carry()
