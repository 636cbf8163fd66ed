"""The coach's answer in a private chat, and the button that stands for it in a group."""

import html

from tgbot.chat.render.buttons import Button, key
from tgbot.core.questions import AboutHand, Question
from tgbot.languages.language import Language
from tgbot.play.actions.asking import Review
from tgbot.play.coaching import title
from tgbot.telegram.api.outgoing import Outgoing


def answer_message(_: Language, question: Question, answer: str) -> Outgoing:
    return Outgoing(f"<b>{title(_, question)}</b>\n{html.escape(answer, quote=False)}")


def button_message(_: Language, secret: bytes, serial: int) -> Outgoing:
    """It serves each of that hand's players."""
    offer = Review().of_hand(_, serial)
    text = answer_message(_, AboutHand(serial), _("Tap to see yours. Nobody else will.")).html
    return Outgoing(text, [[key(secret, offer.label, Button(offer.do, value=offer.value))]])
