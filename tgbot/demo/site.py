"""The page's server: its files, a live feed of the chat, and what people say and press."""

import asyncio
import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from tgbot.demo import proxy
from tgbot.demo.group import Group
from tgbot.demo.security import add_headers, refuse_other_sites
from tgbot.demo.snapshot import snapshot, version
from tgbot.miniapp.site import TYPES
from tgbot.simulator import Chat, Message, Person
from tgbot.simulator.keyboards import MAX_DATA_BYTES, Button
from tgbot.simulator.messaging import MAX_TEXT
from tgbot.simulator.text import clean

T = TypeVar("T")

_PAGE = Path(__file__).with_name("page")
_LARGEST_BODY = 64 * 1024
_SHUTDOWN_SECONDS = 0.1


class _Action(msgspec.Struct, kw_only=True, rename="camel", forbid_unknown_fields=True):
    person: str
    private: bool = False  # whether it is done in their own chat with the bot


class _Say(_Action):
    text: Annotated[str, msgspec.Meta(max_length=MAX_TEXT)]
    reply_to: int | None = None
    to: str | None = None  # a friend, for whom alone it is


class _Block(_Action):
    is_blocked: bool


class _Press(_Action):
    message: int
    data: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_DATA_BYTES)]


class _Launch(_Action):
    url: str
    theme: dict[str, str]


@asynccontextmanager
async def serve_site(group: Group, listener: socket.socket, bot_url: str) -> AsyncIterator[None]:
    app = web.Application(middlewares=[refuse_other_sites], client_max_size=_LARGEST_BODY)
    app.on_response_prepare.append(add_headers)
    for path in _PAGE.iterdir():
        if path.suffix in TYPES:
            address = "/" if path.name == "index.html" else f"/{path.name}"
            app.router.add_get(address, partial(_page_file, path))
    routes = _Routes(group)
    app.router.add_get("/feed", routes.feed)
    app.router.add_get("/files/{message:[0-9]{1,9}}", routes.attachment)
    app.router.add_get("/files/{person}/{message:[0-9]{1,9}}", routes.attachment)
    app.router.add_post("/chatter", routes.chatter)
    app.router.add_post("/say", routes.say)
    app.router.add_post("/press", routes.press)
    app.router.add_post("/block", routes.block)
    app.router.add_post("/allow", routes.allow_writing)
    app.router.add_post("/launch", routes.launch)
    app.router.add_get("/app/socket", partial(proxy.socket, bot_url))
    app.router.add_get(r"/app/{name:([a-z-]+\.[a-z]+)?}", partial(proxy.file, bot_url))

    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS, auto_decompress=False
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


async def _page_file(path: Path, request: web.Request) -> web.Response:
    return web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8")


class _Routes:
    def __init__(self, group: Group) -> None:
        self._group = group

    async def feed(self, request: web.Request) -> web.WebSocketResponse:
        """A WebSocket, since six tabs that each held a request open would block a seventh."""
        tab = web.WebSocketResponse(compress=False, max_msg_size=_LARGEST_BODY)
        await tab.prepare(request)
        sending = asyncio.create_task(self._send_changes(tab))
        try:
            async for _ in tab:
                pass
        finally:
            sending.cancel()
        return tab

    async def attachment(self, request: web.Request) -> web.Response:
        owner = request.match_info.get("person")
        chat = self._person(owner).private if owner else self._group.chat
        message = _message(chat, int(request.match_info["message"]))
        if message.photo:
            kind, _encoding = mimetypes.guess_type(message.photo.name)
            return web.Response(body=message.photo.content, content_type=kind)
        if message.document:
            disposition = f"attachment; filename*=UTF-8''{quote(message.document.name, safe='')}"
            return web.Response(
                body=message.document.content, headers={"Content-Disposition": disposition}
            )
        raise web.HTTPNotFound(text="That message has no file.")

    async def say(self, request: web.Request) -> web.Response:
        said = await _read(request, _Say)
        person, chat = self._locate(said)
        if not clean(said.text).strip():
            raise web.HTTPBadRequest(text="The message is empty.")
        if said.to is not None:
            chat = self._group.inboxes[self._person(said.to).first_name]
        elif said.private:
            person.unblock_bot()  # Whoever has blocked it can say something only by Restart.
        # As in Telegram, a reply to a message that has just been deleted goes as a plain one.
        parent = chat.by_id.get(said.reply_to or 0)
        return web.json_response({"id": person.say(chat, said.text, reply_to=parent).id})

    async def chatter(self, request: web.Request) -> web.Response:
        self._group.chatter(self._person((await _read(request, _Action)).person))
        return web.json_response({})

    async def block(self, request: web.Request) -> web.Response:
        asked = await _read(request, _Block)
        person = self._person(asked.person)
        if not asked.is_blocked:
            person.unblock_bot()
        elif self._group.telegram.may_write_to(person):
            person.block_bot()
        return web.json_response({})

    async def allow_writing(self, request: web.Request) -> web.Response:
        self._person((await _read(request, _Action)).person).allow_writing()
        return web.json_response({})

    async def press(self, request: web.Request) -> web.Response:
        """The answer goes back in the response, and so to the presser alone."""
        pressed = await _read(request, _Press)
        person, chat = self._locate(pressed)
        message = _message(chat, pressed.message)
        if not message.from_bot:
            raise web.HTTPBadRequest(text="Only the bot's messages have buttons.")
        try:
            answer = await person.press_data(message, pressed.data)
        except TimeoutError:
            raise web.HTTPGatewayTimeout(text="The bot did not answer.") from None
        return web.json_response(
            {"text": answer.text, "alert": answer.show_alert, "url": answer.url}
        )

    async def launch(self, request: web.Request) -> web.Response:
        """The address of the Mini App behind a link or a button, signed for the presser."""
        asked = await _read(request, _Launch)
        person, chat = self._locate(asked)
        telegram = self._group.telegram
        is_page = asked.private and asked.url.partition("?")[0] == telegram.main_app_url
        button = Button("", web_app=asked.url) if is_page else Button("", url=asked.url)
        try:
            launch = telegram.open_app(person, chat, button)
        except ValueError:
            raise web.HTTPBadRequest(text="That link opens no Mini App.") from None
        return web.json_response({"url": launch.address(asked.theme)})

    async def _send_changes(self, tab: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                sent = version(self._group)
                await tab.send_json(snapshot(self._group))
                await self._change_after(sent)

    async def _change_after(self, sent: object) -> None:
        await self._group.telegram.until(lambda: version(self._group) != sent, timeout=None)

    def _locate(self, action: _Action) -> tuple[Person, Chat]:
        person = self._person(action.person)
        return person, person.private if action.private else self._group.chat

    def _person(self, name: str) -> Person:
        if name not in self._group.people:
            raise web.HTTPBadRequest(text=f"The people here are {', '.join(self._group.people)}.")
        return self._group.people[name]


def _message(chat: Chat, number: int) -> Message:
    if number not in chat.by_id:
        raise web.HTTPNotFound(text="That message is not in the chat.")
    return chat.by_id[number]


async def _read(request: web.Request, shape: type[T]) -> T:
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send application/json.")
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise web.HTTPBadRequest(text=f"The request does not fit: {error}") from None
