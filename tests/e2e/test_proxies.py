"""A network that blocks Telegram: tinyproxy and microsocks, with and without TLS."""

import certifi
import pytest

from tests.support.bot_process import TOKEN
from tests.support.friends import Friends
from tests.support.hosting import seka_with
from tests.support.programs import free_port
from tests.support.proxies import ABROAD, PASSWORD, Certificate, proxy, relay
from tests.support.slow_cases import slow
from tgbot.host.errors import Fault
from tgbot.host.metrics import Metrics
from tgbot.host.settings import parse_settings
from tgbot.telegram.api import network
from tgbot.telegram.intake.connecting import connect


@pytest.fixture(autouse=True)
def prompt_retries(monkeypatch):
    monkeypatch.setattr("tgbot.telegram.intake.registration._RETRY_SECONDS", 0.01)


@pytest.fixture
def certificate(tmp_path):
    return Certificate(tmp_path)


@pytest.fixture
def among_certifis_roots(certificate, monkeypatch):
    monkeypatch.setattr(certifi, "where", lambda: str(certificate.file))
    monkeypatch.setattr(network, "_trust", vars(network)["_trust"].__wrapped__)


async def route(api_url, **variables):
    settings = parse_settings({"SEKA_BOT_TOKEN": TOKEN, "SEKA_API_URL": api_url} | variables)
    async with connect(settings, Metrics()) as link:
        return link.variable


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["http", "https", "socks5"])
async def test_a_hand_through_a_proxy(scheme, telegram, api_url, new_bot, certificate, tmp_path):
    async with (
        relay(api_url, tls=certificate.context, only_from=ABROAD) as blocked,
        proxy(scheme, tmp_path, certificate.context) as url,
    ):
        bot = new_bot(program=seka_with(SSL_CERT_FILE=certificate.file), proxy=url)
        bot.settings["api_url"], party = blocked, Friends(telegram, 2)
        await bot.start()
        await party.sit_down()
        await party.play(1)
        assert f"reached through {scheme}://127.0.0.1:" in bot.output
        assert PASSWORD not in bot.output + (await bot.request("GET", "/metrics"))[1]


@pytest.mark.usefixtures("among_certifis_roots")
@pytest.mark.parametrize("scheme", ["http", slow("socks5")])
async def test_a_proxy_that_refuses_or_is_gone_is_named(scheme, api_url, certificate, tmp_path):
    async with relay(api_url, tls=certificate.context) as secure:
        async with proxy(scheme, tmp_path) as url:
            with pytest.raises(Fault, match=r"user name and password.*SEKA_PROXY") as refusal:
                await route(secure, SEKA_PROXY=url.replace(PASSWORD, f"{PASSWORD}x"))
        with pytest.raises(Fault, match=r"proxy cannot be reached.*SEKA_PROXY") as absence:
            await route(secure, SEKA_PROXY=url)
    assert PASSWORD not in f"{refusal.value}{absence.value}"


@pytest.mark.slow
async def test_the_usual_variables_count_only_when_the_direct_way_fails(api_url, tmp_path):
    async with relay(api_url, only_from=ABROAD) as blocked, proxy("http", tmp_path) as url:
        assert await route(api_url, HTTPS_PROXY=url) is None
        assert await route(blocked, HTTPS_PROXY=url) == "HTTPS_PROXY"
        with pytest.raises(Fault, match="Where Telegram is blocked, set SEKA_PROXY"):
            await route(blocked)


@pytest.mark.slow
async def test_doctor_tests_the_proxy(new_bot, tmp_path):
    async with proxy("socks5", tmp_path) as url:
        good = await new_bot(proxy=url).command("doctor")
    bad = await new_bot(proxy=f"http://me:{PASSWORD}@127.0.0.1:{free_port()}").command("doctor")
    assert (good.code, "ok   proxy: Telegram is reached through socks5" in good.out) == (0, True)
    assert (bad.code, "FAIL proxy" in bad.out) == (1, True)
    assert PASSWORD not in f"{good}{bad}"


async def test_certifis_roots_are_trusted_and_no_others(api_url, certificate, request):
    async with relay(api_url, tls=certificate.context) as secure:
        with pytest.raises(Fault, match=r"certificate is not trusted.*SSL_CERT_FILE"):
            await route(secure)
        request.getfixturevalue("among_certifis_roots")
        assert await route(secure) is None


async def test_calls_in_a_row_through_a_proxy_with_no_tunnel(api_url, tmp_path):
    async with proxy("http", tmp_path) as url:
        given = {"SEKA_BOT_TOKEN": TOKEN, "SEKA_API_URL": api_url, "SEKA_PROXY": url}
        async with connect(parse_settings(given), Metrics()) as link:
            for _ in range(20):
                assert (await link.api.call("getWebhookInfo"))["url"] == ""
