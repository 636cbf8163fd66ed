"""However people dress a command, it is read as the clean form or answered, and never misread."""

import random

import pytest

from engine.hand.moves import Kind
from tests.support import private
from tests.support.party import BEST, POOR, TIED, story
from tests.support.table_reader import CARD
from tgbot.chat.handlers.reading import labels, read_command
from tgbot.chat.handlers.registry import COMMANDS
from tgbot.languages.language import NAMES, language
from tgbot.play.amounts import read_move
from tgbot.play.typed import spelling

ENDS = ["", "!", ".", "!!!", "?", "…", ")))", " :)", "🙏", " 😤", " 👍🏽", " ❤️", "\u200f", ","]
POLITE = ["", "", " please", ", please", " pls", " пожалуйста", " thank you", " lütfen"]
ZEROS = "000٠۰०０"


def read(text, is_private=False):
    return read_command(text, "seka_bot", is_private, answers_the_bot=False)


def dressed(rng, word, argument=""):
    word = rng.choice([str.lower, str.upper, str.title])(word)
    word += rng.choice(["", "", "@seka_bot", "@Seka_Bot", " @seka_bot"])
    is_glued = argument[:1].isdigit() and "@" not in word and word.lower() != "seka"
    gap = rng.choice([" ", "  ", ": ", ", ", "\n", "\u00a0", *["", "_"] * is_glued])
    zero = ord(rng.choice(ZEROS))
    argument = argument.translate({ord("0") + digit: zero + digit for digit in range(10)})
    return f"/{word}{gap + argument if argument else ''}{rng.choice(POLITE)}{rng.choice(ENDS)}"


def test_every_command_and_button_is_read_however_it_is_dressed():
    rng = random.Random(23)
    for code in NAMES:
        for label, command in labels(code):
            name, _space, implied = command.partition(" ")
            for _ in range(
                0 if name in ("cut", "start", "stats", "balance", "kick", "unkick") else 3
            ):  # free text
                found = read(text := dressed(rng, label.strip()))
                assert found and (found.name, found.argument) == (name, implied), text
                assert not found.speakers or code in found.speakers


def test_no_word_is_two_commands():
    meanings = {}
    for code in NAMES:
        for label, command in labels(code):
            assert meanings.setdefault(spelling(label), command) == command, label
    assert set(COMMANDS) <= set(meanings)


@pytest.mark.parametrize(
    ("text", "name", "argument"),
    [
        ("/SEKA@Seka_Bot  10\n500", "seka", "10 500"),
        ("/seka21", "seka21", ""),
        ("/seka 21", "seka", "21"),
        ("/seka210", "seka", "210"),
        ("/seka 10 ∞!", "seka", "10 ∞"),
        ("/sekaquiet", "seka", "quiet"),
        ("/all_in", "allin", ""),
        ("/all-in@seka_bot", "allin", ""),
        ("/call20@seka_bot", "call", "20"),
        ("/foldpls", "fold", ""),
        ("/calll", "call", ""),
        ("/betmax", "bet", "max"),
        ("\u200e/fold", "fold", ""),
        ("／fold", "fold", ""),
        ("/fold@", "fold", ""),
        ("/folding", "fold", ""),
        ("/calls 20", "call", "20"),
        ("/raised50", "raise", "50"),
        ("/please fold", "fold", ""),
        ("/я пас", "fold", ""),
        ("// fold", "fold", ""),
        ("/🙈fold", "fold", ""),
        ("@seka_bot /fold", "fold", ""),
        ("@Seka_Bot, raise 50", "raise", "50"),
        ("/ставлю 50", "bet", "50"),
        ("/sit out", "sitout", ""),
        ("/play on", "stop", "cancel"),
        ("/history #5", "history", "#5"),
        ("/cut please!", "cut", "please!"),
        ("/cut: 🍌", "cut", "🍌"),
        ("/start a-b_", "start", "a-b_"),
        ("/stats Boris, please", "stats", "Boris"),
        ("/stats 🔥", "stats", "🔥"),
        ("/stats!", "stats", ""),
    ],
)
def test_a_word_and_what_follows(text, name, argument):
    assert read(text)[:3:2] == (name, argument)


