"""The host's settings, from the environment and `.env`. docs/hosting.md lists them."""

import difflib
import hashlib
import ipaddress
import logging
import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path
from yarl import URL

from engine.rules import Pace
from tgbot.host import addresses, platforms
from tgbot.host.envfile import read_env_file
from tgbot.host.errors import BadSetting

log = logging.getLogger(__name__)

TELEGRAM = "https://api.telegram.org"
OWN_ROUTES = ("/healthz", "/readyz", "/metrics")

DAILY_BACKUPS = 7
_OFF = ("off", "no", "none", "false", "0")
_FOLDERS = ("SEKA_DATA_DIR", "SEKA_BACKUP_DIR")
_FOLDER_COMMENT = re.compile(r"\s[#;]|#\s|^#")
_COMMENT = re.compile(r"(\s#|^#\s).*")
_NAMES = (
    "BOT_TOKEN WEBHOOK_URL WEBHOOK_SECRET HOST PORT REDIS_URL DATA_DIR API_URL ALLOWED_CHATS "
    "GROUP_RATE GLOBAL_RATE TURN_SECONDS PAUSE_SECONDS TAP_SECONDS LOG_FORMAT DOMAIN "
    "PROXY OWNERS HEARTBEAT_URL APP_URL BACKUP_DIR DURABILITY_CHECK IN_IMAGE"
)


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    webhook_url: str | None
    webhook_secret: str = field(repr=False)
    host: str
    port: int
    redis_url: str | None = field(repr=False)
    data_dir: Path
    backup_dir: Path | None
    checks_durability: bool
    needs_volume: bool  # its own disk is thrown away at each deploy
    volume: Path | None  # as the platform names it
    api_url: str
    allowed_chats: frozenset[int] | None
    group_rate: int
    global_rate: int
    pace: Pace
    tap_seconds: float
    json_logs: bool
    proxy: str | None = field(repr=False)
    usual_proxies: Mapping[str, str] = field(repr=False)  # by variable, for when there is no other
    owners: frozenset[int]
    heartbeat_url: str | None = field(repr=False)
    on_platform: bool
    serves_app: bool
    app_url: str | None  # the Mini App's public address, if that is known

    @property
    def bot_id(self) -> str:
        """Empty with no token."""
        return self.token.partition(":")[0]

    def require_token(self) -> None:
        if not self.token and os.access(".env.txt", os.R_OK):
            raise BadSetting("SEKA_BOT_TOKEN is not set. Rename .env.txt to .env.")
        if not self.token:
            raise BadSetting(
                "SEKA_BOT_TOKEN is not set. Get a token from @BotFather and put "
                "SEKA_BOT_TOKEN=... in .env, or try `seka demo`, which needs none."
            )


def load_settings() -> Settings:
    return parse_settings(given_values())


def given_values() -> dict[str, str]:
    from_environment = {name: value for name, value in os.environ.items() if value.strip()}
    return read_env_file(Path(".env"), from_environment) | from_environment


def warn_of_typos(values: Mapping[str, str]) -> None:
    known = [f"SEKA_{name}" for name in _NAMES.split()]
    for name in values:
        if name.startswith("SEKA_") and name not in known:
            for meant in difflib.get_close_matches(name, known, n=1, cutoff=0.85):
                log.warning("%s is no setting and is ignored. Did you mean %s?", name, meant)


def bare_values(values: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, value in values.items() if (text := _bare(name, value))}


def parse_settings(values: Mapping[str, str], on_platform: bool = False) -> Settings:
    given = bare_values(values)
    if not on_platform:
        return _parse(given, on_platform)
    offered = platforms.stand_ins(given)
    taken = {setting: value for setting, (_, value) in offered.items()}
    try:
        return _parse({"SEKA_HOST": "0.0.0.0"} | taken | given, on_platform)
    except BadSetting as refusal:
        setting, _, rest = str(refusal).partition(" ")
        if setting in offered:
            raise BadSetting(f"{offered[setting][0]}, taken as {setting}, {rest}") from None
        raise


