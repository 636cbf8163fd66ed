import gzip

import aiohttp
import pytest
from aiohttp.compression_utils import ZLibDecompressor

from tests.support.programs import free_port
from tgbot.host.metrics import Metrics
from tgbot.host.settings import parse_settings
from tgbot.telegram.intake.health_routes import health_routes
from tgbot.telegram.intake.server import serve_routes
from tgbot.telegram.intake.webhook import SECRET_HEADER, Webhook

BOMB = gzip.compress(bytes(20 << 20))


@pytest.mark.parametrize(
    ("method", "path", "secret", "status"),
    [
        ("POST", "/webhook", "wrong", 403),
        ("POST", "/webhook", "right", 400),
        ("POST", "/elsewhere", "wrong", 404),
        ("POST", "/healthz", "wrong", 405),
        ("GET", "/healthz", "wrong", 200),
    ],
)
async def test_no_route_unpacks_a_body(monkeypatch, method, path, secret, status):
    unpackers, start = [], ZLibDecompressor.__init__

    def note(self, *arguments, **options):
        unpackers.append(self)
        start(self, *arguments, **options)

    monkeypatch.setattr(ZLibDecompressor, "__init__", note)
    port, metrics = free_port(), Metrics()
    url = f"http://127.0.0.1:{port}"
    settings = parse_settings(
        {"SEKA_API_URL": url, "SEKA_WEBHOOK_URL": f"{url}/webhook", "SEKA_PORT": str(port)}
    )
    headers = {"Content-Encoding": "gzip", SECRET_HEADER: secret}
    async with (
        serve_routes(settings, Webhook(None, "right", metrics), health_routes(None, metrics)),
        aiohttp.request(method, url + path, data=BOMB, headers=headers) as response,
    ):
        assert (response.status, unpackers) == (status, [])