@pytest.mark.parametrize(
    "text",
    ["/folder", "/callback", "/leave_queue", "/topic", "/weather", "/all", "/", "say /seka", "//"],
)
def test_another_bots_command_is_answered_only_where_it_can_be_nobody_elses(text):
    assert read(text) is None
    assert read(text, is_private=True).name in ("unknown", "")


@pytest.mark.parametrize("text", ["/fold@other_bot", "/all-in@other_bot", "/call20@seka_bot2"])
def test_a_command_for_another_bot_by_name(text):
    assert read(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *("raise x2", "raise 2x", "raise ×2", "raise *2", "raise +20", "raise by 20", "raise 💯"),
        *("bet 50%", "bet 1/2", "bet ½", "bet 5²", "bet .5k", "bet 10, 500", "bet -5", "bet 20-30"),
        *(
            "call or fold",
            "fold call",
            "not fold",
            "raise to",
            "max 20",
            "поднять на 20",
            "raise, Max",
            "fold all",
            "ok",
        ),
        "bet 5" + " " * 200 + "0",
    ],
)
def test_what_has_another_reading_is_no_move(text):
    assert read_move([language("ru")], text) is None


def test_any_amount_of_any_move_is_read_however_it_is_dressed():
    rng, english = random.Random(5), [language("en")]
    for _ in range(400):
        kind, amount = rng.choice([Kind.BET, Kind.RAISE, Kind.CALL]), rng.randrange(1, 10**5)
        number = rng.choice([f"{amount}", f"{amount:,}", f"{amount:,}".replace(",", " ")])
        found = read(text := dressed(rng, kind, number + rng.choice(["", " chips", " now"])))
        assert read_move(english, f"{found.name} {found.argument}")[:2] == ((kind,), amount), text


@story()
async def test_a_dressed_move_is_played_as_it_reads_or_else_answered(party):
    rng = random.Random(2)
    party.anna.promote(party.group, party.telegram.bot)  # so that Telegram hands everything on
    await party.deal(2, chips={"Anna": 10**6, "Boris": 10**6})
    words = ["fold", "call", "raise", "bet", "blind", "skip", "open", "all-in", "check", "pass"]
    played = 0
    for _ in range(90):
        await party.group.until(lambda: party.table.mover)
        table = party.table
        word, _space, cost = rng.choice(table.moves).button.text.lower().partition(" ")
        word = rng.choice([word, rng.choice(words)])
        amount = rng.choice([None, 7000, *[int(cost or 0) or None] * 2])
        before, last = (await party.game()).tables[0].hand, party.last
        text = dressed(rng, word, str(amount or ""))
        answer = await party.say(party.people[table.mover], text)
        after = (await party.game()).tables[0].hand
        if after == before:
            assert answer is not last and answer.text.startswith(f"{table.mover}: "), text
            continue
        played += 1
        move = [m for m in after.log if m.seat == before.turn][-1]
        loose = {"bet": "call raise blind", "raise": "bet", "open": "declare show"}
        assert move.kind in f"{word} {loose.get(word, '')}".split(), text
        assert amount in (None, move.amount), text
    assert played > 15


@pytest.mark.parametrize(
    ("script", "most"), [("Anna Blind 5", "Blind 250"), ("Anna Bet 500", "Call 500")]
)
@pytest.mark.parametrize("text", ["/allin", "/all-in!", "/amount all"])
@story()
async def test_all_in_plays_nothing_less(party, script, most, text):
    await party.deal(2)
    await party.play(script)
    bank = party.table.bank
    assert f"The most is {most}." in (await party.say(party.boris, text)).text
    assert party.table.bank == bank


@story()
async def test_no_other_moves_word_plays_a_blind(party):
    await party.deal()
    await party.play("Anna Blind 5")
    for text in ("/raise 50", "/raise to 50", "/raise max", "/call 8", "/open 50"):
        answer = await party.say(party.boris, text)
        assert answer.text.endswith("not possible now. Your move: Blind 8–250, Skip."), text
    await party.tap(party.boris, "Amount")
    await party.say(party.boris, "raise 50", reply_to=party.last)
    assert party.table.bank == 35
    await party.say(party.boris, "/amount 20")
    await party.say(party.chary, "/bet blind 30")
    assert [seat.line.split(" · ")[1] for seat in party.table.seats[1:]] == ["blind 20", "blind 30"]


