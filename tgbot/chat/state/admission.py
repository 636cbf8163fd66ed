"""Who may come into a club. A restore repeats what its founder has decided since the backup."""

import hashlib
from collections.abc import Mapping

from engine.group import commands
from engine.hand.moves import PlayerId
from tgbot.chat.state.clubs import LINK_BYTES
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Change

_LINK, _OUT, _IN = "link", "out", "in"


def replace_link(change: Change) -> None:
    _set_link(chat_of(change), change.now)
    change.outlast_restores(_LINK)


def remove(change: Change, player: PlayerId) -> None:
    _remove(change, player)
    change.outlast_restores(f"{_OUT}:{change.pseudonym(player)}")


def let_back(change: Change, player: PlayerId) -> None:
    _let_back(change, player)
    change.outlast_restores(f"{_IN}:{change.pseudonym(player)}")


def decide_again(change: Change, decisions: Mapping[str, float]) -> None:
    """Someone who came after the backup is known only by their pseudonym, which bars them too."""
    for decision in sorted(decisions, key=decisions.__getitem__):
        chat, (verb, _colon, code) = chat_of(change), decision.partition(":")
        known = (p for p in (*chat.people, *chat.club.removed) if change.pseudonym(p) == code)
        player = next(known, PlayerId(code))
        if verb == _LINK and chat.club.link:
            _set_link(chat, decisions[decision])
        elif verb == _OUT and player not in chat.club.removed:
            _remove(change, player)
        elif verb == _IN and player in chat.club.removed:
            _let_back(change, player)


def _set_link(chat: Chat, at: float) -> None:
    """The time is all that a restore needs to find it again, and is no use without the secret."""
    digest = hashlib.blake2b(repr(at).encode(), key=chat.secret, person=b"club link").digest()
    chat.club.link = digest[:LINK_BYTES]
    for message in chat.messages:
        if message.final is None:
            message.spoil()  # A lobby's button shares the link.


def _remove(change: Change, player: PlayerId) -> None:
    """They finish their hand. In a tournament, their chips play on without them."""
    chat_of(change).club.removed.append(player)
    for table in change.view.claims_of(player):
        has_begun = change.view.entrants(table) and change.view.table(table).has_begun
        change.apply((commands.Leave if has_begun else commands.Kick)(table, player))


def _let_back(change: Change, player: PlayerId) -> None:
    chat_of(change).club.removed.remove(player)
    if player in change.view.kept_out:
        change.apply(commands.LetIn(player))
