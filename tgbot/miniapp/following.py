"""Which of its game's tables a page shows."""

from engine.group.views import GroupView
from tgbot.miniapp.session import Session


def follow(session: Session, view: GroupView, tables: list[int], own: int | None) -> None:
    """A player sees their own, and a watcher the one that they chose, for as long as it stands.

    A player who looks at another is brought back by their turn, or by a new seat.
    `tables` are those of the page's place, and `own` is where its player sits there.
    """
    if own and (
        own != session.own_table
        or session.table not in tables
        or session.player in view.tables[own].awaited
    ):
        session.table = own
    elif session.table not in tables:
        session.table = tables[0] if tables else None
    session.own_table = own
