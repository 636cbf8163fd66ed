"""Settling a dispute in the browser: stepping through a hand, and checking its deal."""

import copy

import pytest
from playwright.async_api import expect

from engine.proof import BadProof, verify
from tests.engine.hand.test_proofs import SCRIPTS, proved
from tests.support.party import BEST, POOR
from tests.tgbot.miniapp.rivals import deal_next, play
from tgbot.miniapp.render import hands

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

SHOWDOWNS = {
    "seka33": "Anna Bet 10, Boris Call 10, Anna Open 10, Boris Call 10, Anna Open",
    "seka36": "Anna Bet 10, Boris Call 10, Anna Compare 10",
}
HOLDS = "✔ This browser has checked the proof"
CHECK_ALL = """async (cases) => {
  const { holds } = await import("./proof.js");
  return Promise.all(cases.map(([proof, told]) => holds(proof, told)));
}"""


def flipped(text):
    return ("1" if text[0] == "0" else "0") + text[1:]


# The way to a part of a proof, and what becomes of it.
ALTERATIONS = [
    (["format"], lambda old: "seka-proof-2" if old.endswith("1") else "seka-proof-1"),
    (["format"], lambda _: "seka-proof-3"),
    (["game"], lambda _: "other"),
    (["game"], lambda _: None),
    (["deck"], lambda deck: (deck or ["6♣"] * 2)[::-1]),
    (["deck"], lambda deck: "".join(deck or "6♣")),
    (["digest"], flipped),
    (["digest"], str.upper),
    (["seed"], flipped),
    (["seed"], lambda _: None),
    (["hashes"], lambda hashes: hashes[::-1]),
    (["hashes"], lambda hashes: hashes[:-1]),
    (["hashes", 0], flipped),
    (["words"], lambda _: []),
    (["words"], lambda words: [*words, "late"]),
    (["words"], "".join),
    (["words", 0], lambda word: word + "\n"),
    (["seats"], lambda seats: [*seats[1:], seats[0]]),
    (["seats"], lambda seats: seats[:1]),
    (["seats"], lambda seats: seats + [{"cards": []}] * 10),
    (["seats", 0, "cards"], lambda cards: cards[:2]),
    (["seats", 0, "cards"], lambda cards: cards[::-1]),
    (["seats", 0, "cards"], lambda cards: cards[:1] * 3),
    (["seats", 0, "cards", 0, "card"], lambda card: "A♠" if card != "A♠" else "A♥"),
    (["seats", 0, "cards", 0, "card"], lambda _: "2♠"),
    (["seats", 0, "cards", 0, "salt"], flipped),
    (["seats", 0, "cards", 0, "salt"], lambda salt: salt[2:]),
]


def altered(proof, way, change):
    part = proof = copy.deepcopy(proof)
    for key in way[:-1]:
        part = part[key]
    part[way[-1]] = change(part.get(way[-1]) if isinstance(part, dict) else part[way[-1]])
    return proof


def opened(proof):
    return [[each["card"] for each in seat["cards"]] for seat in proof["seats"]]


async def in_the_lobby(party, open_phone, game="seka33"):
    await party.say(party.anna, f"/settings game {game}")
    await party.seat(2)
    phone = await open_phone()
    await phone.live("Deal")
    return phone


async def verdict(party, phone, game="seka33"):
    await deal_next(party)
    await phone.see(phone.page.locator("#hand"))
    await play(party, SHOWDOWNS[game])
    await phone.see(phone.page.locator(".winner").first)
    await phone.choose("Menu", "Past hands", "#1", "Check the deal")
    return phone.page.locator(".verdict")


async def test_stepping_through_a_hand_gives_each_moments_chips(friends, open_phone):
    await friends.deal(3, Anna=BEST, Boris=POOR)
    await play(friends, "Anna Bet 10, Boris Raise 20, Chary Fold, Anna Open 20, Boris Call 20")
    await play(friends, "Anna Open")
    phone = await open_phone()
    await phone.choose("This hand", "Past hands", "#1 · Anna · Bank: 100")
    figures, later = phone.page.locator(".stage b"), phone.sheet.get_by_role("button", name="Later")
    seen = []
    await expect(later).to_be_visible()
    while not await phone.cards(".stage"):
        seen.append(" ".join(await figures.all_inner_texts()))
        await later.click()
    assert list(dict.fromkeys(seen)) == [
        "Bank: 30 990 990 990",
        "Bank: 40 980 990 990",
        "Bank: 60 980 970 990",
        "Bank: 80 960 970 990",
        "Bank: 100 960 950 990",
    ]
    await later.click()
    await expect(figures).to_have_text(["Bank: 100", "1,060", "950", "990"])
    assert await phone.cards(".stage") == f"{BEST} {POOR}".split()
    await expect(phone.page.locator(".row.out")).to_contain_text("Chary")
    await phone.choose("Earlier")
    await expect(figures).to_have_text(["Bank: 100", "960", "950", "990"])


@pytest.mark.parametrize("game", SHOWDOWNS)
async def test_an_honest_deal_holds_under_the_seal_that_was_seen(friends, open_phone, game):
    phone = await in_the_lobby(friends, open_phone, game)
    said = await verdict(friends, phone, game)
    await expect(said).to_contain_text(HOLDS)
    await expect(said).to_contain_text("✔ The seal is the one that this page saw")
    await phone.page.reload()
    await phone.choose("Menu", "Last hand", "Check the deal")
    await expect(said).to_contain_text("✔ The seal is the one that this page saw")


async def test_a_deck_that_was_swapped_before_the_deal_is_found_out(friends, open_phone):
    phone = await in_the_lobby(friends, open_phone)
    await friends.stack_the_deck(lambda first, second: first > second)
    await friends.wait(0.5)
    said = await verdict(friends, phone)
    await expect(said).to_contain_text("✖ The seal is not the one that this page saw")


async def test_a_new_game_in_the_lobby_is_no_swap(friends, open_phone):
    phone = await in_the_lobby(friends, open_phone)
    await phone.choose("Game", "36")
    await expect(phone.page.locator("#title")).to_contain_text("36")
    said = await verdict(friends, phone, "seka36")
    await expect(said).to_contain_text("✔ The seal is the one that this page saw")


async def test_a_page_that_came_late_says_that_it_saw_no_seal(friends, open_phone):
    await friends.deal(2)
    await play(friends, SHOWDOWNS["seka33"])
    phone = await open_phone()
    await phone.choose("Menu", "Last hand", "Check the deal")
    await expect(phone.page.locator(".verdict")).to_contain_text("did not see the seal")


async def test_an_altered_proof_is_said_to_fail(friends, open_phone, monkeypatch):
    honest = hands.proof_content
    monkeypatch.setattr(hands, "proof_content", lambda *of: altered(honest(*of), ["seed"], flipped))
    said = await verdict(friends, await in_the_lobby(friends, open_phone))
    await expect(said).to_have_text("✖ The proof does not hold.")


async def test_the_page_and_the_engine_agree_on_every_kind_of_alteration(friends, open_phone):
    phone = await in_the_lobby(friends, open_phone)
    for game in SCRIPTS:
        _felt, proof = proved(game)
        verify(proof)
        bad = [altered(proof, *alteration) for alteration in ALTERATIONS]
        for each in bad:
            with pytest.raises(BadProof):
                verify(each)
        cases = [[each, opened(each)] for each in (proof, *bad)]
        cases.append([proof, opened(proof)[::-1]])  # The sheet shows other cards than the proof.
        assert await phone.page.evaluate(CHECK_ALL, cases) == [True] + [False] * (len(cases) - 1)
