"""Friends in a group with the real bot, on virtual time: the setting of most behaviour tests."""

import asyncio
import functools
import inspect
import itertools
import logging
from logging.handlers import BufferingHandler

from engine import score
from engine.hand.deck import deal_cards, seal
from engine.values import replace
from tests.support.felt import give, rig
from tests.support.stage import Stage
from tests.support.stored import contents
from tests.support.table_reader import newest_table, press
from tests.support.virtual_time import VirtualLoop
from tgbot.core.screens import player_id

NAMES = ("Anna", "Boris", "Chary", "Dina")
BEST, GOOD, POOR = "A♠ A♥ A♦", "K♠ Q♠ 7♥", "7♠ 8♥ 9♦"
TIED = {"Anna": "A♠ K♠ 7♥", "Boris": "A♦ K♦ 7♣"}


class Party:
    """Anna owns the group, and is its only admin."""

    def __init__(self, stage, **group):
        self.stage, self.telegram = stage, stage.telegram
        self.people = {name: self.telegram.user(name) for name in NAMES}
        self.anna, self.boris, self.chary, self.dina = self.people.values()
        self.group = self.telegram.group("Friday", *self.people.values(), with_bot=True, **group)
        self.key = str(self.group.id)
        self.errors = []  # those logged; a test that expects some must take them out

    @property
    def table(self):
        return newest_table(self.group, self.people)

    @property
    def last(self):
        return self.group.last_from_bot

    @property
    def rows(self):
        return [[button.text for button in row] for row in self.table.message.keyboard]

    @property
    def calls(self):
        return self.group.sends + self.group.edits

    @property
    def chips(self):
        return {seat.name: seat.chips for seat in self.table.seats}

    def use_group(self, group):
        self.group, self.key = group, str(group.id)

    async def wait(self, seconds=0.1):
        await asyncio.sleep(seconds)

    async def say(self, person, text, **how):
        """Type something, and return the bot's newest message a moment later."""
        person.say(self.group, text, **how)
        await self.wait()
        return self.last

    async def tap(self, person, label, message=None):
        """Press once, on the table unless told otherwise. Returns the answer."""
        answer = await person.press(message or self.table.message, label)
        await self.wait()
        return answer

    async def fall_quiet(self):
        """Let the bot learn that nobody talks here, so that it edits its tables in place."""
        for _ in range(4):
            await self.say(self.anna, "/seka")
            await self.wait(200)
        await self.say(self.anna, "/stop")

    def mentions(self, person):
        """How many posts have called this person."""
        link = f"tg://user?id={person.id}"
        sends = (call for call in self.telegram.calls if call.method == "sendMessage")
        return sum(link in call.string("text") for call in sends)

    async def seat(self, count=3, chips=None):
        first, *others = list(self.people.values())[:count]
        await self.say(first, "/seka")
        await self.group.until(lambda: self.table)  # On real time, a busy machine needs longer.
        for person in others:
            await self.tap(person, "Join")

        await self.fix_dealer(count, chips)

    async def fix_dealer(self, count, chips=None):
        def arrange(game):
            for name, amount in (chips or {}).items():
                game = give(game, self.player(name), amount)
            return replace(game, tables=(replace(game.tables[0], dealer_order=count - 1),))

        await self._edit_game(arrange)

    async def deal(self, count=3, chips=None, **cards):
        """Seat the first `count` friends and deal. The last deals, so Anna is first."""
        await self.seat(count, chips)
        await self.tap(self.anna, "Deal")
        await self.group.until(lambda: self.table.bank)
        await self.rig(**cards)

    async def rig(self, **cards):
        hands = {self.player(name): hand for name, hand in cards.items()}
        if hands:
            await self._edit_game(lambda game: rig(game, game.tables[0].id, hands))

    async def stack_the_deck(self, fits, start=0):
        """Find a next deck whose first two hands have scores that satisfy `fits`.

        A number gives the same deck in every release, so a rare one can be named as the `start`.
        """
        deck = next(deck for deck, scores in map(_deck, itertools.count(start)) if fits(*scores))
        await self._edit_game(lambda g: replace(g, tables=(replace(g.tables[0], next_deck=deck),)))

    async def play(self, script):
        """Such as `Anna Bet 10, Boris Fold`, each as soon as it is shown.

        An amount that no button offers is typed.
        """
        for turn in script.split(", "):
            name, _, label = turn.partition(" ")
            await self.group.until(lambda name=name: self.table.mover == name)
            table, before = self.table, self.table.text
            if buttons := [button for button in table.buttons if button.text == label]:
                await press(self.people[name], table, *buttons)
            else:
                kind, amount = label.split()
                assert kind in {move.kind for move in table.moves}, table
                command = "bet" if kind == "Raise" else kind.lower()
                self.people[name].say(self.group, f"/{command} {amount}")
            await self.group.until(lambda before=before: self.table.text != before)
        await self.wait()

    async def game(self):
        return contents(await self.stage.store.load(self.key)).group

    async def balance(self, person):
        return (await self.say(person, "/balance")).text

    def player(self, name):
        return player_id(self.key, self.people[name].id)

    async def _edit_game(self, edit):
        await self.stage.rewrite(self.key, edit)


@functools.cache
def _deck(number):
    deck = seal(number.to_bytes(32))
    return deck, [score(cards) for cards in deal_cards(deck, 2)]


def story(group=None, on=Stage, **settings):
    """Run `async def test(party, ...)`, and then check what must hold after any story.

    Telegram's limits and the tap guard are off unless the test sets them.
    `on` may be a `Stage` of another kind.
    """

    async def run(test, arguments):
        stage = on(**({"group_rate": 10**5, "global_rate": 10**5, "tap_seconds": 0} | settings))
        party, errors = Party(stage, **(group or {})), BufferingHandler(10**6)
        errors.setLevel(logging.ERROR)
        party.errors = errors.buffer
        logging.getLogger().addHandler(errors)
        try:
            await stage.start_copy()
            await party.wait(1)
            await test(party, **arguments)
            assert stage.telegram.violations == []
            assert (await stage.audit()).problems == []
            assert [record.getMessage() for record in party.errors] == []
        finally:
            logging.getLogger().removeHandler(errors)
            await stage.close()

    def decorate(test):
        @functools.wraps(test)
        def on_virtual_time(**arguments):
            with asyncio.Runner(loop_factory=VirtualLoop) as runner:
                runner.run(run(test, arguments))

        others = list(inspect.signature(test).parameters.values())[1:]
        on_virtual_time.__signature__ = inspect.Signature(others)
        return on_virtual_time

    return decorate