def _parse(given: dict[str, str], on_platform: bool) -> Settings:
    # No message repeats a value: the token may have been pasted on the wrong line.
    token = given.get("SEKA_BOT_TOKEN", "")
    if token and not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token):
        raise BadSetting(
            "SEKA_BOT_TOKEN is not a bot token. Copy the whole line from @BotFather: "
            "digits, a colon, then letters."
        )
    api_url = _api_url(given, token)
    log_format = given.get("SEKA_LOG_FORMAT", "text").lower()
    if log_format not in ("text", "json"):
        raise BadSetting("SEKA_LOG_FORMAT must be text or json.")
    redis_url, proxy = given.get("SEKA_REDIS_URL"), given.get("SEKA_PROXY")
    webhook_url = _webhook_url(given, token, plain_http=api_url != TELEGRAM)
    serves_app = given.get("SEKA_APP_URL", "").lower() not in _OFF
    data_dir = _folder(given, "SEKA_DATA_DIR") or user_data_path("seka", appauthor=False)
    has_backups = given.get("SEKA_BACKUP_DIR", "").lower() not in _OFF
    volume = given.get("RAILWAY_VOLUME_MOUNT_PATH")
    return Settings(
        token=token,
        webhook_url=webhook_url,
        webhook_secret=_webhook_secret(given, token),
        host=_host(given),
        port=_whole(given, "SEKA_PORT", 8080, most=65535),
        redis_url=redis_url and addresses.redis_url(redis_url),
        data_dir=data_dir,
        backup_dir=_folder(given, "SEKA_BACKUP_DIR") or data_dir / "backups"
        if has_backups
        else None,
        checks_durability=_is_on(given, "SEKA_DURABILITY_CHECK"),
        needs_volume=on_platform or "SEKA_IN_IMAGE" in given,
        volume=Path(volume) if volume else None,
        api_url=api_url,
        allowed_chats=_allowed_chats(given),
        group_rate=_whole(given, "SEKA_GROUP_RATE", 20),
        global_rate=_whole(given, "SEKA_GLOBAL_RATE", 30),
        pace=Pace(
            turn=_seconds(given, "SEKA_TURN_SECONDS", 60, least=1),
            pause=_seconds(given, "SEKA_PAUSE_SECONDS", 8, least=0),
        ),
        tap_seconds=_seconds(given, "SEKA_TAP_SECONDS", 0.8, least=0),
        json_logs=log_format == "json",
        proxy=proxy and addresses.own_proxy(proxy),
        usual_proxies={} if proxy else addresses.usual_proxies(given, api_url),
        owners=_owners(given),
        heartbeat_url=_web_url(given, "SEKA_HEARTBEAT_URL", plain_http=True),
        on_platform=on_platform,
        serves_app=serves_app,
        app_url=_app_url(given, webhook_url, api_url != TELEGRAM) if serves_app else None,
    )


def _bare(name: str, value: str) -> str:
    """systemd, `docker run --env-file` and Windows' `set` leave comments or quotes in."""
    # Only a folder's name can really hold " #", so there it is refused rather than dropped.
    text = (value if name in _FOLDERS else _COMMENT.sub("", value)).strip()
    return text[1:-1].strip() if re.fullmatch(r"(['\"]).*\1", text) else text


def _host(given: dict[str, str]) -> str:
    host = given.get("SEKA_HOST", "127.0.0.1").removeprefix("[").removesuffix("]")
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    if not re.fullmatch(r"[A-Za-z0-9_.-]*[A-Za-z][A-Za-z0-9_.-]*", host):
        raise BadSetting("SEKA_HOST must be an address with no port, such as 127.0.0.1 or 0.0.0.0.")
    return host


def _whole(given: dict[str, str], name: str, default: int, most: int = 10**9) -> int:
    text = given.get(name, str(default))
    if not re.fullmatch(r"\d{1,10}", text) or not 1 <= int(text) <= most:
        raise BadSetting(f"{name} must be a whole number from 1 to {most}, such as {default}.")
    return int(text)


def _seconds(given: dict[str, str], name: str, default: float, least: int) -> float:
    try:
        seconds = float(given.get(name, default))
    except ValueError:
        seconds = math.nan
    if not least <= seconds < 10**9:
        raise BadSetting(f"{name} must be a number of seconds, {least} or more, such as {default}.")
    return seconds


def _web_url(given: dict[str, str], name: str, plain_http: bool) -> str | None:
    if name not in given:
        return None
    url = addresses.parse_url(given[name])
    schemes = ("https", "http") if plain_http else ("https",)
    if url is None or url.scheme not in schemes or not url.host:
        raise BadSetting(f"{name} must be a whole URL that starts with https://.")
    return given[name]


