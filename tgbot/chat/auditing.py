"""Check that a group's chips add up."""

from typing import NamedTuple

from engine.accounts import held
from tgbot.chat.document import decode_chat
from tgbot.chat.records import idle_accounts
from tgbot.store.protocol import Snapshot


class Books(NamedTuple):
    held: int
    issued: int
    problem: str | None


def audit_group(snapshot: Snapshot) -> Books:
    """Raises `Unreadable` for a group that cannot be checked."""
    game, idle = decode_chat(snapshot.document).game, idle_accounts(snapshot)
    chips, problem = held(game, idle.values()), None
    in_hands = [p for table in game.tables if (hand := table.live_hand) for p in hand.players]
    if chips != game.issued:
        problem = f"{chips:,} chips are held, but {game.issued:,} were issued"
    elif any(account.chips < 0 for account in (idle | game.accounts).values()):
        problem = "an account is below zero"
    elif any(
        p.id not in game.accounts or p.chips + p.paid > game.accounts[p.id].chips for p in in_hands
    ):
        problem = "a player has more chips in a hand than they own"
    return Books(chips, game.issued, problem)
