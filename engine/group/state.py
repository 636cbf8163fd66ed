"""A group's chips and tables.

Chips stay in their owner's account until a hand ends: the hand only notes what each player has
paid. Dropping a hand therefore returns every bet, with no arithmetic to get wrong.
"""

from enum import StrEnum

from engine.computer.ladder import Style
from engine.computer.level import Level
from engine.games.cards import Cards
from engine.group.gathering import ALONE, Gathering
from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.record import Stopping, Svara
from engine.group.tally import NO_TALLY, Tally
from engine.group.tournament import Tournament
from engine.hand.deck import Deck
from engine.hand.moves import Kind, PlayerId
from engine.hand.state import Hand
from engine.refusal import Reason, Refused
from engine.rules import Limits, Quiet, Rules
from engine.values import Stored, replace

MOST_LOST_TURNS = 2


class Account(Stored, frozen=True):
    name: str  # empty once the player has asked to be forgotten
    chips: int
    issued: int
    contact: int = 0  # how the bot mentions the player; 0 for nobody
    level: Level | None = None  # set for a computer
    rebought_at: float | None = None
    season: int = 1
    has_played: bool = False  # in that season
    language: str | None = None  # for what only this player sees
    tried: tuple[Kind, ...] = ()  # the kinds of move that need no more explaining
    tally: Tally = NO_TALLY  # since `accounts.take_tallies` last took it
    style: Style | None = None  # of a computer that does not play by its level
    rebuys: tuple[int, int] = (0, 0)  # the night of the latest, and how many it had

    @property
    def is_untouched(self) -> bool:
        """Whether it holds its starting chips, and has played no hand this season."""
        return not self.has_played and self.level is None and self.chips == self.issued


class Presence(StrEnum):
    HERE = "here"
    LEAVING = "leaving"  # has left, but stays in the hand until it ends
    GONE = "gone"  # keeps only a line in the last result


class Sitter(Stored, frozen=True):
    """Someone at a table. A "seat" is always an index into one hand's players."""

    player: PlayerId
    order: int  # rises with each join, so "left of the last dealer" outlives that dealer
    presence: Presence = Presence.HERE
    returning: bool = False  # joined again while leaving
    away: bool = False
    lost_turns: int = 0  # in a row, to the clock
    auto_fold_at: float | None = None  # when the player asked to fold in advance
    auto_call: int | None = None  # the price at which they call on their next turn
    hurried: bool = False  # has lost a turn, and done nothing since
    idle_hands: int = 0  # of a tournament, in a row, in which they made no move
    missed_hands: int = 0  # in a row, that were dealt without them
    kicked: bool = False
    deserted: bool = False  # has left a tournament, where their chips play on without them
    unreached: bool = False  # so only a table that the whole group sees can show them a turn
    moves: int = 0  # between the tables of one game
    moved_to: int = 0  # the label of their new table, on the line that they leave in a result

    @property
    def stays(self) -> bool:
        return self.presence is Presence.HERE or self.returning

    @property
    def is_at_table(self) -> bool:
        """Seated, or still in its hand. Such a player is at no other."""
        return self.presence is not Presence.GONE and not self.deserted


class LastHand(Stored, frozen=True):
    """What it takes to show one's cards while the next hand is in play."""

    number: int
    serial: int
    deck: Deck
    players: tuple[PlayerId, ...]
    unshown: dict[int, Cards]  # by seat


