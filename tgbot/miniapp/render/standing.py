"""Where someone stands in a game, when it is not simply at the table on show."""

from engine.group.views import GroupView, TableView, recorded_table
from engine.hand.moves import PlayerId
from tgbot.core.stored.audience import Ended
from tgbot.languages.language import Language
from tgbot.miniapp.render.cards import Json
from tgbot.play.text.refusals import number_in_line
from tgbot.play.text.tournaments import is_played_out


def standing(_: Language, group: GroupView, view: TableView, player: PlayerId) -> Json:
    """For someone with no seat at this table, which is open."""
    if own := group.seat_in(view.id, player):
        number = group.status(own).label
        return {"ownTable": own, "status": _("Your seat is at table {number}.", number=number)}
    if place := group.final_place(view.id, player):
        count = len(group.entrants(view.id))
        return {"status": _("You are out, in place {place} of {all}.", place=place, all=count)}
    if player not in view.gathering.line:
        return {}
    if view.tournament:
        return {"status": _("You are entered. Seats are drawn at the deal.")}
    return {"status": number_in_line(_, view.gathering.line.index(player) + 1)}


def closing_words(_: Language, ended: Ended | None, player: PlayerId) -> Json:
    text = ended and own_place(_, ended, player)
    return {"hint": text} if text else {}


def own_place(_: Language, ended: Ended, player: PlayerId) -> str:
    """In a tournament that has had several tables, where one's line is easily missed."""
    place = next((place for place, each in ended.places if each == player), None)
    if not (place and ended.record.tournament and ended.record.tournament.entrants):
        return ""
    if place == 1 and is_played_out(recorded_table(ended.record)):
        return "🥇 " + _("You have won the tournament!")
    return _("Your place: {place}.", place=place)
