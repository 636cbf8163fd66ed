"""What the bot's profile says to someone who has not met it."""

from collections.abc import Callable

from tgbot.languages.language import NAMES, Language, language


def about(_: Language) -> str:
    """Telegram takes 120 characters."""
    return _("I deal Seka, the 33-card bluffing game, for 2 to 11 players. Chips are play money.")


def description(_: Language) -> str:
    start = _(
        "Tap Play to practise against the computer, invite friends by a link, or add me to a group."
    )
    return f"{about(_)}\n\n{start}"


def in_each_language(text: Callable[[Language], str]) -> dict[str, str]:
    """English comes first, under "", as it serves every language that we lack."""
    return {"" if code == "en" else code: text(language(code)) for code in NAMES}
