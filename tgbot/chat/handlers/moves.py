"""Playing a hand by its buttons, and cutting the next deck."""

import html

from engine.group import commands
from engine.group.views import TableView
from engine.hand.moves import Kind, Move
from engine.hand.views import HandView
from engine.refusal import Reason, Refused
from tgbot.chat.handlers.request import Declined, Feedback, Request
from tgbot.chat.render import words
from tgbot.chat.render.buttons import Action, Button
from tgbot.chat.state import posts
from tgbot.languages.language import Language

_DOUBLE_TAP_SECONDS = 2
_LARGE_BLIND_SHARE = 5  # a blind of more than a fifth of one's chips
_LONGEST_CUT = 32


async def deal_press(request: Request, button: Button) -> Feedback:
    request.apply(
        commands.Deal(button.table, request.player, button.hand, request.change.entropy(40))
    )
    return Feedback()


async def move_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    kind, amount = button.value.split()
    move = Move(Kind(kind), int(amount))
    table = request.view.table(button.table)
    hand, seat = own_turn(request, table, button.step)
    mover, label = hand.players[seat], words.move_label(_, move.kind, move.amount)

    warned = request.chat.message_of(table.id).warned_moves
    if move not in warned and (warning := _warning(_, move, mover.chips, label)):
        warned.append(move)
        return Feedback(warning, alert=True)
    request.apply(commands.Play(table.id, request.player, table.step, move))
    has_looked = hand.blinds_open and move.kind is not Kind.BLIND
    if has_looked and (cards := request.view.own_cards(table.id, request.player)):
        return Feedback(words.own_cards(_, hand.rules.game, cards), alert=True)
    return Feedback(label)


def _warning(_: Language, move: Move, chips: int, label: str) -> str | None:
    if 2 * move.amount > chips:
        return _("{move} costs more than half of your chips. Tap it again to play it.", move=label)
    if move.kind is Kind.BLIND and _LARGE_BLIND_SHARE * move.amount > chips:
        return _("{move} is a lot to bet unseen. Tap it again to play it.", move=label)
    return None


async def show_cards_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.apply(commands.ShowCards(button.table, request.player, button.hand))
    return Feedback(_("Everyone can see your cards now."))


async def look_press(request: Request, button: Button) -> Feedback:
    request.apply(commands.Look(button.table, request.player, button.hand))
    cards = request.view.own_cards(button.table, request.player)
    assert cards is not None
    game = request.view.status(button.table).game
    return Feedback(words.own_cards(request.language, game, cards), alert=True)


async def auto_fold_press(request: Request, button: Button) -> Feedback:
    _, table = request.language, request.view.table(button.table)
    asked = request.view.auto_fold_since(table.id, request.player)
    on = asked is None or request.change.now - asked < _DOUBLE_TAP_SECONDS
    request.apply(commands.AutoFold(table.id, request.player, button.hand, on))
    if not on:
        return Feedback(_("Auto-fold is off."))
    if table.mover and table.mover.player == request.player:
        return Feedback(_("It was your turn, so you gave it up at once."))
    return Feedback(_("You fold when your turn comes. Another tap takes that back."))


async def svara_press(request: Request, button: Button) -> Feedback:
    _, buys = request.language, button.action is Action.BUY_IN
    request.apply(commands.AnswerSvara(button.table, request.player, button.hand, buys))
    return Feedback(_("You are in the svara.") if buys else _("You pass."))


async def cut_command(request: Request, argument: str) -> None:
    _, table = request.language, request.table_here()
    if not 0 < len(argument) <= _LONGEST_CUT:
        raise Declined(
            _(
                "Add a word of up to {letters} letters, like this: {example}",
                letters=_LONGEST_CUT,
                example="/cut banana",
            )
        )
    request.apply(commands.Cut(table.id, request.player, argument))
    text = _(
        "The deck {digest} is cut with: {words}",
        digest=f"<code>{table.next_digest.hex()[:8]}</code>",
        words=", ".join(f"<code>{html.escape(word)}</code>" for word in (*table.cuts, argument)),
    )
    request.show(posts.Notice(f"✂️ {text}", about="cut"))


def own_turn(request: Request, table: TableView, step: int) -> tuple[HandView, int]:
    hand = table.hand
    if table.sitter(request.player) is None:
        raise Refused(Reason.NOT_SEATED)
    if step != table.step:
        raise Refused(Reason.STALE)
    if hand is None or hand.turn is None or hand.players[hand.turn].id != request.player:
        raise Refused(Reason.NOT_YOUR_TURN)
    return hand, hand.turn
