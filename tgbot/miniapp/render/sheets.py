"""What a page asks for when it is wanted: the rules, the last hand and a tournament's places."""

import msgspec

from engine.group.commands import Ending
from engine.rules import Pace
from tgbot.core.screens import Reading
from tgbot.languages.language import Language
from tgbot.miniapp.frames import Read
from tgbot.miniapp.render.cards import Json
from tgbot.miniapp.session import Session
from tgbot.play.actions.showing import ShowCards
from tgbot.play.links import start_parameter
from tgbot.play.text.games import game_words
from tgbot.play.text.history import replay
from tgbot.play.text.names import Markup, distinct, name_plain, sitter_labels
from tgbot.play.text.rules import rules_text
from tgbot.play.text.tournaments import climb, place_mark

_MARK = "\0"  # around a bold run. No name or text can hold it.
_RUNS = Markup(lambda name: _MARK + name_plain(name) + _MARK, lambda text: _MARK + text + _MARK)


async def sheet_frame(
    _: Language, group: Reading, session: Session, read: Read, pace: Pace
) -> bytes:
    table = group.view.table_in(session.place)
    if read.sheet == "rules":
        is_tournament = bool(table and table.tournament)
        text = rules_text(_, _RUNS, (table or group.view).rules, pace, is_tournament)
        sheet: Json = {"title": _("Rules"), "blocks": _blocks(text)}
    elif read.sheet == "last":
        sheet = {"title": _("Last hand"), "blocks": _blocks(await _last_hand(_, group, session))}
        hand = group.view.hand_to_show(table.id, session.player) if table else None
        if table and hand is not None and not table.solo:
            sheet["button"] = {"label": _("Show cards"), "do": ShowCards.name, "hand": hand}
    else:
        sheet = {"title": _("The tournament is over"), "blocks": await _places(_, group, session)}
    return msgspec.json.encode({"is": "sheet", "sheet": read.sheet} | sheet)


def choice_frame(_: Language, seats: list[tuple[Reading, int]]) -> bytes:
    """A table is known by its players."""
    tables = []
    for group, table_id in seats:
        view = group.view.table(table_id)
        names = ", ".join(map(name_plain, sitter_labels(_, view.sitters).values()))
        start = start_parameter(group.key, group.view.status(table_id).place)
        tables.append({"label": f"{_(game_words(view.rules.game).title)}: {names}", "start": start})
    return msgspec.json.encode({"is": "choice", "text": _("Which table?"), "tables": tables})


async def _last_hand(_: Language, group: Reading, session: Session) -> str:
    for past in await group.history():
        if past.topic == session.place:
            names = await group.names(player.id for player in past.hand.players)
            return replay(_, _RUNS, past, names)
    return _("No hand has been finished here yet.")


async def _places(_: Language, group: Reading, session: Session) -> list[list[list[str]]]:
    ended = group.ended_in(session.place)
    places = ended.places if ended else ()
    names = await group.names(player for _place, player in places)
    labels = distinct(_, (names[player] for _place, player in places))
    lines = [
        [f"{place_mark(place)} ", name_plain(label)]
        for (place, _player), label in zip(places, labels, strict=True)
    ]
    progress = ended.record.tournament if ended and places else None
    if ended is None or progress is None or progress.rung is None:
        return [lines]
    has_won = ended.record.ending is Ending.WON and places[0][1] == session.player
    return [lines, *_blocks("\n\n".join(climb(_, _RUNS, progress.rung, has_won)))]


def _blocks(text: str) -> list[list[list[str]]]:
    """Blocks of lines of runs. Every second run of a line is bold."""
    blocks = filter(None, text.split("\n\n"))
    return [[line.split(_MARK) for line in block.split("\n")] for block in blocks]
