"""The standings: tonight's, the season's, and the tournaments won."""

from collections.abc import Callable

from tgbot.core.screens import Reading
from tgbot.core.stored.books import Standings
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import Language
from tgbot.play.text.names import Markup, distinct
from tgbot.play.text.words import MEDALS

TOP = 15


async def standings_text(_: Language, markup: Markup, group: Reading) -> str:
    view, tallies = group.view, await group.tallies()
    if is_club(int(group.key)) and not any(tally.hands for tally in tallies.values()):
        return _("No hand has been finished here yet.")
    wins = {player: tally.tournaments_won for player, tally in tallies.items() if tally.tournaments}
    best = sorted(wins, key=lambda player: (-wins[player], player))[:TOP]
    names = await group.names(best)
    has_tournament = any(view.table(table).tournament for table in view.tables)
    winners = [(names[player], wins[player]) for player in best]
    return top_text(_, markup, await group.standings(), winners, has_tournament)


def top_text(
    _: Language,
    markup: Markup,
    standings: Standings,
    wins: list[tuple[str, int]],
    has_tournament: bool,
) -> str:
    """`wins` are of those who have finished a tournament, and `has_tournament` of an open one."""

    def block(title: str, nets: list[tuple[str, int]], figure: Callable[[int], str]) -> str:
        return "\n".join([markup.bold(title), *_ladder(_, markup, nets, figure)])

    blocks = []
    if standings.season:
        if standings.tonight:
            blocks.append(block(_("Tonight"), standings.tonight, _.signed))
        season = _("Season {number}", number=standings.season_number)
        blocks.append(block(season, standings.season, _.signed))
        blocks.append(_("Net profit from other people. Rebuys and computers do not count."))
    if wins:
        blocks.append(block(_("Tournaments won, in all seasons"), wins, _.number))
    if standings.season:
        return "\n\n".join(blocks)
    if standings.has_nameless:
        why = _("Everyone who played this season has deleted their data.")
    elif wins or has_tournament:
        why = _("Tournaments do not count toward the season. To play for it, send /seka.")
    else:
        why = _("No hand has been played this season. Send /seka to start.")
    return "\n\n".join([*blocks, why])


def _ladder(
    _: Language, markup: Markup, nets: list[tuple[str, int]], figure: Callable[[int], str]
) -> list[str]:
    best = sorted(nets, key=lambda entry: (-entry[1], entry[0]))[:TOP]
    lines = []
    for label, (_name, net) in zip(distinct(_, (name for name, _net in best)), best, strict=True):
        place = sum(other > net for _other, other in best)
        mark = MEDALS[place] if place < len(MEDALS) and net > 0 else f"{place + 1}."
        lines.append(f"{mark} {markup.name(label)} {figure(net)}")
    return lines
