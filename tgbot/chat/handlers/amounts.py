"""Moves that are typed: by a command, or in reply to the Amount button's question."""

from collections.abc import Awaitable, Callable

from engine.group.views import TableView
from engine.hand.moves import Kind
from engine.hand.views import HandView
from engine.refusal import Reason, Refused
from engine.rules import DAY
from tgbot.chat.handlers import plan_replies
from tgbot.chat.handlers.parsing import is_command
from tgbot.chat.handlers.planning import schedule_command
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.state import posts
from tgbot.planning.zones import read_zone
from tgbot.play.action import Declined
from tgbot.play.actions.moving import MakeMove
from tgbot.play.actions.svara import Pass
from tgbot.play.amounts import (
    TypedMove,
    move_meant,
    options_meant,
    plain_amounts,
    read_move,
    what_fits,
)

MOVES = ("bet", "blind", "open", "call", "fold", "raise", "skip", "allin", "compare", "duel")

_CLOCK_DRIFT_SECONDS = 30
_FOLD = TypedMove((Kind.FOLD,), None)


async def amount_press(request: Request, button: Button) -> Feedback:
    _, table = request.language, request.view.table(button.table)
    _own_turn(request, table, button.step)
    _ask(request, table, again=False)
    return Feedback(_("Reply to my message below with your amount."))


async def amount_command(request: Request, argument: str) -> None:
    table, hand = _typed_turn(request)
    if not plain_amounts(hand):
        raise Refused(Reason.ILLEGAL_MOVE)
    if not await _play(request, table, hand, _read(request, argument)):
        _ask(request, table, again=bool(argument))


async def check_command(request: Request, argument: str) -> None:
    _ = request.language
    request.table_id = request.own_table().id
    raise Declined(_("Seka has no check."))


async def not_understood(request: Request, argument: str) -> None:
    _ = request.language
    request.table_id = request.own_table().id
    raise Declined(_("I did not understand that."))


async def typed_reply(request: Request, text: str) -> None:
    """A reply to the bot, or anything that is typed in private. Most of it is only talk."""
    _, chat = request.language, request.chat
    typed = None if is_command(text) or "?" in text else _read(request, text)
    table = request.view.table_of(request.player) if request.user else None
    is_mover = bool(table and table.mover and table.mover.player == request.player)
    answers_prompt = _answers_prompt(request)
    is_alone = chat.is_private or request.is_remote
    if draft := plan_replies.answered(request, text):
        await plan_replies.take(request, draft, text)
    elif table and is_mover and (typed or answers_prompt):
        table, hand = _typed_turn(request)
        # A bare number or "all" may be talk, so one that was not asked for gets the question first.
        is_named = typed is not None and bool(typed.kinds or (is_alone and typed.amount))
        is_meant = is_named or _is_asked(request, table)
        if not (is_meant and await _play(request, table, hand, typed)):
            _ask(request, table, again=is_meant)
    elif typed and (
        answers_prompt or request.is_remote or (table and typed.amount is not None and not is_alone)
    ):
        _typed_turn(request)  # This refuses it, and says how things stand.
    elif chat.calendar.wanted_plan is not None and read_zone(_, text):  # An answer to "Whose time?"
        await schedule_command(request, text)
    elif is_alone and is_mover:
        await not_understood(request, text)
    elif is_alone:
        request.show(posts.Notice(_("I only deal cards. Send /seka to play, or /help for more.")))


def playing(word: str) -> Callable[[Request, str], Awaitable[None]]:
    """For a move's own name as a command, such as /fold."""

    async def command(request: Request, argument: str) -> None:
        _, typed = request.language, _read(request, f"{word} {argument}")
        table = request.own_table()
        is_invited = table.svara is not None and request.player in table.svara.waiting
        if is_invited and typed == _FOLD:
            await request.act(Pass, table.id)
            return
        table, hand = _typed_turn(request)
        if await _play(request, table, hand, typed):
            return
        options = options_meant(hand, typed or _read(request, word))
        if not options:
            raise Refused(Reason.ILLEGAL_MOVE)
        has_amount = any(option.low < option.high for option in options)
        if has_amount and _is_asked(request, table):
            _ask(request, table, again=True)
        elif has_amount or (typed and options[0].low):
            request.tell(what_fits(_, options))
        else:
            request.tell_to_send_alone(word)

    return command


def keep_asking(request: Request) -> None:
    """A phone opens the reply to a question once, so whatever spends that must bring another."""
    table = request.view.table_of(request.player) if request.user else None
    if not (table and table.mover and table.mover.player == request.player):
        return
    is_waiting = any(isinstance(r.post, posts.AmountPrompt) for r in request.outbox.replies)
    is_spent = _answers_prompt(request) or request.table_id == table.id
    if _is_asked(request, table) and is_spent and not is_waiting:
        _ask(request, table, again=False)


def _is_asked(request: Request, table: TableView) -> bool:
    return request.chat.message_of(table.id).questions.prompt == table.step


def _answers_prompt(request: Request) -> bool:
    messages, player = request.chat.messages, request.user and request.player
    if request.is_remote and player:
        prompts = [each.copies[player].prompt for each in messages if player in each.copies]
    else:
        prompts = [each.questions.prompt_message for each in messages]
    quoted = request.message.reply_to_message
    return quoted is not None and quoted.message_id in prompts


def _read(request: Request, text: str) -> TypedMove | None:
    return read_move([request.group_language], text)


def _ask(request: Request, table: TableView, again: bool) -> None:
    message = request.chat.message_of(table.id)
    message.questions.prompt = table.step
    prompt = posts.AmountPrompt(table.step, again, request.player)
    request.outbox.reply(prompt, request.change.now, message.topic)


def _typed_turn(request: Request) -> tuple[TableView, HandView]:
    table = request.own_table()
    request.table_id = table.id
    hand = _own_turn(request, table, table.step)
    # A button names its turn. A command that Telegram held back has only its date.
    if _CLOCK_DRIFT_SECONDS < table.step_began - request.sent_at < DAY:
        _ = request.language
        raise Declined(_("That reached me late, in another turn, so it did not count."))
    return table, hand


def _own_turn(request: Request, table: TableView, step: int) -> HandView:
    if table.sitter(request.player) is None:
        raise Refused(Reason.NOT_SEATED)
    if step != table.step:
        raise Refused(Reason.STALE)
    if table.hand is None or table.mover is None or table.mover.player != request.player:
        raise Refused(Reason.NOT_YOUR_TURN)
    return table.hand


async def _play(
    request: Request, table: TableView, hand: HandView, typed: TypedMove | None
) -> bool:
    if hand.blinds_open and typed == _FOLD:  # The button comes only after Skip.
        await request.act(MakeMove, table.id, Kind.SKIP)
        await request.act(MakeMove, table.id, Kind.FOLD)
        return True
    if move := move_meant(request.language, hand, typed):
        await request.act(MakeMove, table.id, move.kind, move.amount)
    return move is not None
