"""All that the page must show, as the frames that the bot sends for it in each language.

They are recorded on virtual time. A browser can then draw them as fast as it likes, at any size.
"""

import json
from contextlib import asynccontextmanager
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from engine.group.commands import Pause
from tests.support.page_clock import stop_clock
from tests.support.party import TIED
from tests.tgbot.miniapp.field import STAYING_IN, favour, go_all_in, watch
from tests.tgbot.miniapp.pages import Page, app_story, launch, open_all
from tests.tgbot.miniapp.phones import CROWD, THEMES, hosted_party
from tgbot.languages.language import NAMES, language
from tgbot.miniapp.access import Why
from tgbot.miniapp.render.words import goodbye_frame, words_frame
from tgbot.play.links import HOME

SEATS = range(2, 12)

_HANDS = ["A♠ A♥ A♦", "K♠ K♥ K♦", "Q♠ Q♥ Q♦", "10♠ 10♥ 10♦"]
_SHORT_STACKS = (25, 45, 70)
_REST_SECONDS = 5  # Pages that open any faster are turned away.


class Scene(NamedTuple):
    name: str
    seats: int
    language: str
    frames: list
    taps: tuple = ()  # selectors


class _Studio:
    def __init__(self, party, size, scenes):
        self.party, self.size, self.scenes, self.pages = party, size, scenes, []
        for name in (*CROWD, "Watcher"):
            party.people[name] = party.telegram.user(name)
            party.group.members[party.people[name].id] = "member"
        self.names = list(party.people)[:size]

    async def sit(self, *commands, chips=None):
        for text in commands:
            await self.party.say(self.party.anna, text)
        await self.party.seat(self.size, chips)
        self.pages = await open_all(self.party, self.size)

    async def deal(self, **cards):
        await self.party.tap(self.party.anna, "Deal")
        await self.party.rig(**cards)
        await self.party.wait(1)

    async def play(self, *kinds, until=None):
        """Each makes the first of these moves that they can, until that page has the turn."""
        while (page := next((p for p in self.pages if p.moves), None)) not in (None, until):
            offered = [kind for kind, _low, _high in page.moves]
            await page.move(next(kind for kind in kinds if kind in offered))
            await self.party.wait(1)

    async def react(self):
        """Returns the reactions, which would be over before every language had been filmed."""
        first = self.pages[0]
        await first.send({"is": "read", "sheet": "react"})
        value = first.last("sheet")["offers"][0]["value"]
        flashes = {}
        for page in self.pages:
            assert await page.do("react", value=value) is None
            flashes |= {flash["seat"]: flash for flash in page.table["flashes"]}
        return list(flashes.values())

    async def film(self, name, who="Anna", sheets=(), flashes=(), looks=True, watching=0, **hello):
        party, person = self.party, self.party.people[who]
        init_data = self.pages[0].hello["initData"]
        if str(person.id) not in init_data:
            init_data = launch(party, person).init_data
        hello["looked"] = self.pages[0].table.get("serial", 0) if looks else 0
        for code in reversed(NAMES):
            await party.stage.change(party.key, lambda c, to=code: c.choose_language(person.id, to))
            if "start" in hello:
                person.say(person.private, f"/language {code}")
            await party.wait(_REST_SECONDS)
            page = Page(next(iter(party.stage.copies)), init_data, **hello)
            await party.wait()
            if watching:
                await watch(page, watching)
            frames = [page.last("words"), page.last("view") or page.last("home")]
            assert frames[0]["language"] == code and frames[1], (name, code)
            if flashes:
                page.table["flashes"] = flashes
            self.scenes.append(Scene(name, self.size, code, frames))
            for sheet in sheets:
                await self._film_sheet(page, sheet, code, frames)
            page.close()

    async def _film_sheet(self, page, sheet, code, frames):
        taps = ("#open-menu",)
        if sheet != "menu":
            await self.party.wait(_REST_SECONDS)
            await page.send({"is": "read", "sheet": sheet})
            assert page.last("sheet")["sheet"] == sheet
            frames, taps = [*frames, page.last("sheet")], ()
        if replay := frames[-1].get("replay"):
            steps = (".stepper > :last-child",) * (len(replay["steps"]) - 1)
            self.scenes.append(Scene("sheet: a step", self.size, code, frames, steps[1:]))
            taps = (*steps, ".stage + button")
        self.scenes.append(Scene(f"sheet: {sheet}", self.size, code, frames, taps))

    def at_full_table(self, *sheets):
        return sheets if self.size == max(SEATS) else ()


