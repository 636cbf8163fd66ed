"""Telegram gives a token's updates to one program, and tells the last one nothing."""

import logging
from collections.abc import Container

import aiohttp
from yarl import URL

from tgbot.host.errors import BadSetting
from tgbot.host.prompt import confirm, has_terminal
from tgbot.host.settings import Settings
from tgbot.telegram.api.failures import CallFailed
from tgbot.telegram.api.network import NETWORK_ERRORS, open_session
from tgbot.telegram.intake.connecting import BotConnection
from tgbot.telegram.intake.webhook import WRONG_SECRET

log = logging.getLogger(__name__)

_PROBE_SECONDS = 3


async def ask_before_taking_over(
    connection: BotConnection, settings: Settings, ours: Container[str]
) -> None:
    """Raises `BadSetting` rather than take the updates of what may be a live bot."""
    try:
        url = (await connection.api.call("getWebhookInfo")).get("url")
    except CallFailed as failed:
        log.warning("could not ask whether this bot runs elsewhere too: %s", failed)
        return
    if not url or url == settings.webhook_url or (settings.webhook_url and url in ours):
        return
    is_live = settings.webhook_url is None and await bot_answers_at(url, connection.proxy)
    if url in ours and not is_live:
        return
    found = f"This bot's updates go to {site_of(url)}"
    cure = "To try things out, get a second token from @BotFather."
    if has_terminal():
        question = f"{found}. If it runs there, its players would reach this copy instead. Go on?"
        if not await confirm(question):
            raise BadSetting(f"{found}, and were left there. {cure}")
    elif is_live:
        raise BadSetting(
            f"{found}, where it is running. Stop that one first, or add --take-over. {cure}"
        )
    else:
        log.warning("the updates that went to %s now come here", site_of(url))


async def bot_answers_at(url: str, proxy: str | None) -> bool:
    """Post with no secret, which a running copy turns away in words of its own."""
    try:
        async with (
            open_session(proxy) as session,
            session.post(
                url, timeout=aiohttp.ClientTimeout(_PROBE_SECONDS), allow_redirects=False
            ) as response,
        ):
            return response.status == 403 and await response.content.read(99) == WRONG_SECRET
    except (*NETWORK_ERRORS, ValueError):
        return False


def site_of(url: str) -> str:
    """Without the path, in which other programs often put the token."""
    try:
        return str(URL(url).origin())
    except ValueError:
        return "another address"
