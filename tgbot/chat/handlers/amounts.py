"""Moves that are typed: by a command, or in reply to the Amount button's question."""

from collections.abc import Awaitable, Callable, Sequence

from engine.group.views import TableView
from engine.hand.moves import Kind, Option
from engine.hand.views import HandView
from engine.refusal import Reason, Refused
from engine.rules import DAY
from tgbot.chat.handlers.planning import schedule_command
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.state import posts
from tgbot.planning.zones import read_zone
from tgbot.play.action import Declined
from tgbot.play.actions.moving import MakeMove
from tgbot.play.amounts import TypedMove, move_meant, options_meant, read_move
from tgbot.play.text import words

_CLOCK_DRIFT_SECONDS = 30
_FIXED_OPENINGS = (Kind.SHOW, Kind.COMPARE)  # They have one price, so it need not be typed.


async def amount_press(request: Request, button: Button) -> Feedback:
    _, table = request.language, request.view.table(button.table)
    _own_turn(request, table, button.step)
    _ask(request, table, again=False)
    return Feedback(_("Reply to my message below with your amount."))


async def typed_reply(request: Request, text: str) -> None:
    """A reply to the bot, or anything that is typed in private. Most of it is only talk."""
    _, chat, quoted = request.language, request.chat, request.message.reply_to_message
    typed = _read(request, text)
    table = request.view.table_of(request.player) if request.user else None
    is_mover = bool(table and table.mover and table.mover.player == request.player)
    answers_prompt = quoted and quoted.message_id in _prompts(request)
    is_alone = chat.is_private or request.is_remote
    if table and is_mover and (typed or answers_prompt):
        table, hand = _typed_turn(request)
        is_asked = is_alone or chat.message_of(table.id).questions.prompt is not None
        # A bare number may be talk, so one that was not asked for gets the question first.
        is_meant = is_asked or (typed is not None and bool(typed.kinds))
        if not (is_meant and await _play(request, table, options_meant(hand, typed), typed)):
            _ask(request, table, again=is_meant)
    elif typed and (
        answers_prompt or request.is_remote or (table and typed.amount is not None and not is_alone)
    ):
        _typed_turn(request)  # This refuses it, and says how things stand.
    elif chat.calendar.wanted_plan is not None and read_zone(_, text):  # An answer to "Whose time?"
        await schedule_command(request, text)
    elif is_alone:
        request.show(posts.Notice(_("I only deal cards. Send /seka to play, or /help for more.")))


async def bet_command(request: Request, argument: str) -> None:
    table, hand = _typed_turn(request)
    typed = _read(request, argument)
    await _play_or_explain(request, table, options_meant(hand, typed), typed)


def playing(word: str) -> Callable[[Request, str], Awaitable[None]]:
    """For a move's own name as a command, such as /fold."""

    async def command(request: Request, argument: str) -> None:
        text = f"{word} {argument}".strip()
        takes_no_amount = word in (Kind.FOLD, Kind.SKIP)
        if argument and word != Kind.RAISE and (takes_no_amount or not _read(request, text)):
            _, (_table, hand) = request.language, _typed_turn(request)
            if not options_meant(hand, _read(request, word)):
                raise Refused(Reason.ILLEGAL_MOVE)
            bare = f"<code>/{word}</code>"  # As a link, it would move for whoever taps it.
            request.tell(_("Send {command} with nothing after it.", command=bare))
        else:
            await bet_command(request, text)

    return command


async def blind_command(request: Request, argument: str) -> None:
    table, hand = _typed_turn(request)
    options = [option for option in hand.options if option.kind is Kind.BLIND]
    await _play_or_explain(request, table, options, _read(request, argument))


async def open_command(request: Request, argument: str) -> None:
    table, hand = _typed_turn(request)
    options = [option for option in hand.options if option.kind in (Kind.DECLARE, *_FIXED_OPENINGS)]
    is_fixed = not argument and any(option.kind in _FIXED_OPENINGS for option in options)
    typed = TypedMove(_FIXED_OPENINGS, None) if is_fixed else _read(request, argument)
    await _play_or_explain(request, table, options, typed)


def _prompts(request: Request) -> list[int | None]:
    messages, player = request.chat.messages, request.user and request.player
    if request.is_remote and player:
        return [message.copies[player].prompt for message in messages if player in message.copies]
    return [message.questions.prompt_message for message in messages]


def _read(request: Request, text: str) -> TypedMove | None:
    return read_move([request.group_language], text)


def _ask(request: Request, table: TableView, again: bool) -> None:
    """Each time afresh: once a question has been answered or closed, a phone does not reopen it."""
    message = request.chat.message_of(table.id)
    message.questions.prompt = table.step
    request.outbox.reply(posts.AmountPrompt(table.step, again), request.change.now, message.topic)


def _typed_turn(request: Request) -> tuple[TableView, HandView]:
    table = request.view.table_of(request.player) or request.table_here()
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
    request: Request, table: TableView, options: Sequence[Option], typed: TypedMove | None
) -> bool:
    if move := move_meant(options, typed):
        await request.act(MakeMove, table.id, move.kind, move.amount)
    return move is not None


async def _play_or_explain(
    request: Request, table: TableView, options: Sequence[Option], typed: TypedMove | None
) -> None:
    _ = request.language
    if not options:
        raise Refused(Reason.ILLEGAL_MOVE)
    if not await _play(request, table, options, typed):
        request.tell(_("Give a whole number that fits: {moves}.", moves=words.ranges(_, options)))
