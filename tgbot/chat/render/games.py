"""Choosing a game in a lobby."""

from engine.group.views import TableView
from engine.rules import Limits
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.languages.language import Language
from tgbot.play.text.games import GAME_WORDS, game_numbered
from tgbot.telegram.api.outgoing import Outgoing


def number_hint(_: Language, typed: Limits | None) -> str | None:
    """`/seka 21` sets the minimum, but whoever sent it may have meant the game of 21 cards."""
    if typed is None or not typed.usual_maximum:
        return None
    if (game := game_numbered(str(typed.minimum))) is None:
        return None
    return "💡 " + _(
        "{amount} is the minimum bet here. For {game} with the usual bets, "
        "send /stop and then {command}",
        amount=typed.minimum,
        game=_(GAME_WORDS[game].name),
        command=f"<code>/seka {_(GAME_WORDS[game].name)}</code>",
    )


def game_menu(_: Language, secret: bytes, view: TableView) -> Outgoing:
    lines = [f"<b>{_(words.name)}</b>: {_(words.known_by)}" for words in GAME_WORDS.values()]
    keys = [
        key(
            secret,
            ("✓ " if game == view.rules.game_key else "") + _(words.name),
            Button(Callback.GAME, view.id, value=game),
        )
        for game, words in GAME_WORDS.items()
    ]
    return Outgoing("\n\n".join(lines), in_rows(keys, 2))
