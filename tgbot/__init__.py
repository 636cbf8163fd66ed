"""The Telegram bot.

Every module here is private and may change in any release. The public surface is the `seka`
command, its settings and its HTTP routes.
"""

__all__: list[str] = []
