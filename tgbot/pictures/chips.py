"""The chart of everyone's net result over a night, or of their chips in a tournament."""

from dataclasses import dataclass

from tgbot.pictures.axes import grouped, hand_ticks, tick_labels, value_ticks
from tgbot.pictures.canvas import BAIZE, MARGIN, MUTED, WHITE, WIDTH, Canvas, Point, heading
from tgbot.pictures.labels import distinct_labels, mark, spread
from tgbot.pictures.text import Font, fit

# The most unlike come first, since most tables are small.
COLOURS = (
    "#ffd23f",
    "#4cc3ff",
    "#ff6b6b",
    "#6ee86e",
    "#c792ff",
    "#ffffff",
    "#ff9a3c",
    "#2fe6d0",
    "#ff7ad9",
    "#7f96ff",
    "#a9b42c",
    "#d9ab96",
)
_GRID = "#2a5348"

_NAME, _NUMBER = Font(36, bold=True), Font(32)
_NAME_WIDTH = 280
_LABEL_HEIGHT = 84
_LEADER_WIDTH = 44
_LEAST_PLOT_HEIGHT = 600
_GAP = 16


@dataclass(frozen=True)
class Line:
    name: str
    values: tuple[int | None, ...]  # None: has yet to play


@dataclass(frozen=True)
class _Player:
    label: str
    colour: str
    points: list[tuple[int, int]]  # (hand, chips)
    figure: str

    @property
    def last(self) -> tuple[int, int]:
        return self.points[-1]


@dataclass(frozen=True)
class _Plot:
    left: float
    top: int
    right: float
    bottom: int
    first_hand: int
    last_hand: int
    ticks: range

    def x(self, hand: int) -> float:
        share = (hand - self.first_hand) / max(1, self.last_hand - self.first_hand)
        return self.left + (self.right - self.left) * share

    def y(self, chips: int) -> float:
        share = (chips - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.bottom - (self.bottom - self.top) * share

    def point(self, hand: int, chips: int) -> Point:
        return self.x(hand), self.y(chips)


def chips_chart(
    title: str,
    x_label: str,
    hands: tuple[int, ...],
    lines: tuple[Line, ...],
    are_nets: bool = False,
) -> bytes:
    """A PNG with a line for each player, who has one value for each of `hands`.

    A name that the fonts cannot draw is shown as its place in `lines`: "#3".
    """
    players = _players(hands, lines, are_nets)
    head = heading(title)
    plot = _plot(players, hands, top=MARGIN + head.height + _LABEL_HEIGHT * 2 // 3)
    caption = fit(x_label, Font(36), plot.right - plot.left, smallest=32)
    caption_top = plot.bottom + _GAP + _NUMBER.line_height + _GAP // 2

    canvas = Canvas(caption_top + caption.height + MARGIN)
    canvas.paragraph((WIDTH / 2, MARGIN), head, WHITE, "mm")
    canvas.paragraph(((plot.left + plot.right) / 2, caption_top), caption, MUTED, "mm")
    _draw_axes(canvas, plot)
    _draw_labels(canvas, plot, players)
    # The richest goes on last, so that nobody's line hides the winner's.
    for player in reversed(players):
        _draw_line(canvas, plot, player)
    return canvas.png()


def chart_labels(lines: tuple[Line, ...]) -> list[str]:
    """What the chart writes beside each line: "Anna", "#2", "Ali #3"."""
    return distinct_labels([line.name for line in lines], _NAME, _NAME_WIDTH)


def chart_marks(lines: tuple[Line, ...]) -> list[str]:
    """For each line, the "#2" that a caption must explain, or "" if the name is enough."""
    return [mark(label) for label in chart_labels(lines)]


def _players(hands: tuple[int, ...], lines: tuple[Line, ...], are_nets: bool) -> list[_Player]:
    """Everyone who has played, richest first."""
    players = []
    for index, (line, label) in enumerate(zip(lines, chart_labels(lines), strict=True)):
        pairs = zip(hands, line.values, strict=True)
        if points := [(hand, chips) for hand, chips in pairs if chips is not None]:
            figure = "+" * (are_nets and points[-1][1] > 0) + grouped(points[-1][1])
            players.append(_Player(label, COLOURS[index % len(COLOURS)], points, figure))
    return sorted(players, key=lambda player: -player.last[1])


def _plot(players: list[_Player], hands: tuple[int, ...], top: int) -> _Plot:
    """The plot gets the width that the ticks on its left and the labels on its right leave."""
    values = [chips for player in players for _, chips in player.points] or [0]
    ticks = value_ticks(min(values), max(values), most_steps=6)
    ticks_width = max(_NUMBER.width(label) for label in tick_labels(ticks))
    labels_width = max(
        (max(_NAME.width(p.label), _NUMBER.width(p.figure)) for p in players), default=0
    )
    return _Plot(
        left=MARGIN + ticks_width + _GAP,
        top=top,
        right=WIDTH - MARGIN - labels_width - _LEADER_WIDTH - _GAP,
        bottom=top + max(_LEAST_PLOT_HEIGHT, (len(players) - 1) * _LABEL_HEIGHT),
        first_hand=hands[0],
        last_hand=hands[-1],
        ticks=ticks,
    )


def _draw_axes(canvas: Canvas, plot: _Plot) -> None:
    for tick, label in zip(plot.ticks, tick_labels(plot.ticks), strict=True):
        y = plot.y(tick)
        canvas.line([(plot.left, y), (plot.right, y)], _GRID if tick else MUTED, 2)
        canvas.text((plot.left - _GAP, y), label, _NUMBER, MUTED, "rm")

    tick_width = _NUMBER.width(grouped(plot.last_hand)) + 3 * _GAP
    most_steps = int((plot.right - plot.left) / tick_width)
    for hand in hand_ticks(plot.first_hand, plot.last_hand, most_steps):
        x = plot.x(hand)
        canvas.line([(x, plot.bottom), (x, plot.bottom + _GAP / 2)], _GRID, 2)
        middle = plot.bottom + _GAP + _NUMBER.line_height / 2
        canvas.text((x, middle), grouped(hand), _NUMBER, MUTED, "mm")


def _draw_labels(canvas: Canvas, plot: _Plot, players: list[_Player]) -> None:
    """A name beside each line's end: twelve colours are too many to match with a legend."""
    ends = [plot.point(*player.last) for player in players]
    places = spread([y for _, y in ends], _LABEL_HEIGHT, plot.top, plot.bottom)
    leader_end = plot.right + _LEADER_WIDTH
    for player, (_, y), place in zip(players, ends, places, strict=True):
        leader = [(plot.right, y), (leader_end - 8, place), (leader_end, place)]
        canvas.line(leader, player.colour, 2)

        left = leader_end + _GAP / 2
        canvas.text((left, place - 18), player.label, _NAME, player.colour)
        canvas.text((left, place + 21), player.figure, _NUMBER, MUTED)


def _draw_line(canvas: Canvas, plot: _Plot, player: _Player) -> None:
    points = [plot.point(hand, chips) for hand, chips in player.points]
    canvas.line(points, player.colour, 6)
    canvas.dot(points[0], player.colour, 6)
    canvas.dot(points[-1], BAIZE, 12)
    canvas.dot(points[-1], player.colour, 9)
