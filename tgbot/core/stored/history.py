"""A group's recent hands. Each is a record beside its document."""

from engine.hand.moves import PlayerId
from engine.hand.record import HandRecord, Opening
from engine.values import Stored
from tgbot.core.stored.formats import Format, only_adds_fields

HANDS_KEPT, HANDS_AT_ONCE = 500, 30
SLOTS = [f"hand:{slot}" for slot in range(HANDS_KEPT)]
_KEPT_IN_FORMAT_2 = 30


class PastHand(Stored, frozen=True):
    serial: int  # among all the group's
    number: int  # at its table
    topic: int | None
    ended: float
    hand: HandRecord
    opening: Opening
    is_ladder: bool = False

    @property
    def shown_as(self) -> int:
        return self.number if self.is_ladder else self.serial


PAST_HAND = Format("hand record", PastHand, [only_adds_fields])


def slot_of(place: int, widened_at: int) -> str:
    """For the group's `place`th hand to end. Slots are used in a ring.

    The hands up to `widened_at` stay in the first 30, where a smaller ring had put them.
    """
    new_slots, turn = HANDS_KEPT - _KEPT_IN_FORMAT_2, (place - widened_at - 1) % HANDS_KEPT
    if turn < new_slots:
        return SLOTS[_KEPT_IN_FORMAT_2 + turn]
    return SLOTS[(widened_at + 1 + turn - new_slots) % _KEPT_IN_FORMAT_2]


def unlink(record: bytes, player: PlayerId, entropy: bytes) -> bytes:
    """Keep a player's moves in a past hand, under a code that leads to no account."""
    return record.replace(player.encode(), entropy.hex().encode())
