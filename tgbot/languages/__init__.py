"""Every text that a player reads goes through a gettext catalogue here."""
