"""What is said of a game as a whole: its tables, its line, and who leads its tournament."""

from engine.computer.names import computer_name
from engine.group.phase import Phase
from engine.group.record import Progress
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from tgbot.languages.language import Language
from tgbot.play.text.names import COMPUTER, Markup, crowd_labels, distinct, name_plain
from tgbot.play.text.tournaments import level_line

_LEADERS = 3
_NAMED = 8  # of those who wait


def table_name(_: Language, label: int) -> str:
    return _("Table {number}", number=label)


def field_size(_: Language, progress: Progress) -> str:
    # Translators: how many are still in a tournament.
    return _("{left} of {all} left", left=progress.left, all=progress.entrants)


def some_of(_: Language, markup: Markup, labels: list[str], most: int = _NAMED) -> str:
    named = ", ".join(map(markup.name, labels[:most]))
    # Translators: after a few names of a long list.
    more = _("{names} and {count} more", names=named, count=len(labels) - most)
    return more if len(labels) > most else named


def line_notes(_: Language, markup: Markup, table: TableView, most: int = _NAMED) -> list[str]:
    """Who waits for a seat, and for whom one waits."""
    notes = []
    if table.line:
        names = some_of(_, markup, distinct(_, table.line), most)
        if table.tournament:
            notes.append(_("Also entered: {names}", names=names))
        else:
            notes.append(_("In line: {names}", names=names))
    if (count := len(table.gathering.held)) and table.phase is not Phase.BETTING:
        notes.append(_("Seats held for those who signed up: {count}", count=count))
    return notes


def place_in_line(_: Language, table: TableView, player: PlayerId) -> str:
    if table.tournament:
        return _("You are entered. Seats are drawn at the deal, and you play in private.")
    number = table.gathering.line.index(player) + 1
    if table.gathering.held and len(table.seated()) < table.rules.game.most_players:
        return _(
            "The free seats are held for those who signed up. You are number {number} in line, "
            "and I will call you.",
            number=number,
        )
    return _(
        "The table is full. You are number {number} in line, and I will call you.", number=number
    )


def overview(_: Language, markup: Markup, group: GroupView, table_id: int) -> list[str]:
    """Of all the tables of one game."""
    tables = [group.table(each) for each in group.beside(table_id)]
    seats = [f"{table_name(_, table.label)}: {names}" for table, names in seating(_, tables)]
    standing, line = field_lines(_, markup, group, tables), line_notes(_, markup, tables[0])
    return [*standing, markup.crowd(seats), *line]


def field_lines(
    _: Language,
    markup: Markup,
    group: GroupView,
    tables: list[TableView],
    reader: PlayerId | None = None,
) -> list[str]:
    """A tournament's level, how many are left, its leaders, and where the reader stands."""
    first, labels = tables[0], _labels(_, tables)
    if (progress := first.tournament) is None:
        return []
    chips = group.entrants(first.id)
    lines = [level_line(_, progress, first.rules.minimum), field_size(_, progress)]
    ranked = sorted(labels, key=lambda player: -chips[player])
    for at, player in enumerate(ranked if len(set(chips.values())) > 1 else ()):
        if at < _LEADERS or player == reader:
            place = 1 + sum(chips[other] > chips[player] for other in ranked)
            name = _mark(player) + markup.name(labels[player])
            lines.append(f"{place}. {name} {_.number(chips[player])}")
    return lines


def seating(_: Language, tables: list[TableView]) -> list[tuple[TableView, str]]:
    """Each table by its label, with the plain names of those who sit there."""
    labels = _labels(_, tables)
    return [
        (table, ", ".join(_mark(s.player) + name_plain(labels[s.player]) for s in table.seated()))
        for table in sorted(tables, key=lambda table: table.label)
    ]


def _labels(_: Language, tables: list[TableView]) -> dict[PlayerId, str]:
    names = {sitter.player: sitter.name for table in tables for sitter in table.seated()}
    return dict(zip(names, crowd_labels(_, names.values()), strict=True))


def _mark(player: PlayerId) -> str:
    return f"{COMPUTER} " if computer_name(player) else ""
