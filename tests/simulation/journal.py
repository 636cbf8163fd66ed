"""What happened in one episode: its figures, its objections, and a hash of every event."""

import hashlib
import math
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple


def count_moves(figures):
    return sum(count for name, count in figures.items() if name.startswith("moves "))


class Objection(NamedTuple):
    check: str
    second: float
    text: str

    def __str__(self):
        return f"{self.check} at {self.second:.2f} s: {self.text}"


@dataclass
class _Fault:
    kind: str
    victim: object  # a group's key or a chat's id, as text; None for everyone
    start: float
    end: float
    paid: Counter = field(default_factory=Counter)  # by allowance and group


class Journal:
    def __init__(self, now, trace=None):
        self.now = now
        self.figures = Counter()
        self.faults = Counter()
        self.allowances = Counter()
        self.objections = []
        self._began = now()
        self._trace = trace
        self._hash = hashlib.blake2b(digest_size=8)
        self._struck = []
        self._is_closed = False

    @property
    def seconds(self):
        return self.now() - self._began

    @property
    def fingerprint(self):
        return self._hash.hexdigest()

    def close(self):
        """The loop then cancels the calls that still hang, in an order that no seed decides."""
        self._is_closed = True

    def note(self, where, text, detail=b""):
        if self._is_closed:
            return
        line = f"{self.seconds:9.3f} {where} {text}"
        self._hash.update(line.encode() + detail)
        if self._trace:
            self._trace(line)

    def fault(self, kind, detail="", chat=None, seconds=0):
        """It strikes one `chat` or everyone, from now on for so many `seconds`."""
        self.faults[kind] += 1
        self.note(chat or "all", f"FAULT {kind} {detail}")
        self._struck.append(_Fault(kind, chat and str(chat), self.now(), self.now() + seconds))

    @contextmanager
    def lasting(self, kind, detail="", chat=None):
        self.fault(kind, detail, chat, math.inf)
        fault = self._struck[-1]
        yield
        fault.end = self.now()
        self.note(chat or "all", f"{kind} {detail} ends")

    def allow(self, allowance, room, since, until=math.inf):
        """Count it against a fault between these two times. `room` is None for the whole bot."""
        where = room.key if room else "all"
        self.allowances[allowance.name] += 1
        causes = [
            fault
            for fault in self._struck
            if fault.start <= until
            and fault.end >= since
            and fault.paid[allowance.name, where] < allowance.ceilings.get(fault.kind, 0)
            and (room is None or fault.victim in (None, room.key, str(room.chat.id)))
        ]
        if not causes:
            self.object("ceiling", where, f"no fault is left to account for {allowance.name}")
            return
        # The others may be needed later. Of those that still last, one with a low ceiling would be.
        cause = min(causes, key=lambda fault: (fault.end, -allowance.ceilings[fault.kind]))
        cause.paid[allowance.name, where] += 1
        self.note(where, f"ALLOWED for {cause.kind}: {allowance.name}")

    def object(self, check, where, text):
        self.objections.append(Objection(check, self.seconds, f"{where} {text}"))
        self.note(where, f"OBJECTION {check}: {text}")
