"""The standings, and the summary of a night at one table."""

from collections.abc import Callable, Mapping

from engine.computer.names import computer_name
from engine.group.standings import Standings
from engine.hand.moves import PlayerId
from tgbot.chat.render.markup import legend, name_html
from tgbot.chat.render.rematch import rematch_key
from tgbot.chat.state.posts import Summary
from tgbot.core.stored.night import Night
from tgbot.languages.language import Language
from tgbot.play.text.names import COMPUTER, distinct
from tgbot.play.text.words import MEDALS
from tgbot.telegram.api.outgoing import File, Outgoing

TOP = 15
# A caption holds 1,024 characters, and a chart stays readable up to this many lines.
_SUMMARY_LINES = 12


def top_message(
    _: Language, standings: Standings, wins: list[tuple[str, int]], has_tournament: bool
) -> Outgoing:
    """`wins` are of those who have finished a tournament, and `has_tournament` of an open one."""
    blocks = _season(_, standings) if standings.season else []
    if wins:
        title = _("Tournaments won, in all seasons")
        blocks.append(f"<b>{title}</b>\n{_ladder(_, wins, _.number)}")
    if standings.season:
        return Outgoing("\n\n".join(blocks))
    if standings.has_nameless:
        why = _("Everyone who played this season has deleted their data.")
    elif wins or has_tournament:
        why = _("Tournaments do not count toward the season. To play for it, send /seka.")
    else:
        why = _("No hand has been played this season. Send /seka to start.")
    return Outgoing("\n\n".join([*blocks, why]))


def _season(_: Language, standings: Standings) -> list[str]:
    blocks = []
    if standings.tonight is not None:
        blocks.append(f"<b>{_('Tonight')}</b>\n{_ladder(_, standings.tonight, _.signed)}")
    title = _("Season {number}", number=standings.season_number)
    blocks.append(f"<b>{title}</b>\n{_ladder(_, standings.season, _.signed)}")
    return [*blocks, _("Net profit from other people. Rebuys and computers do not count.")]


def chart_message(
    _: Language, night: Night, names: Mapping[PlayerId, str], is_tournament: bool = False
) -> Outgoing:
    from tgbot.pictures.chips import Line, chart_marks, chips_chart

    title = _("Tournament") if is_tournament else _("Chips over the night")
    players, labels = _leaders(_, night, names)
    lines = tuple(Line(n, tuple(night.chips[p])) for p, n in zip(players, labels, strict=True))
    chart = chips_chart(title, _("Hand"), tuple(night.marks), lines)
    caption = "\n".join([title, *legend(chart_marks(lines), labels)])
    return Outgoing(caption, photo=File("night.png", chart))


def _leaders(
    _: Language, night: Night, names: Mapping[PlayerId, str]
) -> tuple[list[PlayerId], list[str]]:
    """Those who won or lost most, best first, and their labels."""
    biggest = sorted(night.nets, key=lambda player: -abs(night.nets[player]))[:_SUMMARY_LINES]
    players = sorted(biggest, key=lambda player: -night.nets[player])
    return players, distinct(_, (names[player] for player in players))


def summary_message(
    _: Language, secret: bytes, summary: Summary, names: Mapping[PlayerId, str]
) -> Outgoing:
    night = summary.night
    players, labels = _leaders(_, night, names)
    lines = [
        f"{f'{COMPUTER} ' if computer_name(player) else ''}{name_html(label)} "
        f"{_.signed(night.nets[player])}"
        for player, label in zip(players, labels, strict=True)
    ]
    if len(night.nets) > len(players):
        rest = night.others + sum(net for p, net in night.nets.items() if p not in players)
        lines.append(f"{_('Everyone else')} {_.signed(rest)}")

    hands = _.plural("{count} hand", "{count} hands", night.hands)
    bank = _(
        "The biggest bank was {amount}, in hand {number}.",
        amount=night.biggest_bank,
        number=night.biggest_hand,
    )
    blocks = [f"<b>{_('Summary of the night')}</b> · {hands}", "\n".join(lines), bank]
    if (best := night.nets[players[0]]) > 0:
        winners = [
            name_html(n) for p, n in zip(players, labels, strict=True) if night.nets[p] == best
        ]
        blocks.append("👑 " + _("The night goes to {names}.", names=_.listing(winners)))
    if night.is_past:
        blocks.append(_("A new season has begun, with fresh chips for everyone."))
    return Outgoing("\n\n".join(blocks), [[rematch_key(_, secret, summary)]])


def _ladder(_: Language, nets: list[tuple[str, int]], figure: Callable[[int], str]) -> str:
    best = sorted(nets, key=lambda entry: (-entry[1], entry[0]))[:TOP]
    lines = []
    for label, (_name, net) in zip(distinct(_, (name for name, _net in best)), best, strict=True):
        place = sum(other > net for _other, other in best)
        mark = MEDALS[place] if place < len(MEDALS) and net > 0 else f"{place + 1}."
        lines.append(f"{mark} {name_html(label)} {figure(net)}")
    return "\n".join(lines)
