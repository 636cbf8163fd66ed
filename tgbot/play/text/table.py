"""How a table stands: what each player has done, who has won, and what it waits for."""

import math

from engine.group.commands import Ending
from engine.group.phase import Phase
from engine.group.record import PublicSitter, Stopping
from engine.group.views import TableView
from engine.hand.moves import Kind
from engine.hand.views import HandView
from tgbot.languages.language import Language
from tgbot.play.text import words
from tgbot.play.text.names import Names
from tgbot.play.text.result import verdict
from tgbot.play.text.tournaments import end_title


def presence(_: Language, view: TableView, sitter: PublicSitter, is_dealt: bool) -> str:
    """Why a player is not simply there to play, if they are not."""
    if sitter.moved_to:
        return _("moved to table {number}", number=sitter.moved_to)
    if sitter.left and view.tournament:
        return _("out")
    if sitter.away and view.tournament:
        return _("away")
    if sitter.left:
        return _("left, back next hand") if sitter.returning else _("left")
    if sitter.kicked:
        return _("last hand")
    if sitter.away:
        return _("sitting out")
    if sitter.topped_up:
        return _("topped up")
    return _("no chips") if sitter.chips == 0 and not is_dealt else ""


def away_note(_: Language, view: TableView) -> str:
    if view.tournament:
        return _("While you are away, you pay each ante and fold. Tap Join to come back.")
    return _("You sit out from the next hand. Tap Join to come back.")


def last_move(_: Language, hand: HandView, seat: int) -> tuple[str, Kind] | None:
    """In words, and as the kind of move that it now counts as."""
    player, last = hand.players[seat], hand.players[seat].last
    if hand.duels and any(duel.loser == seat for duel in hand.duels):
        return _("lost a duel"), Kind.FOLD
    if last is None or (hand.outcome and not player.folded):
        return None
    if last.kind is Kind.DECLARE and hand.opener != seat and not hand.outcome:
        return _("paid {amount}", amount=last.amount), Kind.CALL  # A raise has cancelled it.
    return words.move_made(_, last), last.kind


def result_lines(_: Language, view: TableView, names: Names) -> list[str]:
    hand, lines = view.hand, []
    if hand and hand.outcome:
        lines.append(verdict(_, hand, hand.outcome, [names[player.id] for player in hand.players]))
    if view.tournament and view.ending in (None, Ending.MERGED):
        for s in sorted(view.sitters, key=lambda sitter: sitter.place or 0):
            if s.place:
                lines.append(
                    _("{name} is out, in place {place}.", name=names[s.player], place=s.place)
                )
    return lines


def waiting_lines(_: Language, view: TableView, names: Names, call: str = "") -> list[str]:
    """For a table with no hand in play. `call` addresses those who could get it going."""
    if view.phase is Phase.CLOSED:
        return _ending(_, view, names)
    if view.phase is Phase.SVARA_OFFER:
        return [_("The table waits to hear who buys into the svara.")]
    if view.phase is Phase.SVARA_DUE and view.enough_players:
        return [_("The svara is dealt next.")]
    if view.solo and not any(sitter.level for sitter in view.seated()):
        return [_("Choose how well the computer plays, and I deal.")]
    if why := held_up(_, view):
        return [why]
    if not view.enough_players:
        return _short_of_players(_, view, call)
    if view.phase is Phase.LOBBY and not view.solo:
        return [_("Tap Deal when everyone is in.")]
    if view.phase is Phase.HALTED and not view.solo:
        return [_("Nobody has played for three hands. Tap Deal to go on.")]
    return []


def held_up(_: Language, view: TableView) -> str | None:
    """Why a table does not deal, where its own players can do nothing about it."""
    if view.is_paused:
        return paused(_)
    if view.label and view.closing:
        return _("The game ends when the other tables have finished their hands.")
    if view.label and view.tournament and len(view.seated()) < 2:
        return _("Waiting for players from the other tables.")
    return None


def paused(_: Language) -> str:
    return "⏸ " + _("The organiser has paused the game. It goes on within an hour.")


def countdown(_: Language, view: TableView, stopping: Stopping, now: float) -> str:
    if stopping.hands:
        # Translators: one line of 40 characters.
        return _.plural(
            "Closing after {count} more hand.", "Closing after {count} more hands.", stopping.hands
        )
    if stopping.at is None or view.closing:
        # Translators: one line of 40 characters.
        return _("The table closes after this hand.")
    minutes = max(1, math.ceil(round((stopping.at - now) / 60, 1)))
    # Translators: one line of 40 characters.
    return _("Closing in {time}.", time=_("{minutes} min", minutes=minutes))


def _short_of_players(_: Language, view: TableView, call: str) -> list[str]:
    if view.offers_rebuy:
        return [call + _("Out of chips? Tap Rebuy, and the game goes on.")]
    if not view.tournament and view.has_broke:
        return [_("A new season gives everyone fresh chips: see /settings.")]
    if view.tournament and view.has_begun:
        return [
            call + _("The tournament is paused. To go on, tap Join."),
            _("After 15 minutes, the chips decide it."),
        ]
    return [_("Waiting for players. To play, tap Join.")]


def _ending(_: Language, view: TableView, names: Names) -> list[str]:
    if view.ending is None:
        return []
    if view.ending is Ending.MERGED:
        return [_("This table has closed, and its players have moved.")]
    if view.tournament and (view.number or view.tournament.entrants):
        return [end_title(_, view.tournament.rung) + "."]
    if view.refunded:
        return [_("The table is closed, and the bets went back to the players.")]
    if view.ending is Ending.WON:
        winner = names[max(view.seated(), key=lambda sitter: sitter.chips).player]
        return [
            _("{name} has won the game, and the table is closed.", name=winner),
            _("A new season gives everyone fresh chips: see /settings."),
        ]
    if view.ending is Ending.IDLE and not view.solo:
        return [_("The table closed after 15 minutes with no hand. /seka opens a new one.")]
    if view.hand:  # Its summary follows, with Rematch.
        return [_("The table is closed.")]
    return [_("The table is closed. /seka opens a new one.")]
