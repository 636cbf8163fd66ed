"""A past hand, replayed move by move or as a proof."""

import json
from collections.abc import Mapping

from engine import proof
from engine.hand.moves import PlayerId
from engine.hand.views import proof_content, recorded_view
from tgbot.chat.render import words
from tgbot.chat.render.buttons import Action, Button, key
from tgbot.chat.render.games import game_words
from tgbot.chat.render.names import distinct, name_html
from tgbot.chat.render.result import duel_line, verdict, winnings
from tgbot.core.stored.history import PastHand
from tgbot.languages.language import Language
from tgbot.telegram.api.outgoing import File, Outgoing

# Telegram ignores the markup past 100 entities, and an unmarked name may turn into a link.
_MOST_MOVES = 45
# Of a message's 4,096 characters, eleven shown hands and their verdict can take nearly half.
_ROOM_FOR_MOVES = 2000


def history_message(
    _: Language, secret: bytes, hands: list[PastHand], at: int, names: Mapping[PlayerId, str]
) -> Outgoing:
    """Replay `hands[at]`, with buttons to its neighbours. The hands are newest first."""
    past = hands[at]
    hand, outcome = recorded_view(past.hand), past.hand.outcome
    who = [name_html(label) for label in distinct(_, (names[p.id] for p in hand.players))]

    title = [f"<b>{_('History')}</b>", _("hand {number}", number=past.serial)]
    if (game := game_words(hand.rules.game).title) != "Seka":
        title.append(_(game))
    if hand.carried:
        title.append(_("svara"))
    log = [
        f"{who[played.seat]} · {words.move_made(_, played)}"
        + (f". {duel_line(_, duel, who)}" if duel else "")
        for played, duel in hand.story()[2 * len(hand.duels) - _MOST_MOVES :]
    ]
    while sum(map(len, log)) > _ROOM_FOR_MOVES:
        del log[0]
    moves = [_("{name} deals.", name=who[hand.dealer])]
    if earlier := hand.moves - len(log):
        moves.append("… " + _.plural("{count} earlier move", "{count} earlier moves", earlier))
    moves += log
    ends = []
    for seat, name in enumerate(who):
        cards = [words.shown_cards(_, hand.shown[seat])] if seat in hand.shown else []
        if parts := cards + winnings(_, hand, outcome, seat):
            ends.append(" · ".join([name, *parts]))
    bank = _("The bank was {amount}.", amount=hand.bank)
    blocks = [" · ".join(title), "\n".join(moves), "\n".join(ends)]
    blocks.append(f"{bank} {verdict(_, hand, outcome, who)}")

    neighbours = [(at + 1, f"‹ {_('Earlier')}"), (at - 1, f"{_('Later')} ›")]
    row = [
        key(secret, label, Button(Action.HISTORY, value=str(hands[to].serial)))
        for to, label in neighbours
        if 0 <= to < len(hands)
    ]
    return Outgoing("\n\n".join(blocks), [row] if row else [])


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
        number=past.serial,
        digest=f"<code>{proof.seal_text(digest)}</code>",
        command=f"<code>seka verify {name}</code>",
    )
    file = json.dumps(content, ensure_ascii=False, indent=2) + "\n"
    return Outgoing(caption, document=File(name, file.encode()))
