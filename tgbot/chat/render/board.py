"""All that a group sees of a quiet table: who plays, the last result, and the way in."""

from engine.group.record import TableRecord
from engine.group.views import TableView, recorded_table
from engine.hand.moves import PlayerId
from tgbot.chat.render.buttons import ANY_HAND, Button, key
from tgbot.chat.render.markup import name_html
from tgbot.chat.render.remarks import last_result
from tgbot.languages.language import Language
from tgbot.play.actions.joining import Join
from tgbot.play.actions.leaving import Leave
from tgbot.play.text.games import game_words
from tgbot.play.text.names import COMPUTER, sitter_labels
from tgbot.play.text.table import waiting_lines
from tgbot.telegram.api.outgoing import Key, Outgoing


def board_message(
    _: Language,
    view: TableView,
    secret: bytes,
    before: TableRecord | None,
    link: Key | None,
    unreached: list[PlayerId],
) -> Outgoing:
    title = [f"<b>{_(game_words(view.rules.game).title)}</b>"]
    title += [_("Tournament")] * bool(view.tournament) + [_("quiet table")]
    labels = sitter_labels(_, view.sitters)
    names = {player: name_html(label) for player, label in labels.items()}
    if view.ending:
        return Outgoing("\n".join([" · ".join(title), *waiting_lines(_, view, names)]))
    seated = [f"{COMPUTER} " * bool(s.level) + names[s.player] for s in view.seated()]
    lines = [_("Playing: {names}", names=_.listing(seated))] if seated else []
    if ended := view if view.hand and view.hand.outcome else before and recorded_table(before):
        lines += last_result(_, ended)
    keys = [
        key(secret, _("Join"), Button(Join.name, view.id, ANY_HAND), "primary"),
        key(secret, _("Leave"), Button(Leave.name, view.id, ANY_HAND)),
    ]
    lines.append(_("This table is played in private chats. Join takes you there."))
    if unreached:
        who = _.listing([names[player] for player in unreached])
        lines.append(_("{names}: tap Join, so that I can send you the table.", names=who))
    return Outgoing("\n".join([" · ".join(title), *lines]), [keys, [link]] if link else [keys])
