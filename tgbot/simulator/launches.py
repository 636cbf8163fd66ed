"""What a client hands to a Mini App as it opens one."""

import hashlib
import hmac
import json
import re
from typing import NamedTuple
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from tgbot.simulator.chats import Chat, User
from tgbot.simulator.keyboards import Button
from tgbot.simulator.world import World


class Launch(NamedTuple):
    url: str
    init_data: str

    def address(self, theme: dict[str, str], platform: str = "weba") -> str:
        fragment = {
            "tgWebAppData": self.init_data,
            "tgWebAppVersion": "8.0",
            "tgWebAppPlatform": platform,
            "tgWebAppThemeParams": json.dumps(theme),
        }
        return f"{self.url}#{urlencode(fragment, quote_via=quote)}"


def launch(world: World, token: str, user: User, chat: Chat, button: Button) -> Launch:
    """As with a forwarded link, nothing checks that the user is in the chat."""
    profile = {name: value for name, value in user.json().items() if name != "is_bot"}
    if world.may_write_to(user):
        profile["allows_write_to_pm"] = True
    # Telegram escapes slashes, so a checker that serialises the user again gets another hash.
    text = json.dumps(
        profile | {"photo_url": "https://t.me/i/userpic/320/a.svg"}, ensure_ascii=False
    )
    fields = {"user": text.replace("/", "\\/"), "auth_date": str(world.date()), "signature": "-"}
    if button.web_app:
        return Launch(button.web_app, sign(token, fields | {"query_id": "AA"}))
    link = urlsplit(button.url or "")
    start = parse_qs(link.query).get("startapp", [""])[0]
    is_ours = (link.netloc, link.path) == ("t.me", f"/{world.bot.username}")
    if not is_ours or world.main_app_url is None or not re.fullmatch(r"[\w-]{1,64}", start, re.A):
        raise ValueError("that button opens no Mini App")
    fields |= {"chat_instance": str(chat.id * 7), "chat_type": chat.type, "start_param": start}
    return Launch(f"{world.main_app_url}?tgWebAppStartParam={start}", sign(token, fields))


def sign(token: str, fields: dict[str, str]) -> str:
    secret = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    text = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    code = hmac.new(secret, text.encode(), hashlib.sha256).hexdigest()
    return urlencode(fields | {"hash": code}, quote_via=quote)
