"""Commands that only ask for something to be shown, and deleting one's data."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from engine.accounts import chips_in_hand
from tgbot.chat.change import Change
from tgbot.chat.document import Page
from tgbot.chat.forgetting import forget
from tgbot.chat.memberships import groups_of, set_membership
from tgbot.render import words
from tgbot.render.buttons import Button
from tgbot.routing.membership import greet
from tgbot.routing.parsing import parse_amount
from tgbot.routing.visit import Declined, Said, Visit
from tgbot.store.protocol import Unreadable


def showing(*pages: Page) -> Callable[[Visit, str], Awaitable[None]]:
    async def command(visit: Visit, argument: str) -> None:
        for page in pages:
            visit.show(page)

    return command


def showing_past_hand(page: Page) -> Callable[[Visit, str], Awaitable[None]]:
    async def command(visit: Visit, argument: str) -> None:
        _, number = visit.language, parse_amount(argument.removeprefix("#"))
        if argument and number is None:
            raise Declined(_("Give the number of a hand, or nothing for the last one."))
        value = f"number {number}" if argument else ""
        visit.show(page, value, about=value)

    return command


rules_command = showing(Page.RANKING, Page.RULES)


async def rules_press(visit: Visit, button: Button) -> Said:
    await rules_command(visit, "")
    return Said()


async def history_press(visit: Visit, button: Button) -> Said:
    visit.replace_message(Page.HISTORY, f"serial {button.value}")
    return Said()


async def start_command(visit: Visit, argument: str) -> None:
    greet(visit.change, visit.message.topic)


async def balance_command(visit: Visit, argument: str) -> None:
    _, game, player = visit.language, visit.chat.game, visit.player
    account = await visit.change.account(player)
    if player in game.accounts:
        chips = chips_in_hand(game, player)
    else:
        is_current = account is not None and account.season == game.season
        chips = account.chips if account and is_current else game.rules.starting_chips
    visit.tell(_("You have {chips}.", chips=words.chips(_, chips)), about="balance")


async def forget_press(visit: Visit, button: Button) -> Said:
    _, change, user = visit.language, visit.change, visit.person.id
    table = visit.chat.game.table_of(visit.player)
    if table and table.is_seated(visit.player) and table.holds_cards(visit.player):
        warned = visit.chat.sheet_of(table.id).warned_leavers
        if visit.player not in warned:
            warned.append(visit.player)
            text = _("You are still in a hand. Tap again to give it up and delete your data.")
            return Said(text, alert=True)

    async def forget_there(other: Change) -> None:
        await forget(other, user)

    await forget(change, user)
    keys = await groups_of(change.store, user) if visit.chat.is_private else [change.key]
    for key in keys:
        with suppress(Unreadable):
            if key != change.key:
                await visit.chats.change(key, forget_there)
            await set_membership(change.store, user, key, member=False)
    return Said(_("Your data is deleted."), alert=True)
