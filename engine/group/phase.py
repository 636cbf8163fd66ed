"""The phases of a table, and every way from one to another."""

from enum import Enum, auto

from engine.group import commands as c


class Phase(Enum):
    LOBBY = auto()  # no hand has been dealt
    BETTING = auto()
    SVARA_OFFER = auto()  # a tie, and some have yet to say whether they buy in
    SVARA_DUE = auto()  # a tie, and its svara is dealt next
    RESULT = (
        auto()
    )  # the next hand, or a new table's first, deals itself once two players are ready
    HALTED = auto()  # the next hand waits for a tap: nobody has been playing, or one plays alone
    CLOSED = auto()


NEEDS_DEAL = (Phase.LOBBY, Phase.HALTED)
"""Where only a player can start a hand."""

BANK_AT_STAKE = (Phase.BETTING, Phase.SVARA_OFFER, Phase.SVARA_DUE)

_PAID = {Phase.RESULT, Phase.HALTED, Phase.CLOSED}  # closed, if it was told to stop or has been won
_ENDED = {*_PAID, Phase.SVARA_OFFER, Phase.SVARA_DUE}
_DEALT = {Phase.BETTING, *_ENDED}  # antes alone can put everyone all-in
_BETWEEN_HANDS: dict[type, set[Phase]] = {c.Deal: _DEALT, c.Stop: {Phase.CLOSED}}

TRANSITIONS: dict[Phase, dict[type, set[Phase]]] = {
    Phase.LOBBY: _BETWEEN_HANDS,
    Phase.BETTING: dict.fromkeys((c.Play, c.TimeOut, c.AutoFold, c.AutoCall, c.Leave), _ENDED),
    Phase.SVARA_OFFER: {
        c.AnswerSvara: {Phase.SVARA_DUE},
        c.TimeOut: {Phase.SVARA_DUE},
        c.SitOut: {Phase.SVARA_DUE},
        c.Leave: {Phase.SVARA_DUE, *_PAID},  # a tied player's leaving splits the bank
    },
    Phase.SVARA_DUE: {c.Deal: _DEALT, c.Leave: _PAID},
    Phase.RESULT: _BETWEEN_HANDS,
    Phase.HALTED: _BETWEEN_HANDS,
}
"""Besides these, `Close` ends any phase, and any command may leave the phase as it is."""


def is_transition(before: Phase, command: c.TableCommand, after: Phase) -> bool:
    if isinstance(command, c.Close):
        return after is Phase.CLOSED
    return after is before or after in TRANSITIONS[before].get(type(command), ())
