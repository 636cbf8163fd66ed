"""What is said of a tournament: its level, its places, and the ladder's opponents."""

from collections.abc import Mapping

from engine.computer.ladder import LADDER
from engine.computer.names import computer_name
from engine.group.record import Progress
from engine.hand.moves import PlayerId
from tgbot.chat.render.buttons import Action, Button, key
from tgbot.chat.render.names import COMPUTER, distinct, name_html
from tgbot.chat.render.rematch import rematch_key
from tgbot.chat.render.words import MEDALS
from tgbot.chat.state.posts import Summary
from tgbot.languages.language import N_, Language
from tgbot.telegram.api.outgoing import Outgoing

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
    if progress.next_minimum is None:
        return level
    arrow = "↑" if ante is None else f"{_.number(ante)}→"
    # Translators: after "Level 2 · ", on one line of 40 characters.
    rise = _.plural(
        "ante {amount} in {count} hand",
        "ante {amount} in {count} hands",
        progress.rises_in,
        amount=arrow + _.number(progress.next_minimum),
    )
    return f"{level} · {rise}"


def step_of(_: Language, rung: int) -> str:
    return _("Ladder {step}/{all}", step=rung + 1, all=len(LADDER))


def ladder_key(_: Language, secret: bytes, rung: int) -> dict[str, str]:
    """Whoever has beaten them all can meet the last one again."""
    rung = min(rung, len(LADDER) - 1)
    label = f"🪜 {step_of(_, rung)}: {LADDER[rung].name}"
    return key(secret, label, Button(Action.LADDER, value=str(rung)), "success")


def kind_words(_: Language, fast: bool) -> list[str]:
    """What follows a game's name in a title."""
    return [_("Tournament"), _("fast")] if fast else [_("Tournament")]


def places_message(
    _: Language, secret: bytes, summary: Summary, progress: Progress, names: Mapping[PlayerId, str]
) -> Outgoing:
    labels = distinct(_, (names[player] for _place, player in summary.places))
    lines = [
        f"{MEDALS[place - 1] if place <= len(MEDALS) else f'{place}.'} "
        f"{f'{COMPUTER} ' if computer_name(player) else ''}{name_html(label)}"
        for (place, player), label in zip(summary.places, labels, strict=True)
    ]
    hands = _.plural("{count} hand", "{count} hands", summary.night.hands)
    blocks = [f"<b>{_('The tournament is over')}</b> · {hands}", "\n".join(lines)]
    if not summary.is_played_out:
        blocks.append(_("It ended early, so the chips decided."))
    if progress.rung is None:
        return Outgoing("\n\n".join(blocks), [[rematch_key(_, secret, summary)]])
    has_won = summary.is_won and not computer_name(summary.places[0][1])
    blocks += climb(_, progress.rung, has_won)
    return Outgoing("\n\n".join(blocks), [[ladder_key(_, secret, progress.rung + has_won)]])


def climb(_: Language, rung: int, has_won: bool) -> list[str]:
    """What a match of the ladder has settled, and whom the player meets next."""
    name, step, steps = name_html(LADDER[rung].name), rung + 1, len(LADDER)
    if not has_won:
        aim = _("Beat {name} to take step {step} of {all}.", name=name, step=step, all=steps)
        return [f"{aim}\n{habit(_, rung)}"]
    won = _(
        "You have beaten {name}: step {step} of {all} is yours.", name=name, step=step, all=steps
    )
    if step == steps:
        return [won, _("You have beaten the whole ladder!")]
    rival = _("Next opponent: {name}.", name=name_html(LADDER[rung + 1].name))
    return [won, f"{rival}\n{habit(_, rung + 1)}"]
