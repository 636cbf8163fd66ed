import io
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from engine.hand.moves import Kind
from tgbot.languages.extract import CODES, FOLDER, untranslated, updated
from tgbot.languages.language import NAMES, known_code, language
from tgbot.play.text import words

# The word that tells a player to tap a second time.
AGAIN = {
    "en": "again",
    "ru": "ещё раз",
    "tk": "ýene",
    "id": "lagi",
    "uz": "yana",
    "tr": "tekrar",
    "bg": "отново",
    "uk": "ще раз",
    "az": "yenidən",
    "kk": "қайта",
}
NAMED_BUTTONS = (
    r"\b[Tt]ap (Play|Join|Leave|Deal|Rebuy|Next|Open|Skip)\b|still (Join)|(My cards|Skip) shows"
    r"|(Auto-fold) folds|(Sit out) keeps|(Show cards) reveals|(Open) asks"
    r"|(Open|Compare) ends|(Compare) is|may (Compare)"
)


def pairs(po_file):
    """Each English text with each form of its translation."""
    for message in read_po(io.BytesIO(po_file.read_bytes())):
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string)
        elif message.id:
            yield message.id, message.string


def blanks(text):
    return sorted(part[1:] for part in Formatter().parse(text) if part[1] is not None)


def button_label(_, english):
    return words.move_label(_, Kind.COMPARE, "").strip() if english == "Compare" else _(english)


def test_the_catalogue_is_in_step_with_the_source(po_file, template):
    po = po_file.read_bytes()
    assert updated(po_file.stem, template, po) == po, "run python -m tgbot.languages.extract"


def test_no_text_is_missing_or_fuzzy(po_file):
    assert untranslated(po_file.read_bytes()) == []


def test_the_bot_says_what_the_catalogue_holds(po_file, template):
    _, catalogue = language(po_file.stem), read_po(io.BytesIO(po_file.read_bytes()))
    for message in template:
        if message.id and not message.pluralizable:
            assert _(message.id) == catalogue[message.id].string


def test_blanks_match_the_source(po_file):
    for english, text in pairs(po_file):
        assert blanks(text) == blanks(english), text


def test_commands_and_their_words_match_the_source(po_file):
    command = re.compile(r"/\w+(?: (?:easy|normal|hard))?")
    for english, text in pairs(po_file):
        assert command.findall(text) == command.findall(english), text


def test_no_text_holds_markup_or_a_mark_of_the_table(po_file):
    for english, text in pairs(po_file):
        assert not re.search("[<>&▶🏆]", english + text), text
        assert text == text.strip() and "  " not in text


def test_no_suffix_is_glued_to_a_name_or_number(po_file):
    for _english, text in pairs(po_file):
        assert not re.search(r"\}['’ʼ]?\w", text), text


def test_a_text_that_names_a_button_uses_its_label(po_file):
    _ = language(po_file.stem)
    named = [
        (button_label(_, found[found.lastindex]), text)
        for english, text in pairs(po_file)
        for found in re.finditer(NAMED_BUTTONS, english)
    ]
    assert named
    for label, text in named:
        assert re.search(f"«{label}»|“{label}”|„{label}“", text), text


def test_fold_and_the_svaras_pass_read_differently(speech):
    assert speech("Fold") != speech("Pass")


def test_an_alert_says_again_only_where_the_english_does(speech, template):
    answers = {
        str(m.id): speech.plural(*m.id, 2) if m.pluralizable else speech(m.id)
        for m in template
        if any(re.search("handlers/|actions/|refusals", file) for file, _line in m.locations)
    }
    again = {key for key, text in answers.items() if re.search(rf"\b{AGAIN[speech.code]}\b", text)}
    assert again == {key for key in answers if "again" in key} != set()


def test_levels_can_be_typed_after_addbot(speech):
    levels = {speech(word) for word in words.LEVELS.values()}
    assert len(levels) == len(words.LEVELS)
    for level in levels:
        assert level in speech("seat a computer: easy, normal or hard")
        assert level == level.lower() and level.isalpha()


def test_uzbek_has_its_own_apostrophes():
    for _english, text in pairs(FOLDER / "uz.po"):
        assert not re.search("['`‘’]|[^oOgG]ʻ", text), text


@pytest.mark.parametrize(
    ("code", "forms"), [("ru", ["фишка", "фишки", "фишек"]), ("uk", ["фішка", "фішки", "фішок"])]
)
def test_russian_and_ukrainian_have_three_plural_forms(code, forms):
    kinds = [[1, 21, 101, 1001], [2, 3, 4, 22, 104], [0, 5, 11, 12, 14, 20, 111, 112, 1000, 10**9]]
    for word, counts in zip(forms, kinds, strict=True):
        assert {words.chips(language(code), count).split()[-1] for count in counts} == {word}


@pytest.mark.parametrize(
    ("code", "counts"), [("ru", (21, 22, 25)), ("uk", (21, 22, 25)), ("bg", (1, 21))]
)
def test_every_slavic_plural_has_a_different_form_for_each_count(template, code, counts):
    for message in template:
        if message.pluralizable:
            forms = {language(code).plural(*message.id, n, other=0, amount=0) for n in counts}
            assert len({re.sub(r"\d", "", form) for form in forms}) == len(counts), forms


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("tk", "fişka"),
        ("id", "chip"),
        ("uz", "ta fishka"),
        ("tr", "fiş"),
        ("az", "fişka"),
        ("kk", "фишка"),
    ],
)
def test_a_noun_stays_singular_after_a_number(code, word):
    for count in (0, 1, 2, 5, 21):
        assert words.chips(language(code), count) == f"{count} {word}"


def test_thousands_are_grouped():
    assert words.chips(language("en"), 1000) == "1,000 chips"
    assert {language(code).signed(1000) for code in CODES} == {"+1\u00a0000"}


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("ru-RU", "ru"),
        ("TK", "tk"),
        ("uz_Latn", "uz"),
        (NAMES["tr"], "tr"),
        ("uk-UA", "uk"),
        (NAMES["kk"], "kk"),
        ("de", None),
        ("", None),
    ],
)
def test_a_tag_or_a_name_chooses_the_language(tag, code):
    assert known_code(tag) == code
