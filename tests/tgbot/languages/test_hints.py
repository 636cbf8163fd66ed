"""A hint's examples are in its language, and work when they are typed back."""

import re
from unittest.mock import patch

import pytest
from babel.messages.pofile import read_po

from tests.support.party import story
from tgbot.chat.handlers.request import Request
from tgbot.chat.render.house import SETTINGS
from tgbot.languages.extract import FOLDER
from tgbot.languages.language import NAMES, language

CYRILLIC = ("ru", "bg", "uk", "kk")
EXAMPLE = re.compile(r"/[a-z]+ [^\n/]+?(?=[,;] /|$)", re.MULTILINE)
# What must be typed first, and what then draws a hint.
IN_A_GROUP = [
    ("", "/seka qq"),
    ("", "/tournament qq"),
    ("", "/addbot qq"),
    ("/seka", "/cut"),
    ("/seka", "/stop qq"),
    ("", "/schedule zone"),
    ("", "/schedule zone qq"),
    ("/schedule zone UTC", "/schedule qq"),
    *(("", f"/settings {name} qq") for name in SETTINGS),
]
IN_PRIVATE = [("", "/seka qq"), ("", "/invite qq"), ("", "/invite tournament qq")]


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"/[a-z]+|\{\w+\}", "", text).casefold()))


def own_words(code):
    """The catalogue's, less any that it only has after a command."""
    with (FOLDER / f"{code}.po").open("rb") as file:
        texts = " ".join(str(message.string) for message in read_po(file) if message.id)
    return words(re.sub(r"/[a-z]+ [a-z]+\.", "", texts))


async def hints(party, code, cases):
    """Types each example of each hint, and returns the hints."""

    async def say(text):
        before = party.last
        await party.say(party.anna, text)
        await party.wait(1)
        return "" if party.last is before else party.last.text

    await say(f"/language {code}")
    found = []
    for first, mistake in cases:
        await say(first or "/stop")
        hint = await say(mistake)
        examples = EXAMPLE.findall(hint)
        assert examples, hint
        for example in examples:
            await say("/stop")
            await say(first or "/stop")
            with patch.object(Request, "undo", autospec=True, side_effect=Request.undo) as refused:
                answer = await say(example)
            assert not refused.called and answer != hint, (example, answer)
        found.append(hint)
    return found


@pytest.mark.parametrize(
    "code",
    [
        code if code in ("en", "ru") else pytest.param(code, marks=pytest.mark.slow)
        for code in NAMES
    ],
)
@story()
async def test_each_example_works_and_has_no_english_word(party, code):
    found = await hints(party, code, IN_A_GROUP)
    for text in ("/settings quiet off", "/help", "/settings qq", "/settings clock", "/seka 21"):
        await party.say(party.anna, "/stop")
        found.append((await party.say(party.anna, text)).text.partition("🔒")[0])
    found.append((await party.tap(party.anna, language(code)("Add computer"), party.last)).text)
    party.use_group(party.anna.private)
    found += await hints(party, code, IN_PRIVATE)
    if code != "en":
        with (FOLDER / f"{code}.po").open("rb") as file:
            english = words(" ".join(str(message.id) for message in read_po(file)))
        english |= (
            {*SETTINGS, "zone", "berlin", "paris"} if code in CYRILLIC else {*SETTINGS, "zone"}
        )
        assert (words(" ".join(found)) & english) - own_words(code) == set()


@pytest.mark.parametrize("code", CYRILLIC)
def test_a_cyrillic_catalogue_has_latin_letters_only_in_names(code):
    latin = {word for word in own_words(code) if word.isascii()}
    assert latin <= {"telegram", "id", "ip", "premium"}
