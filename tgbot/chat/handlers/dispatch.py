"""Run the handler for one press or command, and turn a refusal into words."""

import html

from engine.group.phase import BANK_AT_STAKE
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.amounts import keep_asking
from tgbot.chat.handlers.arguments import CommandHandler
from tgbot.chat.handlers.offers import offer_press
from tgbot.chat.handlers.registry import PRESSES
from tgbot.chat.handlers.request import Feedback, Request, SeatInDoubt
from tgbot.chat.render.buttons import ANY_HAND, Button, Callback, parse_button
from tgbot.chat.render.markup import name_html
from tgbot.chat.render.private_buttons import Signer
from tgbot.chat.state import attention, copies, scrolling
from tgbot.play.action import Declined
from tgbot.play.actions.asking import Review
from tgbot.play.actions.joining import Join, Rebuy
from tgbot.play.actions.leaving import Leave, SitOut
from tgbot.play.actions.looking import is_free_look
from tgbot.play.actions.showing import ShowCards
from tgbot.play.offers import ACTIONS
from tgbot.play.text.names import clean_name
from tgbot.play.text.refusals import depends_on_hand, refusal_to, standing
from tgbot.telegram.api.outgoing import LONGEST_ANSWER

# These name a table, but not the hand that it is on now.
_TIMELESS = (
    Callback.KICK,
    Callback.ORGANISE,
    ShowCards.name,
    Review.name,
    Callback.RULES,
    Callback.PLAY_ON,
    Callback.BRING,
)
_ABOUT_SEATS = (Join.name, Leave.name, SitOut.name)
_ON_MENUS = (Callback.KICK, Callback.ORGANISE, Callback.PLAY_ON, Callback.GAME, Callback.BRING)


def read_button(request: Request, data: str) -> Button | None:
    if request.is_remote:
        return Signer(request.chat.secret, request.change.key, request.person.id).parse(data)
    return parse_button(request.chat.secret, data)


async def run_press(request: Request, data: str, tap_seconds: float) -> Feedback:
    posted = button = read_button(request, data)
    if button is None or button.table not in request.view.tables:
        request.change.require_whole()
    if button and (table := request.view.tables.get(button.table)):
        is_timeless = button.hand == ANY_HAND or (request.is_remote and button.action == Join.name)
        button = button._replace(hand=table.number) if is_timeless else button
        request.topic = table.place if request.is_remote else request.topic
    elif button and request.is_remote and button.action in (Callback.REMATCH, Callback.TOURNAMENT):
        request.topic = button.step or None
    if request.user and not request.is_remote:
        request.own_language = await request.change.own_language(request.player)
    _ = request.language
    guarded_until = _last_tap(request) + tap_seconds if request.user else 0
    if button and _is_free_look(request, button):
        feedback = await _try_press(request, button, None)
    elif request.change.now < guarded_until:
        text = _("Too quick: that second tap changed nothing.")
        feedback = Feedback(text, table=button.table if button else 0)
    else:
        feedback = await _try_press(request, button, tap_seconds)
    feedback.language = _.code  # which the press may have just deleted
    if button and request.is_remote:
        if button == posted:
            _notice_stray_copy(request, button)
    elif button:
        _notice_stray_copy(request, button)
        _explain_stillness(request, button.table, feedback)
    await _notice_sender(request)
    return feedback


async def run_command(request: Request, handler: CommandHandler, argument: str) -> None:
    try:
        _note_message(request)
        await handler(request, argument)
    except (Declined, Refused) as error:
        request.undo()
        _note_message(request)
        _, text, table = request.language, str(error), request.table_id
        if isinstance(error, Refused):
            reason = Reason.ILLEGAL_MOVE if error.reason is Reason.STALE else error.reason
            text, table = _explain(request, reason, table)  # It was no button.
        text = html.escape(text, quote=False)
        if table:
            text += " " + standing(_, request.view, table, request.player, name_html)
        request.tell(text)
    keep_asking(request)
    await _notice_sender(request)


