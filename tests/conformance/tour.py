"""What a scene is written with: the friends of a `Party`, in any language and under odd names."""

import re
from datetime import datetime
from typing import NamedTuple

from tgbot.languages.language import language
from tgbot.play.text.words import sentence_case

SCENES = {}


class Scene(NamedTuple):
    script: object
    group: dict
    settings: dict


def scene(group=None, **settings):
    """Add `async def name(tour)` to the tour. The arguments are those of `story`."""

    def register(script):
        assert script.__name__ not in SCENES, f"two scenes are called {script.__name__}"
        SCENES[script.__name__] = Scene(script, group or {}, settings)
        return script

    return register


class Tour:
    """Anna, who is the only admin, Boris, Chary and Dina go by those names only in the script."""

    def __init__(self, party, code):
        self.party, self.telegram, self.code = party, party.telegram, code
        self.anna, self.boris, self.chary, self.dina = party.people.values()
        self.wait, self.rig = party.wait, party.rig

    @property
    def group(self):
        return self.party.group

    def guest(self, name):
        return self.telegram.user(name, language_code=self.code)

    def label(self, word):
        """What a button made of this English word says, such as `fast` or `Seka 21`."""
        _ = language(self.code)
        return sentence_case(_, _(word))

    async def skip_to(self, moment):
        """Such as `01-15 20:00`, in UTC. The bot is stopped meanwhile, which makes it quick.

        A scene begins on Friday 15 January 2027, at 08:00.
        """
        stage, then = self.party.stage, datetime.fromisoformat(f"2027-{moment}Z").timestamp()
        await stage.kill_copies()
        await self.wait(then - stage.world.now() - 3)
        await stage.start_copy()
        await self.wait(6)

    async def speak(self, code):
        await self.say(self.anna, f"/language {code}")

    async def say(self, person, *texts, **how):
        """Type each text in turn, and return the bot's newest message."""
        for text in texts:
            await self.party.say(person, text, **how)
        return self.party.last

    def find(self, label):
        """The newest button with this English label, and its message.

        A label such as `Call 10` is looked up as `Call {amount}`, which itself fits any amount.
        One that the catalogue lacks, such as `Русский`, stands for itself.
        """
        _ = language(self.code)
        if priced := re.fullmatch(r"(.+) (\d+)", label):
            text = _(f"{priced[1]} {{amount}}", amount=int(priced[2]))
        else:
            text = _(label)
        pattern = re.sub(r"\\\{\w+\\\}", lambda blank: r"\d[\d,\s]*", re.escape(text))
        for message in reversed(self.group.bot_messages):
            for button in message.buttons:
                if re.fullmatch(rf"\W*{pattern}\W*", button.text):
                    return message, button
        shown = [button.text for message in self.group.bot_messages for button in message.buttons]
        raise LookupError(f"no button {label!r} ({text!r}) among {shown}")

    async def tap(self, person, *labels):
        """Press each button in turn: a label, or what `find` gave earlier."""
        for label in labels:
            message, button = self.find(label) if isinstance(label, str) else label
            await self.party.tap(person, button, message)

    async def play(self, script):
        """Such as `Anna Bet 10, Boris Fold`.

        A move that asks for a second tap gets one. An amount that no button offers is typed.
        """
        for turn in script.split(", "):
            name, _, label = turn.partition(" ")
            person, before = self.party.people[name], self._table_text()
            try:
                message, button = self.find(label)
            except LookupError:
                if " " not in label:
                    raise
                answer = await self._type_move(person, *label.split())
            else:
                answer = await self.party.tap(person, button, message)
                if self._table_text() == before:
                    answer = await self.party.tap(person, button, message)
            assert self._table_text() != before, f"{turn!r} changed nothing: {answer.text}"

    async def _type_move(self, person, kind, amount):
        self.find(f"{kind} {{amount}}")  # Its kind must be on offer, or /bet would play another.
        return await self.say(person, f"/{'bet' if kind == 'Raise' else kind.lower()} {amount}")

    def _table_text(self):
        """None once the table has closed. A move may bring it down as a new message."""
        try:
            return self.find("Leave")[0].text
        except LookupError:
            return None

    async def deal(self, count=3, chips=None, **cards):
        """As `Party.deal`, so Anna is first. The seating is in English, which `Party` reads."""
        await self.speak("en")
        await self.party.seat(count, chips)
        await self.speak(self.code)
        await self.tap(self.anna, "Deal")
        await self.rig(**cards)

    async def show_down(self, *names):
        """These players, who are all that hold cards, pay the minimum until the cards open."""
        first, *others = names
        calls = ", ".join(f"{name} Call 10" for name in others)
        await self.play(f"{first} Bet 10, {calls}, {first} Open 10, {calls}, {first} Open")
