"""Telegram's messages as a screen: commands, buttons and texts."""
