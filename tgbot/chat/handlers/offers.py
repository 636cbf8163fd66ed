"""One of the table's offers, tapped or typed."""

from collections.abc import Callable

from engine.group.phase import Phase
from engine.group.views import TableView
from engine.refusal import Reason, Refused
from tgbot.chat.handlers import quiet, tables
from tgbot.chat.handlers.arguments import CommandHandler, alone, says_more
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.board import tap_join
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.markup import name_html
from tgbot.chat.state.message import Warned
from tgbot.chat.state.posts import Notice
from tgbot.play.action import Action, Declined, Weight
from tgbot.play.actions.computers import Practise
from tgbot.play.actions.joining import Join
from tgbot.play.actions.leaving import Leave
from tgbot.play.actions.looking import Look
from tgbot.play.actions.showing import ShowCards
from tgbot.play.actions.svara import BuyIn
from tgbot.play.amounts import read_amount
from tgbot.play.offers import warning
from tgbot.play.text import words
from tgbot.play.text.names import distinct
from tgbot.play.typed import spelling


async def offer_press(request: Request, button: Button) -> Feedback:
    _, player = request.language, request.player
    if button.action in (Join.name, Leave.name):  # One message may serve all of a game's tables.
        own = request.view.status(request.view.table_for(button.table, player))
        button = (
            button if own.id == button.table else button._replace(table=own.id, hand=own.number)
        )
    choice = button.choice
    if choice.do == Join.name and not (request.is_remote or request.chat.is_private):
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
    return Feedback(told.text, alert=told.weight is Weight.ALERT, question=told.question)


def command_of(action: type[Action]) -> str:
    return spelling(action.labels[0].format(amount=""))


def typed(
    action: type[Action], where: Callable[[Request], TableView] = Request.own_table
) -> CommandHandler:
    """An action's word as a command. It is answered in words unless the table shows it."""

    async def command(request: Request) -> None:
        table = request.table_id = where(request).id
        revision = request.view.status(table).revision
        told = await request.act(action, table)
        is_still = table in request.view.tables and request.view.status(table).revision == revision
        is_unseen = request.is_remote and not _has_copy(request, table)
        if action is Join and quiet.has_yet_to_come_in(request):  # Only a tap can take them there.
            [name] = distinct(request.language, [request.name])
            request.show(Notice(tap_join(request.language, name_html(name)), request.player))
        elif told.text and (is_still or is_unseen or told.weight is Weight.ALERT):
            request.tell(told.text)

    return alone(command_of(action), command)


def _has_copy(request: Request, table: int) -> bool:
    """Or is about to get one, with a seat."""
    messages = (message for message in request.chat.messages if message.table == table)
    return request.view.is_seated(request.player) or any(
        request.player in message.copies for message in messages
    )


async def join_command(request: Request, argument: str) -> None:
    request.require_not_kept_out()
    _, table = request.language, request.view.table_in(request.topic)
    if table is None:
        if request.chat.is_private:
            request.tell(_("This is practice with computers. For a group's table, tap Join there."))
        await tables.seka_command(request, argument)
    elif not (request.is_remote or says_more(argument)) and await quiet.needs_a_tap(
        request, table.id
    ):
        request.bring_down(table.id)  # The board says what to tap.
    else:
        await typed(Join, Request.table_here)(request, argument)


async def cards_command(request: Request) -> None:
    _, table = request.language, request.own_table()
    request.table_id = table.id
    if not table.holds_cards(request.player) and not request.view.own_cards(
        table.id, request.player
    ):
        raise Refused(Reason.NOT_IN_HAND)
    if request.is_remote or request.chat.is_private:
        await request.act(Look, table.id)
        request.bring_down(table.id)
    else:
        request.tell(_("Everyone would see them here. Tap My cards under the table."))


async def show_command(request: Request, argument: str) -> None:
    """In a hand it may mean "open" or "show me mine", and must not bare the last hand's cards."""
    _, table = request.language, request.own_table()
    if table.phase is Phase.BETTING:
        request.table_id = table.id
        raise Declined(_("Cards can be shown once the hand is over."))
    await typed(ShowCards)(request, argument)


async def svara_command(request: Request, argument: str) -> None:
    """In a tie it means that, and otherwise the game of that name."""
    table = request.view.table_of(request.player) if request.user else None
    if table and table.svara and request.player in table.svara.waiting:
        await typed(BuyIn)(request, "" if read_amount(argument) == table.svara.price else argument)
    else:
        await tables.opening("svara32")(request, argument)
