"""Of a thousand unsure taps, none plays what it was not aimed at, and none is lost in silence."""

import gzip
import random

import pytest

from tests.tgbot.miniapp.referee import Referee
from tests.tgbot.miniapp.thumbs import EYES, Thumbs
from tests.tgbot.miniapp.wire import Wire
from tgbot.miniapp.limits import Rates
from tgbot.miniapp.site import page_files

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

SEED = 22


@pytest.fixture
def play(friends, open_phone, monkeypatch):
    async def play(taps):
        monkeypatch.setattr(Rates, "allows", lambda *_: True)  # The page's time runs faster.
        # A seed must play the same whatever the server does meanwhile, and however slowly.
        world, decks, others = vars(friends.stage.world), random.Random(SEED), friends.stage.rng
        monkeypatch.setitem(world, "entropy", lambda n: (decks if n >= 32 else others).randbytes(n))
        await friends.deal(3)
        now = world["now"]()
        monkeypatch.setitem(world, "now", lambda: now)
        phone, wire = await Wire.open(friends, open_phone, EYES)
        await phone.page.emulate_media(reduced_motion="reduce")
        referee = Referee(friends, monkeypatch)
        await Thumbs(friends, phone, wire, referee, random.Random(SEED)).play(taps)
        print(dict(referee.counts), *referee.faults, sep="\n")
        return referee

    return play


async def test_a_thousand_taps(play):
    referee = await play(1000)
    assert referee.faults == []
    assert referee.counts["counted"] > 400 and referee.counts["told why not"] > 100


@pytest.mark.parametrize(
    ("name", "sound", "broken", "fault"),
    [
        ("taps.js", "SETTLE_MS = 800", "SETTLE_MS = 300", "not aimed at"),
        ("taps.js", "toast(why ===", "void (why ===", "lost in silence"),
        ("line.js", "this.pending.forEach((tap) => this.#say(tap));", "", "lost in silence"),
    ],
)
async def test_a_sabotaged_page_is_found_out(play, monkeypatch, name, sound, broken, fault):
    file = page_files()[name]
    assert sound.encode() in file.content
    content = file.content.replace(sound.encode(), broken.encode())
    file = file._replace(content=content, packed=gzip.compress(content))
    monkeypatch.setitem(page_files(), name, file)
    assert fault in {each[0] for each in (await play(1000)).faults}
