"""Round numbers for a chart's axes, written so that every language reads them alike."""

from itertools import count


def value_ticks(low: int, high: int, most_steps: int) -> range:
    """Evenly spaced round numbers, at least two, that reach past `low` and `high` or meet them."""
    if low == high:
        room = max(1, abs(high) // 10)
        low, high = low - room if low else 0, high + room
    step = _round_step(high - low, most_steps)
    return range(low - low % step, high + step, step)


def hand_ticks(first: int, last: int, most_steps: int) -> range:
    """Evenly spaced round numbers, from at least `first` to at most `last`."""
    step = _round_step(last - first, max(2, most_steps))
    return range(first + -first % step, last + 1, step)


def tick_labels(ticks: range) -> list[str]:
    """Long numbers in thousands or millions, where that loses no digit."""
    # Nothing stands for a billion: in Turkish, B is a thousand.
    for unit, letter in ((1_000_000, "M"), (1_000, "k")):
        if ticks.step % unit == 0 and max(-ticks[0], ticks[-1]) >= 100_000:
            return [grouped(tick // unit) + letter if tick else "0" for tick in ticks]
    return [grouped(tick) for tick in ticks]


def grouped(number: int) -> str:
    """Thousands are set off by spaces, since most of our languages read a comma as a point."""
    return f"{number:,}".replace(",", " ")


def _round_step(span: int, most_steps: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most_steps >= span))
