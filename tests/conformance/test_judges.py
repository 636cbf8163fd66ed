"""Each check refuses something bad, and lets its good twin pass."""

import json

import pytest
from babel.messages.catalog import Catalog

from tests.conformance.limits import limit_problems
from tests.conformance.models import model_problems
from tests.conformance.text_coverage import unsent
from tgbot.languages.language import language
from tgbot.simulator import Call

pytestmark = pytest.mark.slow

BUTTON = {"text": "Join", "callback_data": "x" * 64, "style": "primary"}
COMMAND = {"command": "seka", "description": "x" * 256}
PAGE = {"type": "web_app", "text": "Seka", "web_app": {"url": "https://cards.example/"}}


def call(method, **params):
    form = {name: v if isinstance(v, str) else json.dumps(v) for name, v in params.items()}
    return Call(0, method, form, {})


def send(*rows, **params):
    markup = {"inline_keyboard": rows}
    return call("sendMessage", **{"chat_id": 1, "text": "x", "reply_markup": markup} | params)


def answer(**params):
    return Call(0, "answerCallbackQuery", {"callback_query_id": "1"} | params, {}, True)


@pytest.mark.parametrize(
    ("field", "good", "bad", "complaint"),
    [
        ("text", "a\nb", "a<br>b", "Unsupported start tag"),
        ("text", "<b>a</b>", "<b>a", "Can't find end tag"),
        ("text", "<b>a</b>", "<b> </b>", "0 characters"),
        ("text", "&amp;" * 4096, "a" * 4097, "4097 characters"),
        ("caption", "a" * 1024, "a" * 1025, "1025 characters"),
        ("text", "<b>a</b>-" * 100, "<b>a</b>-" * 101, "101 entities"),
        ("text", "/seka", "/ban", "botcommand"),
        # The simulator takes any two letters for a country's domain.
        ("text", "😀<i>a</i> zz", "😀<i>a</i>.zz", "the simulator disagrees"),
    ],
    ids=lambda value: value[:20],
)
def test_tdlib_refuses_a_bad_message(tdlib, field, good, bad, complaint):
    assert tdlib.problems(field, good, True, {"/seka"}) == []
    [problem] = tdlib.problems(field, bad, True, {"/seka"})
    assert complaint in problem


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("@admin", "mention"),
        ("/ban", "botcommand"),
        ("#winner", "hashtag"),
        ("$USD", "cashtag"),
        ("example.com", "url"),
        ("me@example.org", "email"),
        ("4111 1111 1111 1111", "bankcardnumber"),
    ],
)
def test_tdlib_links_a_name_that_is_only_bold_or_plain(tdlib, name, kind):
    assert tdlib.problems("text", f"😀 <code>{name}</code>", True) == []
    assert tdlib.problems("text", f"😀 <b>{name}</b>", True) == [f"{name!r} becomes a {kind}"]
    assert tdlib.problems("text", f"😀 {name}", False) == [f"{name!r} becomes a {kind}"]


def test_aiogram_refuses_a_bad_call():
    bad = [
        (call("sendMesage"), "no such method"),
        (call("sendMessage", chat_id=1), "text: Field required"),
        (send(message_thread_id="general"), "valid integer"),
        (answer(show_alert="yes"), "valid boolean"),
        (call("setMyCommands", commands=[COMMAND | {"description": 5}]), "valid string"),
        (send(parsemode="HTML"), "unknown key parsemode"),
        (send([BUTTON | {"colour": "red"}]), "unknown key colour"),
        (send([BUTTON | {"style": "red"}]), "unknown choice red"),
        (call("setWebhook", url="x", allowed_updates=["mesage"]), "unknown choice mesage"),
        (call("setChatMenuButton", menu_button=PAGE | {"web_app": {}}), "url: Field required"),
    ]
    good = [send([BUTTON], message_thread_id=2), answer(show_alert=True)]
    good.append(call("setChatMenuButton", menu_button=PAGE))
    verdicts = model_problems([each for each, _complaint in bad] + good)
    for (_call, complaint), problems in zip(bad, verdicts, strict=False):
        assert complaint in " ".join(problems)
    assert verdicts[len(bad) :] == [[], [], []]


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (send([BUTTON | {"callback_data": "я" * 33}]), "64 bytes"),
        (send([BUTTON | {"url": "https://t.me"}]), "exactly one type"),
        (send([BUTTON | {"text": " "}]), "no label"),
        (send([{"text": "Copy", "copy_text": {"text": "x" * 257}}]), "text to copy"),
        (send([BUTTON] * 9), "a row of 9"),
        (send(*[[BUTTON]] * 101), "100 buttons"),
        (send(parse_mode="Markdown"), "parse_mode"),
        (answer(text="x" * 201), "200 characters"),
        (call("setMyCommands", commands=[COMMAND] * 101), "100 commands"),
        (call("setMyCommands", commands=[COMMAND | {"command": "Seka"}]), "'Seka'"),
        (call("setMyCommands", commands=[COMMAND | {"description": "x" * 257}]), "257"),
        (call("setMyCommands", language_code="pt-BR"), "language_code"),
        (call("setWebhook", secret_token="a b"), "secret_token"),
        (call("setWebhook", max_connections=101), "max_connections"),
    ],
)
def test_a_call_past_a_limit_is_refused(bad, complaint):
    [problem] = limit_problems(bad)
    assert complaint in problem


def test_a_call_at_the_limits_passes():
    calls = [
        send(*[[BUTTON] * 8] * 12, [BUTTON] * 4),
        answer(text="x" * 200),
        call("setMyCommands", commands=[COMMAND] * 100),
    ]
    assert [problem for each in calls for problem in limit_problems(each)] == []


def test_a_text_is_covered_only_once_it_is_both_looked_up_and_sent(wordings):
    template, _ = Catalog(), language("en")
    for text in ("Sent to {name}", ("{count} cat", "{count} cats"), "Dropped", "Sent"):
        template.add(text)
    _("Dropped")
    label = _.plural("{count} cat", "{count} cats", 2)
    calls = [send([{"text": label}], text=_("Sent to {name}", name="Anna"))]
    assert unsent(template, "en", wordings, calls) == {"Dropped", "Sent"}
