"""Write a table's events into the records: the history, and the night's score."""

from typing import Protocol

from engine.events import BankPaid, HandEnded
from engine.state import Group
from tgbot.chat import records
from tgbot.chat.document import encode
from tgbot.chat.night import Night
from tgbot.host.world import World
from tgbot.store.protocol import Unreadable


class Records(Protocol):
    """The part of a `Change` that this needs."""

    world: World
    now: float
    writes: dict[str, bytes | None]

    async def read(self, name: str) -> bytes | None: ...


def record_hand(change: Records, game: Group, topic: int | None, ended: HandEnded) -> None:
    past = records.PastHand(
        ended.serial, ended.number, topic, change.now, ended.hand, ended.opening
    )
    value = encode(past)
    for player in ended.hand.players:
        if not game.accounts[player.id].name:  # They deleted their data during the hand.
            value = records.unlink(value, player.id, change.world.entropy(8))
    change.writes[records.HISTORY[ended.serial % records.HANDS_KEPT]] = value


async def record_payment(change: Records, game: Group, table: int, paid: BankPaid) -> None:
    night = await take_night(change, table)
    still_open = game.find_table(table)
    seats = still_open.seated() if still_open else []
    night.note(paid, {seat.player: game.accounts[seat.player].chips for seat in seats})
    change.writes[records.night_name(table)] = encode(night)


async def take_night(change: Records, table: int) -> Night:
    """Take a table's score out of the records."""
    name = records.night_name(table)
    value = await change.read(name)
    change.writes[name] = None
    try:
        return Night() if value is None else records.decode_record(value, Night)
    except Unreadable:
        # A chart is no reason to stop the game.
        change.writes[f"aside:{name}"] = value
        return Night()