@pytest.mark.parametrize(("chips", "deed"), [(300, "raised 290 · all-in"), (60, "all-in 50")])
@story()
async def test_all_in_is_whichever_move_takes_every_chip(party, chips, deed):
    await party.deal(chips={"Boris": chips})
    await party.play("Anna Bet 100")
    await party.say(party.boris, "/allin")
    assert party.table.seats[1].line == f"Boris 0 · {deed}"


@story()
async def test_a_raise_is_never_a_call_and_raise_to_names_the_total(party):
    await party.say(party.anna, "/settings game svara")
    await party.deal(2)
    await party.play("Anna Bet 20, Boris Raise 40")
    await party.say(party.anna, "/raise to 500")
    assert party.table.seats[0].line == "Anna 490 · raised 480"
    assert "not possible" in (await party.say(party.boris, "/raise max")).text


@pytest.mark.parametrize("text", ["/75", "/bet 5", "/help", "/allin", "/x@other_bot", "/pass"])
@story()
async def test_whatever_spends_the_question_about_an_amount_brings_another(party, text):
    await party.deal()
    await party.play("Anna Bet 10")
    await party.tap(party.boris, "Amount")
    first = party.last
    await party.say(party.boris, text, reply_to=first)
    [prompt] = [message for message in party.group.bot_messages if message.force_reply]
    assert prompt is not first and "Call 10, Raise 20–500" in prompt.text
    await party.say(party.boris, "0.1k", reply_to=prompt)
    assert party.table.seats[1].line == "Boris 890 · raised 100"


@story()
async def test_a_whole_evening_can_be_typed(party):
    for person, text in ((party.anna, "/play"), (party.boris, "/join"), (party.chary, "/Join!")):
        await party.say(person, text)
    await party.fix_dealer(3, {"Boris": 20})
    await party.say(party.chary, "/deal")
    await party.rig(Anna=BEST, Boris=POOR)
    assert "Tap My cards" in (answer := await party.say(party.anna, "/cards")).text
    assert not CARD.search(answer.text) and party.table.button("Blind")
    assert "no check. Your move: Blind" in (await party.say(party.anna, "/check")).text
    assert "once the hand is over" in (await party.say(party.anna, "/show")).text
    assert "You fold when" in (await party.say(party.chary, "/auto-fold")).text
    assert "nothing after it" in (await party.say(party.anna, "/leave after this hand")).text
    await party.say(party.anna, "/bet10")
    await party.say(party.boris, "/call")
    await party.group.until(lambda: party.table.mover != "Boris")
    await party.say(party.chary, "/show cards")
    assert CARD.search(party.table.seats[2].line)
    await party.say(party.boris, "/rebuy")
    assert "1,000" in await party.balance(party.boris)
    await party.say(party.anna, "/end the game")
    await party.say(party.anna, "/rematch")
    assert party.table.button("Deal")


@pytest.mark.parametrize(
    ("text", "is_in"), [("/svara", True), ("/svara 25", True), ("/pass", False), ("/fold", False)]
)
@story()
async def test_a_svara_can_be_answered_by_typing(party, text, is_in):
    await party.deal(**TIED, Chary=POOR)
    await party.play("Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10")
    await party.group.until(lambda: party.table.is_result)
    price = party.table.button("Svara").text.split()[-1]
    await party.say(party.chary, text.replace("25", price))
    await party.group.until(lambda: party.table.mover, 20)
    assert len((await party.game()).tables[0].hand.players) == 2 + is_in


@story()
async def test_a_word_in_latin_letters_counts_only_where_it_is_spoken(party):
    party.anna.promote(party.group, party.telegram.bot)
    await party.deal()
    await party.play("Anna Bet 10")
    calls = party.calls
    for person, text in ((party.boris, "/mundur"), (party.dina, "/play Despacito")):
        await party.say(person, text)
    assert party.calls == calls
    await party.say(party.boris, "/пас")
    await party.say(party.anna, "/language id")
    await party.say(party.chary, "/naik 50")
    log = (await party.game()).tables[0].hand.log
    assert [(move.kind, move.amount) for move in log[1:]] == [("fold", 0), ("raise", 50)]


