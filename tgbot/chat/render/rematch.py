"""The Rematch button. It carries its whole table, so it works however old its message is."""

from engine.computer.level import Level
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.state.posts import Summary
from tgbot.languages.language import Language

# A computer is one digit, its level's index here: a full table leaves no byte for more.
_LEVELS = tuple(Level)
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
    button = Button(
        action, step=topic or 0, value=f"{typed}{'~' if summary.is_quiet else '|'}{computers}"
    )
    return key(secret, f"🔁 {_('Rematch')}", button, "primary")


def read_rematch(button: Button) -> tuple[str, list[Level]]:
    """What would be typed after the command that opens the table, and its computers."""
    typed, _bar, computers = button.value.replace("~", " quiet|").partition("|")
    return typed, [_LEVELS[int(digit)] for digit in computers]
