"""Links that open the private chat with a bot."""

import re


def start_parameter(url: str, bot: str | None) -> str | None:
    """The X of `https://t.me/BOT?start=X`, or None if `url` is anything else."""
    match = re.fullmatch(rf"https://t\.me/(?i:{bot})\?start=([\w-]{{1,64}})", url, re.ASCII)
    return match[1] if match else None
