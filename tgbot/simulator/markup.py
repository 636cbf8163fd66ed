"""Telegram's HTML. A library parser would forgive the very mistakes that Telegram refuses."""

import re
from collections.abc import Callable

from tgbot.simulator.errors import ApiError, Json, mistake
from tgbot.simulator.text import LINKS_AND_CODE, Span, clean

_TYPES = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-time": "date_time",
}
_CANNOT_NEST = LINKS_AND_CODE | {"date_time"}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})|#x([0-9A-Fa-f]{1,6}));?")
_TAG_NAME = re.compile(r"<(/?)([^\s>]*)")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
_USER_LINK = re.compile(r"tg://user\?id=([0-9]{1,18})")
_DATE_FORMAT = re.compile(r"r|w?[dD]?[tT]?")


def parse_html(
    html: str, find_user: Callable[[int], Json | None], warn: Callable[[str], None]
) -> tuple[str, list[Span]]:
    return _Parser(html, find_user, warn).parse()


class _Parser:
    def __init__(
        self, html: str, find_user: Callable[[int], Json | None], warn: Callable[[str], None]
    ) -> None:
        self._html = html
        self._find_user = find_user
        self._warn = warn
        self._text = ""
        self._spans: list[Span] = []
        # A tag that formats nothing has no span, but must still be closed.
        self._open: list[tuple[str, Span | None]] = []

    def parse(self) -> tuple[str, list[Span]]:
        position = 0
        while tag := _TAG_NAME.search(self._html, position):
            self._text += clean(_unescape(self._html[position : tag.start()]))
            position = self._end_tag(tag) if tag[1] else self._start_tag(tag)
        self._text += clean(_unescape(self._html[position:]))
        if self._open:
            name = self._open[-1][0]
            raise _unparsable(f'Can\'t find end tag corresponding to start tag "{name}"')
        return self._text, self._spans

    def _start_tag(self, tag: re.Match[str]) -> int:
        name, position = tag[2].lower(), tag.end()
        if position == len(self._html):
            raise _unparsable(f"Unclosed start tag {self._at(tag)}")
        if name not in _TYPES:
            raise _unparsable(f'Unsupported start tag "{name}" {self._at(tag)}')
        attributes = {}
        while found := _ATTRIBUTE.match(self._html, position):
            attributes[found[1].lower()] = _unescape(found[2] or found[3] or found[4] or "")
            position = found.end()
        if not (end := _TAG_END.match(self._html, position)):
            raise _unparsable(f"Unclosed start tag {self._at(tag)}")
        if name == "span" and attributes.get("class") != "tg-spoiler":
            raise _unparsable(f'Tag "span" must have class "tg-spoiler" {self._at(tag)}')

        span = self._span(name, attributes)
        if span is not None:
            self._spans.append(span)
        self._open.append((name, span))
        return end.end()

    def _end_tag(self, tag: re.Match[str]) -> int:
        if not self._open:
            raise _unparsable(f"Unexpected end tag {self._at(tag)}")
        if not (end := _TAG_END.match(self._html, tag.end())):
            raise _unparsable(f"Unclosed end tag {self._at(tag)}")
        expected, span = self._open.pop()
        if (name := tag[2].lower()) not in (expected, ""):
            raise _unparsable(
                f'Unmatched end tag {self._at(tag)}, expected "</{expected}>", found "</{name}>"'
            )
        if span is not None:
            span.end = len(self._text)
        return end.end()

    def _span(self, name: str, attributes: dict[str, str]) -> Span | None:
        span = Span(_TYPES[name], len(self._text), len(self._text))
        if span.type in _CANNOT_NEST and (outer := self._enclosing_link_or_code()):
            if (outer.type, name) != ("pre", "code"):
                self._warn(f"<{name}> cannot nest in {outer.type}")
            elif language := attributes.get("class", "").removeprefix("language-"):
                outer.extra = {"language": language}
            return None
        match name:
            case "a":
                return self._link(span, attributes.get("href", ""))
            case "blockquote" if "expandable" in attributes:
                span.type = "expandable_blockquote"
            case "tg-time":
                unix, layout = attributes.get("unix", ""), attributes.get("format", "")
                if not (unix.isdecimal() and _DATE_FORMAT.fullmatch(layout)):
                    raise _unparsable("Invalid date format used")
                span.extra = {"unix_time": int(unix), "date_time_format": layout}
        return span

    def _link(self, span: Span, href: str) -> Span | None:
        if mention := _USER_LINK.fullmatch(href):
            if (user := self._find_user(int(mention[1]))) is None:
                return None
            span.type, span.extra = "text_mention", {"user": user}
        elif href.startswith(("http://", "https://", "tg://")):
            span.extra = {"url": href}
        else:
            self._warn(f'link to "{href}" is ignored')
            return None
        return span

    def _enclosing_link_or_code(self) -> Span | None:
        return next((span for _, span in self._open if span and span.type in _CANNOT_NEST), None)

    def _at(self, tag: re.Match[str]) -> str:
        return f"at byte offset {len(self._html[: tag.start()].encode())}"


def _unparsable(reason: str) -> ApiError:
    return mistake(f"can't parse entities: {reason}")


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text)


def _character(reference: re.Match[str]) -> str:
    name, decimal, hexadecimal = reference.groups()
    if name:
        return _NAMED[name]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    is_character = 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF
    return chr(code) if is_character else reference[0]
