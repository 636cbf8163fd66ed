"""The lines under a table's players: who is awaited, what has happened, and what it means."""

from collections.abc import Iterator

from msgspec import Struct

from engine.games.score import ScoredCards
from engine.group.commands import Ending
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.record import PublicSitter, Svara, TableRecord
from engine.group.views import TableView, recorded_table
from engine.hand.moves import PlayerId
from engine.rules import Limits
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.games import number_hint
from tgbot.chat.render.markup import HTML, mention_html, name_html
from tgbot.chat.state.unreached import PATIENCE_SECONDS
from tgbot.languages.language import Language
from tgbot.play.action import Me
from tgbot.play.actions.joining import Join
from tgbot.play.text import lessons, tournaments, words
from tgbot.play.text.gathering import field_size, line_notes
from tgbot.play.text.names import Names, sitter_labels
from tgbot.play.text.result import duel_line
from tgbot.play.text.table import away_note, countdown, result_lines, waiting_lines
from tgbot.telegram.api.outgoing import Key, Outgoing


class Context(Struct, frozen=True):
    """What a table's message depends on, beside the table."""

    seconds: float = 0  # for the turn, the svara's answers or the pause
    now: float = 0
    called: tuple[PlayerId, ...] = ()  # to be mentioned
    last_result: TableRecord | None = None
    own_cards: ScoredCards | None = None  # only in a private chat
    is_guided: bool = False
    is_last_edit: bool = False  # so it must say nothing that goes out of date
    offers_show: bool = False  # though its table has dealt on
    link: Key | None = None  # to the Mini App
    typed_limits: Limits | None = None
    title: str = ""  # of its group, in a private chat
    me: Me | None = None  # whose private chat it is
    calls_key: Key | None = None  # turns the calls there on or off
    invite_key: Key | None = None  # for a lobby: to a club's link, or to being called in private
    calls_url: str | None = None  # the same, for those whom a group calls
    newcomer: PlayerId | None = None
    waits_for: tuple[PlayerId, ...] = ()  # a club's members whose chats fail
    unreached: tuple[
        str, ...
    ] = ()  # a note on who would miss a tournament that is played in private


def needed_notes(_: Language, view: TableView, labels: Names, context: Context) -> list[str]:
    names = {player: name_html(label) for player, label in labels.items()}
    notes = result_lines(_, view, names)
    if context.newcomer in names and context.newcomer:
        notes.append("🔔 " + _("{name} has joined.", name=names[context.newcomer]))
    if view.phase is Phase.BETTING:
        notes += _turn(_, view, labels, context)
    elif view.phase is Phase.SVARA_OFFER and view.svara:
        notes.append(_svara_offer(_, view, view.svara, labels, context))
    elif _lacks_only_people(view) and context.me and context.me.is_playing:
        notes.append(_("Waiting for players."))
    elif view.phase in NEEDS_DEAL and context.me and not (context.me.is_playing or view.is_paused):
        may_join = any(Join().offers(_, view, context.me))
        notes.append(_("To play, tap Join.") if may_join else _("Waiting for the deal."))
    elif (
        context.me
        and view.ending
        and not (view.tournament or view.refunded or view.ending in (Ending.WON, Ending.MERGED))
    ):
        notes.append(_("The table is closed."))  # Here, /seka would open a practice.
    elif lines := waiting_lines(_, view, names, _alarm(view, labels, context)):
        notes += lines
    elif view.solo and context.is_guided and view.hand:
        notes.append(_("That is a whole hand. Tap Next for another."))
    elif not view.solo and context.seconds and not context.is_last_edit:
        notes.append(_("Next hand in {time}.", time=words.duration(_, context.seconds)))
    if view.tournament and view.phase is not Phase.CLOSED and not context.is_last_edit:
        ante = None if view.phase is Phase.BETTING else view.rules.minimum
        notes.append(tournaments.level_line(_, view.tournament, ante))
        if view.tournament.entrants and ante:
            notes.append(field_size(_, view.tournament))
    if view.phase not in (Phase.BETTING, Phase.CLOSED) and not context.is_last_edit:
        notes += line_notes(_, HTML, view) + list(context.unreached)
    return notes


def _lacks_only_people(view: TableView) -> bool:
    is_between = view.phase is Phase.LOBBY or not (
        view.ending or view.tournament or view.phase is Phase.CLOSED
    )
    is_paused = view.is_paused or (view.label and view.closing)
    return (
        is_between
        and not is_paused
        and not view.enough_players
        and all(s.chips for s in view.seated())
    )


