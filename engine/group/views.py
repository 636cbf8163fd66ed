"""What screens may see of a group. A player's unshown cards come only from `own_cards`."""

from collections.abc import Mapping

from msgspec import Struct

from engine.games.game import Game
from engine.games.score import ScoredCards
from engine.group.commands import Ending
from engine.group.gathering import ALONE, Gathering
from engine.group.periods import seasons_at_stake
from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.rebuys import rebuy_fault
from engine.group.record import Progress, PublicSitter, Stopping, Svara, TableRecord
from engine.group.showing import hand_to_show, last_hand
from engine.group.state import MOST_LOST_TURNS, Group, Presence, Sitter, Table
from engine.group.tournament import MINIMUMS
from engine.group.waiting import (
    Waiting,
    awaited,
    has_bank_at_stake,
    is_paused,
    ready_players,
    timed_out,
    waiting,
)
from engine.hand.legal import call_price
from engine.hand.moves import Kind, PlayerId
from engine.hand.record import Outcome
from engine.hand.views import HandView, hand_record, own_cards, public_view, recorded_view
from engine.refusal import Reason, Refused
from engine.rules import Limits, Pace, Rules
from engine.values import replace


class TableStatus(Struct, frozen=True):
    """The little that tells whether a screen is up to date. Far cheaper than a `TableView`."""

    id: int
    place: int | None
    number: int
    serial: int
    step: int
    revision: int
    phase: Phase
    clock: float | None
    step_began: float
    awaited: tuple[PlayerId, ...]  # for a move or a svara answer
    computers_awaited: list[PlayerId]  # of those
    solo: bool
    limits: Limits | None
    game: Game
    is_quiet: bool
    game_id: int  # the id of its game's first table
    label: int  # 0 unless it is one of several
    is_large: bool  # it plays a tournament that has had several
    in_line: int


class TableView(Struct, frozen=True):
    id: int
    number: int
    step: int
    phase: Phase  # CLOSED also for a hand that its table has left behind
    rules: Rules  # of the next hand
    sitters: tuple[PublicSitter, ...]
    next_digest: bytes
    hand: HandView | None
    svara: Svara | None
    serial: int
    solo: bool
    tournament: Progress | None
    stopping: Stopping | None = None
    mover_has_tried: tuple[Kind, ...] = ()
    new_to_blinds: tuple[int, ...] = ()  # the seats that face that choice and have never made it
    cuts: tuple[str, ...] = ()  # of the next deck
    step_began: float = 0
    enough_players: bool = False
    offers_rebuy: bool = False
    has_broke: bool = False  # someone is seated with no chips
    closing: bool = False
    ending: Ending | None = None
    refunded: bool = False  # it closed on a hand in play
    label: int = 0  # while it is one of several
    gathering: Gathering = ALONE
    line: tuple[str, ...] = ()  # the names of those in `gathering.line`

    @property
    def has_begun(self) -> bool:
        return self.number > 0 or self.phase is Phase.RESULT

    @property
    def is_paused(self) -> bool:
        """By its organiser."""
        return self.gathering.paused_until is not None

    @property
    def mover(self) -> PublicSitter | None:
        hand = self.hand
        return self.sitter(hand.players[hand.turn].id) if hand and hand.turn is not None else None

    def sitter(self, player: PlayerId) -> PublicSitter | None:
        for sitter in self.sitters:
            if sitter.player == player:
                return sitter
        return None

    def seated(self) -> list[PublicSitter]:
        return [sitter for sitter in self.sitters if sitter.stays]

    def is_seated(self, player: PlayerId) -> bool:
        return any(sitter.player == player for sitter in self.seated())

    def holds_cards(self, player: PlayerId) -> bool:
        for each in self.hand.players if self.hand and self.phase is Phase.BETTING else ():
            if each.id == player:
                return not each.folded
        return False


