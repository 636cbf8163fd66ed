"""Cutting the next deck."""

import html

from engine.group import commands
from tgbot.chat.handlers.request import Request
from tgbot.chat.state import posts
from tgbot.play.action import Declined

_LONGEST_CUT = 32


async def cut_command(request: Request, argument: str) -> None:
    _, table = request.language, request.table_here()
    if not 0 < len(argument) <= _LONGEST_CUT:
        raise Declined(
            _(
                "Add a word of up to {letters} letters, like this: {example}",
                letters=_LONGEST_CUT,
                example=f"/cut {_('banana')}",
            )
        )
    request.apply(commands.Cut(table.id, request.player, argument))
    text = _(
        "The deck {digest} is cut with: {words}",
        digest=f"<code>{table.next_digest.hex()[:8]}</code>",
        words=", ".join(f"<code>{html.escape(word)}</code>" for word in (*table.cuts, argument)),
    )
    request.announce(table.id, posts.Notice(f"✂️ {text}", about="cut"))