async def _hand(studio):
    """Everyone stays in to the end, and the three best hands are short of chips."""
    short = studio.names[:1:-1][:3]
    await studio.sit(chips=dict(zip(short, _SHORT_STACKS, strict=False)))
    anna = studio.pages[0]
    await studio.film("lobby", sheets=studio.at_full_table("games"))
    await studio.deal(**dict(zip([*short, "Anna"], _HANDS, strict=False)))
    await studio.film("blind", looks=False)
    await anna.move("bet", 120)
    await studio.film("advance")
    await studio.play("call", "all-in", until=anna)
    sheets = studio.at_full_table("menu", "rules", "log", "react")
    await studio.film("turn", sheets=sheets, flashes=await studio.react())
    await studio.play("show", "declare", "call", "all-in")
    sheets = studio.at_full_table("last", "hands", "standings")
    await studio.film("side pots", sheets=sheets, flashes=await studio.react())
    await studio.film("watching", "Watcher")


async def _unmatched(studio, is_last=False):
    """Only those who are short of chips stay in, so most of a bet comes back."""
    short = studio.names[:0:-1][:3]
    await studio.sit(chips=dict(zip(short, _SHORT_STACKS, strict=False)))
    await studio.deal(**dict(zip([*short, "Anna"], _HANDS, strict=False)))
    if is_last:
        await studio.party.say(studio.party.anna, "/stop")
    await studio.pages[0].move("bet", 500)
    await studio.play("all-in", "fold")
    await studio.film("returned at the close" if is_last else "returned")


async def _unmatched_at_the_close(studio):
    await _unmatched(studio, is_last=True)


async def _duel(studio):
    await studio.sit(
        "/settings game seka36", "/settings chips 50000", "/settings maximum unlimited"
    )
    await studio.deal()
    anna = studio.pages[0]
    await anna.move("bet", 8888)
    await studio.play("call", until=anna)
    await studio.film("before a duel")
    await anna.move("compare")
    await studio.film("duel")
    studio.party.anna.remove_bot(studio.party.group)
    await studio.film("barred")


async def _large_amounts(studio):
    await studio.sit("/settings chips 100000000", "/settings maximum unlimited")
    await studio.deal(Anna=_HANDS[0])
    anna = studio.pages[0]
    await anna.move("bet", 22_222_222)
    await studio.play("call", until=anna)
    await studio.film("large bets")
    await studio.play("show", "declare", "call")
    await studio.film("large win", sheets=studio.at_full_table("last", "hands", "standings"))
    await studio.film("watching a large win", "Watcher")


async def _svara(studio):
    await studio.sit()
    await studio.deal(**TIED)
    await studio.pages[0].move("bet")
    await studio.play("call", until=studio.pages[2])
    await studio.play("fold", until=studio.pages[0])
    await studio.play("show", "declare", "call")
    await studio.film("svara", "Chary")


async def _tournament(studio):
    party = studio.party
    await studio.sit("/tournament")
    await studio.deal()
    await studio.film("tournament")
    await party.say(party.anna, "/stop")
    await studio.film("last hand of a tournament")
    await studio.play("fold", "skip")
    await studio.film("places", sheets=studio.at_full_table("summary"))


async def _comings_and_goings(studio):
    party = studio.party
    await studio.sit()
    await studio.deal()
    party.anna.say(party.anna.private, "/start")
    await studio.film("home", start=HOME)
    for page, action in zip(studio.pages[:0:-1], ("leave", "out"), strict=False):
        await page.do(action)
    await studio.play("fold", "skip")
    await studio.film("folded", sheets=studio.at_full_table("last"))  # Not rigged: its proof holds.
    await party.say(party.anna, "/stop")
    await studio.film("closed", sheets=studio.at_full_table("summary"))


