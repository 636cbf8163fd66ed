"""The buttons under /top, and those by which an admin looks into a season and strikes from it."""

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.scrutiny import read_entry
from tgbot.chat.state import posts


async def table_press(request: Request, button: Button) -> Feedback:
    _, season = request.language, button.hand
    request.replace_message(posts.SeasonTable(season, button.step) if season else posts.Top())
    return Feedback(_("One moment…"))


async def scrutiny_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.require_admin()
    sheet, entry = read_entry(button)
    request.replace_message(posts.Scrutiny(entry, posts.Sheet(sheet), button.step))
    return Feedback(_("One moment…"))


async def strike_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.require_admin()
    verb, entry = read_entry(button)
    is_struck = verb == "-"
    season = (await request.change.standings()).seasons.of(entry.season)
    request.replace_message(posts.Scrutiny(entry))
    if (was_struck := season.is_struck(entry)) is None:
        return Feedback(_("That can no longer be changed."), alert=True)
    if was_struck != is_struck:  # or another admin has just done it
        await request.change.strike(entry, is_struck)
        told = posts.Struck(entry, is_struck, 0 if entry.player else season.pages[entry].at)
        request.chat.outbox.reply(told, request.change.now, request.topic)
    return Feedback(_("Done"))
