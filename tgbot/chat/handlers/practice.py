"""Playing alone, in a private chat."""

from engine.group import commands
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.tables import resume_ladder
from tgbot.chat.render.buttons import Button, Callback
from tgbot.play.action import Declined
from tgbot.play.opening import climb_ladder


async def ladder_press(request: Request, button: Button) -> Feedback:
    if why := resume_ladder(request):
        return Feedback(why, alert=True)
    request.chat.is_guided = request.view.hands == 0
    await climb_ladder(request.language, request.change, request.actor)
    return Feedback()


async def ladder_command(request: Request) -> None:
    _ = request.language
    if not request.chat.is_private:
        raise Declined(_("The ladder is played alone, in your private chat with me."))
    if why := (await ladder_press(request, Button(Callback.LADDER))).text:
        request.tell(why)


async def end_guide_command(request: Request) -> None:
    request.tell((await end_guide_press(request, Button(Callback.END_GUIDE))).text)


async def end_guide_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.chat.is_guided = False
    request.apply(commands.Redraw())
    return Feedback(_("The guide is off. /rules has the rules."))
