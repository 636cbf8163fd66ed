"""A group as the bot stores it, and the one way to change it: load, edit, commit."""
