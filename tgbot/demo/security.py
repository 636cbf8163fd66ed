"""Keep other sites away from the page, and the page away from other sites."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

# Any port will do: a tunnel or a container may publish the page on another.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Message ids, and so the addresses of files, start again with every run.
    "Cache-Control": "no-store",
}


@web.middleware
async def refuse_other_sites(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site can aim a browser at localhost, or point a name of its own there."""
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        raise web.HTTPForbidden(text="The demo answers only at 127.0.0.1 and localhost.")
    if request.headers.get("Origin") not in (None, f"http://{host}"):
        raise web.HTTPForbidden(text="The demo takes requests only from its own page.")
    return await handler(request)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        if not response.headers.get(name):  # The Mini App brings a policy of its own.
            response.headers[name] = value
