"""From each past format of a group's document, accounts and nights to the next."""

from engine.computer.names import computer_name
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
    """Format 2 kept fewer hands, and had no books."""
    group = document.get("group", {})
    document["history_widened_at"] = group.get("hands_ended", 0)
    accounts, when = group.get("accounts", {}), (group.get("season", 1), group.get("night", 0))
    if group.get("hands"):
        scores = {player: old_score(account, *when) for player, account in accounts.items()}
        document["old_scores"] = {player: score for player, score in scores.items() if score}
    for account in accounts.values():
        account_to_3(account)
    for ended in (document.get("audience") or {}).get("ended", ()):
        if ended.get("night"):
            night_to_3(ended["night"])


def old_score(account: Json, season: int, night: int) -> tuple[int, int | None] | None:
    """What an account from before format 3 had won in that season and that night."""
    if not account.get("night") or account.get("season", 1) != season:
        return None
    tonight = account.get("night_net", 0) if account["night"] == night else None
    return account.get("season_net", 0), tonight


def account_to_3(account: Json) -> None:
    """`first_books` takes over its scores."""
    account["has_played"] = bool(account.pop("night", 0))
    account.pop("season_net", None)
    account.pop("night_net", None)


def night_to_3(night: Json) -> None:
    """Format 2 charted chips, not nets, and counted what was won from computers."""
    nets, night["lines"] = night.get("nets", {}), {}
    night["scores"] = {player: net for player, net in nets.items() if not computer_name(player)}
    night.pop("earlier_hands", None)
    for player, line in night.pop("chips", {}).items():
        known = [chips for chips in line if chips is not None]
        start = known[-1] - nets[player] if known else 0
        night["lines"][player] = [None if chips is None else chips - start for chips in line]
        night["lines"][player][-1] = nets[player]
