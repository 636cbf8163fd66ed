"""The ring of past hands grew from 30 slots to 500, and the hands in it stayed where they were."""

import pytest

from tgbot.core.stored.history import HANDS_KEPT, slot_of


@pytest.mark.parametrize("widened_at", [0, 1, 29, 30, 31, 499, 12_345])
def test_no_hand_is_overwritten_before_it_is_the_oldest(widened_at):
    ring = {f"hand:{place % 30}": place for place in range(1, widened_at + 1)}
    oldest = max(1, widened_at - 29)
    assert all(ring[slot_of(p, widened_at)] == p for p in range(oldest, widened_at + 1))
    for place in range(widened_at + 1, widened_at + 1200):
        ring[slot_of(place, widened_at)] = place
        kept = range(max(oldest, place - HANDS_KEPT + 1), place + 1)
        assert (len(ring), min(ring.values())) == (len(kept), kept[0])
