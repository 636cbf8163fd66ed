"""Who has opened the page. Only Telegram's signed initData says so."""

import hmac
from typing import Annotated
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct

from tgbot.play.text.names import clean_name

LONGEST_AGE = 12 * 60 * 60  # Nothing renews it, so it must outlast an evening.
_FARTHEST_AHEAD = 5 * 60


class Forged(Exception):
    pass


class Person(Struct, frozen=True):
    id: Annotated[int, msgspec.Meta(gt=0, lt=1 << 62)]
    first_name: str = ""
    last_name: str = ""
    username: str = ""
    language_code: str = ""

    @property
    def name(self) -> str:
        return clean_name(self.first_name, self.last_name, self.username)


_read_person = msgspec.json.Decoder(Person).decode


class Identity(Struct, frozen=True):
    person: Person
    signed_at: int
    start: str

    def is_fresh(self, now: float) -> bool:
        """`now` is by Telegram's clock."""
        return -_FARTHEST_AHEAD <= now - self.signed_at <= LONGEST_AGE


def identify(init_data: str, token: str) -> Identity:
    """Raises `Forged`. The data is as good as a password, so no error repeats it."""
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, errors="strict", max_num_fields=50)
        fields = dict(pairs)
        given = fields.pop("hash").encode()
        text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        key = hmac.digest(b"WebAppData", token.encode(), "sha256")
        right = hmac.digest(key, text.encode(), "sha256").hex().encode()
        # A line break inside a field could pass for two fields that were signed.
        is_plain = len(fields) + 1 == len(pairs) and text.count("\n") + 1 == len(fields)
        if is_plain and hmac.compare_digest(given, right):
            person = _read_person(fields["user"])
            return Identity(person, int(fields["auth_date"]), fields.get("start_param", ""))
    except (KeyError, ValueError):
        pass
    raise Forged
