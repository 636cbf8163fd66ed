"""A group's document: all that a move needs, and nothing that grows with the group's past."""

from msgspec import Raw

from engine.group.state import Group
from engine.hand.moves import PlayerId
from engine.values import Stored, replace
from tgbot.core.stored.audience import Audience
from tgbot.core.stored.first_books import OldScores
from tgbot.core.stored.formats import Editable, Format
from tgbot.core.stored.parts import Head, join
from tgbot.core.stored.reach import Reach
from tgbot.core.stored.upgrades import group_to_2, group_to_3
from tgbot.store.parts import SEPARATOR, cut
from tgbot.store.protocol import Unreadable


class SyncMembership(Stored, frozen=True, tag="membership"):
    """Make a person's list of groups say whether this one knows their name."""

    person: str  # the key of that list
    player: PlayerId
    is_deletion: bool = False
    user: int = 0  # to be looked up again, once a change to their own chat would be spread here


class ForgetEverywhere(Stored, frozen=True, tag="forget"):
    user: int


class NoteDecision(Stored, frozen=True, tag="decision"):
    """Put it on the list of what a restore must repeat."""

    decision: str
    at: float


FollowUp = SyncMembership | ForgetEverywhere | NoteDecision
"""A write to another key. It is committed with its cause, so it survives a crash."""


class Document(Editable):
    stamp: str = ""  # new in every commit
    home: str | None = None  # set when this key is only a later name of another
    group: Group = Group()
    language: str | None = None
    follow_ups: list[FollowUp] = []
    screens: dict[str, Raw] = {}  # what each screen stores for itself, in a format of its own
    expires: float | None = None  # set while there is nothing in it worth keeping
    audience: Audience | None = None  # for live screens
    reach: Reach | None = None  # of a person's own chat. Earlier formats knew only open ones.
    page_pass: tuple[str, float] | None = None  # a page that this person has vouched for, and when
    history_widened_at: int = 0
    old_scores: OldScores | None = None  # of its accounts, until its books have been opened
    head: Head | None = None  # while it is stored in parts, and some have been left out

    def copy(self) -> "Document":
        """It shares only what cannot be edited, such as the game."""
        audience = self.audience and self.audience.copy()
        return replace(
            self, follow_ups=[*self.follow_ups], screens={**self.screens}, audience=audience
        )


class _DocumentFormat(Format[Document]):
    def decode(self, stored: bytes) -> Document:
        """With all its parts, if it has any."""
        if SEPARATOR not in stored:
            return super().decode(stored)
        head, *parts = cut(stored)
        document = self.with_parts(self.decode_head(head), parts)
        document.head = None
        return document

    def decode_head(self, head: bytes) -> Document:
        return super().decode(head)

    def with_parts(self, document: Document, parts: list[bytes]) -> Document:
        if document.head is None:
            raise Unreadable("its document is damaged")
        document.group = join(document.head, document.group, document.screens, parts)
        return document


DOCUMENT = _DocumentFormat("document", Document, [group_to_2, group_to_3])
