import pytest

from engine.games.score import Ranking
from engine.rules import Rebuys, Rules, Ties
from tests.support.party import story
from tgbot.chat.handlers.registry import COMMANDS
from tgbot.chat.render.command_list import COMMANDS as LISTED
from tgbot.languages.language import language
from tgbot.simulator import Fault


def test_every_command_is_in_the_menus_and_help():
    assert {command.name for command in LISTED} == set(COMMANDS) - {"start"}


@story()
async def test_every_house_rule_is_set_by_buttons_in_one_message(party):
    menu = await party.say(party.anna, "/settings")
    for setting, choice in {
        "Minimum": "20",
        "Maximum": "unlimited",
        "Ties": "split the bank",
        "Ranking": "points only",
        "Turn clock": "24 h",
        "Starting chips": "5,000",
        "Rebuys": "once in 24 h",
    }.items():
        await party.tap(party.anna, setting, menu)
        await party.tap(party.anna, choice, menu)
        assert f"{setting}: {choice}" in menu.text
    await party.tap(party.anna, "Done", menu)
    assert (party.group.sends, menu.buttons) == (1, [])
    assert (await party.game()).rules == Rules(
        20, None, Ties.SPLIT, Ranking.POINTS, 86400, 5000, Rebuys.DAILY
    )

    picture = await party.say(party.boris, "/rules")
    rules = party.group.bot_messages[-2].text
    for words in ("antes 20", "20–∞", "splits the bank", "Only points", "24 h", "5,000"):
        assert words in rules
    assert picture.photo.picture_size()[0] > 500


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("min 25", "Minimum: 25."),
        ("Clock 5m", "Turn clock: 5 min."),
        ("chips 1 000 000", "Starting chips: 1,000,000."),
        ("rebuy never", "Rebuys: never."),
        ("rebuys never", "Rebuys: never."),
        ("starting chips 5000", "Starting chips: 5,000. Everyone starts with that."),
        ("Turn clock: 2 min", "Turn clock: 2 min."),
        ("ties split the bank", "Ties: split the bank."),
        ("rebuys once in 24 h", "Rebuys: once in 24 h."),
        ("clock 5", "from 15 seconds to 24 hours"),
        ("minimum 600", "The minimum must be"),
        ("chips 15", "at most half"),
        ("ties maybe", "/settings Ties svara; /settings Ties split the bank"),
        ("colour red", "The settings are: Game, Minimum"),
    ],
)
@story()
async def test_typed_settings(party, text, reply):
    assert reply in (await party.say(party.anna, f"/settings {text}")).text


@story()
async def test_changes_start_with_the_next_hand(party):
    await party.deal(2)
    await party.say(party.anna, "/settings minimum 50")
    await party.say(party.anna, "/settings clock 15")
    await party.wait(16)
    await party.play("Anna Bet 10, Boris Fold")
    await party.wait(9)
    assert (party.table.bank, "to move, 15 s" in party.table.text) == (100, True)


@story()
async def test_the_words_of_the_groups_language_work(party):
    await party.say(party.anna, "/language russian")
    await party.say(party.anna, "/settings clock 2 мин")
    assert (await party.game()).rules.clock == 120


@story()
async def test_a_table_keeps_only_the_limits_that_were_typed_for_it(party):
    await party.say(party.anna, "/seka 20")
    assert "own limits keeps them" in (await party.say(party.anna, "/settings minimum 40")).text
    assert "next hand" in (await party.say(party.anna, "/settings maximum 100")).text
    assert "bets 20–100" in party.table.text


@story()
async def test_new_starting_chips_are_everyones_until_a_hand_has_been_dealt(party):
    await party.say(party.anna, "/seka")
    await party.tap(party.chary, "Join")
    await party.tap(party.chary, "Leave")
    await party.say(party.anna, "/settings chips 5000")
    for person in (party.boris, party.chary):
        await party.tap(person, "Join")
    assert party.chips == {"Anna": 5000, "Boris": 5000, "Chary": 5000}

    await party.tap(party.anna, "Deal")
    offer = await party.say(party.anna, "/settings chips 200")
    assert "for newcomers and rebuys" in party.group.bot_messages[-2].text
    assert (set(party.chips.values()), bool(offer.button("Start a new season"))) == ({4990}, True)