async def _line(studio):
    await studio.sit()
    await studio.party.tap(studio.party.people["Watcher"], "Join")
    await studio.film("in line", "Watcher")


async def _club(studio):
    party = studio.party
    await studio.sit()
    party.anna.say(party.anna.private, "/start")
    await party.wait(_REST_SECONDS)
    home = await Page.open(party, party.anna, start=HOME, wish="invite")
    await studio.film("alone in a club", start=home.last("go")["start"])


async def _field(studio):
    """Sixteen play at two tables, and three of them are out in one hand."""
    party, everyone = studio.party, studio.party.people.values()
    await studio.sit("/tournament")
    await party.say(party.anna, "/addbot 4 easy")
    await party.tap(party.people["Watcher"], "Join")
    studio.pages = [await Page.open(party, person) for person in everyone]
    await studio.film("entered", "Watcher")
    await party.tap(party.anna, "Deal")
    await studio.film("drawn", sheets=["tables"])
    await party.wait(600)
    game = await party.game()
    second = [n for n in party.people if game.table_of(party.player(n)) is game.tables[1]]
    await studio.film("one of several", second[0], looks=False)
    short = [party.player(name) for name in second[1:4]]
    await go_all_in(party, short)
    await favour(party, party.player(second[0]))
    first, studio.pages = ([p for p in studio.pages if p.table["label"] == n] for n in (1, 2))
    await _play_out(studio, 1)
    assert len((await party.game()).tables[1].tournament.out) == 3
    await studio.film("several out", second[0], sheets=["tables"])
    await studio.film("out", second[1], watches=game.tables[1].id)
    await studio.film("elsewhere", second[0], watching=game.tables[0].id)
    studio.pages = first
    await favour(party, game.present(game.tables[0])[-1].player)  # The first seat is moved.
    await _play_out(studio, 0)
    await studio.film("moved", second[1])
    await party.stage.change(party.key, lambda change: _pause(change, game.tables[0].id))
    await studio.film("paused", second[0])


async def _play_out(studio, table):
    while not (await studio.party.game()).tables[table].result_chips:  # Computers take their time.
        await studio.play(*STAYING_IN)
        await studio.party.wait(1)


async def _pause(change, table):
    change.apply(Pause(table, True))


_SCRIPTS = {
    _hand: SEATS,
    _unmatched: (2, 8, 11),
    _unmatched_at_the_close: (2, 11),
    _duel: (3, 6, 8, 11),
    _large_amounts: (2, 5, 8, 11),
    _svara: (4, 11),
    _tournament: (2, 7, 11),
    _comings_and_goings: (3, 11),
    _line: (11,),
    _club: (11,),
    _field: (11,),
}


@cache
def scenes():
    """Not from within an event loop."""
    found = []

    @app_story(turn_seconds=3600, pause_seconds=600)
    async def record(party, script, size):
        await script(_Studio(party, size, found))

    for script, sizes in _SCRIPTS.items():
        for size in sizes:
            record(script=script, size=size)
    for code, link in product(NAMES, (None, "https://t.me/bot")):
        _ = language(code)
        frames = [words_frame(_), goodbye_frame(_, Why.STRANGER, link)]
        found.append(Scene("turned away", 0, code, [json.loads(frame) for frame in frames]))
    return found


@asynccontextmanager
async def projector(browser, **options):
    """The real page, whose socket hears only what `show(scene)` in the browser gives it."""
    async with hosted_party() as party:
        page, errors = await browser.new_page(reduced_motion="reduce", **options), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        await stop_clock(page)
        await page.add_init_script(path=Path(__file__).with_name("layout.js"))
        await page.goto(party.telegram.main_app_url)
        yield page
        await page.close()
    assert errors == []


async def show(page, scene, theme="light"):
    await page.evaluate(
        "theme_params => Telegram.WebView.receiveEvent('theme_changed', { theme_params })",
        THEMES[theme],
    )
    await page.evaluate("scene => show(scene)", scene._asdict())
