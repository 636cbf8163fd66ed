"""Questions about the table in play: whom to unseat, and for how much."""

from engine.group.views import TableView
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.chat.render.markup import mention_html
from tgbot.languages.language import Language
from tgbot.play.amounts import plain_amounts
from tgbot.play.text import words
from tgbot.play.text.names import COMPUTER, name_plain, sitter_labels
from tgbot.telegram.api.outgoing import Outgoing


def kick_message(_: Language, secret: bytes, view: TableView, lists_people: bool) -> Outgoing:
    labels = sitter_labels(_, view.sitters)
    keys = [
        key(
            secret,
            (f"{COMPUTER} " if sitter.level else "") + name_plain(labels[sitter.player]),
            Button(Callback.KICK, view.id, value=str(sitter.order)),
        )
        for sitter in view.seated()
        if lists_people or sitter.level
    ]
    cancel = key(secret, _("Cancel"), Button(Callback.KICK, view.id))
    return Outgoing(_("Who gives up their seat?"), [*in_rows(keys, 2), [cancel]])


def amount_prompt(_: Language, view: TableView, again: bool) -> Outgoing:
    mover = view.mover
    assert view.hand is not None and mover is not None
    usual = plain_amounts(view.hand)
    name = mention_html(sitter_labels(_, view.sitters)[mover.player], mover.contact)
    text = _("{name}, reply with your amount: {moves}.", name=name, moves=words.ranges(_, usual))
    if again:
        text = f"{_('That does not fit.')} {text}"
    for other in (option for option in view.hand.options if option.low and option not in usual):
        example = f"<code>{words.move_label(_, other.kind, other.low)}</code>"
        text += "\n" + _("Or name the move, like this: {example}", example=example)
    return Outgoing(text, asks_for_reply=True)
