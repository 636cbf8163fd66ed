"""The standings, and the summary of a night at one table."""

from collections.abc import Mapping

from engine.computer.names import computer_name
from engine.hand.moves import PlayerId
from tgbot.chat.render.markup import legend, name_html
from tgbot.chat.render.rematch import rematch_key
from tgbot.chat.state.posts import Summary
from tgbot.core.stored.night import Night
from tgbot.languages.language import Language
from tgbot.play.text.names import COMPUTER, distinct
from tgbot.telegram.api.outgoing import File, Outgoing

# A caption holds 1,024 characters, and a chart stays readable up to this many lines.
_SUMMARY_LINES = 12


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
