"""Commands that take nothing after them. What is put there anyway is never dropped unsaid."""

from collections.abc import Awaitable, Callable

from tgbot.chat.handlers.request import Request
from tgbot.play.amounts import IDLE_WORDS

CommandHandler = Callable[[Request, str], Awaitable[None]]
_Plain = Callable[[Request], Awaitable[None]]


def says_more(argument: str) -> bool:
    return not IDLE_WORDS.issuperset(argument.lower().split())


def alone(name: str, handler: _Plain) -> CommandHandler:
    """For one that changes something, which the words may have meant otherwise."""

    async def command(request: Request, argument: str) -> None:
        if says_more(argument):
            request.tell_to_send_alone(name)
        else:
            await handler(request)

    return command


def regardless(name: str, handler: _Plain) -> CommandHandler:
    """For one that only shows something."""

    async def command(request: Request, argument: str) -> None:
        if says_more(argument):
            _ = request.language
            request.tell(_("I ignored what came after {command}.", command=f"<code>/{name}</code>"))
        await handler(request)

    return command
