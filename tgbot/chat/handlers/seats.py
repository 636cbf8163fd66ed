"""Seating a computer, by its typed command."""

from engine.computer.level import Level
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.tables import open_table
from tgbot.play.action import Declined
from tgbot.play.actions.computers import AddComputer
from tgbot.play.text import words


async def addbot_command(request: Request, argument: str) -> None:
    _, _sender = request.language, request.person  # Only a person can seat one.
    levels = {word: level for level in Level for word in (level.value, _(words.LEVELS[level]))}
    level = levels.get(argument.lower() or Level.NORMAL)
    if level is None:
        example = ", ".join(f"/addbot {_(word)}" for word in words.LEVELS.values())
        raise Declined(_("Choose a level, like this: {example}", example=example))
    table = request.view.table_in(request.topic) or await open_table(request)
    await request.act(AddComputer, table.id, level)
