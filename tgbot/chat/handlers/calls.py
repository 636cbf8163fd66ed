"""Being called in private: saying so, and stopping it. These change a person's own chat."""

from functools import cache

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.private import calls_text
from tgbot.chat.state import posts
from tgbot.core.stored.reach import Reach
from tgbot.languages.language import N_, NAMES, language
from tgbot.play.typed import bare, spelling


def typed_choice(text: str) -> Reach | None:
    """The word on the button. It is no command in a group, where /mute is a moderator's."""
    return _choices().get(spelling(bare(text)))


@cache
def _choices() -> dict[str, Reach]:
    labels = {N_("Mute"): Reach.MUTED, N_("Unmute"): Reach.OPEN}
    return {spelling(language(code)(label)): labels[label] for code in NAMES for label in labels}


def set_calls(request: Request, reach: Reach) -> None:
    request.change.set_reach(reach)
    request.show(posts.CallsHere())


def choose(request: Request, button: Button) -> Feedback:
    request.change.set_reach(reach := Reach(button.value))
    return Feedback(calls_text(request.language, reach), alert=reach is Reach.MUTED)


async def calls_press(request: Request, button: Button) -> Feedback:
    request.replace_message(posts.CallsHere())
    return choose(request, button)
