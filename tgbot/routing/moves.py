"""Playing a hand, by buttons or by typing."""

import html

from engine import commands as game
from engine.hand import Hand, Kind, Move
from engine.legal import legal_moves
from engine.refusal import Reason, Refused
from engine.rules import DAY
from engine.state import Table
from tgbot.chat.document import Page
from tgbot.render import words
from tgbot.render.buttons import Action, Button
from tgbot.routing.parsing import parse_amount
from tgbot.routing.visit import Declined, Said, Visit

_DOUBLE_TAP_SECONDS = 2
_CLOCK_DRIFT_SECONDS = 30
_LONGEST_CUT = 32


async def deal_press(visit: Visit, button: Button) -> Said:
    visit.change.deal(button.table, button.hand, visit.player)
    return Said()


async def move_press(visit: Visit, button: Button) -> Said:
    _ = visit.language
    kind, amount = button.value.split()
    move = Move(Kind(kind), int(amount))
    table = visit.chat.game.table(button.table)
    hand, seat = _own_turn(visit, table, button.step)
    mover, label = hand.players[seat], words.move_label(_, move.kind, move.amount)

    warned = visit.chat.sheet_of(table.id).warned_moves
    if 2 * move.amount > mover.chips and move not in warned:
        warned.append(move)
        text = _("{move} costs more than half of your chips. Tap it again to play it.", move=label)
        return Said(text, alert=True)
    _play(visit, table, move)
    if hand.blinds_open and move.kind is not Kind.BLIND:
        return Said(words.own_cards(_, mover.cards), alert=True)
    return Said(label)


async def look_press(visit: Visit, button: Button) -> Said:
    hand = visit.chat.game.table(button.table).hand
    visit.change.apply(button.table, game.Look(visit.player, button.hand))
    assert hand is not None
    cards = next(player.cards for player in hand.players if player.id == visit.player)
    return Said(words.own_cards(visit.language, cards), alert=True)


async def auto_fold_press(visit: Visit, button: Button) -> Said:
    _, table = visit.language, visit.chat.game.table(button.table)
    seat = table.seat(visit.player)
    asked = seat.auto_fold_at if seat else None
    on = asked is None or visit.change.now - asked < _DOUBLE_TAP_SECONDS
    visit.change.apply(table.id, game.AutoFold(visit.player, button.hand, on))
    if not on:
        return Said(_("Auto-fold is off."))
    if table.hand and table.hand.mover and table.hand.mover.id == visit.player:
        return Said(_("It was your turn, so you gave it up at once."))
    return Said(_("You fold when your turn comes. Another tap takes that back."))


async def svara_press(visit: Visit, button: Button) -> Said:
    _, buys = visit.language, button.action is Action.BUY_IN
    visit.change.apply(button.table, game.AnswerSvara(visit.player, button.hand, buys))
    return Said(_("You are in the svara.") if buys else _("You pass."))


async def amount_press(visit: Visit, button: Button) -> Said:
    _, table = visit.language, visit.chat.game.table(button.table)
    _own_turn(visit, table, button.step)
    sheet = visit.chat.sheet_of(table.id)
    is_coming = any((r.page, r.topic) == (Page.PROMPT, sheet.topic) for r in visit.chat.replies)
    if sheet.prompt is None or (sheet.prompt_message is None and not is_coming):
        sheet.prompt = table.step
        visit.change.reply_in(sheet.topic, Page.PROMPT, str(table.step))
    return Said(_("Reply to my message below with your amount."))


async def typed_amount(visit: Visit, text: str) -> None:
    """A number sent as a reply to the bot counts only if it was asked for."""
    table = visit.chat.game.table_of(visit.player) if visit.user else None
    mover = table.hand.mover if table and table.hand else None
    if table and mover and mover.id == visit.player and visit.chat.sheet_of(table.id).prompt:
        await bet_command(visit, text)


async def bet_command(visit: Visit, argument: str) -> None:
    table, hand = _typed_turn(visit)
    kinds = (Kind.BLIND,) if hand.blinds_open else (Kind.BET, Kind.CALL, Kind.RAISE, Kind.ALL_IN)
    _play_amount(visit, table, hand, kinds, argument)


async def open_command(visit: Visit, argument: str) -> None:
    table, hand = _typed_turn(visit)
    if not argument and legal_moves(hand)[0].kind is Kind.SHOW:
        _play(visit, table, Move(Kind.SHOW))
    else:
        _play_amount(visit, table, hand, (Kind.DECLARE,), argument)


async def cut_command(visit: Visit, argument: str) -> None:
    _, table = visit.language, visit.table_here()
    if not 0 < len(argument) <= _LONGEST_CUT:
        raise Declined(
            _(
                "Add a word of up to {letters} letters, like this: {example}",
                letters=_LONGEST_CUT,
                example="/cut banana",
            )
        )
    visit.change.apply(table.id, game.Cut(argument))
    deck = visit.chat.game.table(table.id).next_deck
    text = _(
        "The deck {digest} is cut with: {words}",
        digest=f"<code>{deck.digest.hex()[:8]}</code>",
        words=", ".join(f"<code>{html.escape(word)}</code>" for word in deck.words),
    )
    visit.show(Page.NOTICE, f"✂️ {text}", about="cut")


def _own_turn(visit: Visit, table: Table, step: int) -> tuple[Hand, int]:
    hand = table.live_hand
    if table.seat(visit.player) is None:
        raise Refused(Reason.NOT_SEATED)
    if step != table.step:
        raise Refused(Reason.STALE)
    if hand is None or hand.turn is None or hand.turn != hand.seat_of(visit.player):
        raise Refused(Reason.NOT_YOUR_TURN)
    return hand, hand.turn


def _typed_turn(visit: Visit) -> tuple[Table, Hand]:
    table = visit.chat.game.table_of(visit.player) or visit.table_here()
    visit.table_id = table.id
    hand, _seat = _own_turn(visit, table, table.step)
    # A button names its turn. A command that Telegram held back has only its date.
    if _CLOCK_DRIFT_SECONDS < table.step_began - visit.message.date < DAY:
        _ = visit.language
        raise Declined(_("That reached me late, in another turn, so it did not count."))
    return table, hand


def _play_amount(
    visit: Visit, table: Table, hand: Hand, kinds: tuple[Kind, ...], text: str
) -> None:
    _, amount = visit.language, parse_amount(text)
    options = [option for option in legal_moves(hand) if option.kind in kinds]
    for option in options:
        if amount is not None and option.allows(Move(option.kind, amount)):
            _play(visit, table, Move(option.kind, amount))
            return
    if not options:
        raise Refused(Reason.ILLEGAL_MOVE)
    visit.tell(_("Give a whole number that fits: {moves}.", moves=words.ranges(_, options)))


def _play(visit: Visit, table: Table, move: Move) -> None:
    visit.change.apply(table.id, game.Play(visit.player, table.step, move))
