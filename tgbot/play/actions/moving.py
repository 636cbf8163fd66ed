"""Making a move on one's turn."""

from collections.abc import Iterator

from engine.group import commands
from engine.group.views import GroupView, TableView
from engine.hand.moves import Kind, Move
from tgbot.core.screens import Change
from tgbot.languages.language import Language
from tgbot.play.action import AMOUNT, Action, Actor, Choice, Me, Offer, Slot, Told, Weight
from tgbot.play.text import words

_LARGE_BLIND_SHARE = 5  # a blind of more than a fifth of one's chips; nothing less is warned of


class MakeMove(Action):
    name, slot, values = "move", Slot.MOVE, frozenset(Kind)

    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        hand = table.hand
        if hand is None or hand.turn is None or (me and me.seat != hand.turn):
            return
        for option in hand.options:
            kind, low, high = option.kind, option.low, option.high
            asks = warnings(_, kind, high, hand.players[hand.turn].chips) if me else ()
            label = words.move_label(_, kind, AMOUNT)
            yield Offer(self.name, label, kind, low, high, table.step, warnings=asks)

    def may_warn(self, group: GroupView, choice: Choice) -> bool:
        return choice.amount > group.chips_of_mover(choice.table) // _LARGE_BLIND_SHARE

    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        move = Move(Kind(choice.value), choice.amount)
        could_not_see = change.view.own_cards(choice.table, actor.player) is None
        change.apply(commands.Play(choice.table, actor.player, choice.step, move))
        has_looked = could_not_see and move.kind is not Kind.BLIND
        return Told(
            words.move_label(_, move.kind, move.amount), Weight.ECHO, shows_cards=has_looked
        )


def warnings(_: Language, kind: Kind, most: int, chips: int) -> tuple[tuple[int, str], ...]:
    found, move = [], "{move}"
    if (costly := chips // 2 + 1) <= most:
        text = _("{move} costs more than half of your chips. Tap it again to play it.", move=move)
        found.append((costly, text))
    if kind is Kind.BLIND and (large := chips // _LARGE_BLIND_SHARE + 1) <= most:
        text = _("{move} is a lot to bet unseen. Tap it again to play it.", move=move)
        found.append((large, text))
    return tuple(found)
