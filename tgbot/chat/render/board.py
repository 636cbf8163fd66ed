"""All that a group sees of quiet tables: who plays, how it stands, and the way in."""

from collections.abc import Container, Mapping

from engine.group.views import GroupView, TableView, recorded_table
from engine.hand.moves import PlayerId
from tgbot.chat.render.buttons import ANY_HAND, Button, key
from tgbot.chat.render.markup import HTML, mention_html, name_html
from tgbot.chat.render.organising import organiser_key
from tgbot.chat.render.remarks import last_result
from tgbot.chat.state.copies import is_reached
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.posts import Cause, Invitation
from tgbot.chat.state.record import Chat
from tgbot.languages.language import Language
from tgbot.play.actions.joining import Join
from tgbot.play.actions.leaving import Leave
from tgbot.play.text.games import game_words
from tgbot.play.text.gathering import line_notes, overview, some_of
from tgbot.play.text.names import COMPUTER, distinct, sitter_labels
from tgbot.play.text.table import paused, waiting_lines
from tgbot.play.text.words import addressed
from tgbot.telegram.api.outgoing import Key, Outgoing


def board_message(
    _: Language,
    group: GroupView,
    view: TableView,
    chat: Chat,
    message: HandMessage,
    link: Key | None,
    viewers: Container[PlayerId] = (),
) -> Outgoing:
    title = [f"<b>{_(game_words(view.rules.game).title)}</b>"]
    title += [_("Tournament")] * bool(view.tournament) + [_("quiet table")] * (not view.label)
    labels = sitter_labels(_, view.sitters)
    names = {player: name_html(label) for player, label in labels.items()}
    if view.ending:
        return Outgoing("\n".join([" · ".join(title), *waiting_lines(_, view, names)]))
    if view.label:
        tables = [group.table(each) for each in group.beside(view.id)]
        tables = [table for table in tables if group.status(table.id).is_quiet]
        lines = overview(_, HTML, group, view.id)
    else:
        tables, before = [view], chat.result_before(message)
        lines = playing_line(_, view)
        if ended := view if view.hand and view.hand.outcome else before and recorded_table(before):
            lines += last_result(_, ended)
        lines += line_notes(_, HTML, view)
    lines += [paused(_)] * view.is_paused
    if (
        view.label
        and view.tournament
        and not any(n.present for n in view.gathering.counts.values())
    ):
        lines.append("⏸ " + _("The tournament is paused. To go on, tap Join."))
        lines.append(_("After 15 minutes, the chips decide it."))
    elif not view.label:
        lines.append(_("This table is played in private chats. Join takes you there."))
    elif view.tournament and not view.tournament.takes_entries:
        lines.append(_("Entry has closed. If you are in it, Join takes you to your table."))
    elif view.tournament:
        lines.append(_("Join enters you, and takes you to your table in private."))
    else:
        lines.append(_("Join finds you a seat. Extra tables are played in private chats."))
    lines += unreached_note(_, chat, group, tables or [view], viewers)
    keys = [
        _join_key(_, chat.secret, view),
        key(chat.secret, _("Leave"), Button(Leave.name, view.id, ANY_HAND)),
    ]
    others = [*filter(None, [link]), organiser_key(_, chat.secret, view)]
    return Outgoing("\n".join([" · ".join(title), *lines]), [keys, others])


def playing_line(_: Language, view: TableView) -> list[str]:
    labels = sitter_labels(_, view.sitters)
    seated = [f"{COMPUTER} " * bool(s.level) + name_html(labels[s.player]) for s in view.seated()]
    return [_("Playing: {names}", names=_.listing(seated))] if seated else []


def unreached_note(
    _: Language,
    chat: Chat,
    group: GroupView,
    tables: list[TableView],
    viewers: Container[PlayerId] = (),
) -> list[str]:
    seated = (s for table in tables for s in table.seated() if group.is_seated(s.player))
    names = {sitter.player: sitter.name for sitter in seated if not sitter.kicked}
    if tables[0].tournament:
        names |= zip(tables[0].gathering.line, tables[0].line, strict=True)
    unreached = [n for p, n in names.items() if not is_reached(chat, viewers, p)]
    who = some_of(_, HTML, distinct(_, unreached))
    return [tap_join(_, who)] * bool(who)


def tap_join(_: Language, names: str) -> str:
    return _("{names}: tap Join, so that I can send you the table.", names=names)


def seated_message(
    _: Language,
    secret: bytes,
    view: TableView,
    players: list[PlayerId],
    must_join: bool,
    mentions: bool,
) -> Outgoing:
    """For someone whose wait in line is over, or those whose table is going private."""
    labels = sitter_labels(_, view.sitters)
    called = [s for s in view.seated() if mentions and s.player in players]
    who = [mention_html(labels[s.player], s.contact) for s in called]
    if must_join and mentions:
        text = tap_join(_, _.listing(who))
        return Outgoing(f"🔔 {text}", [[_join_key(_, secret, view)]])
    return Outgoing("🔔 " + addressed(_, who, _("a seat is free, and it is yours.")))


def loss_text(_: Language, cause: Cause) -> str:
    return {
        Cause.SEAT_LOST: _("Your seat has gone to someone who was waiting."),
        Cause.LINE_CLOSED: _("The table closed before a seat was free."),
        Cause.UNREACHED: _("I could not write to you in private, so I did not keep your place."),
    }[cause]


def loss_message(
    _: Language, post: Invitation, names: Mapping[PlayerId, str], mentions: bool
) -> Outgoing:
    """For a group. A mention with no sound marks the chat for them, and disturbs nobody else."""
    labels = zip(
        distinct(_, map(names.__getitem__, post.contacts)), post.contacts.values(), strict=True
    )
    who = [mention_html(name, user) if mentions else name_html(name) for name, user in labels]
    return Outgoing(addressed(_, who, loss_text(_, post.cause)))


def _join_key(_: Language, secret: bytes, view: TableView) -> Key:
    return key(secret, _("Join"), Button(Join.name, view.id, ANY_HAND), "primary")
