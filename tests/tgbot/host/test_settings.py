from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from tgbot.host.errors import BadSetting
from tgbot.host.settings import parse_settings
from tgbot.store.opening import describe_store

TOKEN = "7000001:TEST-token-that-must-never-be-shown"
BAD_VALUES = {
    "BOT_TOKEN": ["token", f"bot{TOKEN}", f"<{TOKEN}>", "7000001", "1:a b"],
    "WEBHOOK_URL": [
        "example.com/webhook",
        "http://example.com/webhook",
        "https://",
        "https://example.com:99999/",
        "https://example.com/metrics",
        f"https://example.com/{TOKEN}",
    ],
    "APP_URL": ["on", "example.com/app/", "http://example.com/app/", "https://example.com/?a=1"],
    "WEBHOOK_SECRET": ["with space", "x" * 257, TOKEN],
    "HOST": ["http://0.0.0.0", "0.0.0.0:8080", "8080", TOKEN],
    "PORT": ["0", "65536", "-1", "80.5", "http", TOKEN],
    "REDIS_URL": ["localhost:6379", "redis://", "redis://host/db", "redis://u:1/2@host", "unix://"],
    "DATA_DIR": ["C:\new", "$NO_SUCH_VARIABLE/seka", "~no-such-user/seka"],
    "API_URL": ["localhost:8081", "ftp://host", "http://host/bot", f"http://host/bot{TOKEN}"],
    "ALLOWED_CHATS": ["@group", "-100,abc", ",", "1.5"],
    "GROUP_RATE": ["0", "fast", "1e3"],
    "GLOBAL_RATE": ["-5", "2.5"],
    "TURN_SECONDS": ["0", "0.5", "nan", "inf", "60s"],
    "PAUSE_SECONDS": ["-1", "1,5"],
    "LOG_FORMAT": ["xml"],
}


def parse(**values):
    given = {"bot_token": TOKEN} | values
    return parse_settings({f"SEKA_{name.upper()}": value for name, value in given.items()})


def test_the_defaults():
    settings = parse(port="", redis_url="  ", webhook_url='""')
    assert (settings.host, settings.port) == ("127.0.0.1", 8080)
    assert (settings.webhook_url, settings.redis_url, settings.allowed_chats) == (None, None, None)
    assert settings.api_url == "https://api.telegram.org"
    assert (settings.group_rate, settings.global_rate, settings.pace) == (20, 30, (60, 8))
    assert (
        settings.webhook_secret == parse().webhook_secret != parse(bot_token="1:a").webhook_secret
    )
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name, values in BAD_VALUES.items() for value in values]
)
def test_a_bad_value_is_named_but_not_repeated(name, value):
    with pytest.raises(BadSetting, match=f"^SEKA_{name} ") as refusal:
        parse(**{name.lower(): value})
    assert TOKEN not in str(refusal.value)


def test_values_as_people_write_them(monkeypatch):
    monkeypatch.setenv("HOME", "/home/anna")
    settings = parse(
        bot_token=f' "{TOKEN}" ',
        host="[::1]",
        api_url="http://localhost:8081/",
        webhook_url="http://localhost/hook",
        allowed_chats="−1001, -5;7,",
        pause_seconds="0.25",
        data_dir="$HOME/seka",
    )
    assert (settings.token, settings.host) == (TOKEN, "::1")
    assert settings.api_url == "http://localhost:8081"
    assert (settings.allowed_chats, settings.pace.pause) == ({-1001, -5, 7}, 0.25)
    assert settings.data_dir == parse(data_dir="~/seka").data_dir == Path("/home/anna/seka")


PIECES = ["redis://", "unix://", "https://", "redis+cluster://", "host", "[", "]", "::1", "xn--"]
PIECES += [*"/:@?#%.-,~$\\'\"\0\udc80 1٣²é℀", "99999", "%zz"]
TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@examples(max_examples=1000)
@given(st.sampled_from(sorted(BAD_VALUES)), TEXT)
def test_any_value_is_taken_or_refused_in_one_line(name, value):
    try:
        settings = parse(**{name.lower(): value})
    except BadSetting as refusal:
        assert str(refusal).startswith(f"SEKA_{name} ")
        assert "\n" not in str(refusal)
    else:
        assert 1 <= settings.port <= 65535
        assert min(settings.group_rate, settings.global_rate, settings.pace.turn) >= 1
        assert describe_store(settings).startswith(("SQLite at ", "Redis at "))


@given(
    st.sampled_from(["redis://{}@host", "rediss://u:{}@host/0", "unix://:{}@/run/redis.sock"]),
    st.lists(st.sampled_from([*"/:@?#%1", "secret"]), max_size=5).map("".join),
)
def test_a_store_is_described_without_its_password(url, password):
    with suppress(BadSetting):
        assert "secret" not in describe_store(parse(redis_url=url.format(f"{password}secret")))


@given(st.frozensets(st.integers(-(10**15), 10**15), min_size=1), st.sampled_from([",", " , "]))
def test_allowed_chats_are_read_back(ids, comma):
    assert parse(allowed_chats=comma.join(map(str, ids))).allowed_chats == ids


@pytest.mark.parametrize(
    ("webhook", "chosen", "address"),
    [
        ("", "", None),
        ("https://a.example:8443/webhook", "", "https://a.example:8443/app/"),
        ("https://a.example/seka/webhook", "", None),
        ("https://a.example/webhook", "Off", None),
        ("", "https://b.example", "https://b.example/app/"),
        ("https://a.example/webhook", "https://b.example/seka/app", "https://b.example/seka/app/"),
    ],
)
def test_the_mini_apps_address(webhook, chosen, address):
    settings = parse_settings({"SEKA_WEBHOOK_URL": webhook, "SEKA_APP_URL": chosen})
    assert (settings.app_url, settings.serves_app) == (address, chosen != "Off")
