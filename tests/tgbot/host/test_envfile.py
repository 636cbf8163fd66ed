import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.host.envfile import read_env_file
from tgbot.host.errors import BadSetting
from tgbot.host.settings import load_settings

VALUES = {"SEKA_BOT_TOKEN": "1:a-B_c", "SEKA_DATA_DIR": "/srv/сека", "SEKA_REDIS_URL": ""}
LINES = [
    "{}={}",
    "  {} = {}  ",
    'export {}="{}"',
    "{}='{}' # a note",
    "{}={} # a note",
    "{}\u00a0=\u00a0“{}”",
    "\n# SEKA_PORT=1\n\t{}={}\u200b",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("env") / ".env"

    def read(content, **environment):
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_env_file(file, environment)

    return read


@given(data=st.data(), ending=st.sampled_from(["\n", "\r\n", "\r"]))
def test_every_way_of_saving_gives_the_same_values(read, data, ending):
    lines = [data.draw(st.sampled_from(LINES)).format(*item) for item in VALUES.items()]
    text = "\n".join(lines).replace("\n", ending) + data.draw(st.sampled_from(["", ending]))
    assert read(text.encode(data.draw(st.sampled_from(ENCODINGS)))) == VALUES


@given(content=st.binary() | st.text("SEKA_=\"'\\\n#${} ").map(str.encode))
def test_any_file_is_read_or_refused_by_line(read, content):
    try:
        assert all(isinstance(value, str) for value in read(content).values())
    except BadSetting as refusal:
        assert str(refusal).startswith("Line ")


@pytest.mark.parametrize(
    "line",
    [
        "SEKA_BOT_TOKEN 1:secret",
        "SEKA_BOT_TOKEN: 1:secret",
        "set SEKA_BOT_TOKEN=1:secret",
        "$env:SEKA_BOT_TOKEN=1:secret",
        'SEKA_BOT_TOKEN="1:secret',
        'OTHER="unclosed\nSEKA_BOT_TOKEN=1:secret"',
        "SEKA_BOT_TOKEN=${UNSET}",
    ],
)
def test_a_setting_that_cannot_be_read_is_not_skipped(read, line):
    with pytest.raises(BadSetting, match=r"^Line 3 ") as refusal:
        read(f"SEKA_PORT=1\n\n{line}\n")
    assert "secret" not in str(refusal.value)


def test_other_programs_lines_are_no_concern(read):
    assert read("what is this\nOTHER=${UNSET}\nSEKA_PORT=1") == {"SEKA_PORT": "1"}


def test_variables_are_filled_in(read):
    values = read("SEKA_DOMAIN=a.org\nURL=https://${SEKA_DOMAIN}/${HOOK}", HOOK="hook")
    assert values["URL"] == "https://a.org/hook"


def test_the_environment_wins_unless_it_is_blank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("SEKA_PORT=1\nSEKA_GROUP_RATE=2\n")
    monkeypatch.setenv("SEKA_PORT", "3")
    monkeypatch.setenv("SEKA_GROUP_RATE", "")
    settings = load_settings()
    assert (settings.port, settings.group_rate) == (3, 2)
