"""The button that deletes the presser's data: in one group or, from a private chat, in all."""

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button

_CONFIRM_SECONDS = 60


async def forget_press(request: Request, button: Button) -> Feedback:
    _, chat, now = request.language, request.chat, request.change.now
    chat.deleting = {p: at for p, at in chat.deleting.items() if now - at < _CONFIRM_SECONDS}
    if chat.deleting.pop(request.pseudonym, None) is None:
        chat.deleting[request.pseudonym] = now
        text = _(
            "This erases your name, and gives up any hand that you are in. Tap again to do it."
        )
        return Feedback(text, alert=True)
    await request.change.forget(request.person.id, everywhere=chat.is_private)
    return Feedback(_("Your data is deleted."), alert=True)
