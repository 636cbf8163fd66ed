"""An edited command is answered, and never carried out.

Its first wording may have counted already, and the turn that it was typed in may be over.
"""

from tgbot.chat.handlers import plan_replies
from tgbot.chat.handlers.reading import Command
from tgbot.chat.handlers.request import Request
from tgbot.play.action import Declined
from tgbot.play.amounts import read_move


def declined(command: Command, text: str) -> Command:
    async def decline(request: Request, argument: str) -> None:
        _, table = request.language, request.user and request.view.table_of(request.player)
        is_move = table and read_move([request.group_language], text)
        is_answer = request.chat.calendar.drafts and plan_replies.is_answer(_, text, False)
        if command.name or is_move or is_answer or request.chat.is_private:  # The rest is talk.
            is_mover = table and table.mover and table.mover.player == request.player
            request.table_id = table.id if table and is_mover else 0
            raise Declined(_("An edit does not count. Send it as a new message."))

    return command._replace(handler=decline)
