"""The nights that a hand may still be entered in. It need not read those before its own."""

from tgbot.core.stored.formats import Editable, Format
from tgbot.core.stored.night import Night

LATEST = "books:latest"


class Books(Editable):
    """The latest night of the season, and of any past one that a table still needs."""

    nights: list[Night] = []  # oldest first

    def of(self, season: int) -> list[Night]:
        return [night for night in self.nights if night.season == season]


BOOKS = Format("record of nights", Books)
