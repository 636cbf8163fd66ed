"""The table's keyboard: at most four rows and ten buttons.

Everyone shares it, and it changes under their thumbs, so each kind of button keeps its place:

    Fold, or the least blind | Call, All-in, Skip, or the least bet
    raises, or larger bets or blinds | Open or Compare, or the first player's Bet
    My cards | Amount
    Join | Leave | Auto-fold, Sit out or Rebuy

A hand's keyboard is full, so the link to the Mini App takes the place of Auto-fold.

Skip is never where Fold is about to be: the same player moves next, and may still be tapping.
"""

from engine.computer.level import Level
from engine.computer.names import computer_name
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.views import TableView
from engine.hand.moves import Kind, Option
from engine.hand.views import HandView
from tgbot.chat.render.buttons import Action, Button, key
from tgbot.chat.render.games import game_words
from tgbot.chat.render.names import COMPUTER
from tgbot.chat.render.words import LEVELS, move_label, sentence_case
from tgbot.languages.language import Language
from tgbot.telegram.api.outgoing import Key, Keyboard

Row = list[Key]

_MOST_BUTTONS = 10

_STYLES = {Kind.FOLD: "danger", Kind.CALL: "success", Kind.SKIP: "success", Kind.SHOW: "primary"}


class TableKeys:
    def __init__(
        self, _: Language, view: TableView, secret: bytes, is_guided: bool, link: Key | None = None
    ) -> None:
        self._link = [link] if link else []
        self._language = _
        self._view = view
        self._secret = secret
        self._is_guided = is_guided

    def rows(self) -> Keyboard:
        view = self._view
        if view.phase is Phase.CLOSED:
            rows = [self._showing() if view.ending is None else []]
        elif view.phase is Phase.BETTING and view.hand:
            rows = [*self._moves(view.hand), self._seating()]
            if view.solo and self._link:
                rows[-1] += self._link * (len(rows[-1]) < 3)
            elif view.offers_rebuy and not view.hand.blinds_open:
                rows[2] += self._link * (sum(map(len, rows)) < _MOST_BUTTONS)
        else:
            rows = [*self._between_hands(), self._seating(), self._link]
        return [row for row in rows if row]

    def aside(self) -> Keyboard:
        """For a table that is played in the Mini App."""
        return [row for row in (self._link, self._coming_and_going()) if row]

    def _key(
        self, label: str, action: Action, style: str | None = None, value: str = ""
    ) -> dict[str, str]:
        view = self._view
        step = view.step if action in (Action.MOVE, Action.AMOUNT) else 0
        return key(self._secret, label, Button(action, view.id, view.number, step, value), style)

    def _moves(self, hand: HandView) -> Keyboard:
        _ = self._language
        first: Row = []
        larger: Row = []
        opening: Row = []
        for option in hand.options:
            if option.kind is Kind.RAISE:
                larger = self._amounts(option, 1, 2)
            elif option.kind in (Kind.DECLARE, Kind.COMPARE):
                opening = self._amounts(option, 1) if larger else self._amounts(option, 1, 2)
            elif option.kind is Kind.BET and hand.blinds_open:
                opening = self._amounts(option, 1)
            else:
                first += self._amounts(option, 1)
                if option.low < option.high:
                    larger = self._amounts(option, 2, 5)
        look = _("My cards (no blind)") if hand.blinds_open else _("My cards")
        third = [self._key(look, Action.LOOK, "primary")]
        if any(option.low < option.high for option in hand.options):
            third.append(self._key(f"✏️ {_('Amount')}", Action.AMOUNT))
        return [first, larger + opening, third]

    def _amounts(self, option: Option, *multiples: int) -> Row:
        kind, style = option.kind, _STYLES.get(option.kind)
        return [
            self._key(move_label(self._language, kind, cost), Action.MOVE, style, f"{kind} {cost}")
            for cost in sorted({min(option.low * multiple, option.high) for multiple in multiples})
        ]

    def _between_hands(self) -> Keyboard:
        _, view = self._language, self._view
        if view.phase is Phase.SVARA_OFFER and view.svara:
            buy = self._key(_("Svara {amount}", amount=view.svara.price), Action.BUY_IN, "success")
            return [[self._key(_("Pass"), Action.PASS), buy], self._showing()]
        rules = []
        if view.phase is Phase.LOBBY:
            game = f"🎲 {_(game_words(view.rules.game).name)}"
            rules = [self._key(game, Action.GAME), self._key(_("Rules"), Action.RULES)]
        if view.tournament and view.phase is Phase.LOBBY:
            fast = ("✓ " if view.tournament.fast else "") + sentence_case(_, _("fast"))
            rules.insert(0, self._key(fast, Action.PACE, value=str(int(not view.tournament.fast))))
        if view.solo and not any(sitter.level for sitter in view.seated()):
            return [[self._level(level) for level in Level], rules]
        rows = []
        if view.solo and view.hand:
            rows.append([self._key(_("Next"), Action.DEAL, "primary")])
        elif view.phase in NEEDS_DEAL:
            rows.append([self._key(_("Deal"), Action.DEAL, "primary")])
        is_short = view.phase is Phase.RESULT and not view.enough_players and not view.tournament
        if is_short or (view.phase in NEEDS_DEAL and not (view.solo and view.hand)):
            adding = [self._key(f"{COMPUTER} {_('Add computer')}", Action.ADD_COMPUTER)]
            rows += [adding, rules]
        play_on = [self._key(_("Play on"), Action.PLAY_ON)] if view.stopping else []
        return [*rows, self._showing() + play_on]

    def _level(self, level: Level) -> dict[str, str]:
        _ = self._language
        return self._key(sentence_case(_, _(LEVELS[level])), Action.PRACTISE, "primary", level)

    def _showing(self) -> Row:
        _, hand = self._language, self._view.hand
        players = enumerate(hand.players) if hand and not self._view.solo else ()
        if hand and any(s not in hand.shown and not computer_name(p.id) for s, p in players):
            return [self._key(_("Show cards"), Action.SHOW_CARDS)]
        return []

    def _coming_and_going(self) -> Row:
        _, view = self._language, self._view
        row = [self._key(_("Join"), Action.JOIN), self._key(_("Leave"), Action.LEAVE)]
        is_seated = view.solo and any(s.level is None and not s.away for s in view.seated())
        return row[1:] if is_seated else row

    def _seating(self) -> Row:
        _, view, row = self._language, self._view, self._coming_and_going()
        if view.offers_rebuy:
            row.append(self._key(_("Rebuy"), Action.REBUY, "success"))
        elif view.solo:
            if self._is_guided and view.phase is Phase.BETTING:
                row.append(self._key(_("End the guide"), Action.END_GUIDE))
        elif view.phase is Phase.BETTING:
            row += self._link or [self._key(_("Auto-fold"), Action.AUTO_FOLD)]
        elif view.hand:
            row.append(self._key(_("Sit out"), Action.SIT_OUT))
        return row
