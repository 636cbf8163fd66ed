"""Carry python-telegram-bot's requests over aiohttp, which costs far less CPU than httpx."""

from functools import cache
from typing import Any, TypedDict

import aiohttp
import msgspec
from telegram.error import NetworkError, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from tgbot.telegram.api.network import (
    NETWORK_ERRORS,
    PROXY_LOGIN_REFUSED,
    describe_error,
    open_session,
)


class _Envelope(TypedDict, total=False):
    result: msgspec.Raw  # left for `Api` to read, which for an edit it never does
    description: str
    parameters: dict[str, Any] | None


_decode_envelope = msgspec.json.Decoder(_Envelope).decode


class _Refusal(msgspec.Struct):
    ok: bool
    description: str
    parameters: dict[str, Any] | None = None


class AiohttpRequest(BaseRequest):
    date: str | None = None  # the header of the latest response

    def __init__(self, proxy: str | None = None, *, is_plain_http: bool = False) -> None:
        self._session = open_session(proxy, is_plain_http=is_plain_http)

    @property
    def read_timeout(self) -> float | None:
        return None

    async def initialize(self) -> None:
        """The session opens its connections when it needs them."""

    async def shutdown(self) -> None:
        await self._session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            return dict(_decode_envelope(payload))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise TelegramError("the answer is not the Bot API's JSON") from error

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert request_data is not None
        try:
            async with self._session.post(
                _url(url),
                data=_multipart(request_data)
                if request_data.contains_files
                else _json(request_data),
                timeout=_timeout(read_timeout),
                allow_redirects=False,
            ) as response:
                status, body = response.status, await response.read()
                self.date = response.headers.get("Date")
        except TimeoutError:
            raise TimedOut from None
        except NETWORK_ERRORS as error:
            raise NetworkError(describe_error(error)) from None
        if not 200 <= status < 300:
            _require_refusal(status, body)
        return status, body


_url = cache(URL)


@cache
def _timeout(seconds: float) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(total=seconds, ceil_threshold=3600)


def _require_refusal(status: int, body: bytes) -> None:
    """PTB goes by the status alone, so a firewall's 403 would pass for "the bot was kicked"."""
    if status == 407:
        raise NetworkError(PROXY_LOGIN_REFUSED)
    try:
        msgspec.json.decode(body, type=_Refusal)
    except (ValueError, RecursionError):
        raise NetworkError(f"HTTP {status}, and not from the Bot API") from None


def _json(request: RequestData) -> aiohttp.BytesPayload:
    body = msgspec.json.encode(request.json_parameters)
    return aiohttp.BytesPayload(body, content_type="application/json")


def _multipart(request: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for name, (filename, content, content_type) in request.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form
