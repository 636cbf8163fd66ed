import io

import pytest
from babel.messages.pofile import read_po

from tgbot.languages.extract import CODES, main, source_texts, untranslated, updated

SOURCE = """
# Translators: a button,
# so keep it short.
FOLD = N_("Fold")

def page(_, count, text):
    # Not for translators.
    title = f"<b>{_('Bank: {amount}', amount=count)}</b>"
    return title, _("One " "sentence."), _.plural("{count} chip", "{count} chips", count), _(text)
"""
OLD = """
msgid "Fold"
msgstr "Пас"

msgid "One sentence!"
msgstr "Одно предложение!"
""".encode()


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "page.py").write_text(SOURCE)
    return folder


def test_finds_each_kind_of_call_even_in_an_f_string(package):
    assert [message.id for message in source_texts(package) if message.id] == [
        "Fold",
        "Bank: {amount}",
        "One sentence.",
        ("{count} chip", "{count} chips"),
    ]


def test_keeps_only_comments_for_translators(package):
    notes = {m.id: m.auto_comments for m in source_texts(package) if m.auto_comments}
    assert notes == {"Fold": ["Translators: a button, so keep it short."]}


def test_a_comment_above_a_table_reaches_each_entry_of_an_old_catalogue(package):
    table = '# Translators: moves.\nMOVES = {\n    1: N_("Fold"),\n    2: N_("Skip"),\n}'
    (package / "page.py").write_text(table)
    catalogue = read_po(io.BytesIO(updated("ru", source_texts(package), OLD)))
    assert [m.auto_comments for m in catalogue if m.id] == [["Translators: moves."]] * 2


def test_keeps_translations_drops_old_texts_and_guesses_nothing(package):
    po = updated("ru", source_texts(package), OLD)
    assert read_po(io.BytesIO(po))["Fold"].string == "Пас"
    assert "предложение" not in po.decode()
    assert untranslated(po) == ["Bank: {amount}", "One sentence.", "{count} chip"]


def test_moving_code_changes_nothing(package):
    before = updated("ru", source_texts(package), OLD)
    (package / "page.py").rename(package / "reply.py").write_text("\n\n" + SOURCE)
    assert updated("ru", source_texts(package), before) == before
    assert b"#:" not in before
    assert b"Date" not in before and b"@" not in before


def test_a_fuzzy_entry_and_a_missing_plural_form_count_as_untranslated(package):
    old = (
        '#, fuzzy\nmsgid "Fold"\nmsgstr "Pas"\n\n'
        'msgid "{count} chip"\nmsgid_plural "{count} chips"\nmsgstr[0] "{count} fiş"\nmsgstr[1] ""'
    )
    missing = untranslated(updated("tr", source_texts(package), old.encode()))
    assert {"Fold", "{count} chip"} <= set(missing)


def test_creates_each_missing_catalogue_and_lists_the_work(package, tmp_path, capsys):
    main(package, tmp_path)
    assert {path.stem for path in tmp_path.glob("*.po")} == set(CODES)
    assert "ru.po: 4 texts, 4 to translate\n  Fold\n" in capsys.readouterr().out


def test_refuses_a_text_used_with_and_without_a_plural(package, tmp_path):
    (package / "zest.py").write_text('_("{count} chip", count=1)')
    with pytest.raises(SystemExit, match=r"game/zest\.py:1: .* with and without a plural"):
        main(package, tmp_path)
