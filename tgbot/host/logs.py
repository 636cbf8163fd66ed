"""One line an event, with secrets and cards blanked whoever wrote them."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from pathlib import Path

_SECRETS = re.compile(
    r"\d+(?::|%3A)[\w-]{20,}"  # a bot token
    r"|(?<=/bot)\d+(?::|%3A)[\w-]+"
    r"|(?<=://)[^/\s]*(?=@)"  # a password in a URL
)
_CARD = re.compile(r"(?:10|[6-9JQKA])[♠♥♦♣]")


def redact(text: str) -> str:
    return " ".join(_SECRETS.sub("***", text).split())


class _OneLine(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC)
        event = {
            "time": moment.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": _CARD.sub("**", redact(record.getMessage())),
        }
        if chat := getattr(record, "chat", None):
            event["chat"] = str(chat)
        if record.exc_info and (error := record.exc_info[1]):
            # The error's own text is left out: it may quote a request or a stored document.
            frames = reversed(traceback.extract_tb(error.__traceback__)[-6:])
            places = " < ".join(f"{Path(f.filename).name}:{f.lineno}" for f in frames)
            event["error"] = f"{type(error).__name__} at {places}"
        if self._as_json:
            return json.dumps(event, ensure_ascii=False)
        head = [event.pop(name) for name in ("time", "level", "message")]
        return " ".join([*head, *(f"{name}={value}" for name, value in event.items())])


def configure_logs(as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine(as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("tgbot").setLevel(logging.INFO)
    logging.captureWarnings(True)
