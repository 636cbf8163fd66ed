"""All that a screen needs to let people play: what is on offer, and carrying a choice out."""

import tgbot.play.actions  # noqa: F401
from engine.group.phase import Phase
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from tgbot.core.screens import Change
from tgbot.languages.language import Language
from tgbot.play.action import Action, Actor, Choice, Me, Offer, Slot, Told

ACTIONS = {kind.name: kind() for kind in Action.__subclasses__()}
BY_SLOT = {slot: [action for action in ACTIONS.values() if action.slot is slot] for slot in Slot}
_IN_HAND = (Slot.MOVE, Slot.ADVANCE, Slot.CARDS, Slot.ANSWER)


def offers(_: Language, table: TableView, me: Me | None, *slots: Slot) -> list[Offer]:
    """`me` is None for a keyboard that a whole group shares."""
    found: list[Offer] = []
    is_over = table.phase is Phase.CLOSED
    for slot in slots:
        for action in BY_SLOT[slot]:
            # The message of a hand that has been played keeps only what outlasts the next,
            # and only the coach outlasts the table.
            if not is_over or (action.lasts > 1 and (table.ending is None or slot is Slot.COACH)):
                found += action.offers(_, table, me)
    return found


def focus_of(action: str, user: int) -> list[int] | None:
    """What is done within a hand needs only its player's own table."""
    is_in_hand = action in ACTIONS and ACTIONS[action].slot in _IN_HAND
    return [user] if is_in_hand else None


def warning(_: Language, group: GroupView, player: PlayerId, choice: Choice) -> str | None:
    """What to ask before a tap counts. Whoever types a command is not asked."""
    action = ACTIONS[choice.do]
    if choice.table not in group.tables or not action.may_warn(group, choice):
        return None
    table = group.table(choice.table)
    for offer in action.offers(_, table, Me.at(group, table, player)):
        if offer.value == choice.value and offer.step in (None, choice.step):
            return offer.warning_for(_, choice.amount)
    return None


async def carry_out(_: Language, change: Change, actor: Actor, choice: Choice) -> Told:
    """Raises `Refused` or `Declined` if it cannot count."""
    action = ACTIONS[choice.do]
    is_for_table = action.slot not in (Slot.AGAIN, Slot.COACH)
    if (
        is_for_table
        and change.view.status(choice.table).number - max(choice.hand, 1) > action.lasts
    ):
        raise Refused(Reason.STALE)
    return await action.carry_out(_, change, actor, choice)
