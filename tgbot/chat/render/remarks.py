"""The lines under a table's players: who is awaited, what has happened, and what it means."""

import math
from collections.abc import Iterator, Mapping

from msgspec import Struct

from engine.games.score import ScoredCards
from engine.group.commands import Ending
from engine.group.phase import Phase
from engine.group.record import PublicSitter, Stopping, Svara, TableRecord
from engine.group.views import TableView
from engine.hand.moves import PlayerId
from engine.hand.views import recorded_view
from engine.rules import Limits
from tgbot.chat.render import lessons, tournaments, words
from tgbot.chat.render.buttons import Action, Button, key
from tgbot.chat.render.games import number_hint
from tgbot.chat.render.names import mention_html, name_html, sitter_labels
from tgbot.chat.render.result import duel_line, verdict
from tgbot.languages.language import Language
from tgbot.telegram.api.outgoing import Key, Outgoing

Labels = Mapping[PlayerId, str]


class Context(Struct, frozen=True):
    """What a table's message depends on, beside the table."""

    seconds: float = 0  # for the turn, the svara's answers or the pause
    now: float = 0
    called: tuple[PlayerId, ...] = ()  # to be mentioned
    last_result: TableRecord | None = None
    own_cards: ScoredCards | None = None  # only in a private chat
    is_guided: bool = False
    is_last_edit: bool = False  # so it must say nothing that goes out of date
    link: Key | None = None  # to the Mini App
    typed_limits: Limits | None = None


def needed_notes(_: Language, view: TableView, labels: Labels, context: Context) -> list[str]:
    hand, notes = view.hand, []
    if hand and hand.outcome:
        names = [name_html(labels[player.id]) for player in hand.players]
        notes.append(verdict(_, hand, hand.outcome, names))
    notes += (
        _("{name} is out, in place {place}.", name=name_html(labels[s.player]), place=s.place)
        for s in view.sitters
        if s.place and view.ending is None
    )
    match view.phase:
        case Phase.CLOSED:
            notes += _ending(_, view, labels)
        case Phase.BETTING:
            notes += _turn(_, view, labels, context)
        case Phase.SVARA_OFFER if view.svara:
            notes.append(_svara_offer(_, view, view.svara, labels, context))
        case Phase.SVARA_DUE if view.enough_players:
            notes.append(_("The svara is dealt next."))
        case _:
            notes += _between_hands(_, view, labels, context)
    if view.tournament and view.phase is not Phase.CLOSED and not context.is_last_edit:
        ante = None if view.phase is Phase.BETTING else view.rules.minimum
        notes.append(tournaments.level_line(_, view.tournament, ante))
    return notes


def extra_notes(_: Language, view: TableView, labels: Labels, context: Context) -> Iterator[str]:
    """Those that are left out where there is no room, most useful first."""
    hand = view.hand
    if view.stopping and not context.is_last_edit:
        yield countdown(_, view, view.stopping, context.now)
    if hand and view.phase is Phase.BETTING:
        names = [name_html(labels[player.id]) for player in hand.players]
        if hand.duels and hand.duels[-1].move == hand.moves:
            yield duel_line(_, hand.duels[-1], names)
        if context.last_result and hand.moves < len(hand.players) and not view.solo:
            yield from _last_result(_, context.last_result)
        is_early = hand.blinds_open or hand.moves <= 2
        if view.tournament and view.tournament.rung is not None and is_early:
            yield tournaments.habit(_, view.tournament.rung)
        elif context.is_guided:
            yield lessons.guide(_, hand, context.own_cards)
        elif lesson := lessons.lesson(_, hand, view.mover_has_tried, names):
            yield lesson
    elif (absent := _paying_for_nothing(view)) and (context.called or not context.is_last_edit):
        who = _.listing([_addressed(sitter, labels, context) for sitter in absent])
        yield f"{who}: " + _(
            "While you are away, you pay each ante and fold. Tap Join to come back."
        )
    elif hand and view.phase is not Phase.CLOSED and view.serial == 1:
        yield _("🔒 seals the next deck. /verify proves that a deal was fair.")
    elif view.phase is Phase.LOBBY and (hint := number_hint(_, context.typed_limits)):
        yield hint


def _paying_for_nothing(view: TableView) -> list[PublicSitter]:
    plays_on = view.tournament and view.phase is Phase.RESULT and view.enough_players
    return [s for s in view.sitters if s.away and s.chips] if plays_on else []


def _addressed(sitter: PublicSitter, labels: Labels, context: Context) -> str:
    label = labels[sitter.player]
    is_called = sitter.player in context.called
    return mention_html(label, sitter.contact) if is_called else name_html(label)


