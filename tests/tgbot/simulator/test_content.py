"""Text, HTML, keyboards and menus."""

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.simulator.errors import ApiError
from tgbot.simulator.markup import parse_html
from tgbot.simulator.text import clean, finish


def shown(source, warn=pytest.fail):
    users = {7: {"id": 7}}
    text, entities = finish(*parse_html(source, users.get, warn), warn)
    return text, [(each.type, each.offset, each.length) for each in entities]


@pytest.mark.parametrize(
    ("source", "text", "entities"),
    [
        ("🏆 <b>A<i>😀</i></b>", "🏆 A😀", [("bold", 3, 3), ("italic", 4, 2)]),
        ("&lt;&amp;lt; &#9824;&#x2665; &nbsp; a & b >", "<&lt; ♠♥ &nbsp; a & b >", []),
        ("\n <B> x </B> ", "x", [("bold", 0, 1)]),
        ("a\r\u202eb\tc<b></b>", "ab c", []),
        ('<a href="tg://user?id=7">@admin</a>', "@admin", [("text_mention", 0, 6)]),
        ('<a href="tg://user?id=8">@admin</a>', "@admin", [("mention", 0, 6)]),
        ("<b>/stop</b>", "/stop", [("bold", 0, 5), ("bot_command", 0, 5)]),
        ("<code>/stop t.me #a</code>", "/stop t.me #a", [("code", 0, 13)]),
        ("see t.me/x, #tag", "see t.me/x, #tag", [("url", 4, 6), ("hashtag", 12, 4)]),
        ("#12 and/or 1.5 @ab", "#12 and/or 1.5 @ab", []),
        ('<pre><code class="language-c">x</code></pre>', "x", [("pre", 0, 1)]),
        ("<blockquote expandable>x</blockquote>", "x", [("expandable_blockquote", 0, 1)]),
        ('<tg-time unix="1800000000" format="r">x</tg-time>', "x", [("date_time", 0, 1)]),
    ],
)
def test_html_becomes_text_and_entities(source, text, entities):
    assert shown(source) == (text, entities)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("♠<br>", 'Unsupported start tag "br" at byte offset 3'),
        ("1 < 2", 'Unsupported start tag "" at byte offset 2'),
        ("<b>x", 'Can\'t find end tag corresponding to start tag "b"'),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<b>x</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ('<a href="x>y</a>', "Unclosed start tag at byte offset 0"),
        ("<span>x</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
        ('<tg-time unix="1" format="rt">x</tg-time>', "Invalid date format used"),
    ],
)
def test_bad_html_is_refused(source, reason):
    with pytest.raises(ApiError) as raised:
        shown(source)
    assert raised.value.description == f"Bad Request: can't parse entities: {reason}"


@pytest.mark.parametrize(
    ("source", "kept"), [("<b>x</b> " * 101, 100), ('<a href="tg://x"><code>x</code></a>', 1)]
)
def test_formatting_that_telegram_drops_is_reported(source, kept):
    warnings = []
    assert len(shown(source, warnings.append)[1]) == kept
    assert len(warnings) == 1


@given(st.text())
def test_escaped_text_comes_out_as_it_went_in(text):
    assert shown(html.escape(text))[0] == clean(text).strip(" \n")


def keyboard(*rows):
    return {"reply_markup": {"inline_keyboard": rows}}


def button(**fields):
    return {"text": "Go", "callback_data": "go", **fields}


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"text": " \n"}, "message text is empty"),
        ({"text": "x" * 4097}, "message is too long"),
        ({"parse_mode": "HTM"}, "unsupported parse_mode"),
        ({"reply_markup": "{"}, "can't parse reply_markup JSON object"),
        (keyboard([button(callback_data="я" * 33)]), "BUTTON_DATA_INVALID"),
        (keyboard([button(callback_data="")]), "BUTTON_DATA_INVALID"),
        (keyboard([button()] * 9), "reply markup is too long"),
        (keyboard(*[[button()]] * 101), "reply markup is too long"),
        (keyboard([button(style="blue")]), "invalid button style specified"),
        (keyboard([button(disabled={})]), "BUTTON_TYPE_INVALID"),
        (keyboard([{"text": "Go"}]), "text buttons are unallowed in the inline keyboard"),
    ],
)
def test_a_message_over_a_limit_is_refused_and_blamed(play, params, reason):
    async def story(scene):
        assert (await scene.send(**params))["description"].endswith(reason)
        assert scene.group.messages == []
        assert len(scene.telegram.violations) == 1

    play(story)


def test_a_message_at_every_limit_passes(play):
    async def story(scene):
        rows = [[button(callback_data="я" * 32)] * 8] * 12 + [[button(style="danger")] * 4]
        await scene.send(text=f"<b>{'😀' * 4096}</b>", parse_mode="HTML", **keyboard(*rows))
        assert len(scene.group.last_from_bot.buttons) == 100
        assert scene.telegram.violations == []

    play(story)


@pytest.mark.parametrize(
    "params",
    [
        {"disable_notifcation": True},
        {"link_preview_options": {"disabled": True}},
        keyboard([button(colour="red")]),
    ],
)
def test_a_misspelt_name_is_ignored_but_blamed(play, params):
    async def story(scene):
        assert (await scene.send(**params))["ok"]
        [violation] = scene.telegram.violations
        assert "unknown" in violation

    play(story)


def test_menus_are_kept_by_scope_and_language_and_checked(play):
    async def story(scene):
        scope = {"type": "all_group_chats"}
        menu = [{"command": "go", "description": "Начать"}]
        await scene.call("setMyCommands", commands=menu, scope=scope, language_code="ru")
        assert scene.telegram.commands("all_group_chats", "ru") == {"go": "Начать"}
        assert (await scene.call("getMyCommands", scope=scope))["result"] == []

        for bad in (
            {"commands": menu * 101},
            {"commands": [{"command": "Go", "description": "x"}]},
            {"commands": [{"command": "go", "description": "x" * 257}]},
            {"commands": menu, "language_code": "en-GB"},
            {"commands": menu, "scope": {"type": "chat"}},
        ):
            assert (await scene.call("setMyCommands", **bad))["error_code"] == 400
        assert len(scene.telegram.violations) == 5

    play(story)
