"""Topping up to the starting chips: who may, and when."""

from engine.group.accounts import chips_in_hand
from engine.group.draft import Draft
from engine.group.state import Group, Table
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.rules import DAY, Rebuys
from engine.values import replace


def rebuy_fault(group: Group, table: Table, player: PlayerId, now: float) -> Reason | None:
    """Why a seated player may not rebuy, if they may not."""
    if table.tournament:
        return Reason.REBUY_IN_TOURNAMENT
    account, rules = group.accounts[player], group.rules_at(table)
    if chips_in_hand(group, player) >= rules.minimum:
        return Reason.REBUY_NOT_NEEDED
    # Whoever is cleaned out by a hand may rebuy as its rules had promised.
    allowed = {rules.rebuys, table.hand.rules.rebuys if table.hand else rules.rebuys}
    if allowed == {Rebuys.NEVER}:
        return Reason.REBUY_FORBIDDEN
    if table.binds(player):
        return Reason.REBUY_IN_HAND
    last = account.rebought_at
    if Rebuys.ALWAYS not in allowed and last is not None and now - last < DAY:
        return Reason.REBUY_TOO_SOON
    return None


def rebuy(draft: Draft, player: PlayerId) -> None:
    draft.require_seated(player)
    if fault := rebuy_fault(draft.group, draft.table, player, draft.now):
        raise Refused(fault)
    top_up(draft, player)
    draft.table = draft.table.redrawn()


def top_up(draft: Draft, player: PlayerId) -> None:
    account, chips = draft.group.accounts[player], draft.group.rules.starting_chips
    added = chips - account.chips
    account = replace(account, chips=chips, issued=account.issued + added, rebought_at=draft.now)
    draft.put_account(player, account)
    draft.group = replace(draft.group, issued=draft.group.issued + added)


def computer_rebuys(group: Group, table: Table, player: PlayerId, now: float) -> bool:
    return bool(group.accounts[player].level) and rebuy_fault(group, table, player, now) is None
