"""Read a `.env` file as people save it."""

import io
import json
import re
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream

from tgbot.host.errors import BadSetting

_LARGEST = 1 << 20
# Word processors and phone keyboards curl quotes and pad with spaces that cannot be seen.
_PLAIN = str.maketrans("“”„‘’\u00a0", '"""\'\' ', "\u200b\ufeff")


def read_env_file(path: Path, environment: Mapping[str, str]) -> dict[str, str]:
    """As in Docker Compose, `${NAME}` stands for a variable, or for an earlier line."""
    try:
        if not path.is_file():
            return {}
        with path.open("rb") as file:
            raw = file.read(_LARGEST + 1)
    except OSError as error:
        raise BadSetting(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    if len(raw) > _LARGEST:
        raise BadSetting(f"{path} is over 1 MiB. Keep only NAME=value lines in it.")

    content = raw.decode(json.detect_encoding(raw), "replace").translate(_PLAIN)
    values: dict[str, str] = {}
    for line in parse_stream(io.StringIO(content, newline=None)):
        text = line.original.string
        number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        name = (line.key or "").upper()
        # A stray mark before the name, or a quote that is never closed, hides a setting.
        is_hidden = re.search(r"\WSEKA_", name) or re.search(r"\n\s*SEKA_", line.value or "")
        if name and line.value is not None and not is_hidden:
            try:
                values[name] = _expand(line.value, {**values, **environment})
            except KeyError as unknown:
                if name.startswith("SEKA_"):
                    raise BadSetting(
                        f"Line {number} of {path} uses {unknown}, which is not set. Set it above."
                    ) from None
        elif (line.error or name) and "SEKA_" in text.upper():
            raise BadSetting(f"Line {number} of {path} cannot be read. Write it as NAME=value.")
    return values


def _expand(value: str, known: Mapping[str, str]) -> str:
    return re.sub(r"\$\{(\w+)\}", lambda found: known[found[1]], value)
