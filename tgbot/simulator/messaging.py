"""The API's methods that act on a chat."""

from tgbot.simulator.calls import Call, Upload
from tgbot.simulator.chats import Chat, Message
from tgbot.simulator.errors import Json, forbidden, mistake, refusal
from tgbot.simulator.keyboards import read_markup
from tgbot.simulator.markup import parse_html
from tgbot.simulator.text import Entity, Span, clean, finish
from tgbot.simulator.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_PHOTO_BYTES = 10 * 2**20
MAX_DOCUMENT_BYTES = 50 * 2**20
DELETABLE_SECONDS = 48 * 3600

_PREVIEW_FIELDS = frozenset(
    {"is_disabled", "url", "prefer_small_media", "prefer_large_media", "show_above_text"}
)
_REPLY_FIELDS = frozenset({"message_id", "chat_id", "allow_sending_without_reply"})


class Messaging:
    """Content is checked before the chat, so that trouble there never hides a bot's mistake."""

    def __init__(self, world: World) -> None:
        self._world = world

    def send_message(self, call: Call) -> Json:
        return self._send(self._draft(call, "text messages", *self._text(call)))

    def send_photo(self, call: Call) -> Json:
        photo = _upload(call, "photo", MAX_PHOTO_BYTES)
        try:
            width, height = photo.picture_size()
        except OSError:
            raise mistake("IMAGE_PROCESS_FAILED") from None
        if width + height > 10_000 or max(width, height) > 20 * min(width, height):
            raise mistake("PHOTO_INVALID_DIMENSIONS")
        message = self._draft(call, "photos", *self._caption(call))
        message.photo = photo
        return self._send(message)

    def send_document(self, call: Call) -> Json:
        document = _upload(call, "document", MAX_DOCUMENT_BYTES)
        message = self._draft(call, "documents", *self._caption(call))
        message.document = document
        return self._send(message)

    def edit_message_text(self, call: Call) -> Json:
        text, entities = self._text(call)
        keyboard, force_reply = read_markup(call)
        if force_reply:
            raise mistake("inline keyboard expected")
        # Unlike other calls, an edit does not learn that its group was upgraded.
        chat = self._chat(call, report_upgrade=False)
        message = chat.by_id.get(call.integer("message_id"))
        if message is None:
            raise refusal("message to edit not found")
        if not message.from_bot or message.force_reply:
            raise mistake("message can't be edited")
        if message.photo or message.document:
            raise mistake("there is no text in the message to edit")
        if chat.bot_status == "restricted":
            raise refusal("have no write access to the chat")
        _check_topic(chat, message.topic)
        if (text, entities, keyboard) == (message.text, message.entities, message.keyboard):
            raise refusal(
                "message is not modified: specified new message content and reply markup are "
                "exactly the same as a current content and reply markup of the message"
            )
        message.text, message.entities, message.keyboard = text, entities, keyboard
        message.edit_date = self._world.date()
        chat.edits += 1
        chat.changes.announce()
        return message.json()

    def delete_message(self, call: Call) -> bool:
        chat = self._chat(call)
        message = chat.by_id.get(call.integer("message_id"))
        if message is None:
            raise refusal("message to delete not found")
        if not (message.from_bot or chat.type == "private" or chat.bot_status == "administrator"):
            raise refusal("message can't be deleted")
        if self._world.date() - message.date >= DELETABLE_SECONDS:
            raise refusal("message can't be deleted for everyone")
        chat.deletes += 1
        chat.remove(message)
        return True

    def get_chat_member(self, call: Call) -> Json:
        chat = self._chat(call)
        user = self._world.users.get(call.integer("user_id"))
        if user is None:
            raise refusal("user not found")
        if chat.hides_members and chat.bot_status != "administrator" and user is not chat.bot:
            raise refusal("CHAT_ADMIN_REQUIRED")
        return user.member_json(chat.members.get(user.id, "left"))

    def get_chat_administrators(self, call: Call) -> list[Json]:
        chat = self._chat(call)
        if chat.type == "private":
            raise mistake("there are no administrators in the private chat")
        return [
            self._world.users[user].member_json(status)
            for user, status in chat.members.items()
            if status in ("creator", "administrator")
        ]

    def get_chat(self, call: Call) -> Json:
        return self._chat(call).json()

    def _chat(self, call: Call, *, report_upgrade: bool = True) -> Chat:
        if not call.string("chat_id"):
            raise mistake("chat_id is empty")
        chat = self._world.chats.get(call.chat_id or 0)
        if chat is None or chat.bot_status is None:
            if call.chat_id in self._world.users:
                raise forbidden("bot can't initiate conversation with a user")
            raise refusal("chat not found")
        if chat.upgraded_to is not None and report_upgrade:
            raise refusal(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=chat.upgraded_to.id,
            )
        if chat.is_deleted:
            raise forbidden("the group chat was deleted")
        match chat.bot_status:
            case "kicked" if chat.type == "private":
                raise forbidden("bot was blocked by the user")
            case "kicked":
                raise forbidden(f"bot was kicked from the {chat.type} chat")
            case "left":
                raise forbidden(f"bot is not a member of the {chat.type} chat")
        return chat

    def _draft(self, call: Call, kind: str, text: str, entities: tuple[Entity, ...]) -> Message:
        keyboard, force_reply = read_markup(call)
        chat = self._chat(call)
        is_banned = kind in chat.forbidden and chat.bot_status != "administrator"
        if is_banned or chat.bot_status == "restricted":
            raise refusal(f"not enough rights to send {kind} to the chat")
        topic = (call.integer("message_thread_id") or None) if chat.is_forum else None
        _check_topic(chat, topic)
        parent = _replied_to(call, chat)
        if parent is not None and topic is None:
            topic = parent.topic
            _check_topic(chat, topic)
        return Message(
            chat,
            chat.bot,
            text,
            entities,
            keyboard,
            force_reply,
            topic=topic,
            reply_to=parent,
            is_silent=call.flag("disable_notification"),
            is_protected=call.flag("protect_content"),
        )

    def _send(self, message: Message) -> Json:
        message.chat.sends += 1
        return self._world.post(message).json()

    def _text(self, call: Call) -> tuple[str, tuple[Entity, ...]]:
        text, entities = self._formatted(call, "text")
        if not text:
            raise mistake("message text is empty")
        if len(text) > MAX_TEXT:
            raise mistake("message is too long")
        call.object("link_preview_options", _PREVIEW_FIELDS)  # No preview is shown, only checked.
        return text, entities

    def _caption(self, call: Call) -> tuple[str, tuple[Entity, ...]]:
        text, entities = self._formatted(call, "caption")
        if len(text) > MAX_CAPTION:
            raise mistake("message caption is too long")
        return text, entities

    def _formatted(self, call: Call, name: str) -> tuple[str, tuple[Entity, ...]]:
        spans: list[Span] = []
        match call.string("parse_mode").lower():
            case "html":
                text, spans = parse_html(call.string(name), self._user, call.warnings.append)
            case "":
                text = clean(call.string(name))
            case _:
                raise mistake("unsupported parse_mode")
        return finish(text, spans, call.warnings.append)

    def _user(self, user_id: int) -> Json | None:
        user = self._world.users.get(user_id)
        return user.json() if user else None