class GroupView:
    """A group at one instant. Asking about a table that has closed raises `Refused`."""

    def __init__(self, group: Group, now: float) -> None:
        self._group = group
        self.now = now
        self.rules = group.rules
        self.season = group.season
        self.hands = group.hands
        self.kept_out = group.kept_out
        self.has_played = group.tables_opened > 0
        self.tables = {table.id: _status(group, table) for table in group.tables}
        self._waits: dict[int, tuple[Pace, Waiting]] = {}

    @property
    def season_has_begun(self) -> bool:
        """Whether a hand of this season has been dealt."""
        return self._group.last_paid > 0 or bool(seasons_at_stake(self._group))

    @property
    def season_has_league(self) -> bool:
        return self._group.has_league

    def is_hurried(self, player: PlayerId) -> bool:
        return self._group.is_hurried(player)

    def is_seated(self, player: PlayerId) -> bool:
        """At any table, and not as one whose chips play a tournament on without them."""
        table = self._group.table_of(player)
        return table is not None and table.is_seated(player)

    def seated_at(self, table_id: int) -> list[PlayerId]:
        return [s.player for s in self._group.table(table_id).seated() if not s.deserted]

    def seating(self) -> dict[tuple[int | None, PlayerId], int]:
        """The table of each who has a seat, by its place and their code."""
        return {(t.place, s.player): t.id for t in self._group.tables for s in t.sitters if s.stays}

    def status(self, table_id: int) -> TableStatus:
        if table_id not in self.tables:
            raise Refused(Reason.NO_TABLE)
        return self.tables[table_id]

    def table(self, table_id: int) -> TableView:
        return table_view(self._group, self._group.table(table_id), self.now)

    @property
    def games(self) -> list[int]:
        """The first table of each."""
        return [table.id for table in self.tables.values() if table.game_id == table.id]

    def beside(self, table_id: int) -> list[int]:
        """The tables of its game, itself included, and the first one first."""
        return [table.id for table in self._group.beside(self._group.table(table_id))]

    def has_all_of(self, table_id: int) -> bool:
        """Whether the other tables of its game are at hand."""
        return all(each in self.tables for each in self.gathering(table_id).counts)

    def table_in(self, place: int | None, player: PlayerId | None = None) -> TableView | None:
        """The one where the player sits, if there are several, or else the first."""
        first = next((table.id for table in self.tables.values() if table.place == place), None)
        return None if first is None else self.table(self.table_for(first, player))

    def table_for(self, table_id: int, player: PlayerId | None) -> int:
        """The table of its game where the player has a seat, or else this one."""
        table = self._group.table(table_id)
        return self._group.table_for(table, player).id if player else table_id

    def seat_in(self, table_id: int, player: PlayerId) -> int | None:
        """The table of its game where the player has a seat."""
        table = self._group.table_for(self._group.table(table_id), player)
        return table.id if table.is_seated(player) else None

    def line_of(self, player: PlayerId) -> int | None:
        """The first table of the game in whose line the player waits."""
        return table.id if (table := self._group.line_of(player)) else None

    def game_of(self, player: PlayerId) -> int | None:
        """The table that the player could leave: where they have a seat, or wait for one."""
        table = self._group.table_of(player)
        return table.id if table and table.is_seated(player) else self.line_of(player)

    def claims_of(self, player: PlayerId) -> list[int]:
        """That table, and the first of each other game that holds a seat for them."""
        own = self.game_of(player)
        held = [game for game in self.games if player in self.gathering(game).held]
        return held if own is None else [own, *(g for g in held if g != self.status(own).game_id)]

    def is_in_game(self, table_id: int, player: PlayerId) -> bool:
        """Seated at any table of this one's game, or in its line."""
        table = self._group.table_for(self._group.table(table_id), player)
        return table.is_seated(player) or player in table.gathering.line

    def plays_in(self, table_id: int, player: PlayerId) -> bool:
        """The same, without those who wait for a seat at an ordinary game."""
        table = self._group.table_for(self._group.table(table_id), player)
        return table.is_seated(player) or table.has_entrant_waiting(player)

    def number_in_line(self, player: PlayerId) -> int | None:
        """None unless they wait for a seat at an ordinary game."""
        table = self._group.line_of(player)
        return table.gathering.line.index(player) + 1 if table and not table.tournament else None

    def organised_by(self, player: PlayerId) -> list[int]:
        return [game for game in self.games if self.gathering(game).organiser == player]

    def players_of(self, table_id: int) -> list[PlayerId]:
        """Everyone who is in its game, table by table, and then its line."""
        tables = self._group.beside(self._group.table(table_id))
        return [*(s.player for t in tables for s in t.seated()), *tables[0].gathering.line]

    def contacts(self, table_id: int) -> dict[PlayerId, int]:
        """Of those of them who can be mentioned."""
        accounts = self._group.accounts
        return {p: contact for p in self.players_of(table_id) if (contact := accounts[p].contact)}

    def gathering(self, table_id: int) -> Gathering:
        return self._group.table(table_id).gathering

    def is_crowded(self, table_id: int) -> bool:
        """Whether its game has several tables, or the next to join may bring that about."""
        table = self._group.table(table_id)
        is_full = (
            len(table.sitters) + len(table.gathering.held) >= table.next_deck.game.most_players
        )
        return is_full or table.is_one_of_several

    def is_in_play(self, table_id: int) -> bool:
        """Whether closing its game now would void a hand or a tournament."""
        table = self._group.table(table_id)
        has_begun = bool(table.tournament and table.has_begun)
        return not table.solo and (has_begun or has_bank_at_stake(self._group, table))

    def sitters(self, table_id: int) -> list[PlayerId]:
        """With those who keep only a line in its result."""
        return [sitter.player for sitter in self._group.table(table_id).sitters]

    def unreached(self, table_id: int) -> list[PlayerId]:
        return [s.player for s in self._group.table(table_id).seated() if s.unreached]

    def entrants(self, table_id: int) -> Mapping[PlayerId, int]:
        """Of its tournament, with their chips as their last hands left them."""
        tournament = self._group.table(table_id).tournament
        return tournament.stacks if tournament else {}

    def table_of(self, player: PlayerId) -> TableView | None:
        """Where the player sits, or is still in a hand."""
        table = self._group.table_of(player)
        return None if table is None else self.table(table.id)

    def waiting(self, table_id: int, pace: Pace) -> Waiting:
        known = self._waits.get(table_id)
        if known is None or known[0] is not pace:
            wait = waiting(self._group, self._group.table(table_id), pace, self.now)
            known = self._waits[table_id] = pace, wait
        return known[1]

    def has_enough_players(self, table_id: int) -> bool:
        return bool(ready_players(self._group, self._group.table(table_id), self.now))

    def awaited_rebuys(self, table_id: int) -> list[PlayerId]:
        """The people whose rebuy a table that is short of players waits for."""
        group, table = self._group, self._group.table(table_id)
        if table.phase is not Phase.RESULT or ready_players(group, table, self.now):
            return []
        here = (sitter.player for sitter in table.seated() if not sitter.away)
        people = (player for player in here if group.accounts[player].level is None)
        return [player for player in people if rebuy_fault(group, table, player, self.now) is None]

    def timed_out(self, table_id: int) -> list[PlayerId]:
        return timed_out(self._group.table(table_id))

    def final_place(self, table_id: int, player: PlayerId) -> int | None:
        """Of a player who is out of the table's tournament."""
        tournament = self._group.table(table_id).tournament
        return tournament.final_place(player) if tournament else None

    def own_cards(self, table_id: int, player: PlayerId) -> ScoredCards | None:
        """For that player's eyes alone. None until they may see them."""
        table = self._group.find_table(table_id)
        hand = table.hand if table else None
        seat = hand.seat_of(player) if hand else None
        if hand is None or seat is None or (cards := own_cards(hand, seat)) is None:
            return None
        return hand.rules.game.scored(cards, hand.rules.ranking)

    def auto_fold_since(self, table_id: int, player: PlayerId) -> float | None:
        """For that player's eyes alone."""
        sitter = self._group.table(table_id).sitter(player)
        return sitter.auto_fold_at if sitter else None

    def call_price(self, table_id: int, seat: int) -> int | None:
        """What a call would cost a seat, if its turn came now."""
        hand = self._group.table(table_id).live_hand
        return call_price(hand, seat) if hand else None

    def chips_of_mover(self, table_id: int) -> int:
        hand = self._group.table(table_id).hand
        return mover.chips if hand and (mover := hand.mover) else 0

    def auto_call(self, table_id: int, player: PlayerId) -> int | None:
        """For that player's eyes alone."""
        sitter = self._group.table(table_id).sitter(player)
        return sitter.auto_call if sitter else None

    def lost_seat_to_clock(self, table_id: int, player: PlayerId) -> bool:
        """Known for as long as the player's line stays."""
        table = self._group.table(table_id)
        sitter = table.sitter(player)
        return bool(sitter and sitter.lost_turns >= MOST_LOST_TURNS and not table.is_seated(player))

    def last_serial(self, table_id: int) -> int | None:
        """Of the latest hand that the table has finished."""
        table = self._group.table(table_id)
        last = last_hand(table) or table.last_hand
        return last.serial if last else None

    def hand_to_show(self, table_id: int, player: PlayerId) -> int | None:
        """The number of the finished hand whose cards the player may still show."""
        return hand_to_show(self._group.table(table_id), player)

    def may_rebuy(self, table_id: int, player: PlayerId) -> bool:
        return rebuy_fault(self._group, self._group.table(table_id), player, self.now) is None


