"""Refusals, in the Bot API's own words."""

from typing import Any

import msgspec

Json = dict[str, Any]


class ApiError(Exception):
    """`blame` is set when a correct bot would never have made the call."""

    def __init__(
        self, status: int, description: str, *, blame: bool = False, **parameters: int
    ) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.blame = blame
        self.parameters = parameters

    def body(self) -> bytes:
        body: Json = {"ok": False, "error_code": self.status, "description": self.description}
        if self.parameters:
            body["parameters"] = self.parameters
        return msgspec.json.encode(body)


def mistake(reason: str) -> ApiError:
    """A 400 that the bot brought on itself."""
    return ApiError(400, f"Bad Request: {reason}", blame=True)


def refusal(reason: str, **parameters: int) -> ApiError:
    """A 400 that a correct bot meets too, because chats change behind its back."""
    return ApiError(400, f"Bad Request: {reason}", blame=False, **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def conflict(reason: str) -> ApiError:
    return ApiError(409, f"Conflict: {reason}")


def too_many_requests(seconds: int) -> ApiError:
    description = f"Too Many Requests: retry after {seconds}"
    return ApiError(429, description, retry_after=seconds)
