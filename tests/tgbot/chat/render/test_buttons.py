from hypothesis import given
from hypothesis import strategies as st

from tgbot.chat.handlers.registry import PRESSES
from tgbot.chat.render.buttons import Button, Callback, button_data, parse_button
from tgbot.play.offers import ACTIONS

SECRET = bytes(16)
buttons = st.builds(
    Button,
    st.sampled_from([*Callback, *ACTIONS]),
    st.integers(0, 10**6),
    st.integers(0, 10**7),
    st.integers(0, 10**8),
    st.integers(0, 10**12).map("declare {}".format),
)


@given(buttons)
def test_a_button_fits_and_reads_back_in_its_own_group_only(button):
    data = button_data(SECRET, button)
    assert len(data.encode()) <= 64
    assert parse_button(SECRET, data) == button
    assert parse_button(b"another group", data) is None


@given(buttons, st.integers(0, 63), st.text(max_size=2))
def test_altered_data_is_no_button(button, at, patch):
    data = button_data(SECRET, button)
    altered = data[:at] + patch + data[at + 1 :]
    assert parse_button(SECRET, altered) == (button if altered == data else None)


@given(st.text(max_size=80))
def test_junk_is_no_button(data):
    assert parse_button(SECRET, data) is None


def test_every_action_has_a_handler():
    assert set(PRESSES) == set(Callback)
    assert ACTIONS.keys().isdisjoint(Callback)
