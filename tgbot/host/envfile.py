"""Read a `.env` file as people save it."""

import codecs
import io
from pathlib import Path

from dotenv.parser import parse_stream

from tgbot.host.errors import BadSetting

_LARGEST = 1 << 20
# Word processors and phone keyboards curl quotes and pad with spaces that cannot be seen.
_PLAIN = str.maketrans("“”„‘’\u00a0", '"""\'\' ', "\u200b\ufeff")


def read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        with path.open("rb") as file:
            raw = file.read(_LARGEST + 1)
    except OSError as error:
        raise BadSetting(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    if len(raw) > _LARGEST:
        raise BadSetting(f"{path} is over 1 MiB. Keep only NAME=value lines in it.")

    values = {}
    for line in parse_stream(io.StringIO(_decode(raw).translate(_PLAIN), newline=None)):
        text = line.original.string
        if line.key is not None and line.value is not None:
            values[line.key.upper()] = line.value
        elif (line.error or line.key) and "SEKA_" in text.upper():
            number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise BadSetting(f"Line {number} of {path} cannot be read. Write it as NAME=value.")
    return values


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    return raw.decode("utf-8", errors="replace")
