"""The summary of a night, and its chart."""

from collections.abc import Mapping

from engine.group.tournament import STACK
from engine.hand.moves import PlayerId
from tgbot.chat.render.markup import HTML, legend
from tgbot.chat.render.rematch import rematch_key
from tgbot.chat.state.posts import Summary
from tgbot.core.stored.night import Night
from tgbot.languages.language import Language
from tgbot.play.text.night import leaders, night_blocks
from tgbot.play.text.tournaments import contest
from tgbot.telegram.api.outgoing import File, Outgoing


def chart_message(
    _: Language,
    night: Night,
    names: Mapping[PlayerId, str],
    is_tournament: bool = False,
    rung: int | None = None,
) -> Outgoing:
    from tgbot.pictures.chips import Line, chart_marks, chips_chart

    title = contest(_, rung) if is_tournament else _("Won and lost over the night")
    players, labels = leaders(_, night, names)
    start = STACK if is_tournament else 0  # A tournament is about who has how many chips.

    def values(player: PlayerId) -> tuple[int | None, ...]:
        nets = night.lines.get(player) or [*[None] * (len(night.marks) - 1), night.nets[player]]
        return tuple(None if net is None else start + net for net in nets)

    lines = tuple(Line(label, values(p)) for p, label in zip(players, labels, strict=True))
    chart = chips_chart(title, _("Hand"), tuple(night.marks), lines, not is_tournament)
    caption = "\n".join([title, *legend(chart_marks(lines), labels)])
    return Outgoing(caption, photo=File("night.png", chart))


def summary_message(
    _: Language,
    secret: bytes,
    summary: Summary,
    names: Mapping[PlayerId, str],
    is_practice: bool = False,
) -> Outgoing:
    hands = _.plural("{count} hand", "{count} hands", summary.night.hands)
    heading = f"<b>{_('Summary of the night')}</b> · {hands}"
    blocks = heading, *night_blocks(_, HTML, summary.night, names, is_practice)
    return Outgoing("\n\n".join(blocks), [[rematch_key(_, secret, summary)]])
