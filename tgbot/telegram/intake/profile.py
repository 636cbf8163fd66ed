"""The bot's own profile: fill in what the host has left blank, and follow what they change."""

import asyncio
import logging
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
from telegram import InputFile

from engine.values import Stored
from tgbot.core.stored.formats import Format
from tgbot.core.stored.host import HostDocument
from tgbot.store.protocol import Store, StoreDown
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import PASSING, CallFailed

log = logging.getLogger(__name__)

_CHECK_SECONDS = 60
_GAP_SECONDS = 0.05


class Descriptions(NamedTuple):
    """Each by language code, where "" is for every other language."""

    long: Mapping[str, str]
    short: Mapping[str, str]


class _Filled(Stored, frozen=True):
    bot: int = 0
    is_hosts: tuple[str, ...] = ()  # the descriptions that the host has written


_FILLED = HostDocument("profile", Format("profile", _Filled), is_passing=True)


class MenuButton(NamedTuple):
    """The page behind the button beside a private chat's text field."""

    text: str
    url: str | None  # None where the host serves no page
    mark: str  # how every address of ours ends


async def keep_profile(api: Api, store: Store, ours: Descriptions, button: MenuButton) -> None:
    """Run until cancelled. Telegram tells a bot nothing of what is done in @BotFather."""
    is_filled = False
    while True:
        wait = _CHECK_SECONDS
        try:
            if not is_filled:
                await _fill(api, store, ours)
                await _set_menu_button(api, button)
                is_filled = True
        except CallFailed as failed:
            log.info("the bot's profile is not filled in: %s", failed)
            is_filled, wait = failed.kind not in PASSING, max(wait, failed.number)
        except StoreDown:
            pass
        await asyncio.sleep(wait)
        await api.learn_name()


async def _fill(api: Api, store: Store, ours: Descriptions) -> None:
    """It costs two questions at a start, and more only when the answers have changed."""
    kinds = {"description": ours.long, "short_description": ours.short}
    is_hosts = [f for f, texts in kinds.items() if await _get(api, f, "") not in ("", texts[""])]
    filled, before = _Filled(api.id, tuple(is_hosts)), await _FILLED.read(store)
    if filled == before:
        return
    for field, texts in kinds.items():
        for code, text in texts.items():
            await _set_unless_hosts(api, field, code, text, texts[""], field in is_hosts)
    if before.bot != api.id:  # Afterwards, a missing picture is the host's choice.
        await _set_picture(api)
    await _FILLED.change(store, lambda _: filled)


async def _set_unless_hosts(
    api: Api, field: str, code: str, text: str, fallback: str, has_hosts_fallback: bool
) -> None:
    """Our translations would hide a text that the host has written, so they make way for it."""
    found = await _get(api, field, code)
    if has_hosts_fallback and code and found == text:
        await _set(api, field, code, "")
    elif not has_hosts_fallback and found != text and found in ("", fallback):
        await _set(api, field, code, text)


async def _get(api: Api, field: str, code: str) -> str:
    await asyncio.sleep(_GAP_SECONDS)
    return str((await api.call(_method("get", field), language_code=code or None))[field])


async def _set(api: Api, field: str, code: str, text: str) -> None:
    parameters: dict[str, Any] = {field: text, "language_code": code or None}
    await api.call(_method("set", field), **parameters)


def _method(verb: str, field: str) -> str:
    return f"{verb}My{field.title().replace('_', '')}"


async def _set_menu_button(api: Api, ours: MenuButton) -> None:
    """A page that the host has put there stays."""
    found = (await api.call("getChatMenuButton")).get("web_app", {}).get("url")
    if found != ours.url and (found is None or found.endswith(ours.mark)):
        page = {"type": "web_app", "text": ours.text, "web_app": {"url": ours.url}}
        await api.call("setChatMenuButton", menu_button=page if ours.url else {"type": "default"})


async def _set_picture(api: Api) -> None:
    if not (await api.call("getUserProfilePhotos", user_id=api.id, limit=1))["total_count"]:
        picture = files("tgbot.pictures").joinpath("profile.jpg").read_bytes()
        photo = msgspec.json.encode({"type": "static", "photo": "attach://picture"}).decode()
        await api.call("setMyProfilePhoto", photo=photo, picture=InputFile(picture, "seka.jpg"))
