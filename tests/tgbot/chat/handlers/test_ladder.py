"""A ladder match has its own name, and counts its own hands, wherever it is spoken of."""

from unittest.mock import patch

import pytest

from tests.support.felt import parse_move
from tests.support.party import story
from tests.tgbot.miniapp.pages import Page, app_story


async def fold(party):
    """Anna gives one hand up, whoever is first."""
    await party.group.until(lambda: party.table.moves)
    await party.play("Anna Skip, Anna Fold" if "Skip" in party.rows[0] else "Anna Fold")


async def two_hands_of_a_match(party):
    """After one hand of practice, so that they are the chat's second and third."""
    party.use_group(party.anna.private)
    blind = parse_move("Blind 5")
    with (
        patch("engine.computer.player.choose_move", return_value=blind),
        patch("engine.computer.habits.styled_move", return_value=blind),
    ):
        await party.tap(party.anna, "Easy", await party.say(party.anna, "/seka"))
        await fold(party)
        await party.say(party.anna, "/ladder")
        await party.group.until(lambda: "Pearl" in party.table.text)
        await fold(party)
        await party.tap(party.anna, "Next")
        await fold(party)
    assert "hand 2 (#3) · result" in party.table.text


@story()
async def test_a_hand_goes_by_the_number_that_its_table_showed(party):
    await two_hands_of_a_match(party)
    for typed, title in {
        "/review": "Review of hand 2 (#3)\n",
        "/review 2": "Review of hand 2 (#3)\n",
        "/review 3": "Review of hand 2 (#3)\n",
        "/history": "History · hand 2 (#3)\n",
        "/history hand 1": "History · hand 1 (#2)\n",
        "/history #2": "History · hand 1 (#2)\n",
        "/history #1": "History · hand 1\n",
        "/verify 1": "Proof of hand 1.",
    }.items():
        assert (await party.say(party.anna, typed)).text.startswith(title), typed
    assert "seka-hand-2.json" in party.last.text

    await party.say(party.anna, "/leave")
    assert (await party.say(party.anna, "/history 2")).text.startswith("History · hand 2 (#3)\n")
    await party.tap(party.anna, "Easy", await party.say(party.anna, "/seka"))
    assert (await party.say(party.anna, "/history 2")).text.startswith("History · hand 1 (#2)\n")


@app_story(app_url="https://127.0.0.1:9/app/")
async def test_the_page_numbers_them_alike(party):
    await two_hands_of_a_match(party)
    page = await Page.open(party, party.anna)
    await page.read("hands")
    listed = [button["label"].split(" · ")[0] for button in page.last("sheet")["buttons"]]
    assert listed == ["hand 2 (#3)", "hand 1 (#2)", "#1"]
    assert "hand 2 (#3)" in await page.read("last")
    await page.send(page.tap("review", value="3"))
    assert page.last("sheet")["title"] == "Review of hand 2 (#3)"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("/balance", "Ladder 1/6: 980 chips"),
        ("/rebuy", "not possible in a match"),
        ("/addbot", "not possible in a match"),
        ("/kick Pearl", "not possible in a match"),
        ("/sitout", "the table waits for you"),
        ("/leave", "The match is over"),
    ],
)
@story()
async def test_a_match_is_never_called_a_tournament(party, typed, answer):
    await two_hands_of_a_match(party)
    asked = party.anna.say(party.group, typed)
    await party.wait(5)
    said = "\n".join(message.text for message in party.group.bot_messages if message.id > asked.id)
    assert answer in said and "tournament" not in said.lower()
    assert ("Ladder 1/6\n" in said) == (typed == "/leave")  # the chart
