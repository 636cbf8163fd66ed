import pytest

from tests.support.party import BEST, GOOD, NAMES, POOR, story


@story()
async def test_stats_tell_what_the_table_showed_and_no_more(party):
    await party.deal(Anna=GOOD, Boris=POOR, Chary=BEST)
    await party.play("Anna Blind 5, Boris Skip, Boris Bet 10, Chary Fold, Anna Open 10")
    await party.play("Boris Call 10, Anna Open")
    await party.wait(9)
    await party.rig(Boris=BEST)
    await party.play("Boris Bet 10, Chary Fold, Anna Fold")
    assert (await party.say(party.anna, "/stats")).text.startswith(
        "Anna\nHands played: 2\nNet result: +30\nStays in: 50%\nPlays blind: 50%\n"
        f"Showdowns won: 1 of 1\nBest hand shown: {GOOD} (20, two of a suit)\n"
        "Biggest bank won: 65\n\n"
        f"Records\nBest hand shown: {GOOD} (20, two of a suit) · Anna\n"
        "Biggest bank won: 65 · Anna\n"
    )
    for person in (party.boris, party.chary):
        assert "A♠" not in (await party.say(person, "/stats")).text


@pytest.mark.parametrize(
    ("count", "record"), [(2, ["Most hands played: 1 · Anna and Boris"]), (4, [])]
)
@story()
async def test_a_shared_record_names_all_its_holders_unless_they_are_a_crowd(party, count, record):
    await party.deal(count)
    await party.play(", ".join(["Anna Bet 10", *(f"{name} Fold" for name in NAMES[1:count])]))
    records = (await party.say(party.boris, "/stats")).text.partition("Records\n")[2]
    assert records.split("\n")[1:] == record


@story()
async def test_a_name_after_stats_gives_that_players_record_or_says_that_there_is_none(party):
    await party.deal(2, Boris=BEST)
    await party.play("Anna Bet 10, Boris Fold")
    await party.say(party.anna, "/stop")
    for name, start in (
        ("Boris", "Boris\nHands played: 1\nNet result: -10\n"),
        ("@bor", "Boris\n"),
        ("Boris (b)", "Boris\n"),
        ("me", "Anna\n"),
        ("Chary", "I have no record"),
        ("<b>" * 999, "I have no record"),
        ("'", "Anna\n"),  # Punctuation alone is no name.
        ("🎲", "I have no record"),
    ):
        text = (await party.say(party.anna, f"/stats {name}")).text
        assert text.startswith(start) and "A♠" not in text


@story()
async def test_chips_that_were_returned_are_no_part_of_the_biggest_bank(party):
    await party.deal(2, {"Boris": 30}, Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 100, Boris All-in 20")
    assert "80 returned" in party.table.text
    assert "Biggest bank won: 60\n" in (await party.say(party.anna, "/stats")).text