def _new_to_blinds(group: Group, hand: HandView) -> tuple[int, ...]:
    accounts = (group.accounts[player.id] for player in hand.players)
    return tuple(
        seat
        for seat, account in enumerate(accounts)
        if account.level is None
        and hand.may_blind(seat)
        and not {Kind.BLIND, Kind.SKIP}.intersection(account.tried)
    )


def table_view(group: Group, table: Table, now: float) -> TableView:
    hand = public_view(table.hand) if table.hand else None
    rules, phase, mover = group.rules_at(table), table.phase, table.hand and table.hand.mover
    sitters = _sitters(group, table, hand.outcome if hand else None)
    short = [sitter for sitter in sitters if sitter.chips < rules.minimum]
    return TableView(
        id=table.id,
        number=table.number,
        step=table.step,
        phase=phase,
        rules=rules,
        sitters=sitters,
        next_digest=table.next_deck.digest,
        hand=hand,
        svara=table.svara,
        serial=table.serial,
        solo=table.solo,
        tournament=_progress(table),
        stopping=table.stopping,
        mover_has_tried=group.accounts[mover.id].tried if mover else (),
        new_to_blinds=_new_to_blinds(group, hand) if hand and hand.blinds_open else (),
        cuts=table.next_deck.words,
        step_began=table.step_began,
        enough_players=not is_paused(group, table)
        if phase in BANK_AT_STAKE
        else bool(ready_players(group, table, now)),
        offers_rebuy=any(
            s.level is None and not s.left and rebuy_fault(group, table, s.player, now) is None
            for s in short
        ),
        has_broke=any(
            not s.chips and s.stays and not group.chips_at(table, s.player) for s in short
        ),
        closing=table.is_closing(now),
        label=_label(table),
        gathering=table.gathering,
        line=tuple([group.accounts[player].name for player in table.gathering.line]),
    )


