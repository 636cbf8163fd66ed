"""The question to a player who wants to type an amount."""

from engine.group.views import TableView
from tgbot.chat.render.markup import mention_html
from tgbot.languages.language import Language
from tgbot.play.amounts import plain_amounts
from tgbot.play.text import words
from tgbot.play.text.names import sitter_labels
from tgbot.telegram.api.outgoing import Outgoing


def amount_prompt(_: Language, view: TableView, again: bool, in_private: bool) -> Outgoing:
    mover = view.mover
    assert view.hand is not None and mover is not None
    usual = plain_amounts(view.hand)
    name = mention_html(sitter_labels(_, view.sitters)[mover.player], mover.contact)
    text = _("reply with your amount: {moves}.", moves=words.ranges(_, usual))
    text = words.addressed(_, [] if in_private else [name], text, ",")
    if again:
        text = f"{_('That does not fit.')} {text}"
    for other in (option for option in view.hand.options if option.low and option not in usual):
        example = f"<code>{words.move_label(_, other.kind, other.low)}</code>"
        text += "\n" + _("Or name the move, like this: {example}", example=example)
    return Outgoing(text, asks_for_reply=True)
