"""Bring the catalogues in step with the source: `python -m tgbot.languages.extract`.

Babel merges and writes them, but does not find the texts. Its extractor misses those inside an
f-string on Python 3.11, and gives a comment only to a text on the very next line.
"""

import ast
import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from tgbot.languages.language import NAMES

FOLDER = Path(__file__).parent
CODES = [code for code in NAMES if code != "en"]
NOTE = "# Translators:"


def source_texts(package: Path = FOLDER.parent) -> Catalog:
    """Every marked text under `package`, in the order of files and lines."""
    template = Catalog()
    for path in sorted(package.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        nodes, lines = list(ast.walk(ast.parse(source))), source.split("\n")
        # A comment above an assignment is about every text in it, such as a table of labels.
        starts = {
            line: node.lineno
            for node in nodes
            if isinstance(node, ast.Assign | ast.AnnAssign)
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }
        place = path.relative_to(package.parent).as_posix()
        for line, texts in sorted(_marked(nodes), key=lambda found: found[0]):
            known = template.get(texts[0])
            if known is not None and known.pluralizable != (len(texts) == 2):
                raise SystemExit(
                    f"{place}:{line}: {texts[0]!r} is used both with and without a plural. "
                    "Reword one of them."
                )
            template.add(
                texts if len(texts) == 2 else texts[0],
                locations=[(place, 0)],
                auto_comments=_notes(lines, line) or _notes(lines, starts.get(line, line)),
            )
    return template


def _marked(nodes: list[ast.AST]) -> Iterator[tuple[int, tuple[str, ...]]]:
    for node in nodes:
        match node:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text)), *_]):
                yield node.lineno, (text,)
            case ast.Call(
                ast.Attribute(ast.Name("_"), "plural"),
                [ast.Constant(str(one)), ast.Constant(str(many)), *_],
            ):
                yield node.lineno, (one, many)


def _notes(lines: list[str], line: int) -> list[str]:
    """The translators' comment that ends just above `line`, if there is one."""
    block: list[str] = []
    for text in map(str.strip, reversed(lines[: line - 1])):
        if not text.startswith("#"):
            break
        block.insert(0, text.removeprefix("#").strip())
        if text.startswith(NOTE):
            return [" ".join(block)]
    return []


class _Catalogue(Catalog):
    """Babel's catalogue without the dates and placeholder people of its usual header."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def updated(code: str, template: Catalog, old: bytes = b"") -> bytes:
    """The .po file for `code`: the template's texts, with the translations found in `old`."""
    merged = read_po(io.BytesIO(old), locale=code, abort_invalid=True)
    merged.update(template, no_fuzzy_matching=True)
    catalogue = _Catalogue(
        locale=code,
        header_comment=f"# Seka for Telegram: {NAMES[code]}. See docs/languages.md.",
        fuzzy=False,
    )
    for message in merged:
        if message.id:
            catalogue[message.id] = message
    output = io.BytesIO()
    # With no file names in it, a catalogue does not change when a module is renamed.
    write_po(output, catalogue, width=100, no_location=True)
    return output.getvalue().rstrip() + b"\n"


def untranslated(po: bytes) -> list[str]:
    """The English of each entry that is empty, lacks a plural form or is marked fuzzy."""
    return [
        message.id if isinstance(message.id, str) else message.id[0]
        for message in read_po(io.BytesIO(po))
        if message.id
        and (
            message.fuzzy
            or not message.string
            or (message.pluralizable and not all(message.string))
        )
    ]


def main(package: Path = FOLDER.parent, folder: Path = FOLDER) -> None:
    template = source_texts(package)
    for code in CODES:
        path = folder / f"{code}.po"
        po = updated(code, template, path.read_bytes() if path.exists() else b"")
        path.write_bytes(po)
        missing = untranslated(po)
        print(f"{path.name}: {len(template)} texts, {len(missing)} to translate")
        for text in missing:
            print(f"  {text}")


if __name__ == "__main__":
    main()