def _alarm(view: TableView, labels: Labels, context: Context) -> str:
    """Mentions those who are called, before a sentence that names nobody."""
    called = [_addressed(s, labels, context) for s in view.sitters if s.player in context.called]
    return f"⏰ {', '.join(called)}: " if called else ""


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


def stop_notice(_: Language, secret: bytes, view: TableView, now: float) -> Outgoing | None:
    if view.stopping is None:
        return None
    button = key(secret, _("Play on"), Button(Action.PLAY_ON, view.id, value="notice"))
    return Outgoing(countdown(_, view, view.stopping, now), [[button]])


def _turn(_: Language, view: TableView, labels: Labels, context: Context) -> list[str]:
    mover = view.mover
    if view.solo or mover is None:
        cards = context.own_cards
        return [_("Your cards: {cards}", cards=words.brief_cards(cards))] if cards else []
    time, label = words.duration(_, context.seconds), labels[mover.player]
    if mover.player in context.called:
        who = mention_html(label, mover.contact)
        return ["⏰ " + _("{name}, your move: {time} left", name=who, time=time)]
    return [_("{name} to move, {time}", name=name_html(label), time=time)]


def _svara_offer(
    _: Language, view: TableView, svara: Svara, labels: Labels, context: Context
) -> str:
    if view.solo:
        return _("Buy in for {amount}, or pass?", amount=svara.price)
    names = [_addressed(s, labels, context) for s in view.sitters if s.player in svara.waiting]
    return ("⏰ " if context.called else "") + _(
        "{names}: buy in for {amount}, or pass? {time}",
        names=_.listing(names),
        amount=svara.price,
        time=words.duration(_, context.seconds),
    )


def _between_hands(_: Language, view: TableView, labels: Labels, context: Context) -> list[str]:
    if view.solo and not any(sitter.level for sitter in view.seated()):
        return [_("Choose how well the computer plays, and I deal.")]
    if not view.enough_players and view.offers_rebuy:
        return [_alarm(view, labels, context) + _("Out of chips? Tap Rebuy, and the game goes on.")]
    if (
        not view.enough_players
        and not view.tournament
        and any(not s.chips and not s.topped_up for s in view.seated())
    ):
        return [_("For fresh chips, an admin can start a new season in /settings.")]
    if not view.enough_players and view.tournament and view.hand:
        return [
            _alarm(view, labels, context) + _("The tournament is paused. To go on, tap Join."),
            _("After 15 minutes, the chips decide it."),
        ]
    if not view.enough_players:
        return [_("Waiting for players. To play, tap Join.")]
    if view.solo:
        is_lesson = context.is_guided and view.hand
        return [_("That is a whole hand. Tap Next for another.")] if is_lesson else []
    if view.phase is Phase.LOBBY:
        return [_("Others can still Join. Tap Deal when everyone is in.")]
    if view.phase is Phase.HALTED:
        return [_("Nobody has played for three hands. Tap Deal to go on.")]
    if context.seconds and not context.is_last_edit:
        return [_("Next hand in {time}.", time=words.duration(_, context.seconds))]
    return []


def _last_result(_: Language, last: TableRecord) -> Iterator[str]:
    if last.hand is None:
        return
    hand, outcome = recorded_view(last.hand), last.hand.outcome
    labels = sitter_labels(_, last.sitters)
    best = outcome.tied or sorted(outcome.pots[0].shares)
    if len(best) > 1:
        points = hand.shown[best[0]].points
        yield _("Last hand: a tie at {points}.", points=points)
    else:
        name, net = name_html(labels[hand.players[best[0]].id]), _.signed(hand.net(best[0]))
        yield _("Last hand: {name} won, {net}.", name=name, net=net)


def _ending(_: Language, view: TableView, labels: Labels) -> list[str]:
    if view.ending is None:
        return []
    if view.tournament and view.number:
        return [_("The tournament is over") + "."]
    if view.refunded:
        return [_("The table is closed, and the bets went back to the players.")]
    if view.ending is Ending.WON:
        winner = name_html(labels[max(view.seated(), key=lambda sitter: sitter.chips).player])
        return [
            _("{name} has won the game, and the table is closed.", name=winner),
            _("For fresh chips, an admin can start a new season in /settings."),
        ]
    if view.ending is Ending.IDLE and not view.solo:
        return [_("The table closed after 15 minutes with no hand. /seka opens a new one.")]
    return [_("The table is closed. /seka opens a new one.")]
