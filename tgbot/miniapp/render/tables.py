"""The sheet of a game of several tables: how it stands, and a way to each."""

from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from tgbot.languages.language import Language
from tgbot.miniapp.render.blocks import RUNS, blocks
from tgbot.miniapp.render.cards import Json
from tgbot.play.text.gathering import field_lines, line_notes, seating, table_name
from tgbot.play.text.names import COMPUTER


def tables_sheet(_: Language, group: GroupView, shown: TableView | None, player: PlayerId) -> Json:
    if shown is None:
        return {"title": _("Tables"), "blocks": blocks(_("No table is open here."))}
    tables = [group.table(each) for each in group.beside(shown.id)]
    lines = field_lines(_, RUNS, group, tables, player) + line_notes(_, RUNS, shown)
    listed = [
        {
            "id": table.id,
            "label": table_name(_, table.label or 1),
            "note": _("Your table") if table.is_seated(player) else "",
            "names": names.replace(f"{COMPUTER} ", f"{COMPUTER}\N{NO-BREAK SPACE}"),
            "isShown": table.id == shown.id,
        }
        for table, names in seating(_, tables)
    ]
    return {"title": _("Tables"), "blocks": blocks("\n".join(lines)), "tables": listed}
