"""The chat as the page is told of it."""

from typing import Any

from tgbot.demo.group import Group
from tgbot.simulator import Message

Json = dict[str, Any]


def snapshot(group: Group) -> Json:
    return {
        "title": group.chat.title,
        "people": [
            {"name": name, "commands": group.commands(person)}
            for name, person in group.people.items()
        ],
        "messages": [_message(group, message) for message in group.chat.messages],
    }


def _message(group: Group, message: Message) -> Json:
    shown: Json = {
        "id": message.id,
        "sender": message.sender.first_name,
        "fromBot": message.from_bot,
        "date": message.date,
        "text": message.text,
        "entities": [entity.json() for entity in message.entities],
        "keyboard": [[button.json() for button in row] for row in message.keyboard],
        "asks": _asked_to_reply(group, message),
    }
    if parent := message.reply_to:
        shown["replyTo"] = {
            "id": parent.id,
            "sender": parent.sender.first_name,
            "text": parent.text,
        }
    url = f"/files/{message.id}"
    if photo := message.photo:
        width, height = photo.picture_size()
        shown["photo"] = {"url": url, "width": width, "height": height}
    if document := message.document:
        shown["file"] = {"url": url, "name": document.name, "bytes": len(document.content)}
    return shown


def _asked_to_reply(group: Group, message: Message) -> list[str]:
    """A selective ForceReply reaches those it mentions, and the one whom it answers."""
    if message.force_reply is None:
        return []
    if not message.force_reply.get("selective"):
        return list(group.people)
    ids = {entity.extra["user"]["id"] for entity in message.entities if "user" in entity.extra}
    if message.reply_to:
        ids.add(message.reply_to.sender.id)
    return [name for name, person in group.people.items() if person.id in ids]
