"""Nothing that a newer release stored is dropped, and no view is ever stored."""

import copy
import json
from pathlib import Path

import msgspec
import pytest

from tests.support.party import story
from tgbot.chat.state.following import CHAT
from tgbot.chat.state.message import SHELVED
from tgbot.core.stored import deletions
from tgbot.core.stored.accounts import ACCOUNT, TALLY
from tgbot.core.stored.books import BOOKS
from tgbot.core.stored.champions import CHAMPIONS
from tgbot.core.stored.document import DOCUMENT
from tgbot.core.stored.history import PAST_HAND
from tgbot.core.stored.memberships import MEMBERSHIPS, PREFIX
from tgbot.core.stored.night import NIGHT
from tgbot.core.stored.parts import PART
from tgbot.core.stored.seasons import SEASONS
from tgbot.store.archive import read_archive
from tgbot.store.parts import SEPARATOR
from tgbot.store.protocol import Commit, Snapshot, Unreadable

RECORDS = {
    "account": ACCOUNT,
    "tally": TALLY,
    "hand": PAST_HAND,
    "night": NIGHT,
    "books": BOOKS,
    "seasons": SEASONS,
    "champions": CHAMPIONS,
}
FORMATS = [DOCUMENT, CHAT.format, SHELVED, PART, MEMBERSHIPS, deletions.COUNT, *RECORDS.values()]


def rewritten(kind, stored):
    value = kind.decode(stored)
    if kind is DOCUMENT:
        value.screens["chat"] = msgspec.Raw(rewritten(CHAT.format, bytes(value.screens["chat"])))
    return kind.encode(value)


def everything_in(folder):
    with (folder / "backup.jsonl").open("rb") as file:
        for entry in read_archive(file):
            if isinstance(entry, Snapshot) and entry.key == deletions.KEY:
                assert deletions.entries_in(entry)  # They are bare times, with no fields.
                yield deletions.COUNT, entry.document
            elif isinstance(entry, Snapshot):
                yield MEMBERSHIPS if entry.key.startswith(PREFIX) else DOCUMENT, entry.document
                for name, value in entry.records.items():
                    yield RECORDS[name.partition(":")[0]], value


def objects_in(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if type(node) is list else ():
        yield from objects_in(child)


@pytest.mark.parametrize("number", range(1, DOCUMENT.number + 1))
def test_a_field_added_anywhere_is_kept_or_refused(number):
    tried = 0
    for kind, stored in everything_in(Path(__file__).with_name(str(number))):
        assert rewritten(kind, rewritten(kind, stored)) == rewritten(kind, stored)
        original = [json.loads(piece[piece.find(b"{") :]) for piece in stored.split(SEPARATOR)]
        for at in range(len(list(objects_in(original)))):
            newer, tried = copy.deepcopy(original), tried + 1
            list(objects_in(newer))[at]["from_the_future"] = 1
            pieces = (json.dumps(each, separators=(",", ":")).encode() for each in newer)
            try:
                assert b"from_the_future" in rewritten(kind, (SEPARATOR + b"name ").join(pieces))
            except Unreadable:
                continue
    assert tried > 90


@pytest.mark.parametrize("kind", FORMATS, ids=lambda kind: kind.name)
def test_every_stored_type_refuses_unknown_fields_and_none_is_a_view(kind):
    _schemas, structs = msgspec.json.schema_components([kind.kind])
    for name, schema in structs.items():
        assert "View" not in name
        if "properties" in schema:
            assert schema["additionalProperties"] is False, name


@pytest.mark.parametrize("kind", FORMATS, ids=lambda kind: kind.name)
def test_a_newer_format_is_named(kind):
    with pytest.raises(Unreadable, match=f"its {kind.name} has format {kind.number + 1}"):
        kind.decode(b'{"format":%d,"x":1}' % (kind.number + 1))


@story()
async def test_the_notes_of_a_screen_that_this_release_lacks_ride_along(party):
    await party.deal()
    store, notes = party.stage.store, {"format": 7, "sockets": [1, 2]}
    old = await store.load(party.key)
    document = json.loads(old)
    document["screens"]["hologram"] = notes
    await store.commit(Commit(party.key, old, json.dumps(document).encode()))
    await party.play("Anna Bet 10")
    assert json.loads(await store.load(party.key))["screens"]["hologram"] == notes
