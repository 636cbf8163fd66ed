"""The table's keyboard: at most four rows and ten buttons.

Everyone shares it, and it changes under their thumbs, so each kind of button keeps its place:

    Fold, or the least blind | Call, All-in, Skip, or the least bet
    raises, or larger bets or blinds | Open or Compare, or the first player's Bet
    My cards | Amount
    Join | Leave | Auto-fold, Sit out or Rebuy

A hand's keyboard is full, so the link to the Mini App takes the place of Auto-fold.

Skip is never where Fold is about to be: the same player moves next, and may still be tapping.
A private copy has only its reader's buttons, and one for its calls where Join would be.
In practice, Hint ends the last row once the guide is over.
"""

from functools import partial

from engine.computer.names import computer_name
from engine.group.phase import Phase
from engine.group.views import TableView
from engine.hand.moves import Kind
from engine.hand.views import HandView
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.organising import organiser_key
from tgbot.chat.render.remarks import Context
from tgbot.languages.language import Language
from tgbot.play.action import Action, Offer, Slot
from tgbot.play.actions.joining import Join, Rebuy
from tgbot.play.actions.leaving import Leave, SitOut
from tgbot.play.actions.svara import BuyIn
from tgbot.play.offers import offers
from tgbot.play.text.games import game_words
from tgbot.play.text.words import sentence_case
from tgbot.telegram.api.outgoing import Key, Keyboard

Row = list[Key]

_MOST_BUTTONS = 10

# By an offer's value, or else its action. Any other main one is "primary".
_STYLES: dict[str, str | None] = {
    **dict.fromkeys((Kind.CALL, Kind.SKIP, BuyIn.name, Rebuy.name), "success"),
    Kind.FOLD: "danger",
    Join.name: None,
}


