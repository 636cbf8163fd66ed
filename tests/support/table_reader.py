"""Read an English table message as a player does: by its words, never by its button data."""

import re
from typing import NamedTuple

CARD = re.compile(r"(?:10|[6-9JQKA])[♠♥♦♣]")
_NUMBER = r"\d[\d,]*"
_MOVE = re.compile(
    rf"\W*(?:(Blind|Bet|Call|Raise|Open|Compare|All-in) ({_NUMBER})|(Skip|Open|Fold))"
)
# Random players who fold or shove as often as they call would seldom reach a showdown.
_WEIGHTS = {"Call": 4, "Open": 4, "Compare": 4, "Bet": 3, "Skip": 3, "Blind": 2}


class Seat(NamedTuple):
    name: str
    chips: int
    cards: tuple[str, ...]
    line: str


class Move(NamedTuple):
    kind: str
    cost: int
    button: object


class Table(NamedTuple):
    message: object  # the simulator's, which later edits change
    text: str
    bank: int | None  # None in the lobby
    seats: tuple[Seat, ...]
    mover: str | None
    winners: tuple[str, ...]
    moves: tuple[Move, ...]
    buttons: tuple[object, ...]

    @property
    def is_result(self):
        return self.bank is not None and self.mover is None

    @property
    def chips(self):
        """Every chip in sight. A bank that has been won is in its winners' stacks."""
        return sum(seat.chips for seat in self.seats) + (0 if self.winners else self.bank or 0)

    def button(self, label):
        """The button that reads `label`, perhaps after an emoji or before an amount or a note."""
        pattern = rf"\W*{label}(?: {_NUMBER}| \(.*\))?"
        return next((b for b in self.buttons if re.fullmatch(pattern, b.text)), None)

    def random_move(self, rng):
        """Any of the move buttons. Smaller amounts are likelier, so that stacks last."""
        kinds = sorted({move.kind for move in self.moves})
        [kind] = rng.choices(kinds, [_WEIGHTS.get(kind, 1) for kind in kinds])
        moves = sorted((move for move in self.moves if move.kind == kind), key=lambda m: m.cost)
        return moves[0] if rng.random() < 0.8 else rng.choice(moves)


def read_table(message, names):
    """The table as it stands now, or None for any other message. No name may contain another."""
    if not message.from_bot or not re.match(r"(Seka( \d+)?|Svara) ·", message.text):
        return None
    banks = re.findall(rf"Bank: ({_NUMBER})", message.text)
    assert len(banks) <= 1, message.text

    seats = {}
    for line in message.text.splitlines():
        name = next((name for name in names if name in line), None)
        if name is None and not seats:
            continue
        chips = name and re.search(_NUMBER, line.partition(name)[2])
        if not chips or name in seats:
            break
        seats[name] = Seat(name, _number(chips[0]), tuple(CARD.findall(line)), line)

    movers = [seat.name for seat in seats.values() if "▶" in seat.line]
    assert message.text.count("▶") == len(movers) <= 1, message.text
    moves = tuple(
        Move(found[1] or found[3], _number(found[2] or "0"), button)
        for button in message.buttons
        if (found := _MOVE.fullmatch(button.text))
    )
    is_anothers_turn = message.chat.type == "private" and " to move, " in message.text
    assert bool(moves) == (bool(movers) and not is_anothers_turn), message
    return Table(
        message,
        message.text,
        _number(banks[0]) if banks else None,
        tuple(seats.values()),
        movers[0] if movers else None,
        tuple(seat.name for seat in seats.values() if "🏆" in seat.line),
        moves,
        tuple(message.buttons),
    )


def newest_table(chat, names):
    tables = (
        read_table(message, [*names, "Anonymous"]) for message in reversed(chat.by_id.values())
    )
    return next(filter(None, tables), None)


async def press(person, table, button):
    """Press a button, and press it again if the bot asks for that. Returns the last answer."""
    answer = await person.press(table.message, button)
    if answer.show_alert and "again" in answer.text:
        answer = await person.press(table.message, button)
    return answer


def _number(text):
    return int(text.replace(",", ""))
