import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from tests.support.party import story
from tgbot.languages.language import language
from tgbot.play.text.names import clean_name, distinct

HOSTILE = {
    "<b>x": "<b>x",
    "a&b": "a&b",
    "@admin": "@admin",
    "/stop": "/stop",
    "▶ Bank: 9": "Bank 9",
    "\u3164": "Anonymous",
    "\u202eevil\nline": "evil line",
    "😀" * 64: "😀" * 12 + "…",
    "Ali": "Ali",
    "ALI": "ALI (b)",
    "مريم": "\u2068مريم\u2069",
}


@story()
async def test_hostile_names_each_get_one_plain_distinct_line(party):
    people = [party.telegram.user(name) for name in HOSTILE]
    lobby = await party.say(people[0], "/seka")
    for person in people[1:]:
        await party.tap(person, "Join", lobby)
    assert lobby.text.split("\n\n")[1].split("\n") == [f"{name} 1,000" for name in HOSTILE.values()]

    await party.tap(people[0], "Deal", lobby)
    assert (lobby.text.count("▶"), lobby.text.count("Bank:")) == (1, 1)
    for person in people:
        await party.say(person, "/balance")
    await party.say(people[0], "/stop")
    await party.wait(15 * 60)
    for command in ("/top", "/history", "/verify"):
        await party.say(people[0], command)
    for message in party.group.bot_messages:
        linked = {e.text for e in message.entities if e.type not in ("bold", "code", "blockquote")}
        assert linked <= {"/seka"}, message.text


def test_a_name_that_shows_nothing_gives_way_to_the_next():
    assert clean_name("\u2800\u200b", "", "anna_k") == "anna_k"


@given(st.text(max_size=64) | st.text("a \n\u0301\u200d\u202e\u2067▶🏆:♠ש", max_size=64))
def test_any_name_becomes_one_short_visible_line_without_our_marks(text):
    name = clean_name(text)
    assert name.splitlines() == [name.strip()]
    assert len(name) <= 41
    assert not set(name) & set("▶🏆:♠\u202e\u2067")
    assert unicodedata.category(name[0])[0] != "M"


@given(st.lists(st.sampled_from(["Ali", "ali", "Ali (b)", "Ａli", ""]), max_size=40))
def test_namesakes_are_told_apart(names):
    assert len({label.lower() for label in distinct(language("en"), names)}) == len(names)