def table_record(group: Group, table: Table) -> TableRecord:
    """Of a table with no hand in play."""
    hand = replace(hand_record(table.hand), log=()) if table.hand else None
    return TableRecord(
        id=table.id,
        number=table.number,
        step=table.step,
        rules=group.rules_at(table),
        sitters=_sitters(group, table, hand.outcome if hand else None),
        next_digest=table.next_deck.digest,
        serial=table.serial,
        solo=table.solo,
        tournament=_progress(table),
        hand=hand,
        svara=table.svara,
        label=_label(table),
    )


def recorded_table(record: TableRecord) -> TableView:
    return TableView(
        id=record.id,
        number=record.number,
        step=record.step,
        phase=Phase.CLOSED,
        rules=record.rules,
        sitters=record.sitters,
        next_digest=record.next_digest,
        hand=recorded_view(record.hand) if record.hand else None,
        svara=record.svara,
        serial=record.serial or record.number,
        solo=record.solo,
        tournament=record.tournament,
        ending=record.ending,
        refunded=record.refunded,
        label=record.label,
    )


def _label(table: Table) -> int:
    return table.label if table.gathering.counts else 0


def _progress(table: Table) -> Progress | None:
    if (tournament := table.tournament) is None:
        return None
    level, length = tournament.level, tournament.hands_a_level
    return Progress(
        tournament.fast,
        level + 1,
        tournament.takes_entries,
        tournament.rung,
        next_minimum=MINIMUMS[level + 1] if level + 1 < len(MINIMUMS) else None,
        rises_in=length - tournament.hands % length,
        left=(len(tournament.stacks) - len(tournament.out)) * tournament.is_large,
        entrants=len(tournament.stacks) * tournament.is_large,
    )


def _status(group: Group, table: Table) -> TableStatus:
    players = awaited(table)
    return TableStatus(
        table.id,
        table.place,
        table.number,
        table.serial,
        table.step,
        table.revision,
        table.phase,
        table.clock,
        table.step_began,
        players,
        [player for player in players if group.accounts[player].level],
        table.solo,
        table.limits,
        table.next_deck.game,
        group.is_quiet(table),
        table.game_id,
        _label(table),
        table.tournament is not None and table.tournament.is_large,
        len(table.gathering.line),
    )


def _sitters(group: Group, table: Table, outcome: Outcome | None) -> tuple[PublicSitter, ...]:
    shown = table.result_chips  # A result keeps its figures, but for a rebuy.
    if table.hand and not shown:
        players = enumerate(table.hand.players)
        shown = {p.id: p.chips + (outcome.won(seat) if outcome else 0) for seat, p in players}

    def public(sitter: Sitter) -> PublicSitter:
        player, account = sitter.player, group.accounts[sitter.player]
        owned = group.chips_at(table, player)
        chips = shown.get(player, owned)
        left = sitter.presence is not Presence.HERE
        topped_up = bool(outcome and not left and account.rebought_at and chips < owned)
        return PublicSitter(
            player,
            account.name,
            owned if topped_up else chips,
            sitter.order,
            account.contact,
            account.level,
            sitter.away,
            left,
            sitter.returning,
            sitter.kicked,
            topped_up,
            table.tournament.final_place(player) if left and table.tournament else None,
            sitter.moved_to,
        )

    return tuple([public(sitter) for sitter in table.sitters])
