"""What a page asks for when it is wanted, such as the rules or the standings."""

import msgspec

from engine.group.views import TableView, recorded_table
from tgbot.core.questions import AboutHand, Question, has_moved
from tgbot.core.screens import Reading
from tgbot.core.stored.history import HANDS_KEPT, PastHand
from tgbot.languages.language import Language
from tgbot.miniapp.access import Services
from tgbot.miniapp.frames import Read
from tgbot.miniapp.render import hands
from tgbot.miniapp.render.blocks import RUNS, blocks
from tgbot.miniapp.render.cards import Json
from tgbot.miniapp.render.own import last_buttons
from tgbot.miniapp.render.standing import own_place
from tgbot.miniapp.render.tables import tables_sheet
from tgbot.miniapp.session import Session
from tgbot.play import coaching
from tgbot.play.action import Me, Offer, Slot
from tgbot.play.actions.asking import Review
from tgbot.play.actions.showing import ShowCards
from tgbot.play.offers import offers
from tgbot.play.text.games import GAME_WORDS
from tgbot.play.text.night import night_blocks, places_blocks
from tgbot.play.text.rules import rules_text
from tgbot.play.text.standings import standings_text
from tgbot.play.text.tournaments import end_title, is_played_out


async def sheet_frame(
    _: Language, group: Reading, session: Session, read: Read, services: Services
) -> bytes:
    shown, sheet = session.table, Json()
    table = group.view.table(shown) if shown and shown in group.view.tables else None
    match read.sheet:
        case "rules":
            rules, is_tournament = (table or group.view).rules, bool(table and table.tournament)
            text = rules_text(_, RUNS, rules, services.settings.pace, is_tournament)
            sheet = {"title": _("Rules"), "blocks": blocks(text)}
        case "log":
            sheet = hands.log_sheet(_, table)
        case "last":
            sheet = await _last_hand(_, group, session, table)
        case "hand":
            sheet = await _numbered_hand(_, group, session, table, read.number)
        case "hands":
            sheet = await hands.list_sheet(_, group, read.number)
        case "standings":
            sheet = {
                "title": _("Standings"),
                "blocks": blocks(await standings_text(_, RUNS, group)),
            }
        case "tables":
            sheet = tables_sheet(_, group.view, table, session.player)
        case "summary":
            sheet = await _summary(_, group, session)
            if ended := group.ended_in(session.place):  # The sheet covers the table's own buttons.
                closed = recorded_table(ended.record)
                sheet["offers"] = last_buttons(_, group.view, closed, session.player)
        case "games":
            games = _offers(_, group, session, table, Slot.GAME)
            about = (
                f"{RUNS.bold(game.label)}: {_(GAME_WORDS[game.value].known_by)}" for game in games
            )
            sheet = {"title": _("Game"), "blocks": blocks(*about), "offers": games}
        case "react":
            sheet = {
                "title": _("React"),
                "offers": _offers(_, group, session, table, Slot.REACTION),
            }
    return msgspec.json.encode({"is": "sheet", "sheet": read.sheet} | sheet)


async def coach_frame(
    _: Language, session: Session, question: Question, services: Services
) -> bytes:
    text = await coaching.answer(_, services.coach, session.key, session.player, question)
    sheet = {"title": coaching.title(_, question), "blocks": blocks(*text.splitlines())}
    kind = "review" if isinstance(question, AboutHand) else "hint"
    return msgspec.json.encode({"is": "sheet", "sheet": kind} | sheet)


def _offers(
    _: Language, group: Reading, session: Session, table: TableView | None, slot: Slot
) -> list[Offer]:
    return offers(_, table, Me.at(group.view, table, session.player), slot) if table else []


async def _last_hand(
    _: Language, group: Reading, session: Session, table: TableView | None
) -> Json:
    if (past := await _last_at(group, session.place, table)) is None:
        return {"title": _("Last hand"), "blocks": blocks(_("No hand has been finished here yet."))}
    sheet = await hands.hand_sheet(_, group, past, _("Last hand"))
    hand = group.view.hand_to_show(table.id, session.player) if table and not table.solo else None
    if hand is not None:
        sheet["offers"] = [{"label": _("Show cards"), "do": ShowCards.name, "hand": hand}]
    return _with_review(_, sheet, group, session, table, past)


async def _numbered_hand(
    _: Language, group: Reading, session: Session, table: TableView | None, serial: int
) -> Json:
    if (past := await _past(group, serial)) is None:
        text = _("That is not among the last {hands} hands.", hands=HANDS_KEPT)
        return {"title": _("History"), "blocks": blocks(text)}
    sheet = await hands.hand_sheet(_, group, past, _("History"))
    return _with_review(_, sheet, group, session, table, past)


def _with_review(
    _: Language,
    sheet: Json,
    group: Reading,
    session: Session,
    table: TableView | None,
    past: PastHand,
) -> Json:
    """For one who moved in that hand, while the coach can still find their cards."""
    hand = past.hand
    seat = next((at for at, each in enumerate(hand.players) if each.id == session.player), None)
    if seat is None or not has_moved(hand, seat):
        return sheet
    if seat in hand.shown or (table and past.serial == group.view.last_serial(table.id)):
        sheet["offers"] = [*sheet.get("offers", ()), Review().of_hand(_, past.serial)]
    return sheet


async def _past(group: Reading, serial: int) -> PastHand | None:
    return next((p for p in await group.history_around(serial) if p.serial == serial), None)


async def _last_at(group: Reading, place: int | None, table: TableView | None) -> PastHand | None:
    """A lone table that has finished none yet has those of the last one there."""
    if serial := group.view.last_serial(table.id) if table else None:
        return await _past(group, serial)
    return None if table and table.label else await group.last_hand_in(place)


async def _summary(_: Language, group: Reading, session: Session) -> Json:
    ended = group.ended_in(session.place)
    if ended and ended.places and (progress := ended.record.tournament):
        names = await group.names(player for _place, player in ended.places)
        is_whole = is_played_out(recorded_table(ended.record))
        own, struck = own_place(_, ended, session.player), ended.night.struck if ended.night else ()
        texts = places_blocks(_, RUNS, ended.places, names, progress.rung, is_whole, struck)
        return {"title": end_title(_, progress.rung), "blocks": blocks(own, *texts)}
    texts = [_("No hand has been finished here yet.")]
    if ended and ended.night:
        names = await group.names(ended.night.nets)
        texts = night_blocks(_, RUNS, ended.night, names, ended.record.solo)
    return {"title": _("Summary of the night"), "blocks": blocks(*texts)}
