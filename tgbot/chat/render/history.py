"""A past hand, replayed move by move or as a proof."""

import json
from collections.abc import Mapping

from engine import proof
from engine.hand.moves import PlayerId
from engine.hand.views import proof_content
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.markup import HTML
from tgbot.core.stored.history import PastHand
from tgbot.languages.language import Language
from tgbot.play.text.history import replay
from tgbot.play.text.names import distinct
from tgbot.telegram.api.outgoing import File, Outgoing


def history_message(
    _: Language, secret: bytes, hands: list[PastHand], at: int, names: Mapping[PlayerId, str]
) -> Outgoing:
    """Replay `hands[at]`, with buttons to its neighbours. The hands are newest first."""
    neighbours = [(at + 1, f"‹ {_('Earlier')}"), (at - 1, f"{_('Later')} ›")]
    row = [
        key(secret, label, Button(Callback.HISTORY, value=str(hands[to].serial)))
        for to, label in neighbours
        if 0 <= to < len(hands)
    ]
    return Outgoing(replay(_, HTML, hands[at], names), [row] if row else [])


def proof_refused(_: Language) -> Outgoing:
    return Outgoing(
        _("The proof is a file, and I may not send files here. An admin can allow them.")
    )


def proof_message(_: Language, past: PastHand, names: Mapping[PlayerId, str]) -> Outgoing:
    labels = distinct(_, (names[player.id] for player in past.hand.players))
    content = proof_content(past.hand, past.opening, past.serial, labels)
    digest = bytes.fromhex(content["digest"])
    name = f"seka-hand-{past.serial}.json"
    caption = _(
        "Proof of hand {number}. Its seal is {digest}, as the table showed before the "
        "deal. Unshown cards stay secret. Check it on any computer: {command}",
        number=past.shown_as,
        digest=f"<code>{proof.seal_text(digest)}</code>",
        command=f"<code>seka verify {name}</code>",
    )
    file = json.dumps(content, ensure_ascii=False, indent=2) + "\n"
    return Outgoing(caption, document=File(name, file.encode()))