class TableKeys:
    def __init__(self, _: Language, view: TableView, secret: bytes, context: Context) -> None:
        self._link = [context.link] if context.link else []
        self._language = _
        self._view = view
        self._secret = secret
        self._context = context
        self._offers = partial(offers, _, view, context.me)
        self._seat_offers = self._offers(Slot.SEAT, Slot.MENU)

    def rows(self) -> Keyboard:
        view = self._view
        if view.phase is Phase.CLOSED:
            rows = [self._slot(Slot.EXTRA) * self._context.offers_show + self._late_review()]
        elif view.phase is Phase.BETTING and view.hand:
            rows = [*self._moves(view.hand), self._seating()]
            if view.solo:
                hint = [] if self._context.is_guided else self._slot(Slot.COACH)
                rows[-1] = (rows[-1] + self._link + hint)[:3]
            elif view.offers_rebuy and not view.hand.blinds_open:
                rows[2] += self._link * (sum(map(len, rows)) < _MOST_BUTTONS)
        else:
            invite = (
                self._context.invite_key
                if view.phase is Phase.LOBBY or not view.enough_players
                else None
            )
            rows = [*self._between_hands(), self._seating(), [*self._link, *filter(None, [invite])]]
        return [row for row in rows if row]

    def aside(self) -> Keyboard:
        """For a table that is played in the Mini App."""
        return [row for row in (self._link, self._seat_keys(Join, Leave)) if row]

    def _key(self, label: str, callback: Callback, value: str = "") -> Key:
        view = self._view
        step = view.step if callback is Callback.AMOUNT else 0
        return key(self._secret, label, Button(callback, view.id, view.number, step, value))

    def _offer_key(self, offer: Offer, amount: int | None = None) -> Key:
        view, value = self._view, offer.value if amount is None else f"{offer.value} {amount}"
        button = Button(offer.do, view.id, view.number, offer.step or 0, value)
        is_main = offer.is_main or offer.value == Kind.SHOW
        style = _STYLES.get(offer.value or offer.do, "primary" if is_main else None)
        style = "primary" if offer.do == Join.name and self._context.me else style
        return key(self._secret, offer.label_for(self._language, amount or 0), button, style)

    def _slot(self, slot: Slot) -> Row:
        return [self._offer_key(offer) for offer in self._offers(slot)]

    def _seat_keys(self, *actions: type[Action]) -> Row:
        found = self._seat_offers
        return [self._offer_key(o) for action in actions for o in found if o.do == action.name]

    def _moves(self, hand: HandView) -> Keyboard:
        _, moves = self._language, self._offers(Slot.MOVE)
        first: Row = []
        larger: Row = []
        opening: Row = []
        for offer in moves:
            if offer.value == Kind.RAISE:
                larger = self._amounts(offer, 1, 2)
            elif offer.value in (Kind.DECLARE, Kind.COMPARE):
                opening = self._amounts(offer, 1) if larger else self._amounts(offer, 1, 2)
            elif offer.value == Kind.BET and hand.blinds_open:
                opening = self._amounts(offer, 1)
            else:
                first += self._amounts(offer, 1)
                if offer.low < offer.high:
                    larger = self._amounts(offer, 2, 5)
        third = self._slot(Slot.CARDS)
        if any(offer.low < offer.high for offer in moves):
            third.append(self._key(f"✏️ {_('Amount')}", Callback.AMOUNT))
        return [first, larger + opening, third]

    def _amounts(self, offer: Offer, *multiples: int) -> Row:
        costs = {min(offer.low * multiple, offer.high) for multiple in multiples}
        return [self._offer_key(offer, cost) for cost in sorted(costs)]

    def _between_hands(self) -> Keyboard:
        _, view = self._language, self._view
        extra = self._slot(Slot.EXTRA) + self._slot(Slot.COACH)
        if answers := self._slot(Slot.ANSWER):
            return [answers, extra]
        lobby = [self._key(_("Rules"), Callback.RULES)] * (view.phase is Phase.LOBBY)
        if self._offers(Slot.GAME):
            game = f"🎲 {_(game_words(view.rules.game).name)}"
            lobby.insert(0, self._key(game, Callback.GAME))
            if view.tournament:
                fast = ("✓ " if view.tournament.fast else "") + sentence_case(_, _("fast"))
                lobby.insert(0, self._key(fast, Callback.PACE, str(int(not view.tournament.fast))))
        may_go_on = view.stopping and (self._context.me is None or self._context.me.is_seated)
        play_on = [self._key(_("Play on"), Callback.PLAY_ON)] if may_go_on else []
        setup, me = self._slot(Slot.SETUP), self._context.me
        if view.phase is Phase.LOBBY and not view.solo and (me is None or me.organises(view)):
            setup.append(organiser_key(_, self._secret, view))
        return [self._slot(Slot.START), setup, lobby, extra + play_on]

    def _late_review(self) -> Row:
        """A private result keeps it for as long as its reader's cards are known."""
        me, view, hand = self._context.me, self._view, self._view.hand
        if me:
            is_known = hand and (self._context.offers_show or me.seat in hand.shown)
        else:  # The last hand of a game alone.
            shown = [hand.players[at].id for at in hand.shown] if hand and view.ending else []
            is_known = not all(map(computer_name, shown))
        return self._slot(Slot.COACH) if is_known else []

    def _seating(self) -> Row:
        _, view, third = self._language, self._view, self._seat_keys(Rebuy)
        if view.phase is not Phase.BETTING:
            third = third or self._seat_keys(SitOut)
        elif not view.solo:
            third = third or self._link or self._auto_fold()
        elif self._context.is_guided:
            third = third or [self._key(_("End the guide"), Callback.END_GUIDE)]
        calls = self._context.calls_key
        return (
            (self._seat_keys(Join) or ([calls] if calls else [])) + self._seat_keys(Leave) + third
        )

    def _auto_fold(self) -> Row:
        """As a group shares it: one's own Fold in advance would look like a move."""
        _, me = self._language, self._context.me
        is_due = me is None or self._offers(Slot.ADVANCE)
        return [self._offer_key(o) for o in offers(_, self._view, None, Slot.ADVANCE) if is_due]
