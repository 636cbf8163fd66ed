"""A person's records beside the group's document: their tally, and their account while idle."""

from engine.group.state import Account
from engine.group.tally import Tally
from engine.hand.moves import PlayerId
from tgbot.core.stored.formats import Format, only_adds_fields
from tgbot.core.stored.upgrades import account_to_3
from tgbot.store.protocol import Snapshot

ACCOUNT = Format("account record", Account, [only_adds_fields, account_to_3])
TALLY = Format("tally record", Tally)

_PREFIX = "account:"


def account_name(player: PlayerId) -> str:
    return _PREFIX + player


def tally_name(player: PlayerId) -> str:
    return f"tally:{player}"


def whole_tally(record: bytes | None, recent: Tally) -> Tally:
    """An account from an older format holds all of its tally, until its owner's next hand."""
    return TALLY.decode(record).plus(recent) if record else recent


def all_tallies(snapshot: Snapshot, active: dict[PlayerId, Account]) -> dict[PlayerId, Tally]:
    return {
        player: whole_tally(snapshot.records.get(tally_name(player)), account.tally)
        for player, account in (idle_accounts(snapshot) | active).items()
    }


def idle_accounts(snapshot: Snapshot) -> dict[PlayerId, Account]:
    return {player: ACCOUNT.decode(value) for player, value in account_records(snapshot).items()}


def account_records(snapshot: Snapshot) -> dict[PlayerId, bytes]:
    return {
        PlayerId(name.removeprefix(_PREFIX)): value
        for name, value in snapshot.records.items()
        if name.startswith(_PREFIX)
    }