def _check_topic(chat: Chat, topic: int | None) -> None:
    if topic is None:
        if chat.is_general_closed:
            raise refusal("TOPIC_CLOSED")
        return
    if topic == 1:
        # General is addressed by leaving the id out.
        raise mistake("message thread not found")
    if topic not in chat.topics:
        raise refusal("message thread not found")
    if chat.topics[topic].is_closed:
        raise refusal("TOPIC_CLOSED")


def _replied_to(call: Call, chat: Chat) -> Message | None:
    reply = call.object("reply_parameters", _REPLY_FIELDS)
    if not reply:
        return None
    if not isinstance(reply.get("message_id"), int):
        raise mistake('field "message_id" of reply_parameters must be a number')
    is_here = str(reply.get("chat_id", chat.id)) == str(chat.id)
    parent = chat.by_id.get(reply["message_id"]) if is_here else None
    if parent is None and not reply.get("allow_sending_without_reply"):
        raise refusal("message to be replied not found")
    return parent


def _upload(call: Call, name: str, most_bytes: int) -> Upload:
    upload = call.files.get(call.string(name).removeprefix("attach://") or name)
    if upload is None:
        raise mistake(f"there is no {name} in the request")
    if not upload.content:
        raise mistake("file must be non-empty")
    if len(upload.content) > most_bytes:
        raise mistake("file is too big")
    return upload