@story()
async def test_typed_words_reach_a_club_from_a_private_chat(party):
    link = await private.club(party, party.anna)
    await private.follow(party, party.boris, link)
    await private.write(party, party.boris, "/join")
    await private.write(party, party.boris, "/deal")
    assert "Your cards" not in private.copy_of(party.boris).text
    await private.write(party, party.boris, "/cards")
    assert "Your cards" in private.copy_of(party.boris).text


@story()
async def test_typing_join_at_a_quiet_table_seats_only_someone_who_can_be_shown_it(party):
    await private.quiet_table(party, party.anna)
    await private.reach(party, party.boris)
    await party.say(party.boris, "/join")
    await party.say(party.chary, "/join")
    assert "Join takes you there" in party.last.text and party.last.button("Join")
    assert [seat.name for seat in private.copy_of(party.boris).seats] == ["Anna", "Boris"]


@story()
async def test_the_ladder_is_typed_in_private_only(party):
    assert "played alone" in (await party.say(party.anna, "/ladder")).text
    await private.write(party, party.anna, "/ladder")
    assert private.copy_of(party.anna).bank


@pytest.mark.parametrize("talk", ["thanks all!", "всё, спасибо", "Max", "call?", "hello"])
@story()
async def test_talk_in_private_plays_nothing_and_is_answered(party, talk):
    await private.club(party, party.anna, party.boris, command="/invite 10 unlimited")
    await private.write(party, party.anna, "deal")
    mover = await private.move(party, (party.anna, party.boris), "Skip")
    answer = await private.write(party, mover, talk)
    assert "Bet 10–990" in answer.text and private.copy_of(mover).bank == 20


@story()
async def test_a_typed_word_that_cannot_count_says_what_can(party):
    party.anna.promote(party.group, party.telegram.bot)
    await party.deal()
    for text in ("/pass", "/deal", "/нуладно"):
        answer = (await party.say(party.anna, text)).text
        assert "Your move: Blind 5" in answer and "button" not in answer, text
    calls = party.calls
    for text in ("/нуладно", "@seka_bot is good"):
        await party.say(party.dina, text)
    assert party.calls == calls
    await party.say(party.anna, "/fold")
    assert party.table.seats[0].line == "Anna 990 · folded"


@pytest.mark.parametrize("at_a_club", [False, True])
@story()
async def test_nothing_in_private_begins_with_its_readers_own_name(party, at_a_club):
    people = (party.anna, party.boris)
    if at_a_club:
        await private.club(party, *people)
    else:
        await private.write(party, party.anna, "/seka")
        await private.write(party, party.anna, "/addbot")
    await private.write(party, party.anna, "/deal")
    mover = await party.telegram.until(lambda: private.mover_among(people), 100)
    for text in ("/check", "/balance", "/bet 1", "/leave soon", "/cut", "/xyzzy", "/amount"):
        answer = await private.write(party, mover, text)
        assert mover.first_name not in answer.text, text
    assert "Reply with your amount" in answer.text and not answer.force_reply["selective"]


@pytest.mark.parametrize("text", ["/flod", "/clal!", "/rasie 50", "/Bte20", "/alilnplease"])
@story()
async def test_a_players_slip_of_the_fingers_is_answered_and_never_played(party, text):
    await party.deal()
    await party.play("Anna Bet 10")
    before = party.last
    assert await party.say(party.dina, text) is before
    answer = await party.say(party.boris, text)
    assert answer.text.startswith("Boris: I did not understand that. Your move: Fold")
    assert party.table.mover == "Boris"


@story()
async def test_a_wordy_join_is_answered_where_there_is_a_table_to_join(party):
    before = party.last
    assert await party.say(party.dina, "/join me in") is before
    await party.seat()
    assert "/join with nothing after" in (await party.say(party.dina, "/join me in")).text


@pytest.mark.parametrize(
    "text", ["/stop after this hand", "/stop the game", "/stop после этой раздачи"]
)
@story()
async def test_a_stop_in_plain_words(party, text):
    await party.deal()
    assert (await party.say(party.boris, text)).text == "The table closes after this hand."


@pytest.mark.parametrize("words", ["last", "Last hand", "hand 1", "hand #1"])
@story()
async def test_a_past_hand_in_plain_words(party, words):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    plain = (await party.say(party.anna, "/history 1")).text
    assert "Boris" in plain and (await party.say(party.anna, f"/history {words}")).text == plain
