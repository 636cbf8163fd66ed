"""Seating computers, by the typed command."""

import re

from engine.computer.level import Level
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.tables import open_table
from tgbot.play.action import Declined
from tgbot.play.actions.computers import AddComputer
from tgbot.play.numbers import parse_amount
from tgbot.play.text import words


async def addbot_command(request: Request, argument: str) -> None:
    _, _sender = request.language, request.person  # Only a person can seat one.
    levels = {word: level for level in Level for word in (level.value, _(words.LEVELS[level]))}
    before, digits, after = [*re.split(r"(-?\d+)", argument.lower(), maxsplit=1), "1", ""][:3]
    level = levels.get(f"{before} {after}".strip(" ,.") or Level.NORMAL)
    count = parse_amount(digits)
    if level is None or not count:
        typed = [*map(_, words.LEVELS.values()), f"5 {_(words.LEVELS[Level.EASY])}"]
        example = ", ".join(f"/addbot {each}" for each in typed)
        raise Declined(_("Choose a level, like this: {example}", example=example))
    if request.view.table_in(request.topic) is None:
        await open_table(request)
    table = request.table_here()
    for seated in range(count):
        try:
            await request.act(AddComputer, table.id, level)
        except Refused as refused:
            if not (seated and refused.reason is Reason.TABLE_FULL):
                raise
            text = _("That is too many, so I seated none. Free seats: {count}.", count=seated)
            raise Declined(text) from None
