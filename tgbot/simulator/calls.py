"""One call of a Bot API method: what the log shows, and how its parameters are read."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import msgspec
from PIL import Image

from tgbot.simulator.errors import Json, mistake


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes = field(repr=False)

    @classmethod
    def blank_picture(cls) -> "Upload":
        file = BytesIO()
        Image.new("RGB", (320, 240), "grey").save(file, "PNG")
        return cls("photo.png", file.getvalue())

    def picture_size(self) -> tuple[int, int]:
        """Raises `OSError` if this is no picture."""
        with Image.open(BytesIO(self.content)) as image:
            return image.size


@dataclass(slots=True)
class Call:
    """Parameters are kept as they came: strings from a form, or native values from JSON."""

    time: float
    method: str
    params: Mapping[str, Any]
    files: Mapping[str, Upload]
    in_webhook_response: bool = False
    chat_id: int | None = None
    status: int | None = None  # None while it runs, and for good if the caller gave up
    error: str | None = None
    # Mistakes that Telegram passes over in silence.
    warnings: list[str] = field(default_factory=list)

    def string(self, name: str) -> str:
        value = self.params.get(name)
        return "" if value is None else str(value)

    def flag(self, name: str) -> bool:
        return self.string(name).lower() in ("true", "yes", "1")

    def integer(self, name: str, default: int = 0) -> int:
        try:
            return int(self.string(name) or default)
        except ValueError:
            raise mistake(f'parameter "{name}" must be an integer') from None

    def language(self) -> str:
        if not re.fullmatch("([a-z]{2})?", language := self.string("language_code")):
            raise mistake("invalid language code specified")
        return language

    def array(self, name: str) -> list[Any] | None:
        value = self._decoded(name)
        if value is None:
            return None
        if not isinstance(value, list | tuple):
            raise mistake(f'parameter "{name}" must be a JSON array')
        return list(value)

    def object(self, name: str, known: Collection[str]) -> Json:
        value = self._decoded(name)
        return {} if value is None else self.checked(value, name, known)

    def checked(self, value: Any, what: str, known: Collection[str]) -> Json:
        """Telegram ignores a field that it does not know, so a misspelling would go unseen."""
        if not isinstance(value, dict):
            raise mistake(f"{what} must be a JSON object")
        self.warnings.extend(
            f'unknown field "{key}" in {what}' for key in value if key not in known
        )
        return value

    def _decoded(self, name: str) -> Any:
        value = self.params.get(name)
        if not isinstance(value, str):
            return value
        try:
            return msgspec.json.decode(value) if value else None
        except ValueError:
            raise mistake(f"can't parse {name} JSON object") from None
