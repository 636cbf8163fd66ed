"""Carry a page's tap out, once however often it is sent."""

import hashlib

import msgspec
from msgspec import Struct

from engine.refusal import Reason, Refused
from tgbot.core.groups import Groups
from tgbot.core.questions import Question
from tgbot.core.screens import Change, Reading
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import Language
from tgbot.miniapp.frames import Tap
from tgbot.miniapp.session import Session
from tgbot.play.action import Actor, Declined, Weight
from tgbot.play.offers import carry_out, focus_of, warning
from tgbot.play.text.refusals import refusal_to


class Answer(Struct, array_like=True):
    """As it is kept in the tap's receipt."""

    refusal: str | None = None
    note: str | None = None
    question: Question | None = None  # for the coach


class _WatcherRefused(Exception):
    """Ends a change without a commit, so that no move waits for a watcher's taps."""


_read_answer = msgspec.json.Decoder(Answer).decode


def request_id(session: Session, tap: Tap) -> int:
    """The same on every copy. It is negative, so it is never the id of an update."""
    text = f"{session.identity.person.id}:{session.id}:{tap.id}"
    return -1 - int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())


async def commit_tap(
    _: Language, groups: Groups, session: Session, tap: Tap
) -> tuple[Answer, Reading | None]:
    """Returns the group too, unless nothing was committed."""
    person = session.identity.person
    actor = Actor(session.player, person.id, person.name, session.place)

    async def edit(change: Change) -> None:
        try:
            _warn_if_dealt_since(_, change, actor, tap)
            told = await carry_out(_, change, actor, tap.choice)
            note = None if told.weight is Weight.ECHO else told.text
            answer = Answer(note=note, question=told.question)
        except (Refused, Declined) as error:
            change.require_whole()
            change.undo()
            answer = Answer(_why_not(_, error, change, actor))
            if _is_watcher(change, actor):
                raise _WatcherRefused(answer.refusal) from None
        change.answer = msgspec.json.encode(answer)
        await change.see(actor.player, actor.name)

    request = request_id(session, tap)
    try:
        changed = await groups.change(session.key, edit, request, focus_of(tap.do, person.id))
    except _WatcherRefused as refused:
        return await refuse(groups, session, tap, str(refused)), None
    return _read_answer(changed.answer), changed


async def refuse(groups: Groups, session: Session, tap: Tap, why: str) -> Answer:
    """With no commit. It may have counted already, and have been sent again since."""
    first = await groups.answer_to(session.key, request_id(session, tap))
    return _read_answer(first) if first else Answer(why)


def _why_not(_: Language, error: Refused | Declined, change: Change, actor: Actor) -> str:
    if isinstance(error, Declined):
        return str(error)
    if error.reason is Reason.STALE:  # The page has redrawn by now, and shows no old button.
        return _("Too late: the table had moved on, so that tap did not count.")
    return refusal_to(_, error.reason, change.view, actor.player, is_club(int(change.key)))


def _warn_if_dealt_since(_: Language, group: Reading, actor: Actor, tap: Tap) -> None:
    """The page could not give a warning that a deal has only just brought."""
    table = group.view.tables.get(tap.table)
    if (
        table
        and table.number == tap.hand + 1
        and (text := warning(_, group.view, actor.player, tap.choice))
    ):
        raise Declined(text)


def _is_watcher(group: Reading, actor: Actor) -> bool:
    return group.view.table_of(actor.player) is None
