"""What is typed for the coach. Its answer goes only where nobody else can read it."""

from tgbot.chat.handlers.lookups import serial_named
from tgbot.chat.handlers.request import Request
from tgbot.chat.state import copies, posts
from tgbot.core.questions import AboutHand
from tgbot.play.action import Choice
from tgbot.play.actions.asking import Hint, Review


async def review_command(request: Request, argument: str) -> None:
    _, number = request.language, await serial_named(request, argument)
    told = await request.choose(Choice(Review.name, 0, value="" if number is None else str(number)))
    assert isinstance(told.question, AboutHand)
    answer = posts.Coaching(told.question)
    if request.is_remote or request.chat.is_private:
        request.show(answer)
        return
    await request.change.look_up(request.person.id)
    chat, player, now = request.chat, request.player, request.change.now
    if chat.can_show(player, now):
        chat.people[player].outbox.reply(answer, now, request.topic)
        copies.bury(chat, player)
        request.tell(_("I am sending your review to our private chat."), about="review")
    else:
        request.show(posts.ReviewButton(told.question.serial))


async def hint_command(request: Request) -> None:
    told = await request.act(Hint, request.own_table().id)
    assert told.question is not None
    request.show(posts.Coaching(told.question))
