"""The other three games, as the chat shows them."""

import json

import pytest

from engine.games import GAMES
from engine.proof import verify
from tests.support.party import TIED, story
from tests.support.table_reader import CARD
from tgbot.play.text.games import GAME_WORDS


def test_every_game_has_its_words():
    assert list(GAME_WORDS) == list(GAMES)


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("/seka svara32", "Svara · bets 10–500"),
        ("/seka Svara 20 100", "Svara · bets 20–100"),
        ("/seka seka 21", "Seka 21 · bets 10–500"),
        ("/seka сека 36 20", "Seka 36 · bets 20–500"),
        ("/seka 21", "Seka · bets 21–500"),
        ("/tournament fast seka21", "Seka 21 · Tournament · fast"),
    ],
)
@story()
async def test_a_game_is_chosen_by_its_key_or_its_name(party, text, header):
    assert (await party.say(party.anna, text)).text.startswith(header + "\n")


@pytest.mark.parametrize(
    ("number", "game"), [(21, "seka21"), (32, "svara32"), (33, "seka33"), (36, "seka36")]
)
@story()
async def test_a_minimum_that_looks_like_a_game_gets_a_hint_in_the_lobby(party, number, game):
    lobby, words = await party.say(party.anna, f"/seka {number}"), GAME_WORDS[game]
    assert len(party.group.bot_messages) == 1
    assert (
        f"💡 {number} is the minimum bet here. For {words.name} with the usual bets, "
        f"send /stop and then /seka {words.name}\n"
    ) in lobby.text
    await party.say(party.anna, "/stop")
    lobby = await party.say(party.anna, f"/seka {words.name}")
    assert lobby.text.startswith(f"{words.title} · bets 10–500\n")


@pytest.mark.parametrize(
    "texts", [["/seka 20"], ["/seka 21 500"], ["/settings minimum 21", "/seka"]]
)
@story()
async def test_other_limits_get_no_hint(party, texts):
    for text in texts:
        await party.say(party.anna, text)
    assert "💡" not in party.table.text


@story()
async def test_a_lobbys_button_chooses_it_until_the_first_deal(party):
    await party.seat(2)
    seal = party.table.text[-32:]
    assert "not seated" in (await party.tap(party.dina, "Seka 33")).text
    await party.tap(party.boris, "Seka 33")
    menu = party.last
    late = menu.button("Seka 36")
    await party.tap(party.boris, "Svara", menu)
    assert (party.table.text[:7], seal in party.table.text, menu.is_deleted) == (
        "Svara ·",
        False,
        True,
    )
    await party.tap(party.anna, "Deal")
    assert "keeps its game" in (await party.tap(party.boris, late, menu)).text
    assert "keeps its game" in (await party.say(party.boris, "/seka seka21")).text


@story(pause_seconds=1)
async def test_the_groups_usual_game_is_for_new_tables_and_a_rematch_keeps_its_own(party):
    await party.deal(2)
    assert "New tables" in (await party.say(party.anna, "/settings game Seka 21")).text
    await party.play("Anna Bet 10, Boris Fold, Boris Bet 10, Anna Fold")
    assert party.table.text.startswith("Seka · hand 2")
    summary = await party.say(party.anna, "/stop")
    assert (await party.say(party.anna, "/seka")).text.startswith("Seka 21 ·")
    await party.say(party.anna, "/stop")
    await party.tap(party.anna, "Rematch", summary)
    assert party.table.text.startswith("Seka ·")


@story()
async def test_a_short_deck_seats_seven(party):
    await party.say(party.anna, "/seka seka21")
    guests = [party.telegram.user(f"Guest {letter}") for letter in "BCDEFGH"]
    answers = [(await party.tap(guest, "Join")).text for guest in guests]
    assert ["full" in answer for answer in answers] == [False] * 6 + [True]
    await party.say(party.anna, "/seka seka36")
    await party.tap(guests[-1], "Join")
    assert "too few cards" in (await party.say(party.anna, "/seka seka21")).text


@story()
async def test_svara_is_bet_until_level_and_explained_in_its_own_words(party):
    await party.say(party.anna, "/settings game svara")
    await party.deal(Anna="7♣ K♥ K♦", Chary="Q♣ Q♥ Q♦")
    await party.play("Anna Blind 5, Boris Blind 10, Chary Skip, Chary Call 20")
    assert "A call makes your bets level" in party.table.text
    alert = (await party.tap(party.anna, "My cards")).text
    assert "31 points: a pair and the joker" in alert and "seven of clubs" in alert
    await party.play("Anna Raise 25, Boris Fold, Chary Call 10")
    assert party.chips == {"Anna": 1060, "Boris": 980, "Chary": 960}
    assert "Anna wins. 31 points beat 30." in party.table.text
    picture = await party.say(party.dina, "/rules")
    rules = party.group.bot_messages[-2].text
    assert rules.startswith("Svara in a minute\nYou get three of 32 cards")
    assert ("two sevens: 7♠ 7♦ 9♥ = 23" in rules, "Open" in rules, bool(picture.photo)) == (
        True,
        False,
        True,
    )


