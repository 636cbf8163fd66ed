"""The button that deletes the presser's data: in one group or, from a private chat, in all."""

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button


async def forget_press(request: Request, button: Button) -> Feedback:
    _, chat = request.language, request.chat
    if not request.confirms(chat.deleting):
        text = _(
            "This erases your name, and gives up any hand that you are in. Tap again to do it."
        )
        return Feedback(text, alert=True)
    await request.change.forget(request.person.id, everywhere=chat.is_private)
    return Feedback(_("Your data is deleted."), alert=True)
