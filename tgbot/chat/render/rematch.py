"""The Rematch button. It carries its whole table, so it works however old its message is."""

from engine.computer.level import Level
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.state.posts import Summary
from tgbot.languages.language import Language

# A computer is one digit, its level's index here: a full table leaves no byte for more.
# More than a table seats are counted by level instead, as in `+23+0+1`.
_LEVELS = tuple(Level)
_MOST_LISTED = 10
_ROOM = 37  # of a button's 64 bytes


def rematch_key(
    _: Language, secret: bytes, summary: Summary, topic: int | None = None
) -> dict[str, str]:
    """In a private chat it names its `topic`, and has less room for computers."""
    action, typed = Callback.REMATCH, summary.game
    if summary.tournament:
        action, typed = Callback.TOURNAMENT, typed + " fast" * summary.tournament.fast
    elif limits := summary.limits:
        typed += f" {limits.minimum}"
        if not limits.usual_maximum:
            typed += f" {limits.maximum or 'unlimited'}"
    computers = "".join(str(_LEVELS.index(level)) for level in summary.computers)
    computers = computers[: max(0, _ROOM - len(typed) - len(str(topic)))] if topic else computers
    if len(summary.computers) > _MOST_LISTED:
        computers = "".join(f"+{summary.computers.count(level)}" for level in _LEVELS)
    button = Button(
        action, step=topic or 0, value=f"{typed}{'~' if summary.is_quiet else '|'}{computers}"
    )
    return key(secret, f"🔁 {_('Rematch')}", button, "primary")


def read_rematch(button: Button) -> tuple[str, list[Level]]:
    """What would be typed after the command that opens the table, and its computers."""
    typed, _bar, computers = button.value.replace("~", " quiet|").partition("|")
    if counts := computers.split("+")[1:]:
        computers = "".join(str(at) * int(count) for at, count in enumerate(counts))
    return typed, [_LEVELS[int(digit)] for digit in computers]
