"""Trouble that is not the bot's fault, made to order."""

from collections.abc import Callable
from dataclasses import dataclass

from tgbot.simulator.calls import Call
from tgbot.simulator.errors import ApiError, too_many_requests

_PREFIXES = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: "}


class _BadGateway(ApiError):
    """It comes from the proxy in front of the API, which writes no JSON."""

    def body(self) -> bytes:
        return b"<html><body><h1>502 Bad Gateway</h1></body></html>"


@dataclass(frozen=True)
class Fault:
    """In order: wait, apply the call or not, wait, and answer with `failure` if there is one."""

    failure: ApiError | None = None
    applies: bool = False
    seconds_before: float = 0
    seconds_after: float = 0

    @classmethod
    def error(cls, status: int, description: str) -> "Fault":
        prefix = _PREFIXES.get(status, "")
        return cls(ApiError(status, prefix + description.removeprefix(prefix)))

    @classmethod
    def flood(cls, retry_after: int) -> "Fault":
        """A 429, which also closes the call's chat for that long."""
        return cls(too_many_requests(retry_after))

    @classmethod
    def server_error(cls, *, applies: bool = False) -> "Fault":
        return cls(ApiError(500, "Internal Server Error: restart"), applies)

    @classmethod
    def bad_gateway(cls, *, applies: bool = False) -> "Fault":
        return cls(_BadGateway(502, "Bad Gateway"), applies)

    @classmethod
    def hang(cls, seconds: float) -> "Fault":
        """The call goes through late, or never if the caller gives up first."""
        return cls(applies=True, seconds_before=seconds)

    @classmethod
    def apply_then_hang(cls, seconds: float) -> "Fault":
        """A time-out that succeeded."""
        return cls(applies=True, seconds_after=seconds)


FaultChooser = Callable[[Call], Fault | None]


@dataclass(eq=False)
class Injection:
    fault: Fault | FaultChooser
    method: str | None
    chat_id: int | None
    times: int | None
    skip: int
    hits: int = 0

    @property
    def is_spent(self) -> bool:
        return self.times is not None and self.hits >= self.times

    def stop(self) -> None:
        self.times = self.hits

    def fault_for(self, call: Call) -> Fault | None:
        if self.method not in (None, call.method) or self.chat_id not in (None, call.chat_id):
            return None
        if self.skip > 0:
            self.skip -= 1
            return None
        fault = self.fault if isinstance(self.fault, Fault) else self.fault(call)
        if fault is not None:
            self.hits += 1
        return fault
