"""A text as a sheet holds it: blocks of lines, each of runs that are plain and bold in turn."""

from tgbot.play.text.names import Markup, name_plain

Blocks = list[list[list[str]]]

_MARK = "\0"  # around a bold run. No name or text can hold it.
RUNS = Markup(lambda name: _MARK + name_plain(name) + _MARK, lambda text: _MARK + text + _MARK)


def blocks(*texts: str) -> Blocks:
    parts = (block for text in texts for block in text.split("\n\n") if block)
    return [[line.split(_MARK) for line in block.split("\n")] for block in parts]
