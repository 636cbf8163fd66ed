"""Topping up to the starting chips: who may, and when."""

from engine.group.accounts import chips_in_hand
from engine.group.draft import Draft
from engine.group.periods import tonight
from engine.group.state import Account, Group, Table
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.rules import DAY, Rebuys, Rules
from engine.values import replace


def rebuy_fault(group: Group, table: Table, player: PlayerId, now: float) -> Reason | None:
    """Why a seated player may not rebuy, if they may not."""
    if table.tournament:
        return Reason.REBUY_IN_TOURNAMENT
    account, rules = group.accounts[player], group.rules_at(table)
    if chips_in_hand(group, player) >= rules.minimum:
        return Reason.REBUY_NOT_NEEDED
    # Whoever is cleaned out by a hand may rebuy as its rules had promised.
    promised = table.hand.rules if table.hand else rules
    if rules.rebuys is promised.rebuys is Rebuys.NEVER:
        return Reason.REBUY_FORBIDDEN
    if table.binds(player):
        return Reason.REBUY_IN_HAND
    night = tonight(group, now)
    return _used_up(promised, account, night, now) and _used_up(rules, account, night, now)


def _used_up(rules: Rules, account: Account, night: int, now: float) -> Reason | None:
    if rules.rebuys is Rebuys.NEVER:
        return Reason.REBUY_FORBIDDEN
    last = account.rebought_at
    if rules.rebuys is Rebuys.DAILY and last is not None and now - last < DAY:
        return Reason.REBUY_TOO_SOON
    if rules.rebuy_cap is not None and _rebuys_in(account, night) >= rules.rebuy_cap:
        return Reason.REBUY_CAPPED
    return None


def _rebuys_in(account: Account, night: int) -> int:
    latest, count = account.rebuys
    return count if latest == night else 0


def rebuy(draft: Draft, player: PlayerId) -> None:
    draft.require_seated(player)
    if fault := rebuy_fault(draft.group, draft.table, player, draft.now):
        raise Refused(fault)
    top_up(draft, player)
    draft.table = draft.table.redrawn()


def top_up(draft: Draft, player: PlayerId) -> None:
    account, chips = draft.group.accounts[player], draft.group.rules.starting_chips
    added, night = chips - account.chips, tonight(draft.group, draft.now)
    account = replace(account, chips=chips, issued=account.issued + added, rebought_at=draft.now)
    draft.put_account(player, replace(account, rebuys=(night, _rebuys_in(account, night) + 1)))
    draft.group = replace(draft.group, issued=draft.group.issued + added)


def computer_rebuys(group: Group, table: Table, player: PlayerId, now: float) -> bool:
    return bool(group.accounts[player].level) and rebuy_fault(group, table, player, now) is None