def _api_url(given: dict[str, str], token: str) -> str:
    url = (_web_url(given, "SEKA_API_URL", plain_http=True) or TELEGRAM).rstrip("/")
    if "?" in url or url.endswith("/bot") or (token and token in url):
        raise BadSetting(f"SEKA_API_URL must end before /bot and the token, as {TELEGRAM} does.")
    return url


def _webhook_url(given: dict[str, str], token: str, plain_http: bool) -> str | None:
    url = _web_url(given, "SEKA_WEBHOOK_URL", plain_http)
    if url and token and token in URL(url).human_repr():
        raise BadSetting("SEKA_WEBHOOK_URL holds the token. Use a plain path such as /webhook.")
    if url and URL(url).path in OWN_ROUTES:
        raise BadSetting("SEKA_WEBHOOK_URL uses a health route. Use a path such as /webhook.")
    return url


def _app_url(given: dict[str, str], webhook_url: str | None, plain_http: bool) -> str | None:
    if chosen := _web_url(given, "SEKA_APP_URL", plain_http):
        url = URL(chosen)
        if url.query_string or url.fragment or url.user or url.password:
            raise BadSetting(
                "SEKA_APP_URL must be a plain address, such as https://a.example/app/."
            )
        return str(url.with_path((url.path.rstrip("/") or "/app") + "/"))
    # A webhook in a folder suggests a site that is shared, where /app/ may be something else.
    url = URL(webhook_url or "")
    is_ours = url.scheme == "https" and url.path.rstrip("/").count("/") <= 1
    return str(url.origin().with_path("/app/")) if is_ours else None


def _webhook_secret(given: dict[str, str], token: str) -> str:
    derived = hashlib.sha256(f"seka webhook secret {token}".encode()).hexdigest()
    secret = given.get("SEKA_WEBHOOK_SECRET", derived)
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
        raise BadSetting("SEKA_WEBHOOK_SECRET must be 1 to 256 of A-Z, a-z, 0-9, _ and -.")
    return secret


def _is_on(given: dict[str, str], name: str) -> bool:
    word = given.get(name, "on").lower()
    if word not in (*_OFF, "on", "yes", "true", "1"):
        raise BadSetting(f"{name} must be on or off.")
    return word not in _OFF


def _folder(given: dict[str, str], name: str) -> Path | None:
    if name not in given:
        return None
    # Within double quotes, a .env file reads the \n of C:\new as a line break.
    text = given[name]
    if (comment := _FOLDER_COMMENT.search(text)) and not os.path.isdir(text):  # noqa: PTH112
        raise BadSetting(
            f'{name} ends in a comment, "{text[comment.start() :].strip()}". Put that on a line '
            "of its own. If it is part of the name, make the folder first."
        )
    if re.search(r"[\x00-\x1f]", text) or (text := os.path.expandvars(text)).startswith("$"):
        raise BadSetting(f"{name} is no folder's name. Give the full path, with no quotes.")
    try:
        os.fsencode(text)
        return Path(text).expanduser()
    except UnicodeError:
        raise BadSetting(f"{name} does not fit the locale. Set PYTHONUTF8=1.") from None
    except RuntimeError:
        raise BadSetting(f"{name} names an unknown home. Give the full path.") from None


def _allowed_chats(given: dict[str, str]) -> frozenset[int] | None:
    text = given.get("SEKA_ALLOWED_CHATS", "all")
    if text.lower() == "all":
        return None
    words = re.findall(r"[^\s,;]+", text.replace("−", "-"))
    if not words or not all(re.fullmatch(r"-?\d{1,19}", word) for word in words):
        raise BadSetting(
            "SEKA_ALLOWED_CHATS must be chat ids with commas between, such as -1001234,-5678."
        )
    return frozenset(map(int, words))


def _owners(given: dict[str, str]) -> frozenset[int]:
    words = re.findall(r"[^\s,;]+", given.get("SEKA_OWNERS", ""))
    if not all(re.fullmatch(r"[1-9][0-9]{0,18}", word) for word in words):
        raise BadSetting(
            "SEKA_OWNERS must be people's numeric ids with commas between, such as 1234,5678, "
            "and no @names. Send /myid to the bot in private to learn yours."
        )
    return frozenset(map(int, words))
