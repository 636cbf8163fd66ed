"""The table message: a header, one line for each seat, and what happens next."""

from engine.commands import Ending
from engine.hand import Kind, PlayerId
from engine.hand_view import HandView
from engine.state import Svara
from engine.table_view import SeatView, TableView
from engine.waiting import Pace
from tgbot.api.outgoing import Outgoing
from tgbot.languages.language import Language
from tgbot.render import words
from tgbot.render.keyboard import table_keyboard
from tgbot.render.names import COMPUTER, distinct, mention_html, name_html
from tgbot.render.result import verdict, winnings


def table_message(
    _: Language,
    view: TableView,
    pace: Pace,
    secret: bytes,
    *,
    is_final: bool = False,
    seconds_left: float | None = None,
) -> Outgoing:
    """`seconds_left` makes it a reminder, which mentions the player to move."""
    labels = seat_labels(_, view)
    names = {player: name_html(label) for player, label in labels.items()}
    hand = view.hand
    places = {player.id: at for at, player in enumerate(hand.players)} if hand else {}
    lines = [_seat_line(_, view, s, names[s.player], places.get(s.player)) for s in view.seats]

    notes = []
    if hand and hand.outcome:
        notes.append(verdict(_, hand, hand.outcome, [names[p.id] for p in hand.players]))
    if is_final:
        notes += _ending(_, view)
    elif hand and hand.turn is not None:
        mover = next(seat for seat in view.seats if places.get(seat.player) == hand.turn)
        notes += _turn(_, hand, mover, labels[mover.player], pace, seconds_left)
    elif hand and view.svara:
        notes.append(_svara(_, view.svara, names, pace.clock(hand.rules)))
    else:
        notes.append(_between_hands(_, view, pace))
    if view.closing and not is_final:
        notes.append(_("The table closes after this hand."))

    blocks = [_header(_, view), "\n".join(lines), "\n".join(notes)]
    if view.ending is None:
        blocks.append(
            f"<blockquote>🔒 {_('Seal of the next deck')}: {view.next_digest.hex()}</blockquote>"
        )
    return Outgoing(
        "\n\n".join(filter(None, blocks)),
        [] if is_final else table_keyboard(_, view, secret),
        notifies=seconds_left is not None,
    )


def seat_labels(_: Language, view: TableView) -> dict[PlayerId, str]:
    labels = distinct(_, (seat.name for seat in view.seats))
    return {seat.player: label for seat, label in zip(view.seats, labels, strict=True)}


def _header(_: Language, view: TableView) -> str:
    hand = view.hand
    if hand is None:
        return f"<b>{_('Seka')}</b> · {_('bets {limits}', limits=words.limits(_, view.rules))}"
    title = [f"<b>{_('Seka')}</b>", _("hand {number}", number=view.number)]
    if hand.carried:
        title.append(_("svara"))
    title.append(_("result") if hand.outcome else words.limits(_, hand.rules))
    figures = [_("Bank: {amount}", amount=hand.bank)]
    if not hand.outcome:
        figures.append(_("Stake: {amount}", amount=hand.stake))
    return f"{' · '.join(title)}\n{' · '.join(figures)}"


def _seat_line(_: Language, view: TableView, seat: SeatView, name: str, place: int | None) -> str:
    hand, mark = view.hand, ""
    notes: list[str] = []
    if seat.level:
        # A result's lines are long enough without the level.
        level = "" if hand and hand.outcome else f" ({_(words.LEVELS[seat.level])})"
        name = f"{COMPUTER} {name}{level}"
    if hand and place is not None:
        mark, notes = _part_in_hand(_, hand, place)
        if view.svara and seat.player in view.svara.buyers:
            notes.append(_("buys in"))
    elif hand and seat.chips and not seat.away and view.ending is None:
        notes.append(_("not in this hand"))
    if seat.left:
        notes.append(_("left, back next hand") if seat.returning else _("left"))
    elif seat.away:
        notes.append(_("sitting out"))
    elif seat.chips == 0 and place is None:
        notes.append(_("no chips"))
    return " · ".join([f"{mark}{name} {_.number(seat.chips)}", *notes])


def _part_in_hand(_: Language, hand: HandView, place: int) -> tuple[str, list[str]]:
    """The mark before a player's name, and the notes after their chips."""
    player, outcome = hand.players[place], hand.outcome
    notes = [words.deed(_, player.last)] if player.last and (player.folded or not outcome) else []
    if outcome:
        if place in hand.shown:
            notes.append(words.shown_cards(_, hand.shown[place]))
        is_winner = outcome.pots and place in outcome.pots[0].shares
        return "🏆 " if is_winner else "", notes + winnings(_, outcome, place)
    if player.chips == 0 and not (player.last and player.last.kind is Kind.ALL_IN):
        notes.append(_("all-in"))
    if place == hand.dealer:
        notes.append(_("dealer"))
    return "▶ " if place == hand.turn else "", notes


def _turn(
    _: Language, hand: HandView, mover: SeatView, name: str, pace: Pace, seconds_left: float | None
) -> list[str]:
    if seconds_left is None:
        time = words.duration(_, pace.clock(hand.rules))
        notes = [_("{name} to move, {time}", name=name_html(name), time=time)]
    else:
        who, time = mention_html(name, mover.contact), words.duration(_, seconds_left)
        notes = ["⏰ " + _("{name}, your move: {time} left", name=who, time=time)]
    if hand.blinds_open:
        notes.append(_("A blind is half a bet, made unseen. Skip lets you see your cards."))
    elif hand.options[0].kind is Kind.SHOW:
        notes.append(_("Nobody raised. Tap Open to compare the cards."))
    elif hand.opener is not None:
        notes.append(_("Unless someone raises, the cards are opened after this round."))
    return notes


def _svara(_: Language, svara: Svara, names: dict[PlayerId, str], seconds: float) -> str:
    if not svara.waiting:
        return _("The svara is dealt next.")
    return _(
        "{names}: buy in for {amount}, or pass? {time}",
        names=_.listing([names[player] for player in svara.waiting]),
        amount=svara.price,
        time=words.duration(_, seconds),
    )


def _between_hands(_: Language, view: TableView, pace: Pace) -> str:
    if not view.enough_players and view.offers_rebuy:
        return _("Out of chips? Tap Rebuy, and the game goes on.")
    if not view.enough_players:
        return _("Waiting for players. To play, tap Join.")
    if not view.needs_deal:
        return _("Next hand in {time}.", time=words.duration(_, pace.pause)) if pace.pause else ""
    if view.hand is None:
        return _("Others can still Join. Tap Deal when everyone is in.")
    return _("Nobody has played for three hands. Tap Deal to go on.")


def _ending(_: Language, view: TableView) -> list[str]:
    if view.ending is None:
        return []
    if view.refunded:
        return [_("The table is closed, and the bets went back to the players.")]
    if view.ending is Ending.IDLE:
        return [_("The table closed after 15 minutes with no hand. /seka opens a new one.")]
    return [_("The table is closed. /seka opens a new one.")]
