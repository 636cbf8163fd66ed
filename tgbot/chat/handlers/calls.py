"""Being called in private: saying so, and stopping it. These change a person's own chat."""

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.private import calls_text
from tgbot.chat.state import posts
from tgbot.core.stored.reach import Reach


def call_me(request: Request) -> None:
    request.change.set_reach(Reach.OPEN)
    request.show(posts.CallsHere())


def choose(request: Request, button: Button) -> Feedback:
    request.change.set_reach(reach := Reach(button.value))
    return Feedback(calls_text(request.language, reach))


async def calls_press(request: Request, button: Button) -> Feedback:
    request.replace_message(posts.CallsHere())
    return choose(request, button)