async def _try_press(
    request: Request, button: Button | None, tap_seconds: float | None
) -> Feedback:
    try:
        action = button.action if button else ""
        handler = offer_press if action in ACTIONS else PRESSES.get(action)
        if button is None or handler is None or _is_old(request, button):
            raise Refused(Reason.STALE)
        feedback = await handler(request, button)
    except Declined as declined:
        request.undo()
        return Feedback(str(declined), alert=True)
    except Refused as refused:
        request.undo()
        reason, table = refused.reason, button.table if button else 0
        here = request.view.table_in(request.topic)
        if here and (button is None or reason is Reason.NO_TABLE):
            reason, table = Reason.STALE, here.id
        text, table = _explain(request, reason, table)
        return Feedback(text, alert=not table, table=table)
    if request.user and tap_seconds is not None:
        chat, now = request.chat, request.change.now
        chat.taps = {player: at for player, at in chat.taps.items() if now < at + tap_seconds}
        is_known = request.view.is_seated(request.player)
        chat.taps[request.player if is_known else request.pseudonym] = now
    return feedback


def _note_message(request: Request) -> None:
    if request.is_remote:
        copies.bury(request.chat, request.player)
    else:
        scrolling.note_message(request.chat, request.topic)


def _last_tap(request: Request) -> float:
    taps = request.chat.taps
    return max(taps.get(request.player, 0), taps.get(request.pseudonym, 0))


def _explain(request: Request, reason: Reason, table: int) -> tuple[str, int]:
    """The refusal's words, and the table whose standing should follow them, or 0."""
    _, is_in_doubt = (
        request.language,
        reason is Reason.SEATED_ELSEWHERE and not request.seat_checked,
    )
    if is_in_doubt and (other := request.view.table_of(request.player)):
        raise SeatInDoubt(other.id)
    if reason is Reason.NO_TABLE and request.is_remote:  # Here, /seka would open a practice.
        return _("No table is open there. /start lists your tables and clubs."), 0
    is_in_hand = table in request.view.tables and request.view.status(table).phase in BANK_AT_STAKE
    text = refusal_to(_, reason, request.view, request.player, request.chat.is_club)
    return text, table * depends_on_hand(reason, is_in_hand)


def _explain_stillness(request: Request, table: int, feedback: Feedback) -> None:
    """Where the bot may not post, the answer to a tap is its only way to say so."""
    if table in request.view.tables and request.chat.message_of(table).delivery.refused_since:
        _ = request.language
        why = _("I am not allowed to post here, so the table waits. An admin can mend that.")
        if len(text := f"{feedback.text}\n{why}".strip()) <= LONGEST_ANSWER:
            feedback.text, feedback.alert, feedback.table = text, True, 0


def _is_free_look(request: Request, button: Button) -> bool:
    is_offer = button.action in ACTIONS and request.user is not None
    return is_offer and is_free_look(request.view, request.player, button.choice)


async def _notice_sender(request: Request) -> None:
    """Even what did not count shows that its sender is there, and what they are called now."""
    chat = request.chat
    if title := request.message.chat.title:
        chat.title = clean_name(title)
    if request.user:
        if person := chat.people.get(request.player):
            person.tapped_at = request.change.now if request.is_remote else None
        if title and chat.messages:
            is_known = request.view.is_seated(request.player)
            chat.membership.note(
                request.player if is_known else request.pseudonym, request.change.now
            )
        attention.note_activity(chat, request.player, request.change.now)
        await request.change.see(request.player, request.name)


def _is_old(request: Request, button: Button) -> bool:
    """A result's buttons count until the next hand has been posted: a tap may race the deal."""
    if not button.table or button.action in _TIMELESS:
        return False
    behind = request.view.status(button.table).number - max(button.hand, 1)
    if behind != 1 or request.is_remote or button.action == Rebuy.name:
        return behind > 1
    result = request.chat.find_message(button.table, button.hand)
    if result and result.offers_show and button.action in _ABOUT_SEATS:
        return False  # They stay on it beside Show cards.
    return request.chat.message_of(button.table).delivery.id is not None


def _notice_stray_copy(request: Request, button: Button) -> None:
    """A send that timed out may have posted the table. A press on it tells us its id."""
    chat, pressed = request.chat, request.message.message_id
    message = chat.find_message(button.table, button.hand)
    if message is None or button.action in _ON_MENUS:
        return
    if request.is_remote:
        delivery = copy.delivery if (copy := message.copies.get(request.player)) else None
    else:
        is_there = request.message.chat.id == chat.id and not message.is_handed_over
        delivery = message.delivery if is_there else None
    if delivery is None or not delivery.unsure:
        return
    places = [m.copies.get(request.player) if request.is_remote else m for m in chat.messages]
    is_known = any(place and place.delivery.id == pressed for place in places)
    if is_known or (chat.outbox.lease and pressed > (delivery.id or 0)):
        return  # It is some hand's message, or may be one that is being posted right now.
    if delivery.id is None:
        delivery.found(pressed)
    else:
        request.outbox.delete(pressed)
