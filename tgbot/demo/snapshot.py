"""The chats as the page is told of them."""

from tgbot.demo.group import Group
from tgbot.simulator import Message, Person
from tgbot.simulator.errors import Json

_ALLOWED = "You allowed this bot to message you."


def snapshot(group: Group) -> Json:
    return {
        "title": group.chat.title,
        "bot": group.telegram.bot.username,
        "people": [_person(group, person) for person in group.people.values()],
        "messages": [_message(group, message) for message in group.chat.messages],
    }


def version(group: Group) -> object:
    """Changes whenever the snapshot does, and is far cheaper to make."""
    return group.telegram.profile.menu_button, [
        (chat.version, group.telegram.commands_for(person, chat))
        for person in group.people.values()
        for chat in (group.chat, person.private, group.inboxes[person.first_name])
    ]


def _person(group: Group, person: Person) -> Json:
    return {
        "name": person.first_name,
        "commands": group.telegram.commands_for(person, group.chat),
        "inbox": [_message(group, each) for each in group.inboxes[person.first_name].messages[-1:]],
        "private": {
            "commands": group.telegram.commands_for(person, person.private),
            "menuButton": group.telegram.profile.menu_button,
            "isStarted": person.private.bot_status is not None,
            "isBlocked": person.private.bot_status == "kicked",
            "messages": [_message(group, message) for message in person.private.messages],
        },
    }


def _message(group: Group, message: Message) -> Json:
    shown: Json = {
        "id": message.id,
        "sender": message.sender.first_name,
        "fromBot": message.from_bot,
        "date": message.date,
        "text": _ALLOWED if "write_access_allowed" in (message.service or ()) else message.text,
        "isNotice": message.service is not None,
        "entities": [entity.json() for entity in message.entities],
        "keyboard": [[button.json() for button in row] for row in message.keyboard],
        "asks": _asked_to_reply(group, message),
        # As for someone who has muted the group, so that only a call stands out.
        "buzzes": _notified(group, message, muted=message.chat is group.chat),
        "sounds": _notified(group, message, muted=False),
    }
    if parent := message.reply_to:
        shown["replyTo"] = {
            "id": parent.id,
            "sender": parent.sender.first_name,
            "text": parent.text,
        }
    folder = f"/files/{message.chat.title}" if message.chat.type == "private" else "/files"
    url = f"{folder}/{message.id}"
    if photo := message.photo:
        width, height = photo.picture_size()
        shown["photo"] = {"url": url, "width": width, "height": height}
    if document := message.document:
        shown["file"] = {"url": url, "name": document.name, "bytes": len(document.content)}
    return shown


def _notified(group: Group, message: Message, *, muted: bool) -> list[str]:
    return [name for name, person in group.people.items() if message.buzzes(person, muted=muted)]


def _asked_to_reply(group: Group, message: Message) -> list[str]:
    """A selective ForceReply reaches those it mentions, and the one whom it answers."""
    if message.force_reply is None:
        return []
    if message.chat.type == "private" or not message.force_reply.get("selective"):
        return list(group.people)
    ids = {entity.extra["user"]["id"] for entity in message.entities if "user" in entity.extra}
    ids.update(user.id for user in message.mentioned)
    if message.reply_to:
        ids.add(message.reply_to.sender.id)
    return [name for name, person in group.people.items() if person.id in ids]
