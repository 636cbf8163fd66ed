"""From each past format of a group's document to the next."""

from tgbot.core.stored.formats import Json

_CHAT_FIELDS_IN_1 = (
    *("id", "secret", "added_by", "member_since", "greeted_at", "sheets", "replies"),
    *("replies_made", "litter", "litter_at", "litter_tries", "lease", "spent_until"),
    *("since_reply", "quiet_until", "retry_at", "failures"),
)


def group_to_2(document: Json) -> None:
    """Format 1 mixed the chat's data in with the game."""
    chat = {name: document.pop(name) for name in _CHAT_FIELDS_IN_1 if name in document}
    document["screens"] = {"chat": {"format": 1, **chat}}
    group = document["group"] = document.pop("game", {})
    sheets = {s["table"]: s for s in chat.get("sheets", ()) if s.get("final") is None}
    group["hands_ended"] = group.get("hands", 0)
    for table in group.get("tables", ()):
        group["hands_ended"] -= table.get("hand", {}).get("turn") is not None
        if chat["id"] > 0:  # a private chat
            table["solo"] = table["needs_deal"] = True
        if table.pop("closing", False):
            table["stopping"] = {"hands": 0}
        sheet = sheets[table["id"]]
        table["sitters"] = table.pop("seats", [])
        table["place"] = sheet.get("topic")
        table["clock_extended"] = sheet.get("extended") == table.get("step", 0)


def group_to_3(document: Json) -> None:
    """Format 2 kept fewer hands."""
    document["history_widened_at"] = document.get("group", {}).get("hands_ended", 0)
