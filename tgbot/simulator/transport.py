"""How an update reaches a webhook."""

import ipaddress
from collections.abc import Awaitable, Callable, Mapping
from ssl import SSLContext

import aiohttp
from yarl import URL

# (url, headers, body) -> (status, body). An `OSError` stands for a dropped connection.
Transport = Callable[[str, Mapping[str, str], bytes], Awaitable[tuple[int, bytes]]]


def is_loopback(url: str) -> bool:
    try:
        host = URL(url).host or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class HttpTransport:
    """Real HTTP, to this machine only: a bot under test may well register its public URL."""

    def __init__(self, ssl: SSLContext | bool = True) -> None:
        self._ssl = ssl
        self._session: aiohttp.ClientSession | None = None

    async def __call__(
        self, url: str, headers: Mapping[str, str], body: bytes
    ) -> tuple[int, bytes]:
        if not is_loopback(url):
            raise ConnectionError("The simulator delivers only to loopback addresses")
        if self._session is None:
            connector = aiohttp.TCPConnector(limit=0, ssl=self._ssl)
            self._session = aiohttp.ClientSession(connector=connector)
        try:
            async with self._session.post(
                url, data=body, headers=headers, allow_redirects=False
            ) as response:
                return response.status, await response.read()
        except aiohttp.ClientConnectorError as error:
            raise ConnectionError("Connection refused") from error
        except aiohttp.ClientError as error:
            raise ConnectionError("Connection reset by peer") from error

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()
            self._session = None
