"""The standings: tonight's, a season's, its league's, and the tournaments won."""

from itertools import chain

from engine.group.league import BEST_RESULTS
from tgbot.core.screens import Reading
from tgbot.core.stored.seasons import Season, Standings
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import Language
from tgbot.play.text.names import Markup, Names, crowd_labels
from tgbot.play.text.ranks import TOP, ranked, rows_of

_MOST_STRUCK, _ROOM_FOR_STRUCK = 8, 200


async def standings_text(
    _: Language, markup: Markup, group: Reading, standings: Standings | None = None
) -> str:
    view, tallies = group.view, await group.tallies()
    if is_club(int(group.key)) and not any(tally.hands for tally in tallies.values()):
        return _("No hand has been finished here yet.")
    seasons, tonight = standings or await group.standings()
    season = seasons.of(view.season)
    if is_practice(group) and season.nets:
        names = await group.names(season.nets)
        nets = {_("Tonight"): tonight.nets if tonight else {}}
        nets[_("Season {number}", number=season.number)] = season.nets
        lists = (ranked(_, markup, t, rows_of(nets[t], names), _.signed) for t in nets)
        return "\n\n".join(chain(*lists))
    wins = {player: tally.tournaments_won for player, tally in tallies.items() if tally.tournaments}
    best = {
        p: wins[p]
        for p in sorted(wins, key=lambda player: (-wins[player], player))[:TOP]
        if wins[p]
    }
    names = await group.names([*season.players, *best])

    so_far = tonight.counted(season.struck) if tonight else {}
    blocks = ranked(_, markup, _("Tonight"), rows_of(so_far, names), _.signed)
    blocks += (tables := season_blocks(_, markup, season, names))
    blocks += ranked(
        _, markup, _("Tournaments won, in all seasons"), rows_of(best, names), _.number
    )
    if tables:
        return "\n\n".join(blocks)
    if season.players:
        why = _("Everyone who played this season has deleted their data.")
    elif wins or any(view.table(table).tournament for table in view.tables):
        why = _(
            "A tournament counts in the season if four or more people, and no computer, play it "
            "to its end. So does every hand of /seka."
        )
    elif view.tables:
        why = _("No bank has been paid this season yet.")
    else:
        why = _("No hand has been played this season. Send /seka to start.")
    return "\n\n".join([*blocks, why])


def is_practice(group: Reading) -> bool:
    """In a person's own chat the rivals are computers, so what is won from them counts."""
    return int(group.key) > 0


def season_blocks(
    _: Language, markup: Markup, season: Season, names: Names, page: int = 0
) -> list[str]:
    """In a past season, whoever has deleted their data since then keeps their place."""
    scores, points = (rows_of(f, names, season.is_past) for f in (season.scores, season.points))
    blocks = []
    title = _("Season {number}", number=season.number)
    if block := ranked(_, markup, title, scores, _.signed, page):
        blocks += [*block, _("Net profit from other people. Rebuys and computers do not count.")]
    if block := ranked(_, markup, league_title(_, season.number), points, _.number, page):
        note = _("Points for places. Each player's best {count} results count.", count=BEST_RESULTS)
        blocks += [*block, note]
    return blocks + _struck(_, markup, season, names)


def league_title(_: Language, season: int) -> str:
    return _("League, season {number}", number=season)


def _struck(_: Language, markup: Markup, season: Season, names: Names) -> list[str]:
    listed = (names[player] for player in season.struck[:_MOST_STRUCK])
    items = [markup.name(label) for label in crowd_labels(_, listed, _ROOM_FOR_STRUCK)]
    items += ["…"] * (len(season.struck) > _MOST_STRUCK)
    if nights := sum(night.is_struck for night in season.nights):
        items.append(_.plural("{count} night", "{count} nights", nights))
    if tournaments := sum(each.is_struck for each in season.tournaments):
        items.append(_.plural("{count} tournament", "{count} tournaments", tournaments))
    return [_("Struck by an admin: {list}", list=", ".join(items))] if items else []