class Table(Stored, frozen=True):
    id: int
    next_deck: Deck
    idle_since: float
    place: int | None = None  # where in the group it stands, such as a forum's topic
    limits: Limits | None = None
    solo: bool = False  # one person practises, at their own pace
    tournament: Tournament | None = None  # whose chips it plays with, in place of the accounts'
    cutters: tuple[PlayerId, ...] = ()  # of the next deck
    sitters: tuple[Sitter, ...] = ()
    joins: int = 0
    number: int = 0  # of the latest hand at this table, which buttons carry
    serial: int = 0  # of the same hand among all the group's, which players see
    hand: Hand | None = None  # stays after it ends, as the result
    deck: Deck | None = None  # the one that `hand` was dealt from
    last_hand: LastHand | None = None
    result_chips: dict[PlayerId, int] = {}  # everyone's, as `hand` ended
    dealer_order: int = 0
    svara: Svara | None = None
    staked: dict[PlayerId, int] = {}  # taken from accounts for a bank that is not yet paid
    ties: int = 0  # that the bank of `hand` had been through when it was dealt
    # Two counters, because a join must redraw the message without spoiling the mover's buttons.
    step: int = 0  # rises when the table starts to wait for something new
    revision: int = 0  # rises with every change that the chat can see
    step_began: float = 0
    clock: float | None = None  # when this step was shown
    clock_extended: bool = False  # in this step, after an outage
    needs_deal: bool = True
    is_resuming: bool = False  # a Join has ended a tournament's pause, and no hand has been dealt
    quiet_hands: int = 0  # dealt since anybody pressed anything
    stopping: Stopping | None = None
    quiet: bool = False  # whatever the group's rule
    patient: bool = False  # its lobby waits for days
    # The tables of one game have the same place, tournament and gathering. `Draft` keeps them so.
    gathering: Gathering = ALONE
    lead: int = 0  # the id of its game's first table, unless it is that one
    label: int = 1  # what its players call it

    @property
    def game_id(self) -> int:
        return self.lead or self.id

    @property
    def is_one_of_several(self) -> bool:
        return bool(self.gathering.counts)

    @property
    def has_begun(self) -> bool:
        return self.number > 0 or not self.needs_deal

    @property
    def phase(self) -> Phase:
        if self.hand is None:
            return Phase.LOBBY if self.needs_deal else Phase.RESULT
        if self.hand.turn is not None:
            return Phase.BETTING
        if self.svara:
            return Phase.SVARA_OFFER if self.svara.waiting else Phase.SVARA_DUE
        return Phase.HALTED if self.needs_deal else Phase.RESULT

    @property
    def live_hand(self) -> Hand | None:
        return self.hand if self.hand is not None and self.hand.turn is not None else None

    def is_closing(self, now: float) -> bool:
        """Whether it deals no further hand, but for svaras."""
        stop = self.stopping
        return stop is not None and (stop.hands == 0 or (stop.at is not None and stop.at <= now))

    def is_absent(self, player: PlayerId) -> bool:
        """Whether a tournament folds their hands for them."""
        sitter = self.sitter(player) if self.tournament else None
        return sitter is not None and sitter.away

    def sitter(self, player: PlayerId) -> Sitter | None:
        for sitter in self.sitters:
            if sitter.player == player:
                return sitter
        return None

    def seated(self) -> list[Sitter]:
        """Those who will still be here for the next hand."""
        return [sitter for sitter in self.sitters if sitter.stays]

    def has_entrant_waiting(self, player: PlayerId) -> bool:
        """Only a tournament's line is made of its players."""
        return self.tournament is not None and player in self.gathering.line

    def is_seated(self, player: PlayerId) -> bool:
        return (sitter := self.sitter(player)) is not None and sitter.stays

    def binds(self, player: PlayerId) -> bool:
        """Whether the player is in the hand in play, or in a tie that waits for its svara."""
        hand = self.hand if self.phase in BANK_AT_STAKE else None
        return hand is not None and hand.seat_of(player) is not None

    def with_sitter(self, new: Sitter) -> "Table":
        return replace(
            self, sitters=tuple([new if s.player == new.player else s for s in self.sitters])
        )

    def redrawn(self) -> "Table":
        """For a change that everyone can see."""
        return replace(self, revision=self.revision + 1)

    def at_next_step(self, now: float) -> "Table":
        """Wait for something new. The buttons and the clock of the old step are void."""
        return replace(
            self,
            step=self.step + 1,
            revision=self.revision + 1,
            step_began=now,
            clock=None,
            clock_extended=False,
        )


class Group(Stored, frozen=True):
    rules: Rules = Rules()
    tables: tuple[Table, ...] = ()
    accounts: dict[PlayerId, Account] = {}  # only those that a table refers to
    issued: int = 0  # to every account, here or not
    tables_opened: int = 0
    hands: int = 0
    hands_ended: int = 0
    season: int = 1
    night: int = 0
    last_paid: float = 0  # 0 until a bank of this season has been paid
    has_league: bool = False  # a tournament of this season may give points
    kept_out: tuple[PlayerId, ...] = ()  # of every game, by an admin

    def find_table(self, table_id: int) -> Table | None:
        """None once it has closed."""
        for table in self.tables:
            if table.id == table_id:
                return table
        return None

    def table(self, table_id: int) -> Table:
        for table in self.tables:
            if table.id == table_id:
                return table
        raise Refused(Reason.NO_TABLE)

    def table_of(self, player: PlayerId) -> Table | None:
        """Where the player sits, or is still in a hand."""
        for table in self.tables:
            sitter = table.sitter(player)
            if sitter and sitter.is_at_table:
                return table
        return None

    def is_hurried(self, player: PlayerId) -> bool:
        return player in [s.player for table in self.tables for s in table.sitters if s.hurried]

    def line_of(self, player: PlayerId) -> Table | None:
        """The first table of the game in whose line the player waits."""
        return next((table for table in self.tables if player in table.gathering.line), None)

    def beside(self, table: Table) -> list[Table]:
        """The tables of its game, itself included, and the first one first."""
        game = table.game_id
        return [other for other in self.tables if game in (other.id, other.lead)]

    def table_for(self, table: Table, player: PlayerId) -> Table:
        """Of those, the one where the player has a seat, or else this one."""
        if not table.is_one_of_several or table.is_seated(player):
            return table
        return next((other for other in self.beside(table) if other.is_seated(player)), table)

    def present(self, table: Table) -> list[Sitter]:
        """The people who are seated there, and not away."""
        return [s for s in table.seated() if not s.away and self.accounts[s.player].level is None]

    def is_quiet(self, table: Table) -> bool:
        return not table.solo and (table.quiet or self.rules.quiet is Quiet.ALWAYS)

    def chips_at(self, table: Table, player: PlayerId) -> int:
        """In the purse that the table plays from. A hand in play has not yet taken its share."""
        if table.tournament:
            return table.tournament.stacks.get(player, 0)
        return self.accounts[player].chips

    def rules_at(self, table: Table) -> Rules:
        """The rules of the table's next hand."""
        rules = self.rules
        # A table plays the game of its sealed deck, whatever the group's usual one has become.
        if rules.game_key != table.next_deck.game_key:
            rules = replace(rules, game_key=table.next_deck.game_key)
        if table.quiet:
            rules = replace(rules, quiet=Quiet.ALWAYS)
        if table.tournament:
            return table.tournament.rules(rules)
        if table.limits is None:
            return rules
        # The starting chips may have been lowered since the table chose its limits.
        own = rules.within(table.limits)
        return rules if own.fault() else own
