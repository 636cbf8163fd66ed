"""The doctor's line on the Mini App: whether its address works, and whether groups can open it."""

import asyncio

import aiohttp

from tgbot.cli.findings import Finding
from tgbot.host.settings import Settings
from tgbot.miniapp.site import page_files
from tgbot.telegram.api.network import NETWORK_ERRORS, open_session
from tgbot.telegram.intake.connecting import BotConnection

_TIMEOUT = aiohttp.ClientTimeout(8)
_BOTFATHER = "in @BotFather, /mybots > Bot Settings > Configure Mini App"


async def check_app(settings: Settings, connection: BotConnection) -> Finding | None:
    """The chat's buttons work without the app, so no finding here is a failure."""
    url, is_linked = settings.app_url, connection.api.has_main_app
    if url is None:
        text = "@BotFather has a Mini App, but no https address is known. Set SEKA_APP_URL."
        return Finding("app", text, is_warning=True) if is_linked else None
    if problem := await _problem_at(url, connection.proxy):
        return Finding("app", f"{problem} Or set SEKA_APP_URL=off.", is_warning=True)
    if not is_linked:
        cure = f"For groups, enable it {_BOTFATHER}, give that address, and restart."
        return Finding("app", f"{url} works, for private chats. {cure}")
    unknown = f"Telegram does not tell which address groups open: check that {_BOTFATHER}."
    return Finding(
        "app", f"{url} works. {unknown} A bot that ran before that step needs a restart."
    )


async def _problem_at(url: str, proxy: str | None) -> str | None:
    cure = "Start `seka run`, and have the proxy pass /app/ to it."
    async with open_session(proxy) as session:
        try:
            async with session.get(url, timeout=_TIMEOUT, allow_redirects=False) as page:
                wanted = page_files()[""].content
                if page.status != 200 or await page.content.readexactly(len(wanted)) != wanted:
                    return f"{url} is not this release's page (HTTP {page.status}). {cure}"
                if "X-Frame-Options" in page.headers:
                    return f"{url} has X-Frame-Options, which stops Telegram Web. Remove it."
        except EOFError:
            return f"{url} is not this release's page. {cure}"
        except NETWORK_ERRORS:
            return f"{url} does not answer from here. {cure}"
        try:
            async with asyncio.timeout(_TIMEOUT.total), session.ws_connect(f"{url}socket"):
                return None
        except NETWORK_ERRORS:
            return f"{url}socket takes no WebSocket. Let the proxy pass the Upgrade header."
