"""A picture of the cards, for a great hand or a big bank."""

from collections.abc import Mapping

from engine.hand.moves import PlayerId
from engine.hand.views import recorded_view
from tgbot.chat.render.markup import legend, name_html
from tgbot.core.stored.history import PastHand
from tgbot.languages.language import Language
from tgbot.play.text import words
from tgbot.play.text.names import distinct
from tgbot.telegram.api.outgoing import File, Outgoing

_MOST_HANDS = 3


def showdown_message(_: Language, past: PastHand, names: Mapping[PlayerId, str]) -> Outgoing:
    from tgbot.pictures.showdown import Shown, showdown_marks, showdown_picture

    hand, outcome = recorded_view(past.hand), past.hand.outcome
    labels = distinct(_, (names[player.id] for player in hand.players))
    winners = sorted(outcome.pots[0].shares)
    seats = sorted(outcome.shown, key=lambda seat: -hand.shown[seat].strength)[:_MOST_HANDS]
    hands = [
        Shown(labels[s], hand.shown[s].cards, words.worth(_, hand.shown[s]), s in winners)
        for s in seats
    ]
    title = _("The bank was {amount}.", amount=hand.bank).rstrip(".")
    picture = showdown_picture(title, hands, hand.rules.game.joker)
    who = _.listing([name_html(labels[seat]) for seat in winners])
    caption = [f"✨ {who}: {words.worth(_, hand.shown[winners[0]])}"]
    caption += legend(showdown_marks(hands), [shown.name for shown in hands])
    return Outgoing("\n".join(caption), photo=File("cards.jpg", picture))
