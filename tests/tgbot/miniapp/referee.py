"""Judges Anna's taps by what the server has played and what her page has said."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.hand.moves import Kind
from tests.tgbot.miniapp.rivals import the_table
from tgbot.languages.language import language
from tgbot.miniapp import acting
from tgbot.play.text.words import move_label

_LABELS = {"auto": "Fold", "look": "cards", "show": "Show cards"}

# A look gives up a blind, and a fold in advance opens the cards where that is the only move.
_COMES_OF = {Kind.SKIP: "cards", Kind.SHOW: "Fold"}


class Aim(NamedTuple):
    """A move in advance is the same aim as that move in that turn."""

    label: str
    hand: int = 0
    paid: int = 0  # so far in the hand, which tells one turn from the next
    unticks: bool = False

    @classmethod
    def at(cls, label, hand, paid, unticks=False):
        if label.startswith("Svara"):
            return cls("Svara", hand)
        if not label[0].isalpha():
            return cls(label)  # a reaction
        return cls(label, hand, 0 if label == "cards" else paid, unticks)


@dataclass
class Tap:
    aim: Aim
    must_count: bool  # or be asked about, as nothing stood in its way
    told: str = ""  # as the finger lifted
    is_double: bool = False


class Referee:
    def __init__(self, party, monkeypatch):
        self.faults, self.counts = [], Counter()
        self.taps, self.told_later = [], []
        self._party, self._played = party, []
        self._allowed, self._read, self._warned = [], (0, 0), None
        carry_out, commit, attempts = acting.carry_out, party.stage.store.commit, []

        async def noting(_, change, actor, choice):
            hand = change.view.table(choice.table).hand
            paid = sum(player.paid for player in hand.players if player.id == actor.player)
            number = choice.hand if choice.do == "show" else change.view.status(choice.table).number
            await self.read_log()
            told = await carry_out(_, change, actor, choice)
            attempts.append((choice, number, paid))
            return told

        async def committing(*arguments):
            """A tap that is sent again is carried out again, but the store must not take it."""
            rejected = await commit(*arguments)
            if attempts and (attempt := attempts.pop()) and rejected is None:
                self._note(*attempt)
            return rejected

        monkeypatch.setattr(party.stage.store, "commit", committing)
        monkeypatch.setattr(acting, "carry_out", noting)

    async def judge(self, scene, sees_cards):
        """Once everything under way has been answered."""
        await self.read_log()
        for tap in self.taps:
            # Tapping on must not keep a button waiting, so the other half may play the same aim.
            # A warning may be passed so only if an earlier tap had brought it up.
            is_early = tap.told.startswith("Too quick") or (tap.aim, tap.told) == self._warned
            has_second_chance = tap.is_double and is_early
            self._warned = (tap.aim, tap.told) if "Tap it again" in tap.told else None
            if tap.aim in self._played and (has_second_chance or not tap.told):
                self._played.remove(tap.aim)
                self.counts["counted by its second half" if tap.told else "counted"] += 1
            elif tap.aim.label == "cards" and sees_cards and not tap.told:
                self.counts["counted"] += 1
            elif why := tap.told or (self.told_later and self.told_later.pop()):
                self.counts["told why not"] += 1
                if tap.must_count and "Tap it again" not in why:
                    self.faults.append(("refused for nothing", scene, tap, why))
            else:
                self.faults.append(("lost in silence", scene, tap))
        self.faults += [("not aimed at", scene, aim, self.taps) for aim in self._played]
        self.taps, self.told_later, self._played = [], [], []

    def _note(self, choice, hand, paid):
        kind = {"move": choice.value, "auto_call": "call"}.get(choice.do)
        label = _LABELS.get(choice.do) or choice.value or choice.do.title()
        label = _label(Kind(kind), choice.amount) if kind else label
        paid = paid if kind or choice.do == "auto" else 0
        self._played.append(Aim.at(label, hand, paid, choice.value == "off"))
        if choice.value != "off":
            self._allowed.append((hand, label))
        elif (hand, label) in self._allowed:
            self._allowed.remove((hand, label))

    async def read_log(self):
        """Each move of hers in the engine's own log must use up a tap that the server took."""
        table, _awaited = await the_table(self._party)
        hand, anna = table.hand, self._party.player("Anna")
        new = hand.moves - (self._read[1] if self._read[0] == table.number else 0)
        self._read = table.number, hand.moves
        for played in hand.log[len(hand.log) - new :]:
            move = table.number, _label(played.kind, played.amount)
            if hand.players[played.seat].id != anna:
                continue
            self.counts["moves"] += 1
            if move in self._allowed:
                self._allowed.remove(move)
            elif (table.number, _COMES_OF.get(played.kind)) not in self._allowed:
                self.faults.append(("not aimed at", "the engine's log", move))


def _label(kind, amount):
    return move_label(language("en"), kind, amount)
