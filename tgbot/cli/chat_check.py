"""`seka doctor --chat`: see whether real Telegram behaves as the bot and its simulator assume.

The findings are meant to be shared, so they hold no name, title or id.
"""

import asyncio
import html
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

from PIL import Image

from tgbot.cli.findings import Finding
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import PASSING, CallFailed, Failure
from tgbot.telegram.api.outgoing import File, Outgoing

_MOST_POSTS = 14
_GAP_SECONDS = 1.1  # Telegram's limit in one chat
_LONGEST_WAIT = 60
_NOTICE = "A test by this bot's host. It will be deleted in a moment."
_NAME = "@someone /start #tag $USD example.com 4111 1111 1111 1111"
_BUTTON = {"reply_markup": {"inline_keyboard": [[{"text": "Test", "callback_data": "x" * 64}]]}}
_LINKS = {"mention", "bot_command", "hashtag", "cashtag", "url", "phone_number", "bank_card_number"}
_NO_PREVIEW = {"is_disabled": True}


class _Differs(Exception):
    """Telegram did something else."""


class _DoesNotApply(Exception):
    """This chat cannot show it."""


class ChatCheck:
    def __init__(self, api: Api, chat: int, group_rate: int) -> None:
        self._api = api
        self._chat = chat
        spread = 60 / group_rate
        self._gap = spread if group_rate <= _MOST_POSTS else min(spread, _GAP_SECONDS)
        self._kind = ""
        self._is_forum = False
        self._first = 0  # the message that is edited
        self._posted: list[int] = []
        self._is_unsure = False  # a call went unanswered, and may have posted something

    async def run(self) -> AsyncIterator[Finding]:
        try:
            for subject, step in (("chat", self._look), ("send", self._send)):
                yield (finding := await self._try(subject, step))
                if finding.exit_code or finding.is_warning:
                    return
            for subject, step in (
                ("admins", self._admins),
                ("member", self._member),
                ("edit", self._edit),
                ("same-edit", self._same_edit),
                ("length", self._length),
                ("names", self._names),
                ("plain-names", self._plain_names),
                ("prompt", self._prompt),
                ("thread", self._thread),
                ("photo", self._photo),
                ("file", self._file),
                ("delete", self._delete),
                ("gone-edit", self._gone_edit),
            ):
                yield await self._try(subject, step)
        finally:
            left = await self._tidy()
        if left:
            yield Finding("tidy", f"{left} test messages are left. Delete them yourself.", 0, True)
        elif self._is_unsure:
            yield Finding("tidy", "A call was not answered, so a message may be left.", 0, True)
        else:
            yield Finding("tidy", "Every test message is deleted.")

    async def _try(self, subject: str, step: Callable[[], Awaitable[str]]) -> Finding:
        try:
            try:
                return Finding(subject, await step())
            except CallFailed as failed:
                if failed.kind is not Failure.FLOOD or failed.number > _LONGEST_WAIT:
                    raise
                await asyncio.sleep(failed.number)
                return Finding(subject, f"{await step()} (After a 429 of {failed.number} s.)")
        except _DoesNotApply as reason:
            return Finding(subject, str(reason), is_warning=True)
        except _Differs as difference:
            return Finding(subject, f"{difference} The bot assumes otherwise: report this.", 1)
        except CallFailed as failed:
            self._is_unsure |= failed.kind in (Failure.TIMEOUT, Failure.UNAVAILABLE)
            return Finding(subject, f"Telegram said '{failed}'. {_cure(failed)}", 1)

    async def _look(self) -> str:
        chat = await self._api.call("getChat", chat_id=self._chat)
        self._kind, self._is_forum = chat["type"], chat.get("is_forum", False)
        return f"Its type is {self._kind}{', with topics' if self._is_forum else ''}."

    async def _send(self) -> str:
        sent = await self._post(f"<b>{_NOTICE}</b> 🂡 <i>&lt;&amp;&gt;</i>", _BUTTON)
        self._first = sent["message_id"]
        # Offsets count UTF-16 units, of which the card takes two.
        wanted = [("bold", 0, len(_NOTICE)), ("italic", len(_NOTICE) + 4, 3)]
        found = [(e["type"], e["offset"], e["length"]) for e in sent.get("entities", [])]
        if (sent["text"], found) != (f"{_NOTICE} 🂡 <&>", wanted) or "reply_markup" not in sent:
            raise _Differs(f"The text or its buttons came back changed, with {found}.")
        return "HTML and a button with 64 bytes of data come back as they were sent."

    async def _admins(self) -> str:
        if self._kind == "private":
            return "A private chat has none to ask for."
        admins = await self._api.call("getChatAdministrators", chat_id=self._chat)
        is_admin = any(admin["user"]["id"] == self._api.id for admin in admins)
        return f"They are listed to a bot that is {'one' if is_admin else 'not one'} of them."

    async def _member(self) -> str:
        if self._kind == "private":
            return "A private chat has none to ask for."
        admins = await self._api.call("getChatAdministrators", chat_id=self._chat)
        person = next((a["user"]["id"] for a in admins if not a["user"]["is_bot"]), None)
        if person is None:
            raise _DoesNotApply("Every admin here is anonymous, so there is none to ask about.")
        try:
            member = await self._api.call("getChatMember", chat_id=self._chat, user_id=person)
        except CallFailed as failed:
            if failed.kind in PASSING:
                raise
            return f"getChatMember is refused ({failed}), so the bot reads the list of admins."
        if member["status"] not in ("creator", "administrator"):
            raise _Differs(f"getChatMember calls an admin '{member['status']}'.")
        return "getChatMember knows an admin."

    async def _edit(self) -> str:
        if "reply_markup" in await self._rewrite(_NOTICE):
            raise _Differs("An edit with no keyboard left the buttons in place.")
        return "An edit with no keyboard removes the buttons."

    async def _same_edit(self) -> str:
        return await _refused(self._rewrite(_NOTICE), Failure.UNCHANGED, "An edit to the same text")

    async def _length(self) -> str:
        text = f"{_NOTICE} ".ljust(4096, "я")
        if (await self._rewrite(f"<b>{text}</b>"))["text"] != text:
            raise _Differs("A text of 4,096 letters was cut.")
        return "4,096 letters fit, and tags do not count."

    async def _names(self) -> str:
        _require_no_links(await self._rewrite(f"{_NOTICE} <code>{_NAME}</code>"))
        return "Nothing in a name becomes a link inside <code>."

    async def _plain_names(self) -> str:
        text = Outgoing(f"{_NOTICE} {_NAME}").plain().html
        _require_no_links(await self._rewrite(html.escape(text, quote=False)))
        return "Nothing in a name becomes a link in the plain fallback."

    async def _prompt(self) -> str:
        # Selective, and it names nobody, so no one's keyboard opens.
        await self._post(_NOTICE, {"reply_markup": {"force_reply": True, "selective": True}})
        return "A message that asks for a reply is taken."

    async def _thread(self) -> str:
        sent = await self._post(_NOTICE, {"reply_parameters": {"message_id": self._first}})
        if sent.get("is_topic_message"):
            raise _Differs("A reply outside any topic is marked as a topic's message.")
        return "A reply is not taken for a topic."

    async def _photo(self) -> str:
        picture = BytesIO()
        Image.new("RGB", (320, 200), "darkgreen").save(picture, "PNG")
        return await self._upload(Outgoing(_NOTICE, photo=File("test.png", picture.getvalue())))

    async def _file(self) -> str:
        return await self._upload(Outgoing(_NOTICE, document=File("test.json", b"{}")))

    async def _delete(self) -> str:
        await self._remove(self._first)
        again = self._api.call("deleteMessage", chat_id=self._chat, message_id=self._first)
        return await _refused(again, Failure.MESSAGE_GONE, "It works, and a second deletion")

    async def _gone_edit(self) -> str:
        edit = self._rewrite(f"{_NOTICE} Once more.")
        return await _refused(edit, Failure.MESSAGE_GONE, "An edit of a deleted message")

    async def _upload(self, message: Outgoing) -> str:
        await asyncio.sleep(self._gap)
        try:
            self._posted.append(await self._api.send(self._chat, None, message))
        except CallFailed as failed:
            if failed.kind is Failure.MUTED:
                raise _DoesNotApply(f"This group forbids it: '{failed}'.") from None
            raise
        return "It is taken, with its caption."

    async def _post(self, text: str, extras: dict[str, Any]) -> Any:
        sent = await self._write("sendMessage", text, disable_notification=True, **extras)
        self._posted.append(sent["message_id"])
        return sent

    async def _rewrite(self, text: str) -> Any:
        return await self._write("editMessageText", text, message_id=self._first)

    async def _write(self, method: str, text: str, **more: Any) -> Any:
        await asyncio.sleep(self._gap)
        looks = {"parse_mode": "HTML", "link_preview_options": _NO_PREVIEW}
        return await self._api.call(method, 10, chat_id=self._chat, text=text, **looks, **more)

    async def _remove(self, message: int) -> None:
        await self._api.call("deleteMessage", chat_id=self._chat, message_id=message)
        self._posted.remove(message)

    async def _tidy(self) -> int:
        """Returns how many messages are left."""
        for message in self._posted[:]:
            with suppress(CallFailed):
                await self._remove(message)
        return len(self._posted)


async def _refused(call: Awaitable[Any], kind: Failure, what: str) -> str:
    try:
        await call
    except CallFailed as failed:
        if failed.kind is kind:
            return f"{what} is refused in words that the bot knows."
        if failed.kind in PASSING:
            raise
        raise _Differs(f"{what} is refused with '{failed}'.") from None
    raise _Differs(f"{what} is accepted.")


def _require_no_links(message: dict[str, Any]) -> None:
    if links := sorted(_LINKS & {entity["type"] for entity in message.get("entities", [])}):
        raise _Differs(f"Telegram made links in a name: {', '.join(links)}.")


def _cure(failed: CallFailed) -> str:
    match failed.kind:
        case Failure.CHAT_GONE:
            return "Check the id and its minus, and add the bot to that chat or send it /start."
        case Failure.MIGRATED:
            return f"Use the supergroup's id, {failed.number}."
        case Failure.MUTED | Failure.TOPIC_GONE:
            return "Let the bot write there."
    return "Run this once more." if failed.kind in PASSING else "Report this."
