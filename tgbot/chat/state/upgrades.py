"""From each past format of the chat's record to the next."""

import copy
import re

from tgbot.core.stored.formats import Json
from tgbot.core.stored.upgrades import night_to_3

_PLAIN_PAGES_IN_1 = {
    "greeting": "Greeting",
    "help": "Help",
    "rules": "RulesText",
    "ranking": "RankingPicture",
    "privacy": "Privacy",
    "top": "Top",
    "languages": "LanguageMenu",
    "menu": "CommandMenu",
}

_STATES_IN_2 = {None: "unknown", -1: "final", -2: "in app", -3: "app result"}
_CHAT_PARTS_IN_3 = {
    "membership": "added_by member_since greeted_at departures",
    "calendar": "zone wanted_plan plan plans_made season_ends to_notify notified_at",
    "outbox": "replies replies_made standing to_delete delete_at delete_tries has_menus menus_at "
    "lease spent_until since_reply quiet_until retry_at failures",
}
_MESSAGE_PARTS_IN_3 = {
    "delivery": "id shown shown_step behind_since unsure recheck_at plain refused_since",
    "position": "repost posted_at below",
    "calls": "to_call called reminded called_back called_at_pause called_at_resuming",
    "questions": "warned prompt prompt_message",
}


def chat_to_2(chat: Json) -> None:
    """Format 1 kept a view as a message's last state, and each post's details in one string."""
    _rename(chat, sheets="messages", litter="to_delete")
    _rename(chat, litter_at="delete_at", litter_tries="delete_tries")
    for message in chat.get("messages", ()):
        _rename(message, message="id")
        message.pop("extended", None)  # The table has taken it over.
        if message.pop("remind", None) is not None:
            message["reminded"] = None  # It comes due again.
        if final := message.get("final"):
            _rename(final, seats="sitters")
            for derived in ("needs_deal", "enough_players", "offers_rebuy", "closing"):
                final.pop(derived, None)
    for reply in chat.get("replies", ()):
        details = reply.pop("value", ""), reply.pop("about", ""), reply.pop("night", None)
        reply["page"] = _post(reply["page"], *details)
    for reply in chat.get("replies", [])[:]:
        if reply["page"]["type"] == "Summary":  # It was the caption of its chart.
            chat["replies_made"] = chat.get("replies_made", 0) + 1
            chart = reply | {"page": reply["page"] | {"type": "Chart"}, "id": chat["replies_made"]}
            chat["replies"].insert(chat["replies"].index(reply), chart)


def chat_to_3(chat: Json) -> None:
    """Format 2 had all fields side by side, and negative revisions for a message's states."""
    for reply in chat.get("replies", ()):
        _rename(reply, page="post")
        if night := reply["post"].get("night"):  # A chart may share it with its summary.
            if reply["post"].get("is_won"):
                ends = [bool(chips[-1]) for chips in night.get("chips", {}).values()]
                reply["post"]["is_played_out"] = sum(ends) == 1
            night_to_3(night := copy.deepcopy(night))
            reply["post"]["night"] = night
    for message in chat.get("messages", ()):
        shown = message.pop("shown", None)
        message["shown"] = _STATES_IN_2.get(shown, shown)
        moves, leavers = message.pop("warned_moves", ()), message.pop("warned_leavers", ())
        message["warned"] = [
            *({"button": f"move {move['kind']} {move.get('amount', 0)}"} for move in moves),
            *({"button": "leave ", "player": player} for player in leavers),
        ]
        if notice := message.pop("stop_notice", None):
            chat.setdefault("standing", {})[str(notice)] = {"game": message["table"]}
        _nest(message, _MESSAGE_PARTS_IN_3)
    _nest(chat, _CHAT_PARTS_IN_3)
    _plans_to_3(chat["calendar"], chat["outbox"].get("replies", []))


def _plans_to_3(calendar: Json, replies: list[Json]) -> None:
    """Format 2 had one plan, menus that held what was said, and one quiet time for everyone."""
    plan = calendar.pop("plan", None) or {}
    drafts: list[Json] = []
    for reply in replies:
        post = reply["post"]
        if post["type"] == "PlanCard":
            post["plan"] = plan.get("id", 0)
        elif post["type"] == "Invitation" and post["cause"] in ("soon", "moved"):
            post |= {"plan": plan.get("id", 0), "at": plan.get("at", 0)}
        elif post["type"] == "PlanMissed" and plan.get("weekly_at") is not None:
            post["next_at"] = plan["at"]
        elif post["type"] in ("DayMenu", "TimeMenu"):
            said = {name: post.pop(name) for name in ("weekly", "programme") if name in post}
            post["draft"] = len(drafts) + 1
            begun = {"begun_at": reply.get("created", 0), "topic": reply.get("topic")}
            drafts.append({"id": post["draft"], **begun, **said})
    calendar |= {"plans": [plan] if plan else [], "drafts": drafts, "drafts_made": len(drafts)}
    if at := calendar.pop("notified_at", 0):
        calendar["notified"] = dict.fromkeys(calendar.get("to_notify", ()), at)


def _nest(document: Json, parts: dict[str, str]) -> None:
    for part, fields in parts.items():
        document[part] = {name: document.pop(name) for name in fields.split() if name in document}


def _post(kind: str, value: str, about: str, night: Json | None) -> Json:
    match kind:
        case "notice":
            addressed = re.fullmatch(r"([0-9a-f]{16}) (.*)", about, re.DOTALL)
            to, about = addressed.groups() if addressed else (None, about)
            return {"type": "Notice", "html": value, "to": to, "about": about}
        case "history" | "proof":
            return {"type": kind.title(), "serial": int(value.split()[1]) if value else None}
        case "summary":
            return {"type": "Summary", "table": int(about.rpartition(":")[2]), "night": night}
        case "settings":
            return {"type": "SettingsMenu", "section": value}
        case "kick":
            return {"type": "KickMenu", "lists_people": value == "anyone"}
        case "prompt":
            return {"type": "AmountPrompt", "step": int(value)}
    return {"type": _PLAIN_PAGES_IN_1[kind]}


def _rename(document: Json, /, **names: str) -> None:
    for old, new in names.items():
        if old in document:
            document[new] = document.pop(old)
