"""Starting a hand: who is in it, who deals, and from which deck."""

from engine.games import game_named
from engine.group import bank, turns
from engine.group.commands import ChooseGame, Cut, Deal
from engine.group.draft import Draft
from engine.group.events import CutsLost, DealtOn
from engine.group.periods import night_is_on
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.rebuys import computer_rebuys, top_up
from engine.group.showing import last_hand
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
    if command.player is not None:
        draft.require_seated(command.player)
    needs_press = table.phase in NEEDS_DEAL or table.solo
    is_due = table.phase not in (Phase.BETTING, Phase.SVARA_OFFER)
    if command.after_hand != table.number or not is_due or by_press != needs_press:
        raise Refused(Reason.STALE)
    if is_paused(draft.group, table):
        raise Refused(Reason.TOO_FEW_PLAYERS)
    if table.phase is not Phase.LOBBY:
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
        hand = fold_at_the_deal(hand, absent)
    stopping = table.stopping
    if stopping and stopping.hands and not table.svara:
        stopping = replace(stopping, hands=stopping.hands - 1)

    night = draft.group.night + (not table.tournament and not night_is_on(draft.group, draft.now))
    draft.group = replace(draft.group, hands=draft.group.hands + 1, night=night)
    draft.table = replace(
        draft.table,
        sitters=tuple(sitters),
        number=table.number + 1,
        serial=draft.group.hands,
        deck=table.next_deck,
        next_deck=seal(command.entropy[:32], table.next_deck.game),
        dealer_order=dealt[dealer].order,
        last_hand=None if table.solo else last_hand(table),
        result_chips={},
        ties=table.ties + 1 if table.svara else 0,
        cutters=(),
        stopping=stopping,
        svara=None,
        needs_deal=False,
        is_resuming=False,
        quiet_hands=1 if by_press else table.quiet_hands + 1,
    )
    turns.advance(draft, hand)


def choose_game(draft: Draft, command: ChooseGame) -> None:
    draft.require_seated(command.player)
    table, game = draft.table, game_named(command.game)
    if table.phase is not Phase.LOBBY:
        raise Refused(Reason.GAME_FIXED)
    if len(table.seated()) > game.most_players:
        raise Refused(Reason.TOO_MANY_FOR_GAME)
    # A new deck for the same game would be a way to be rid of the players' cuts.
    if game is not table.next_deck.game:
        draft.table = replace(table, next_deck=seal(command.entropy, game), cutters=()).redrawn()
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
