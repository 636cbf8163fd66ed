"""Fetch a monitor's URL while all is well, so that silence raises its alarm."""

import asyncio
import logging

import aiohttp

from tgbot.telegram.api.network import NETWORK_ERRORS, describe_error, open_session
from tgbot.upkeep.health import Health

log = logging.getLogger(__name__)

_BEAT_SECONDS = 60
_TIMEOUT_SECONDS = 10


async def beat(url: str, proxy: str | None, health: Health) -> None:
    """The URL is a secret of the monitor's, and is never logged."""
    clock, has_failed = asyncio.get_running_loop().time, False
    while True:
        if not health.is_well:
            await asyncio.sleep(_BEAT_SECONDS / 60)
            continue
        began = clock()
        # The proxy is there for Telegram, and may not reach a monitor on the host's own network.
        failure = await _fetch(url, None)
        if failure and proxy:
            failure = await _fetch(url, proxy)
        if failure and not has_failed:
            log.warning("the heartbeat was not taken: %s. Check SEKA_HEARTBEAT_URL", failure)
        elif has_failed and not failure:
            log.info("the heartbeat is taken again")
        has_failed = failure is not None
        await asyncio.sleep(began + _BEAT_SECONDS - clock())


async def _fetch(url: str, proxy: str | None) -> str | None:
    """Returns what went wrong."""
    try:
        async with (
            open_session(proxy) as session,
            session.get(url, timeout=aiohttp.ClientTimeout(_TIMEOUT_SECONDS)) as response,
        ):
            return None if response.ok else f"HTTP {response.status}"
    except (*NETWORK_ERRORS, ValueError) as error:
        return describe_error(error)
