"""Names and emphasis in Telegram's HTML."""

import html
import re
from collections.abc import Iterable
from functools import lru_cache

from tgbot.play.text.names import Markup, name_plain

# Telegram links these by itself, escaped or not, except inside <code> or <a>.
_LINKABLE = re.compile(r"[@/#$]|[.。]\S|(?:\d\D?){7}|^[\d\W]*\d[\d\W]*$")


def legend(marks: Iterable[str], names: Iterable[str]) -> list[str]:
    """Lines that say whom a picture means by a mark such as #4, where it cannot draw a name."""
    pairs = zip(marks, names, strict=True)
    return [f"<code>{mark}</code> {name_html(name)}" for mark, name in pairs if mark]


@lru_cache(maxsize=4096)
def name_html(name: str) -> str:
    tag = "code" if _LINKABLE.search(name) else "b"
    return f"<{tag}>{html.escape(name_plain(name), quote=False)}</{tag}>"


def mention_html(name: str, user: int) -> str:
    return f'<a href="tg://user?id={user}">{html.escape(name_plain(name), quote=False)}</a>'


def crowd_html(lines: list[str]) -> str:
    """Folded away, and in two entities at most: Telegram drops those after the hundredth."""
    text = html.escape("\n".join(lines), quote=False)
    text = f"<code>{text}</code>" if _LINKABLE.search(text) else text
    return f"<blockquote expandable>{text}</blockquote>"


HTML = Markup(name_html, "<b>{}</b>".format, crowd_html)
