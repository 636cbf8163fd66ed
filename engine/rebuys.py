"""Who may top up to the starting chips, and when."""

from engine.accounts import chips_in_hand
from engine.hand import PlayerId
from engine.refusal import Reason
from engine.rules import DAY, Rebuys
from engine.state import Group, Table


def rebuy_fault(group: Group, table: Table, player: PlayerId, now: float) -> Reason | None:
    """Why a seated player may not rebuy, if they may not."""
    account, rules = group.accounts[player], group.rules_at(table)
    if chips_in_hand(group, player) >= rules.minimum:
        return Reason.REBUY_NOT_NEEDED
    if rules.rebuys is Rebuys.NEVER:
        return Reason.REBUY_FORBIDDEN
    if table.binds(player):
        return Reason.REBUY_IN_HAND
    last = account.rebought_at
    if rules.rebuys is Rebuys.DAILY and last is not None and now - last < DAY:
        return Reason.REBUY_TOO_SOON
    return None


def computer_rebuys(group: Group, table: Table, player: PlayerId, now: float) -> bool:
    return bool(group.accounts[player].level) and rebuy_fault(group, table, player, now) is None
