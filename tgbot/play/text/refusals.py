"""Why something could not count, and how things stand instead."""

from collections.abc import Callable

from engine.group.phase import Phase
from engine.group.views import GroupView
from engine.hand.moves import PlayerId
from engine.refusal import Reason
from tgbot.languages.language import N_, Language
from tgbot.play.text.names import sitter_labels
from tgbot.play.text.words import ranges

UNCONFIRMED = N_("Telegram did not confirm that you are in the group. Tap Join in the chat.")

_SENTENCES = {
    Reason.NO_TABLE: N_("No table is open here. Send /seka to open one."),
    Reason.TABLE_FULL: N_("The table is full: this game has no more seats."),
    Reason.TABLE_CLOSING: N_("The table closes after this hand."),
    Reason.NOT_SEATED: N_("You are not seated at this table. Tap Join to play."),
    Reason.ALREADY_SEATED: N_("You are already seated."),
    Reason.IN_LINE: N_("You are already in line."),
    Reason.KEPT_OUT: N_("An admin is keeping you out of the game."),
    Reason.NOT_BEGUN: N_("The game has not begun."),
    Reason.PAUSED: N_("The organiser has paused the game."),
    Reason.NOT_PAUSED: N_("The game is not paused."),
    Reason.SEATED_ELSEWHERE: N_(
        "You are at another table in this group. Leave it and let its hand end first."
    ),
    Reason.ALREADY_AWAY: N_("You are sitting out. Tap Join to come back."),
    Reason.TOO_FEW_PLAYERS: N_("A hand needs two players with chips. Invite a friend to tap Join."),
    Reason.STALE: N_("That button is out of date."),
    Reason.NOT_IN_HAND: N_("You were not dealt into this hand."),
    Reason.NOT_YOUR_TURN: N_("It is not your turn."),
    Reason.ILLEGAL_MOVE: N_("That move is not possible now."),
    Reason.NO_TURNS_LEFT: N_("You have no more turns in this hand."),
    Reason.NOT_INVITED: N_("This svara needs no answer from you."),
    Reason.TOO_MANY_CUTS: N_("The next deck has been cut enough. Cut the one after it."),
    Reason.ALREADY_CUT: N_("You have cut the next deck already. Each player gets one word."),
    Reason.ALREADY_SHOWN: N_("Your cards are on show already."),
    Reason.TOO_LATE_TO_SHOW: N_("Cards can be shown only until the next hand ends."),
    Reason.GAME_FIXED: N_("A table keeps its game once it has dealt."),
    Reason.TOO_MANY_FOR_GAME: N_("That game has too few cards for so many players."),
    Reason.ENTRY_CLOSED: N_("Entry closed with the second level. You can play in the next one."),
    Reason.KNOCKED_OUT: N_("You are out of this tournament. You can play in the next one."),
    Reason.TOURNAMENT_BEGUN: N_(
        "That is not possible once a tournament has begun. An admin can /stop it."
    ),
    Reason.NOT_STOPPING: N_("The table is not about to close."),
    Reason.ADMIN_STOPPED: N_("An admin has set the end, so only an admin can change it."),
    Reason.BAD_STOP: N_("A stop can be at most 999 hands or 24 hours away."),
    Reason.REBUY_IN_TOURNAMENT: N_("A tournament has no rebuys."),
    Reason.REBUY_NOT_NEEDED: N_("A rebuy is for players with less than the table's minimum."),
    Reason.REBUY_IN_HAND: N_("You can rebuy once this hand is over."),
    Reason.REBUY_TOO_SOON: N_("The house rules allow one rebuy in 24 hours."),
    Reason.REBUY_CAPPED: N_("The house rules allow no more rebuys tonight."),
    Reason.REBUY_FORBIDDEN: N_("The house rules allow no rebuys."),
    Reason.BAD_LIMITS: N_(
        "The minimum must be at least 2, and the maximum from the minimum up to a billion."
    ),
    Reason.MINIMUM_TOO_HIGH: N_("The minimum can be at most half the starting chips."),
    Reason.BAD_CLOCK: N_("The turn clock must be from 15 seconds to 24 hours."),
    Reason.BAD_STARTING_CHIPS: N_("The starting chips must be from 10 to a billion."),
}
_IN_A_CLUB = _SENTENCES | {
    Reason.TOURNAMENT_BEGUN: N_(
        "That is not possible once a tournament has begun. The founder can /stop it."
    ),
    Reason.ADMIN_STOPPED: N_("The founder has set the end, and nobody else can change it."),
    Reason.KEPT_OUT: N_("The founder is keeping you out of the game."),
}
_AGAINST_A_MATCH = (Reason.TOURNAMENT_BEGUN, Reason.REBUY_IN_TOURNAMENT)
_ABOUT_A_HAND = (Reason.STALE, Reason.NOT_YOUR_TURN, Reason.ILLEGAL_MOVE)
_WHATEVER_THE_HAND = (
    Reason.KEPT_OUT,
    Reason.KNOCKED_OUT,
    Reason.ENTRY_CLOSED,
    Reason.ADMIN_STOPPED,
    Reason.GAME_FIXED,
)


def depends_on_hand(reason: Reason, is_in_hand: bool) -> bool:
    """Whether it helps to add whose move it is, or that it is nobody's."""
    return reason not in _WHATEVER_THE_HAND if is_in_hand else reason in _ABOUT_A_HAND


def refusal(_: Language, reason: Reason, in_club: bool = False) -> str:
    return _((_IN_A_CLUB if in_club else _SENTENCES)[reason])


def refusal_to(
    _: Language, reason: Reason, group: GroupView, player: PlayerId, in_club: bool
) -> str:
    """Someone in line hears their place, and is not sent to tap Join again."""
    if reason in (Reason.IN_LINE, Reason.NOT_SEATED) and (number := group.number_in_line(player)):
        return number_in_line(_, number)
    if reason in _AGAINST_A_MATCH and (table := group.table_of(player)) and table.solo:
        return _("That is not possible in a match. To give it up, tap Leave.")
    return refusal(_, reason, in_club)


def number_in_line(_: Language, number: int) -> str:
    return _("You are number {number} in line.", number=number)


def organisers_only(_: Language, in_club: bool) -> str:
    if in_club:
        return _("That is for whoever opened or planned this game, and for the club's founder.")
    return _("That is for whoever opened or planned this game, and for admins.")


def standing(
    _: Language, group: GroupView, table_id: int, asker: PlayerId, name: Callable[[str], str]
) -> str:
    """What the table waits for. `name` writes a name as the text around it needs."""
    if table_id not in group.tables:
        return ""
    view = group.table(table_id)
    match view.phase:
        case Phase.BETTING if view.hand and (mover := view.mover):
            if mover.player == asker:
                return _("Your move: {moves}.", moves=ranges(_, view.hand.options))
            return _("{name} is to move.", name=name(sitter_labels(_, view.sitters)[mover.player]))
        case Phase.SVARA_OFFER if view.svara and asker in view.svara.waiting:
            return _("Buy in for {amount}, or pass?", amount=view.svara.price)
        case Phase.SVARA_OFFER:
            return _("The table waits to hear who buys into the svara.")
        case Phase.SVARA_DUE:
            return _("The svara is dealt next.")
    return refusal(_, Reason.PAUSED) if view.is_paused else _("No hand is in play.")
