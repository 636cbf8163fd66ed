"""/history, /verify and /review read the number of a hand alike."""

import pytest

from tgbot.chat.handlers.lookups import hand_number
from tgbot.languages.language import NAMES, language
from tgbot.play.action import Declined


@pytest.mark.parametrize("code", NAMES)
def test_a_hand_can_be_named_as_the_table_names_it(code):
    _ = language(code)
    shown = _("hand {number}", number=1207)
    for typed in (
        shown,
        shown.capitalize(),
        "1207",
        "#1207",
        "№ 1207",
        "Hand #1207",
        "раздача 1207",
    ):
        assert hand_number(_, typed) == 1207
    assert hand_number(_, "раздача 7") == 7


@pytest.mark.parametrize("typed", ["", "last", "Last hand", "последняя"])
def test_the_last_hand_needs_no_number(typed):
    assert hand_number(language("en"), typed) is None


@pytest.mark.parametrize("typed", ["hand", "-1", "1.5", "last 5", "Boris", "1 2", "#"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Declined):
        hand_number(language("en"), typed)
