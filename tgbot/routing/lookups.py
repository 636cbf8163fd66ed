"""Commands that only ask for something to be shown."""

from collections.abc import Awaitable, Callable

from engine.accounts import chips_in_hand
from tgbot.chat.document import Page
from tgbot.render import words
from tgbot.render.buttons import Button
from tgbot.routing.arrivals import greet
from tgbot.routing.parsing import parse_amount
from tgbot.routing.visit import Declined, Said, Visit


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
