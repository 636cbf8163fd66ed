"""Settings that come from around the bot: platforms, proxies, clusters and disks."""

from pathlib import Path

import pytest

from tgbot.host.disks import why_temporary
from tgbot.host.errors import BadSetting
from tgbot.host.settings import parse_settings
from tgbot.store.opening import describe_store

PLATFORM = {"PORT": "10000", "REDIS_URL": "redis://cache:6379", "FLY_APP_NAME": "cards"}


@pytest.mark.parametrize("shape", ["{}  # live", '"{}" # live', "'{}'\t#", '{} # it\'s "live"\r'])
def test_a_trailing_comment_is_read_as_in_an_env_file(shape):
    plain = {
        "SEKA_BOT_TOKEN": "123:abc",
        "SEKA_PORT": "81",
        "SEKA_OWNERS": "5, 6",
        "SEKA_PROXY": "socks5://me:secret@proxy:9",
        "SEKA_REDIS_URL": "redis://cache",
    }
    commented = {name: shape.format(value) for name, value in plain.items()}
    assert parse_settings(commented | {"SEKA_WEBHOOK_URL": "# none"}) == parse_settings(plain)


@pytest.mark.parametrize("name", ["SEKA_DATA_DIR", "SEKA_BACKUP_DIR"])
@pytest.mark.parametrize(
    "shape",
    ["{}  # live", "{} #live", "{}\t# live", "{}# live", '"{}" # live', "{} ; live", "# live"],
)
def test_a_comment_after_a_folder_is_named(name, shape):
    with pytest.raises(BadSetting, match=f'^{name} ends in a comment, "[#;] ?live"'):
        parse_settings({name: shape.format("/srv/seka")})


def test_a_folder_that_is_there_keeps_the_hash_in_its_name(tmp_path):
    (folder := tmp_path / "bot #2").mkdir()
    assert parse_settings({"SEKA_DATA_DIR": str(folder)}).data_dir == folder
    assert parse_settings({"SEKA_DATA_DIR": "/srv/bot#2"}).data_dir == Path("/srv/bot#2")


def test_a_platforms_variables_count_only_with_the_flag():
    assert parse_settings(PLATFORM) == parse_settings({})
    settings = parse_settings(PLATFORM, on_platform=True)
    assert (settings.host, settings.port) == ("0.0.0.0", 10000)
    assert settings.redis_url == "redis://cache:6379"


@pytest.mark.parametrize(
    ("name", "value", "host"),
    [
        ("FLY_APP_NAME", "cards", "cards.fly.dev"),
        ("RAILWAY_PUBLIC_DOMAIN", "cards.up.railway.app", "cards.up.railway.app"),
        ("RENDER_EXTERNAL_URL", "https://cards.onrender.com/", "cards.onrender.com"),
    ],
)
def test_the_platforms_public_address_takes_the_webhook(name, value, host):
    assert parse_settings({name: value}, on_platform=True).webhook_url == f"https://{host}/webhook"


def test_our_own_settings_come_before_the_platforms():
    own = {
        "SEKA_HOST": "::",
        "SEKA_PORT": "81",
        "SEKA_REDIS_URL": "redis://mine",
        "SEKA_WEBHOOK_URL": "https://mine.example/hook",
    }
    assert parse_settings(PLATFORM | own, on_platform=True) == parse_settings(own, on_platform=True)


def test_a_platforms_bad_value_is_named_as_the_platform_names_it():
    with pytest.raises(BadSetting, match=r"^PORT, taken as SEKA_PORT, must be"):
        parse_settings({"PORT": "http"}, on_platform=True)


@pytest.mark.parametrize(
    ("given", "passed_on"),
    [
        ("rediss+cluster://a:1", "rediss+cluster://a:1"),
        ("REDIS+cluster://:p,w@a:1, [::1]:2,c", "redis+cluster://:p,w@a:1,[::1]:2,c"),
        ("rediss+cluster://a:1,b:2?ssl_ca_certs=/c", "rediss+cluster://a:1,b:2?ssl_ca_certs=/c"),
        ("redis+cluster://:p,w@a:1,redis+cluster://:p,w@b:2", "redis+cluster://:p,w@a:1,b:2"),
    ],
)
def test_a_cluster_with_tls_or_several_nodes(given, passed_on):
    settings = parse_settings({"SEKA_REDIS_URL": given})
    assert settings.redis_url == passed_on
    assert "a:1" in describe_store(settings)
    assert "p,w" not in describe_store(settings)


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("SEKA_REDIS_URL", "redis://a:1,b:2", "redis+cluster://"),
        ("SEKA_REDIS_URL", "redis+cluster://a:1,", "redis+cluster://"),
        ("SEKA_REDIS_URL", "redis+cluster://a:1,b:hunter2", "redis+cluster://"),
        ("SEKA_REDIS_URL", "redis+cluster://a:1,rediss+cluster://b:2", "redis+cluster://"),
        ("SEKA_REDIS_URL", "redis+cluster://:hunter2@a:1,:hunter2@b:2", "password once"),
        ("SEKA_PROXY", "proxy:1080", "socks5://"),
        ("SEKA_PROXY", "socks4://me:hunter2@proxy:1080", "socks5://"),
        ("SEKA_PROXY", "http://me:1/hunter2@proxy:3128", "Percent-encode"),
        ("SEKA_PROXY", "https://t.me/proxy?server=a&secret=hunter2", "MTProto"),
        ("SEKA_OWNERS", "@anna", "/myid"),
        ("SEKA_OWNERS", "5,-100", "people's"),
        ("SEKA_HEARTBEAT_URL", "monitor.example/hunter2", "https://"),
    ],
)
def test_a_bad_value_gets_its_cure_and_is_not_repeated(name, value, said):
    with pytest.raises(BadSetting, match=f"^{name} ") as refusal:
        parse_settings({name: value})
    assert said in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_the_usual_proxies_are_kept_in_reserve():
    usual = {"http_proxy": "::junk", "ALL_PROXY": "socks5h://b", "HTTPS_PROXY": "me:hunter2@a:1"}
    settings = parse_settings(usual)
    assert settings.proxy is None
    assert list(settings.usual_proxies.values()) == ["http://me:hunter2@a:1", "socks5://b:1080"]
    assert "hunter2" not in repr(settings)
    assert not parse_settings(usual | {"no_proxy": "localhost,.telegram.org"}).usual_proxies
    assert not parse_settings(usual | {"SEKA_PROXY": "http://c:1"}).usual_proxies


@pytest.mark.parametrize(
    ("folder", "root", "on_platform", "reason"),
    [
        ("/srv/seka", "ext4", False, None),
        ("/srv/seka", "ext4", True, "no volume is mounted there"),
        ("/srv/seka", "overlay", False, "it belongs to the container"),
        ("/my data/seka", "overlay", True, None),
        ("/run/seka", "ext4", False, "it is held in memory"),
        ("/var/tmp/seka", "ext4", False, "it is among the system's temporary files"),
    ],
)
def test_a_disk_that_looks_temporary(folder, root, on_platform, reason):
    mounts = f"a / {root} rw 0 0\nb /run tmpfs rw 0 0\nc /my\\040data ext4 rw 0 0\n"
    assert why_temporary(Path(folder), mounts, on_platform) == reason
