"""One line an event, with secrets and cards blanked whoever wrote them."""

import json
import logging
import re
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

_SECRETS = re.compile(
    r"\d+(?::|%3A)[\w-]{20,}"  # a bot token
    r"|(?<=/bot)\d+(?::|%3A)[\w-]+"
    r"|(?<=://)[^/\s]*(?=@)"  # a password in a URL
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # These could steer the host's terminal.
_CARD = re.compile(r"(?:10|[6-9JQKA])[♠♥♦♣]")


def redact(text: str) -> str:
    line = " ".join(_SECRETS.sub("***", text).split())
    return _CONTROL.sub("?", line)


class _OneLine(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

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
        if self.as_json:
            return json.dumps(event, ensure_ascii=False)
        head = [event.pop(name) for name in ("time", "level", "message")]
        return " ".join([*head, *(f"{name}={value}" for name, value in event.items())])


def configure_logs(as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine(as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("tgbot").setLevel(logging.INFO)
    logging.captureWarnings(True)


def report_fault(text: str) -> None:
    """A command's last line. Where the log is JSON, this is too."""
    formatters = [handler.formatter for handler in logging.root.handlers]
    if any(isinstance(each, _OneLine) and each.as_json for each in formatters):
        logging.getLogger(__name__).error("%s", text)
    else:
        print(f"seka: {redact(text)}", file=sys.stderr)
