"""A tap on one of the table's offers."""

from tgbot.chat.handlers import quiet
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.state.message import Warned
from tgbot.play.action import Weight
from tgbot.play.actions.computers import Practise
from tgbot.play.actions.joining import Join
from tgbot.play.offers import warning
from tgbot.play.text import words


async def offer_press(request: Request, button: Button) -> Feedback:
    _, choice, player = request.language, button.choice, request.player
    is_quiet = (
        choice.table in request.view.tables and request.chat.message_of(choice.table).is_quiet
    )
    if choice.do == Join.name and is_quiet and not request.is_remote:
        return await quiet.join_press(request, button)
    if (
        choice.do == Join.name
        and request.is_remote
        and quiet.is_called_to_own_seat(request, button)
    ):
        return await quiet.bring_press(request, button)
    if text := warning(_, request.view, player, choice):
        warned = request.chat.message_of(choice.table).questions.warned
        asked = Warned(f"{button.action} {button.value}", None if button.step else player)
        if asked not in warned:
            warned.append(asked)
            return Feedback(text, alert=True)
    if choice.do == Practise.name:
        request.chat.is_guided = request.view.hands == 0
    told = await request.choose(choice)
    if told.shows_cards and (cards := request.view.own_cards(choice.table, player)):
        game = request.view.status(choice.table).game
        return Feedback(words.own_cards(_, game, cards), alert=True)
    return Feedback(told.text, alert=told.weight is Weight.ALERT)
