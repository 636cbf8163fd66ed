"""The message that ends a tournament, and the button to the ladder."""

from collections.abc import Mapping

from engine.computer.ladder import LADDER
from engine.computer.names import computer_name
from engine.group.record import Progress
from engine.hand.moves import PlayerId
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.markup import HTML
from tgbot.chat.render.rematch import rematch_key
from tgbot.chat.state.posts import Summary
from tgbot.languages.language import Language
from tgbot.play.text.night import places_blocks
from tgbot.play.text.tournaments import end_title, match_label
from tgbot.telegram.api.outgoing import Outgoing


def ladder_key(_: Language, secret: bytes, rung: int) -> dict[str, str]:
    button = Button(Callback.LADDER, value=str(min(rung, len(LADDER) - 1)))
    return key(secret, match_label(_, rung), button, "success")


def places_message(
    _: Language, secret: bytes, summary: Summary, progress: Progress, names: Mapping[PlayerId, str]
) -> Outgoing:
    hands = _.plural("{count} hand", "{count} hands", summary.night.hands)
    places, struck = summary.places, summary.night.struck
    blocks = places_blocks(_, HTML, places, names, progress.rung, summary.is_played_out, struck)
    text = "\n\n".join([f"<b>{end_title(_, progress.rung)}</b> · {hands}", *blocks])
    if progress.rung is None:
        return Outgoing(text, [[rematch_key(_, secret, summary)]])
    has_won = summary.is_won and not computer_name(summary.places[0][1])
    return Outgoing(text, [[ladder_key(_, secret, progress.rung + has_won)]])
