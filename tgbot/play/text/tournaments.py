"""What is said of a tournament: its level, its places, and the ladder's opponents."""

from engine.computer.ladder import LADDER
from engine.group.commands import Ending
from engine.group.record import Progress
from engine.group.views import TableView
from tgbot.languages.language import N_, Language
from tgbot.play.text.names import Markup
from tgbot.play.text.words import MEDALS

_LONG = 10_000  # An ante from here on would not fit its line in digits.
# Translators: how each computer of the ladder plays, in two lines of 40 characters.
_HABITS = (
    N_("Folds all but the best cards. If it pays, beware."),
    N_("Pays to the end with any cards, and never raises."),
    N_("Loves blinds, and raises with anything."),
    N_("Bets big with poor cards, and small with good ones."),
    N_("Weighs the odds, and seldom bluffs."),
    N_("Bluffs just enough. It has no habit to find."),
)


def habit(_: Language, rung: int) -> str:
    return f"💡 {_(_HABITS[rung])}"


def level_line(_: Language, progress: Progress, ante: int | None = None) -> str:
    """`ante` is the present one, for a message that does not give it elsewhere."""
    level = _("Level {number}", number=progress.level)
    if (rising := progress.next_minimum) is None:
        return level
    arrow = "↑" if ante is None else f"{_.number(ante)}→"
    # Translators: after "Level 2 · ", on one line of 40 characters.
    rise = _.plural(
        "ante {amount} in {count} hand",
        "ante {amount} in {count} hands",
        progress.rises_in,
        amount=arrow + (f"{rising // 1000}k" if rising >= _LONG else _.number(rising)),
    )
    return f"{level} · {rise}"


def step_of(_: Language, rung: int) -> str:
    return _("Ladder {step}/{all}", step=rung + 1, all=len(LADDER))


def contest(_: Language, rung: int | None) -> str:
    return _("Tournament") if rung is None else step_of(_, rung)


def match_label(_: Language, rung: int) -> str:
    """Whoever has beaten them all can meet the last one again."""
    rung = min(rung, len(LADDER) - 1)
    return f"🪜 {step_of(_, rung)}: {LADDER[rung].name}"


def kind_words(_: Language, fast: bool) -> list[str]:
    """What follows a game's name in a title."""
    return [_("Tournament"), _("fast")] if fast else [_("Tournament")]


def end_title(_: Language, rung: int | None) -> str:
    return _("The tournament is over") if rung is None else _("The match is over")


def aim(_: Language, name: str, rung: int) -> str:
    text = _("Beat {name} to take step {step} of {all}.", name=name, step=rung + 1, all=len(LADDER))
    return f"{text}\n{habit(_, rung)}"


def climb(_: Language, markup: Markup, rung: int, has_won: bool) -> list[str]:
    """What a match of the ladder has settled, and whom the player meets next."""
    name, step, steps = markup.name(LADDER[rung].name), rung + 1, len(LADDER)
    if not has_won:
        return [_("{name} has won this time.", name=name), aim(_, name, rung)]
    won = _(
        "You have beaten {name}: step {step} of {all} is yours.", name=name, step=step, all=steps
    )
    if step == steps:
        return [won, _("You have beaten the whole ladder!")]
    rival = _("Next opponent: {name}.", name=markup.name(LADDER[rung + 1].name))
    return [won, f"{rival}\n{habit(_, rung + 1)}"]


def is_played_out(table: TableView) -> bool:
    """Whether a closed tournament has left one player with all the chips."""
    left = table.tournament and table.tournament.left
    return table.ending is Ending.WON and (left or sum(bool(s.chips) for s in table.sitters)) == 1


def place_mark(place: int, is_played_out: bool) -> str:
    """An early end has no podium, and marks only who was ahead."""
    medals = MEDALS if is_played_out else MEDALS[:1]
    return medals[place - 1] if place <= len(medals) else f"{place}."
