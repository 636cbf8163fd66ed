"""The standings, and the summary of a night at one table."""

from collections.abc import Iterable, Mapping

from engine.hand import PlayerId
from engine.seating import computer_name
from engine.standings import night_is_on
from engine.state import Account, Group
from tgbot.api.outgoing import File, Outgoing
from tgbot.chat.night import Night
from tgbot.languages.language import Language
from tgbot.render.names import COMPUTER, distinct, name_html

_TOP = 15
# A caption holds 1,024 characters, and a chart stays readable up to this many lines.
_SUMMARY_LINES = 12
_MEDALS = ("🥇", "🥈", "🥉")


def top_page(_: Language, game: Group, accounts: Iterable[Account], now: float) -> Outgoing:
    ranked = [a for a in accounts if a.name and a.night and a.season == game.season]
    if not ranked:
        return Outgoing(_("No hand has been played this season. Send /seka to start."))
    blocks = []
    if night_is_on(game, now):
        tonight = [(a.name, a.night_net) for a in ranked if a.night == game.night]
        blocks.append(f"<b>{_('Tonight')}</b>\n{_ladder(_, tonight)}")
    season = _ladder(_, [(a.name, a.season_net) for a in ranked])
    blocks.append(f"<b>{_('Season {number}', number=game.season)}</b>\n{season}")
    blocks.append(_("Net profit from other people. Rebuys and computers do not count."))
    return Outgoing("\n\n".join(blocks))


def summary_page(_: Language, night: Night, names: Mapping[PlayerId, str]) -> Outgoing:
    from tgbot.pictures.chips import Line, chips_chart

    biggest = sorted(night.nets, key=lambda player: -abs(night.nets[player]))[:_SUMMARY_LINES]
    players = sorted(biggest, key=lambda player: -night.nets[player])
    labels = distinct(_, (names[player] for player in players))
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
    chart = chips_chart(
        _("Chips over the night"),
        _("Hand"),
        tuple(night.marks),
        tuple(Line(label, tuple(night.chips[p])) for p, label in zip(players, labels, strict=True)),
    )
    blocks = [f"<b>{_('Summary of the night')}</b> · {hands}", "\n".join(lines), bank]
    return Outgoing("\n\n".join(blocks), photo=File("night.png", chart))


def _ladder(_: Language, nets: list[tuple[str, int]]) -> str:
    best = sorted(nets, key=lambda entry: (-entry[1], entry[0]))[:_TOP]
    lines = []
    for label, (_name, net) in zip(distinct(_, (name for name, _net in best)), best, strict=True):
        place = sum(other > net for _other, other in best)
        mark = _MEDALS[place] if place < len(_MEDALS) and net > 0 else f"{place + 1}."
        lines.append(f"{mark} {name_html(label)} {_.signed(net)}")
    return "\n".join(lines)
