"""A message that goes without its markup keeps all that Telegram would take."""

import pytest

from tgbot.telegram.api.outgoing import Outgoing


@pytest.mark.parametrize("letter", ["a", "я", "😀"])
def test_a_long_message_keeps_its_end(letter):
    assert Outgoing(f"<b>{letter * 4090}</b> Join").plain().html == f"{letter * 4090} Join"


@pytest.mark.parametrize("word", ["@admin ", "a.b ", "a", "abc ", "&amp; "])
def test_one_that_is_too_long_is_cut_to_fit(word):
    text = Outgoing(word * 5000).plain().html
    assert 4090 < len(text) <= 4096
    assert text == text.strip()
