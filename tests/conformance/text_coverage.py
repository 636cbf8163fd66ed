"""Find the catalogue's texts that never reached Telegram."""

import html
import json
from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from tgbot.chat.handlers.reading import _words as command_words
from tgbot.languages.language import Language, language
from tgbot.pictures import chips
from tgbot.play.action import Offer
from tgbot.play.text.words import sentence_case

_DRAWN = "on a chart's axis"
# Written outside tgbot/miniapp, yet no chat says them. A scene looks for each in a page's frames.
SAID_ON_THE_PAGE = (
    "One reaction at a time.",
    "End the game",
    "This ends the game for everyone. Tap again to close the table.",
    "The lower hand folds, or on a tie the one who asked.",
    "A tie at {points}, so the one who asked folds.",
)


@contextmanager
def noting_wordings():
    """Gives what each text has been turned into, by language code and English text."""
    wordings, sources = defaultdict(set), {}

    def noting(look_up):
        def noted(self, text, /, *more, **blanks):
            wording = look_up(self, text, *more, **blanks)
            wordings[self.code, text].add(wording)
            sources[self.code, wording] = text
            return wording

        return noted

    def warning(offer, _, amount, fill_in=Offer.warning_for):
        """A warning is looked up with its move still blank."""
        said, label = fill_in(offer, _, amount), offer.label_for(_, amount)
        for _least, blank in offer.warnings:
            if said == blank.replace("{move}", label):
                wordings[_.code, sources[_.code, blank]].add(said)
        return said

    def chart(title, axis, *rest, draw=chips.chips_chart):
        wordings[_DRAWN].add(axis)
        return draw(title, axis, *rest)

    # The bot caches wordings by `Language`, so those of earlier tests would hide look-ups.
    language.cache_clear()
    command_words.cache_clear()
    with (
        patch.object(Language, "__call__", noting(Language.__call__)),
        patch.object(Language, "plural", noting(Language.plural)),
        patch.object(Offer, "warning_for", warning),
        patch.object(chips, "chips_chart", chart),
    ):
        yield wordings


def unsent(template, code, wordings, calls):
    """A text counts only if it was looked up, and the whole result stands in a call.

    A word that is only ever shown as a button, such as "today", stands there with a capital.
    The name of a chart's axis is sent in its picture.
    """
    sent = "\0".join({text for call in calls for text in _strings(dict(call.params))})
    sent += html.unescape(sent)
    entries = (entry for entry in template if entry.id and not _is_for_the_page(entry))
    texts = (entry.id[0] if entry.pluralizable else entry.id for entry in entries)
    labels = {label for call in calls for label in _labels(call)}

    def is_sent(wording):
        is_label = sentence_case(language(code), wording) in labels
        return wording in sent or is_label or wording in wordings.get(_DRAWN, ())

    return {text for text in texts if not any(map(is_sent, wordings.get((code, text), ())))}


def _is_for_the_page(entry):
    """What only the Mini App says never goes through Telegram."""
    is_its_own = {"/miniapp/" in file for file, _line in entry.locations} == {True}
    return is_its_own or entry.id in SAID_ON_THE_PAGE


def _labels(call):
    rows = json.loads(call.string("reply_markup") or "{}").get("inline_keyboard", [])
    return (button["text"] for row in rows for button in row)


def _strings(value):
    match value:
        case str() if value.startswith(('{"', "[{")):
            yield from _strings(json.loads(value))
        case str() if value.startswith("https://t.me/share/url?"):
            yield from dict(parse_qsl(urlsplit(value).query)).values()
        case str():
            yield value
        case dict():
            yield from _strings(list(value.values()))
        case list():
            for item in value:
                yield from _strings(item)