@story()
async def test_a_duel_says_who_lost_and_shows_its_cards_only_at_the_end(party):
    await party.say(party.anna, "/settings game seka21")
    await party.deal(Anna="A♥ K♥ 10♠", Boris="J♠ J♥ 6♣", Chary="Q♦ 10♦ K♣")
    await party.play("Anna Blind 5, Boris Bet 10, Chary Raise 20")
    assert "Compare is a duel with Chary" in party.table.text
    await party.play("Anna Compare 20")
    table = party.table
    assert "Chary lost a duel to Anna." in table.text
    assert (table.seats[2].line, CARD.search(table.text)) == (
        "Chary 970 · lost a duel · dealer",
        None,
    )
    await party.play("Boris Call 20")
    await party.say(party.anna, "/open")
    assert party.chips == {"Anna": 945, "Boris": 1085, "Chary": 970}
    assert [len(seat.cards) for seat in party.table.seats] == [3, 3, 3]
    replay = (await party.say(party.dina, "/history")).text
    assert "Anna · compared for 20. Chary lost a duel to Anna." in replay


@story()
async def test_a_duels_hands_are_in_the_proof(party):
    await party.say(party.anna, "/seka seka36")
    await party.deal()
    await party.play("Anna Bet 10, Boris Call 10, Chary Call 10, Anna Compare 10, Boris Fold")
    proof = json.loads((await party.say(party.anna, "/verify")).document.content)
    verify(proof)
    assert (proof["format"], proof["game"]) == ("seka-proof-2", "seka36")
    assert [len(seat["cards"]) for seat in proof["seats"]] == [3, 0, 3]


@pytest.mark.parametrize("text", ["/seka svara", "/tournament", "/tournament svara"])
@story()
async def test_whatever_replaces_a_cut_deck_says_so(party, text):
    await party.say(party.anna, "/seka")
    await party.say(party.anna, "/cut banana")
    await party.say(party.anna, text)
    assert [m for m in party.group.bot_messages if "earlier cuts do not count" in m.text]
    assert (await party.say(party.anna, "/cut plum")).text.endswith("is cut with: plum")


@story()
async def test_the_games_menu_tells_of_lost_cuts_only_when_some_are_lost(party):
    def warnings():
        return sum("earlier cuts do not count" in m.text for m in party.group.bot_messages)

    await party.seat(2)
    await party.say(party.anna, "/seka svara")
    await party.say(party.boris, "/cut banana")
    for label, expected in [("✓ Svara", 0), ("Seka 36", 1)]:
        await party.tap(party.anna, "Svara")
        await party.tap(party.anna, label, party.last)
        assert warnings() == expected


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("/rules svara", "Svara"),
        ("/rules Seka 36", "Seka 36"),
        ("/rules please", "Seka 21"),
        ("/rules свары", "Svara"),
        ("/rules Секу 36", "Seka 36"),
        ("/rules 36", "Seka 36"),
    ],
)
@story()
async def test_the_rules_of_any_game_can_be_asked_for(party, text, title):
    await party.say(party.anna, "/seka seka21")
    await party.say(party.anna, text)
    assert party.group.bot_messages[-2].text.startswith(f"{title} in a minute\n")
    assert party.table.text.startswith("Seka 21 ·")


@story()
async def test_rules_for_a_name_that_is_no_game_come_with_the_games_names(party):
    hint = "For another game's rules, give its name: Seka 33, Svara, Seka 21, Seka 36."
    for text, hints in (("/rules", 0), ("/rules svara", 0), ("/rules svraa", 1)):
        await party.say(party.anna, text)
        await party.wait(15)
        assert sum(hint in message.text for message in party.group.bot_messages) == hints


@pytest.mark.parametrize(
    ("text", "header"),
    [("/svara", "Svara ·"), ("/svara32", "Svara ·"), ("/seka21 20", "Seka 21 ·")],
)
@story()
async def test_a_games_name_opens_it_as_a_command(party, text, header):
    await party.say(party.anna, text)
    assert party.table.text.startswith(header)
    assert ("20–" in party.table.text) == text.endswith(" 20")


@story()
async def test_svara_as_a_command_fetches_a_tie_for_someone_who_is_not_asked(party):
    await party.deal(**TIED)
    await party.play("Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10")
    await party.play("Anna Open")
    before, chips = party.table.message, party.chips
    await party.say(party.anna, "/svara")
    assert party.table.message is party.last is not before
    assert (party.chips, "Chary: buy in" in party.table.text) == (chips, True)


@story()
async def test_duel_as_a_command_compares(party):
    await party.say(party.anna, "/settings game seka21")
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Call 10")
    assert "Send /duel with nothing after" in (await party.say(party.anna, "/duel Boris")).text
    await party.say(party.anna, "/duel")
    assert "compared for 10" in (await party.say(party.anna, "/history")).text


@story()
async def test_the_ranking_is_marked_where_the_groups_game_ignores_it(party):
    assert "only in" not in (await party.say(party.anna, "/settings")).text
    await party.say(party.anna, "/settings game svara")
    for text in ("/settings ranking points only", "/settings ranking", "/settings"):
        assert "points only (only in Seka 33)" in (await party.say(party.anna, text)).text