@story()
async def test_a_player_chooses_a_language_for_what_only_they_see(party):
    await party.deal()
    await party.say(party.boris, "/language ru")
    menu = await party.say(party.anna, "/language")
    await party.tap(party.anna, "Only for me", menu)
    await party.tap(party.dina, "Türkçe", menu)
    assert "очк" in (await party.tap(party.boris, "My cards")).text
    assert "points" in (await party.tap(party.chary, "My cards")).text
    refusal = (await party.tap(party.dina, "Skip")).text
    assert refusal.endswith(language("tr")("{name} is to move.", name="Anna"))
    assert "Bank: 30" in party.table.text
    await party.tap(party.boris, "English", menu)
    assert "points" in (await party.tap(party.boris, "My cards")).text


@story()
async def test_only_admins_change_anything(party):
    menu = await party.say(party.anna, "/settings")
    await party.tap(party.anna, "Minimum", menu)
    assert "Only an admin" in (await party.tap(party.boris, "20", menu)).text
    for text in ("/settings", "/settings minimum 20", "/language ru"):
        assert "Only an admin" in (await party.say(party.boris, text)).text
    party.telegram.inject(Fault.bad_gateway(), method="getChatMember")
    assert "did not tell me" in (await party.tap(party.anna, "20", menu)).text
    assert (await party.game()).rules == Rules()


@story()
async def test_a_group_starts_in_its_adders_language_and_the_greeting_offers_the_others(party):
    ivan = party.telegram.user("Ivan", language_code="ru-RU")
    party.use_group(party.telegram.group("New", party.anna, ivan, party.boris))
    ivan.add_bot(party.group)
    await party.wait()
    greeting = party.last
    folded = ["🃏 Играть", "Правила", "🏁 Турнир", "🌐 Язык"]
    assert [button.text for button in greeting.buttons] == folded
    await party.tap(party.boris, "Язык", greeting)
    assert greeting.button("✓").text == "✓ Русский"
    await party.tap(party.boris, "English", greeting)
    assert [button.text for button in greeting.buttons] == folded
    await party.tap(ivan, "Язык", greeting)
    await party.tap(ivan, "English", greeting)
    assert greeting.button("Play")


@story()
async def test_the_private_greeting_has_one_language_button_and_an_old_one_still_works(party):
    party.use_group(party.anna.private)
    greeting = await party.say(party.anna, "/start")
    assert [button.text for button in greeting.keyboard[-1]] == ["🌐 Language"]
    await party.tap(party.anna, "Language", greeting)
    as_in_release_2 = greeting.button("Русский")
    assert as_in_release_2.data.startswith("hello:0:0:0:ru:")
    await party.tap(party.anna, "Türkçe", greeting)
    await party.tap(party.anna, as_in_release_2, greeting)
    assert (len(greeting.buttons), greeting.buttons[-1].text) == (6, "🌐 Язык")


@story()
async def test_a_language_applies_at_once_to_the_hand_in_play(party):
    await party.deal()
    message = party.table.message
    assert "English, Русский, Türkmençe" in (await party.say(party.anna, "/language xx")).text
    await party.say(party.anna, "/language RU")
    assert "Банк: 30" in message.text
    for scope, has_settings in (("chat", False), ("chat_administrators", True)):
        commands = party.telegram.commands(scope, "", party.group.id)
        assert ("стол" in commands["seka"], "settings" in commands) == (True, has_settings)
    menu = await party.say(party.anna, "/language")
    await party.tap(party.anna, "English", menu)
    assert "Bank: 30" in message.text
