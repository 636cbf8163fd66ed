"""Starting a hand: who is in it, who deals, and from which deck."""

import hashlib

from engine.games import game_named
from engine.group import bank, turns
from engine.group.arranging import draw_seats
from engine.group.commands import ChooseGame, Cut, Deal
from engine.group.draft import Draft
from engine.group.events import CutsLost, DealtOn
from engine.group.league import is_league_field
from engine.group.periods import tonight
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.rebuys import computer_rebuys, top_up
from engine.group.record import Stopping
from engine.group.showing import last_hand
from engine.group.state import Sitter, Table
from engine.group.views import table_record
from engine.group.waiting import is_paused, ready_players
from engine.hand.absence import fold_at_the_deal
from engine.hand.betting import start_hand
from engine.hand.deck import MOST_CUTS, deal_cards, seal
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.values import replace


def deal_next(draft: Draft, command: Deal) -> None:
    table, by_press = draft.table, command.player is not None
    if command.player is not None and not command.by_organiser:
        draft.require_member(command.player)
    needs_press = table.phase in NEEDS_DEAL or table.solo
    is_due = table.phase not in (Phase.BETTING, Phase.SVARA_OFFER)
    if command.after_hand != table.number or not is_due or by_press != needs_press:
        raise Refused(Reason.STALE)
    if table.gathering.paused_until is not None and not table.svara:
        raise Refused(Reason.PAUSED)
    if is_paused(draft.group, table):
        raise Refused(Reason.TOO_FEW_PLAYERS)
    if by_press and table.tournament and table.gathering.line:
        draw_seats(draft, command.entropy)
        return
    if by_press and table.is_one_of_several:  # Each table deals itself once it has been shown so.
        draft.edit_all(lambda table: _set_going(table, draft.now))
        return
    if table.hand:
        draft.events.append(DealtOn(table_record(draft.group, table), by_press))

    players = _gather(draft)
    sitters = sorted(table.seated(), key=lambda sitter: sitter.order)
    dealt = [sitter for sitter in sitters if sitter.player in players]
    if table.dealer_order:
        # A dealer who has left and joined again sits further on than they did.
        last = table.hand and table.hand.players[table.hand.dealer].id
        further = (s for s in dealt if s.order > table.dealer_order and s.player != last)
        dealer = dealt.index(next(further, dealt[0]))
    else:
        dealer = int.from_bytes(command.entropy[32:]) % len(dealt)
    stacks = [
        (sitter.player, draft.group.chips_at(draft.table, sitter.player), cards)
        for sitter, cards in zip(dealt, deal_cards(table.next_deck, len(dealt)), strict=True)
    ]
    carried = sum(draft.table.staked.values())
    hand = start_hand(draft.group.rules_at(table), stacks, dealer, carried)
    if staked := draft.table.staked:
        hand = replace(
            hand, players=tuple(replace(p, earlier=staked.get(p.id, 0)) for p in hand.players)
        )

    if absent := [seat for seat, sitter in enumerate(dealt) if table.is_absent(sitter.player)]:
        # Where all are absent, the dealer's turn to fold never comes.
        absent = [seat for seat in absent if len(absent) < len(dealt) or seat != dealer]
        hand = fold_at_the_deal(hand, absent)
    if table.stopping and table.stopping.hands and not table.svara:
        _count_down(draft, table.stopping, table.stopping.hands - 1)

    night = draft.group.night if table.tournament else tonight(draft.group, draft.now)
    draft.group = replace(draft.group, hands=draft.group.hands + 1, night=night)
    draft.table = replace(
        draft.table,
        sitters=tuple(sitters) if table.svara else _count_missed(sitters, players),
        number=table.number + 1,
        serial=draft.group.hands,
        deck=table.next_deck,
        next_deck=seal(command.entropy[:32], table.next_deck.game),
        dealer_order=dealt[dealer].order,
        last_hand=last_hand(table),
        result_chips={},
        ties=table.ties + 1 if table.svara else 0,
        cutters=(),
        svara=None,
        needs_deal=False,
        is_resuming=False,
        quiet_hands=1 if by_press else table.quiet_hands + 1,
    )
    _enter_league(draft)
    turns.advance(draft, hand)


def _count_missed(sitters: list[Sitter], dealt: list[PlayerId]) -> tuple[Sitter, ...]:
    counts = ((s, 0 if s.player in dealt else s.missed_hands + 1) for s in sitters)
    return tuple([s if n == s.missed_hands else replace(s, missed_hands=n) for s, n in counts])


def _enter_league(draft: Draft) -> None:
    tournament = draft.table.tournament
    if tournament and not tournament.season and is_league_field(tournament.stacks):
        draft.group = replace(draft.group, has_league=True)
        entered = replace(tournament, season=draft.group.season)
        draft.table = replace(draft.table, tournament=entered)


def _count_down(draft: Draft, stopping: Stopping, hands: int) -> None:
    """The first table to deal its last hand ends the game, since another may never deal one."""
    left = replace(stopping, hands=hands)
    draft.table = replace(draft.table, stopping=left)
    if not hands:
        draft.edit_all(lambda t: t if t.stopping is left else replace(t, stopping=left).redrawn())


def _set_going(table: Table, now: float) -> Table:
    is_waiting = table.phase in NEEDS_DEAL
    return (
        replace(table, needs_deal=False, quiet_hands=0).at_next_step(now) if is_waiting else table
    )


def choose_game(draft: Draft, command: ChooseGame) -> None:
    draft.require_member(command.player)
    tables, game = draft.group.beside(draft.table), game_named(command.game)
    if any(table.phase is not Phase.LOBBY for table in tables):
        raise Refused(Reason.GAME_FIXED)
    if not draft.table.tournament and any(len(t.seated()) > game.most_players for t in tables):
        raise Refused(Reason.TOO_MANY_FOR_GAME)
    # A new deck for the same game would be a way to be rid of the players' cuts.
    for table in tables if game is not draft.table.next_deck.game else ():
        own = hashlib.sha256(command.entropy + b"%d" % table.id).digest()
        deck = seal(own if table.lead else command.entropy, game)
        kept, over = table.sitters[: game.most_players], table.sitters[game.most_players :]
        line = (*(sitter.player for sitter in over), *table.gathering.line)
        draft.at(table.id).table = replace(
            draft.group.table(table.id),
            next_deck=deck,
            cutters=(),
            sitters=kept,
            gathering=replace(table.gathering, line=line),
        ).redrawn()
        if table.cutters:
            draft.events.append(CutsLost(table.id))


def cut(draft: Draft, command: Cut) -> None:
    draft.require_seated(command.player)
    table, words = draft.table, draft.table.next_deck.words
    if command.player in table.cutters:
        raise Refused(Reason.ALREADY_CUT)
    if len(words) >= MOST_CUTS:
        raise Refused(Reason.TOO_MANY_CUTS)
    deck = replace(table.next_deck, words=(*words, command.word))
    draft.table = replace(table, next_deck=deck, cutters=(*table.cutters, command.player))


def _gather(draft: Draft) -> list[PlayerId]:
    """The players of the next hand, once they have bought in or topped up."""
    if svara := draft.table.svara:
        bank.stake(draft, dict.fromkeys(svara.buyers, svara.price))
        return [*svara.tied, *svara.buyers]
    players = ready_players(draft.group, draft.table, draft.now)
    if not players:
        raise Refused(Reason.TOO_FEW_PLAYERS)
    for player in players:
        if computer_rebuys(draft.group, draft.table, player, draft.now):
            top_up(draft, player)
    return players