def extra_notes(_: Language, view: TableView, labels: Names, context: Context) -> Iterator[str]:
    """Those that are left out where there is no room, most useful first."""
    hand = view.hand
    if context.called and context.calls_url:
        yield call_me_link(_, context.calls_url)
    if context.waits_for:
        yield "⏳ " + _(
            "I cannot reach {names}, and will wait up to {time}.",
            names=_.listing([name_html(labels[player]) for player in context.waits_for]),
            time=words.duration(_, PATIENCE_SECONDS),
        )
    if view.stopping and not context.is_last_edit:
        yield countdown(_, view, view.stopping, context.now)
    if view.is_paused and view.phase is Phase.BETTING:
        # Translators: one line of 40 characters.
        yield "⏸ " + _("A pause follows this hand.")
    if hand and view.phase is Phase.BETTING:
        names = [name_html(labels[player.id]) for player in hand.players]
        if hand.duels and hand.duels[-1].move == hand.moves:
            yield duel_line(_, hand.duels[-1], names)
        is_early = (hand.blinds_open or hand.moves <= 2) and not view.new_to_blinds
        readers = context.me.seats if context.me else range(len(names))
        if view.tournament and view.tournament.rung is not None and is_early:
            yield tournaments.habit(_, view.tournament.rung)
        elif context.is_guided:
            yield lessons.guide(_, hand, context.own_cards)
        elif lesson := lessons.lesson(_, view, readers, names):
            yield lesson
        yield from line_notes(_, HTML, view)
        if context.last_result and hand.moves < len(hand.players) and not view.solo:
            yield from last_result(_, recorded_table(context.last_result))
    elif (absent := _paying_for_nothing(view, context.me)) and (
        context.called or not context.is_last_edit
    ):
        who = _.listing([_addressed(sitter, labels, context) for sitter in absent])
        yield f"{who}: {away_note(_, view)}"
    elif hand and view.phase is not Phase.CLOSED and view.serial == 1 and not view.solo:
        yield _("The seal fixes the next deck. /verify proves that a deal was fair.")
    elif view.phase is Phase.LOBBY and (hint := number_hint(_, context.typed_limits)):
        yield hint


def call_me_link(_: Language, url: str) -> str:
    return f'🔔 <a href="{url}">{_("Call me in private")}</a>'


def _paying_for_nothing(view: TableView, me: Me | None) -> list[PublicSitter]:
    """A private copy speaks only to its reader."""
    plays_on = view.tournament and view.phase is Phase.RESULT and view.enough_players
    readers = [s for s in view.sitters if plays_on and (me is None or s.player == me.player)]
    return [s for s in readers if s.away and s.chips and not s.kicked]


def _addressed(sitter: PublicSitter, labels: Names, context: Context) -> str:
    label = labels[sitter.player]
    is_called = sitter.player in context.called and context.me is None
    return mention_html(label, sitter.contact) if is_called else name_html(label)


def _alarm(view: TableView, labels: Names, context: Context) -> str:
    """Mentions those who are called, before a sentence that names nobody."""
    called = [_addressed(s, labels, context) for s in view.sitters if s.player in context.called]
    return f"⏰ {', '.join(called)}: " if called else ""


def stop_notice(_: Language, secret: bytes, view: TableView, now: float) -> Outgoing | None:
    if view.stopping is None:
        return None
    button = key(secret, _("Play on"), Button(Callback.PLAY_ON, view.id, value="notice"))
    return Outgoing(countdown(_, view, view.stopping, now), [[button]])


def _turn(_: Language, view: TableView, labels: Names, context: Context) -> list[str]:
    mover, cards = view.mover, context.own_cards
    lines = [_("Your cards: {cards}", cards=words.brief_cards(cards))] if cards else []
    if view.solo or mover is None:
        return lines
    time, label = words.duration(_, context.seconds), labels[mover.player]
    if context.me and context.me.player == mover.player:
        return [*lines, f"⏰ {_('Your move')} · {time}"]
    if mover.player in context.called:
        who = _addressed(mover, labels, context)
        return [*lines, "⏰ " + _("{name}, your move: {time} left", name=who, time=time)]
    return [*lines, _("{name} to move, {time}", name=name_html(label), time=time)]


def _svara_offer(
    _: Language, view: TableView, svara: Svara, labels: Names, context: Context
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


def last_result(_: Language, last: TableView) -> Iterator[str]:
    if (hand := last.hand) is None or (outcome := hand.outcome) is None:
        return
    labels = sitter_labels(_, last.sitters)
    best = outcome.tied or sorted(outcome.pots[0].shares)
    if len(best) > 1:
        points = hand.shown[best[0]].points
        yield _("Last hand: a tie at {points}.", points=points)
    else:
        name, net = name_html(labels[hand.players[best[0]].id]), _.signed(hand.net(best[0]))
        yield _("Last hand: {name} won, {net}.", name=name, net=net)
