import re

import aiohttp
import pytest
import pytest_asyncio

from tgbot.demo.launch import open_demo

# Nothing here may change the chat, so one demo serves the whole file.
pytestmark = pytest.mark.asyncio(loop_scope="module")

HELLO = {"person": "Anna", "text": "hello"}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def demo():
    async with open_demo(0) as demo:
        yield demo


@pytest_asyncio.fixture(loop_scope="module")
async def client(demo):
    before = demo.group.chat.last_message_id
    async with aiohttp.ClientSession(demo.url) as client:
        yield client
    assert demo.group.chat.last_message_id == before


async def test_the_chat_opens_with_the_table_below_the_commands_that_laid_it(client, demo):
    async with client.ws_connect("/feed") as feed:
        *commands, table = (await feed.receive_json())["messages"]

    assert [each["text"] for each in commands] == ["/seka", "/addbot normal", "/addbot hard"]
    assert table["keyboard"][0][0]["text"] == "Deal"
    assert demo.group.telegram.webhook.url.startswith("http://127.0.0.1:")


async def test_the_page_may_load_nothing_from_elsewhere(client):
    response = await client.get("/")
    assert response.status == 200
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


async def test_every_file_that_the_live_table_names_is_passed_on(client):
    names = re.findall(r'(?:src|href)="([^"]+)"', await (await client.get("/app/")).text())
    statuses = {name: (await client.get(f"/app/{name}")).status for name in names}
    assert set(statuses.values()) == {200}, statuses


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/say", HELLO | {"person": "Eve"}, 400, "Anna, Boris, Chary"),
        ("/say", HELLO | {"text": " \r\n\x00"}, 400, "empty"),
        ("/say", HELLO | {"text": "x" * 4097}, 400, "4096"),
        ("/say", HELLO | {"text": "\ud800"}, 400, "does not fit"),
        ("/say", HELLO | {"text": "x" * 70_000}, 413, "size"),
        ("/say", HELLO | {"replyTo": "one"}, 400, "replyTo"),
        ("/say", [], 400, "object"),
        ("/say", HELLO | {"to": "Eve"}, 400, "Anna, Boris, Chary"),
        ("/block", {"person": "Anna"}, 400, "isBlocked"),
        ("/allow", {"person": "Eve"}, 400, "Anna, Boris, Chary"),
        ("/launch", {"person": "Anna", "url": "/", "theme": {}, "private": True}, 400, "no Mini"),
        ("/chatter", {"person": "Eve"}, 400, "Anna, Boris, Chary"),
        ("/press", {"person": "Anna", "message": 1, "data": "x", "private": True}, 404, "not in"),
        ("/press", {"person": "Anna", "message": 1}, 400, "data"),
        ("/press", {"person": "Anna", "message": 1, "data": "x"}, 400, "buttons"),
        ("/press", {"person": "Anna", "message": 999, "data": "x"}, 404, "not in the chat"),
    ],
)
async def test_a_bad_request_is_told_why(client, path, body, status, cause):
    response = await client.post(path, json=body)
    assert response.status == status
    assert cause in await response.text()


@pytest.mark.parametrize(
    ("kind", "body", "status"),
    [
        ("text/plain", b'{"person": "Anna", "text": "hello"}', 415),
        ("application/json", b"{", 400),
        ("application/json", b'{"person": "Anna", "text": "\xff"}', 400),
    ],
)
async def test_a_body_must_be_json(client, kind, body, status):
    assert (await client.post("/say", data=body, headers={"Content-Type": kind})).status == status


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/files/1", 404),
        ("/files/Anna/1", 404),
        ("/files/Eve/1", 400),
        ("/files/999", 404),
        ("/site.py", 404),
        ("/say", 405),
        ("/feed", 400),
    ],
)
async def test_only_what_is_there_can_be_fetched(client, path, status):
    assert (await client.get(path)).status == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "localhost.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
async def test_other_sites_are_refused(client, headers):
    assert (await client.post("/say", json=HELLO, headers=headers)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await client.ws_connect("/feed", headers=headers)


async def test_localhost_on_a_forwarded_port_is_served(client):
    headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert (await client.get("/", headers=headers)).status == 200
