"""/top with its buttons, a season's whole tables, and the message that ends a season."""

from collections.abc import Sequence

from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.markup import HTML
from tgbot.chat.render.records import title_lines
from tgbot.chat.state.posts import SeasonEnd, SeasonTable
from tgbot.core.screens import Reading
from tgbot.core.stored.champions import Champion
from tgbot.core.stored.seasons import Season
from tgbot.languages.language import Language
from tgbot.play.text.names import Names
from tgbot.play.text.ranks import TOP, ranked, rows_of
from tgbot.play.text.standings import is_practice, league_title, season_blocks, standings_text
from tgbot.telegram.api.outgoing import Key, Outgoing


async def top_message(_: Language, secret: bytes, group: Reading) -> Outgoing:
    standings = await group.standings()
    season, keys = standings.seasons.of(group.view.season), []
    if len(season.players) > TOP and _pages(season, await group.names(season.players)) > 1:
        # Translators: a button, one of two in a row. It shows the places after the first 15.
        keys.append(_table_key(secret, _("More places"), season.number, 1))
    if past := [s for s in standings.seasons.seasons if s.is_past and not is_practice(group)]:
        # Translators: a button, one of two in a row.
        keys.append(_table_key(secret, _("Past seasons"), past[-1].number))
    return Outgoing(await standings_text(_, HTML, group, standings), [keys] if keys else [])


async def table_message(_: Language, secret: bytes, group: Reading, post: SeasonTable) -> Outgoing:
    seasons = (await group.standings()).seasons
    if (season := seasons.find(post.season)) is None:
        return await top_message(_, secret, group)
    names = await group.names(season.players)
    pages = _pages(season, names)
    page = min(post.page, pages - 1)
    blocks = season_blocks(_, HTML, season, names, page)
    title = _("Season {number}", number=season.number)
    if not (season.scores or season.points):
        blocks.insert(0, HTML.bold(title))
    turns = [
        _table_key(secret, f"{to * TOP + 1}–{(to + 1) * TOP}", season.number, to)
        for to in (page - 1, page + 1)
        if 0 <= to < pages
    ]
    past = [each.number for each in seasons.seasons if each.is_past and season.is_past]
    earlier, later = [n for n in past if n < season.number], [n for n in past if n > season.number]
    others = [
        _table_key(secret, label.format(_("Season {number}", number=number)), number)
        for label, numbers in (("‹ {}", earlier[-1:]), ("{} ›", later[:1]))
        for number in numbers
    ]
    back = [_table_key(secret, _("Back"), 0)]
    return Outgoing("\n\n".join(blocks or [title]), [row for row in (turns, others, back) if row])


async def season_end(_: Language, group: Reading, post: SeasonEnd) -> Outgoing:
    names = await group.names(each.player for each in (*post.champions, *post.podium))
    blocks = honours(_, post.champions, post.podium, names)
    if not post.is_late:
        blocks.append(_("A new season has begun, with fresh chips for everyone."))
    return Outgoing(("\n\n" if post.podium else "\n").join(blocks))


def honours(
    _: Language, champions: Sequence[Champion], podium: Sequence[Champion], names: Names
) -> list[str]:
    blocks = []
    if podium:
        rows = rows_of({each.player: each.figure for each in podium}, names, keeps_nameless=True)
        blocks += ranked(_, HTML, league_title(_, podium[0].season), rows, _.number)
    if champions:
        blocks.append("\n".join(f"👑 {line}" for line in title_lines(_, champions, names)))
    return blocks


def _pages(season: Season, names: Names) -> int:
    rows = (rows_of(figures, names, season.is_past) for figures in (season.scores, season.points))
    return max(1, -(-max(map(len, rows)) // TOP))


def _table_key(secret: bytes, label: str, season: int, page: int = 0) -> Key:
    """Season 0 is /top."""
    return key(secret, label, Button(Callback.SEASON_TABLE, 0, season, page))
