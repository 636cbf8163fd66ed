"""Standings, the summary, history and proofs."""

import copy
import json
import re

import pytest

from engine.group.events import BankPaid
from tests.support import private
from tests.support.party import BEST, POOR, story
from tests.support.table_reader import CARD
from tgbot.cli.main import main
from tgbot.core.stored.history import HANDS_KEPT
from tgbot.core.stored.night import Night
from tgbot.languages.language import language
from tgbot.play.text.names import PLAIN
from tgbot.play.text.night import night_blocks
from tgbot.simulator import Fault

SHOWDOWN = "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"


async def fold_hands(party, count):
    for _ in range(count):
        mover = await party.group.until(lambda: party.table.mover)
        await party.play(f"{mover} Skip, {mover} Fold")


@story()
async def test_rebuys_buy_no_place_and_a_new_season_clears_the_standings(party):
    assert "No hand has been played" in (await party.say(party.anna, "/top")).text
    await party.deal(2, {"Boris": 20}, Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 10, Boris Call 10")
    await party.tap(party.boris, "Rebuy")
    await party.tap(party.anna, "Leave")
    ladder = "🥇 Anna +20\n2. Boris -20"
    top = await party.say(party.dina, "/top")
    assert top.text.startswith(f"Tonight\n{ladder}\n\nSeason 1\n{ladder}\n")
    await party.wait(7 * 3600)
    assert (await party.say(party.dina, "/top")).text.startswith(f"Season 1\n{ladder}")

    menu = await party.say(party.anna, "/settings")
    await party.tap(party.anna, "New season", menu)
    start = menu.button("Start a new season")
    for _ in range(2):
        await party.tap(party.anna, start, menu)
    assert (await party.game()).season == 2 and not menu.button("Start a new season")
    assert "No hand has been played" in (await party.say(party.anna, "/top")).text
    assert await party.balance(party.anna) == "Anna: You have 1,000 chips."


@pytest.mark.parametrize("allows_photos", [True, False])
@story()
async def test_a_closing_table_sums_up_the_night(party, allows_photos):
    if not allows_photos:
        refusal = Fault.error(400, "Bad Request: not enough rights to send photos to the chat")
        party.telegram.inject(refusal, method="sendPhoto", times=None)
    await party.deal(Anna=BEST, Boris=POOR)
    await party.play(SHOWDOWN)
    await party.tap(party.chary, "Leave")
    await fold_hands(party, 1)
    summary = await party.say(party.anna, "/stop")
    assert summary.text == (
        "Summary of the night · 2 hands\n\nAnna +50\nChary -10\nBoris -40\n\n"
        "The biggest bank was 70, in hand 1.\n\n👑 The night goes to Anna."
    )
    assert bool(party.group.bot_messages[-2].photo) == allows_photos


@pytest.mark.parametrize(
    ("fault", "method", "seconds"),
    [
        (Fault.bad_gateway(), "sendPhoto", 20),
        (Fault.apply_then_hang(30), "sendPhoto", 120),
        (Fault.bad_gateway(), None, 100),
    ],
)
@story()
async def test_a_night_gets_one_summary_whatever_becomes_of_its_chart(
    party, fault, method, seconds
):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    trouble = party.telegram.inject(fault, method=method, times=None)
    await party.say(party.anna, "/stop")
    await party.wait(seconds)
    trouble.stop()
    await party.wait(60)
    assert sum("Summary" in message.text for message in party.group.messages) == 1
    assert sum(bool(message.photo) for message in party.group.messages) <= 1


@pytest.mark.parametrize("mid_hand", [True, False])
@story(pause_seconds=1)
async def test_a_new_season_at_an_open_table_starts_its_night_afresh(party, mid_hand):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Call 10, Anna Raise 40")
    if not mid_hand:
        await party.play("Boris Fold")
    await party.tap(party.anna, "Start a new", await party.say(party.anna, "/settings new season"))
    if mid_hand:
        await party.play("Boris Fold")
    await party.play("Boris Bet 10, Anna Fold")
    summary = (await party.say(party.anna, "/stop")).text
    assert summary.startswith("Summary of the night · 1 hand\n\nBoris +10\nAnna -10\n")
    assert "🥇 Boris +10\n2. Anna -10" in (await party.say(party.anna, "/top")).text


@pytest.mark.parametrize("mid_hand", [True, False])
@story()
async def test_a_night_that_ends_with_its_season_still_has_a_summary(party, mid_hand):
    await party.deal(2)
    await party.play("Anna Bet 10" if mid_hand else "Anna Bet 10, Boris Fold")
    await party.tap(party.anna, "Start a new", await party.say(party.anna, "/settings new season"))
    await party.say(party.anna, "/stop")
    if mid_hand:
        await party.play("Boris Fold")
    assert party.last.text.startswith("Summary of the night · 1 hand\n\nAnna +10\nBoris -10\n")
    said = "\n".join(message.text for message in party.group.bot_messages)
    assert (said.count("has begun"), said.count("👑 Season 1: Anna +10")) == (1, 1)


@story()
async def test_a_season_that_crowns_nobody_still_says_why_the_chips_are_fresh(party):
    await party.say(party.anna, "/settings seasons monthly")
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold, Boris Bet 10, Anna Fold")
    await party.say(party.anna, "/stop")
    await party.stage.kill_copies()
    await party.wait(20 * 24 * 3600)
    await party.stage.start_copy()
    await party.wait(3)
    [news] = [message.text for message in party.group.bot_messages if "has begun" in message.text]
    assert news == "A new season has begun, with fresh chips for everyone."


@story()
async def test_each_member_of_a_club_hears_once_of_a_new_season(party):
    people = (party.anna, party.boris)
    await private.club(party, *people)
    await private.write(party, party.anna, "/deal")
    await private.move(party, people, "Bet")
    await private.move(party, people, "Skip", "Fold")
    menu = await private.write(party, party.anna, "/settings new season")
    await private.tap(party, party.anna, "Start a new", menu)
    await private.write(party, party.anna, "/stop")
    await party.wait(5)
    for person in people:
        said = "\n".join(message.text for message in person.private.bot_messages)
        assert (said.count("has begun"), said.count("👑 Season 1")) == (1, 1)


@story()
async def test_a_name_that_the_chart_cannot_draw_is_explained_in_its_caption(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    party.boris.rename("ნინო")
    await party.say(party.boris, "/stop")
    assert party.group.bot_messages[-2].text == "Won and lost over the night\n#2 ნინო"


@story()
async def test_a_hand_has_one_number_in_its_group(party):
    seals = []
    for number in (1, 2):
        await party.seat(2)
        seals.append(party.table.text[-32:])
        await party.tap(party.anna, "Deal")
        assert f"hand {number} " in party.table.text
        await party.play("Anna Bet 10, Boris Fold")
        await party.say(party.anna, "/stop")
    for number, seal in enumerate(seals, 1):
        proof = await party.say(party.anna, f"/verify {number}")
        assert f"hand {number}. Its seal is {seal}," in proof.text
        assert json.loads(proof.document.content)["hand"] == number


@pytest.mark.slow
@story(group={"forum": True}, pause_seconds=0, turn_seconds=3600)
async def test_a_slow_table_does_not_overwrite_a_newer_hand(party):
    topic = party.anna.create_topic(party.group, "Slow")
    slow = await party.say(party.chary, "/seka", topic=topic)
    await party.tap(party.dina, "Join", slow)
    await party.tap(party.dina, "Deal", slow)
    await party.say(party.anna, "/seka")
    await party.tap(party.boris, "Join")
    await party.tap(party.boris, "Deal")
    await fold_hands(party, HANDS_KEPT)
    for person in (party.chary, party.dina):
        await party.say(person, "/leave", topic=topic)
    for number in (1, 3, HANDS_KEPT + 1):
        assert f"hand {number}\n" in (await party.say(party.anna, f"/history {number}")).text


@story()
async def test_where_files_are_forbidden_verify_says_so(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    party.anna.forbid(party.group, documents=True)
    assert "I may not send files here" in (await party.say(party.anna, "/verify")).text


def test_a_night_stays_small_and_still_adds_up():
    night = Night()
    for number in range(1, 1001):
        nets = {"host": 3, f"guest {number % 300}": -3}
        night.enter(BankPaid(1, number, 1, 6, nets, nets, season=1, night=1))
    assert (len(night.nets), len(night.lines), night.marks[0], night.marks[-1]) == (
        301,
        24,
        0,
        1000,
    )
    assert 32 <= len(night.marks) <= 65
    assert max(b - a for a, b in zip(night.marks, night.marks[1:], strict=False)) <= 32
    assert night.lines["host"] == [3 * mark for mark in night.marks]
    shown = night.excerpt()
    assert len(shown.nets) <= 24 and sum(shown.nets.values()) + shown.others == 0


@story()
async def test_history_replays_a_hand_with_only_its_shown_cards(party):
    assert "No hand has been finished" in (await party.say(party.anna, "/history")).text
    await party.deal(Anna=BEST, Boris=POOR)
    await party.play(SHOWDOWN)
    assert (await party.say(party.dina, "/history")).text == (
        "History · hand 1\n\nChary deals.\nAnna · bet 10\nBoris · called 10\nChary · folded\n"
        "Anna · opens for 10\nBoris · called 10\nAnna · opened\n\n"
        f"Anna · {BEST} · 33, three of a kind · +40\nBoris · {POOR} · 9, high card\n\n"
        "The bank was 70. Anna wins. Three of a kind beats any other hand."
    )


@pytest.mark.slow
@story(pause_seconds=1)
async def test_history_is_bounded_and_pages_in_place(party):
    await party.deal(2)
    await fold_hands(party, HANDS_KEPT + 2)
    page = await party.say(party.anna, "/history")
    await party.tap(party.boris, "Earlier", page)
    assert page.text.startswith(f"History · hand {HANDS_KEPT + 1}")
    assert not CARD.search(page.text)
    assert (await party.say(party.anna, "/history 3")).button("Earlier") is None
    assert "not among the last 500" in (await party.say(party.anna, "/history 2")).text


def alterations(proof):
    """The proof with one card, salt, hash, seed, digest or word changed."""

    def leaves(node, path):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(value, dict | list):
                yield from leaves(value, [*path, key])
            elif key not in ("name", "hand"):
                yield path, key, value

    for path, key, value in leaves(proof, []):
        other = (
            ("K♦" if value != "K♦" else "Q♦")
            if key == "card"
            else value[:-1] + "01"[value[-1] == "0"]
        )
        for wrong in (other, None):
            altered = node = copy.deepcopy(proof)
            for step in path:
                node = node[step]
            node[key] = wrong
            yield altered
    yield proof | {"seats": proof["seats"][::-1]}
    yield proof | {"words": []}
    yield from ([], "text", {})


@story()
async def test_a_proof_matches_the_chat_keeps_folds_secret_and_fails_if_altered(
    party, tmp_path, capsys, monkeypatch
):
    await party.say(party.anna, "/settings ties split")
    await party.seat()
    commitment = re.search("^🔒 ([0-9a-f]{32})$", party.table.text, re.MULTILINE)[1]
    await party.say(party.chary, "/cut <b>свара")
    assert (await party.say(party.boris, "/cut two words")).text.endswith("<b>свара, two words")
    assert "up to 32" in (await party.say(party.boris, "/cut " + "x" * 33)).text
    await party.tap(party.anna, "Deal")
    await party.play(SHOWDOWN)
    shown = [card for seat in party.table.seats for card in seat.cards]

    content = (await party.say(party.dina, "/verify")).document.content
    proof = json.loads(content)
    assert (proof["digest"][:32], proof["words"]) == (commitment, ["<b>свара", "two words"])
    assert CARD.findall(content.decode()) == shown
    assert content.count(b'"salt"') == 6

    # In this process, the command must not take the log over from the tests that follow.
    monkeypatch.setattr("tgbot.cli.main.configure_logs", lambda as_json: None)
    file = tmp_path / "proof.json"
    file.write_bytes(b"\xef\xbb\xbf" + content)
    assert main(["verify", str(file)]) == 0
    assert f"seal: {commitment}\n" in capsys.readouterr().out
    for altered in alterations(proof):
        file.write_text(json.dumps(altered))
        assert main(["verify", str(file)]) == 1, altered
        assert capsys.readouterr().err.count("\n") == 1
    file.write_bytes(content[:100])
    assert (main(["verify", str(file)]), main(["verify", str(tmp_path / "none")])) == (1, 2)


@story()
async def test_the_longest_replay_fits_a_message_and_keeps_its_result(party):
    await party.say(party.anna, "/settings chips 1000000000")
    await party.say(party.anna, "/language uz")
    people = [party.telegram.user(letter + "q\u0301\u0302" * 20) for letter in "ABCDEFGHIJK"]
    table = await party.say(people[0], "/seka 1000000 1000000")
    for person in people[1:]:
        await party.tap(person, table.keyboard[-2][0], table)
    await party.tap(people[0], table.buttons[0], table)
    first = people["ABCDEFGHIJK".index(table.text.partition("▶ ")[2][0])]
    await party.tap(first, table.keyboard[0][1], table)
    for turn in range(71):
        table = party.group.find(lambda message: "▶" in message.text)
        mover = people["ABCDEFGHIJK".index(table.text.partition("▶ ")[2][0])]
        await party.say(mover, {59: "/open 1000000", 70: "/open"}.get(turn, "/bet 1000000"))
    replay = await party.say(party.anna, "/history")
    assert (len(CARD.findall(replay.text)), bool(replay.entities)) == (33, True)


@story()
async def test_top_sends_nobody_to_open_a_table_that_is_playing(party):
    await party.deal()
    assert (await party.say(party.dina, "/top")).text == "No bank has been paid this season yet."


def test_those_left_out_of_a_crowded_summary_stand_between_its_winners_and_losers():
    nets = dict(zip("ABCDEFGHIJKLMN", [300, 50, -10, -10, *[-30] * 7, -40, -40, -40], strict=True))
    lines = night_blocks(
        language("en"), PLAIN, Night(nets=nets).excerpt(), {p: p for p in nets}, False
    )[0]
    assert lines.splitlines()[1:4] == ["B +50", "… smaller wins and losses: -20 in all", "E -30"]
