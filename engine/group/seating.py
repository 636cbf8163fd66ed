"""Coming and going: joining, leaving, sitting out, and seating computers."""

from engine.computer.ladder import LADDER
from engine.computer.level import Level
from engine.computer.names import computer_id, free_name
from engine.group import svara, turns
from engine.group.accounts import admit
from engine.group.draft import Draft
from engine.group.phase import Phase
from engine.group.state import Presence, Sitter
from engine.group.tournament import STACK, Tournament
from engine.group.waiting import ready_players
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.values import replace

_MOST_ENTRANTS = 20  # A late entrant can take the place of one who is out.


def join(draft: Draft, player: PlayerId) -> None:
    before = draft.table
    _seat(draft, player)
    is_between_hands = before.tournament and before.phase is Phase.RESULT
    if is_between_hands and not ready_players(draft.group, before, draft.now):
        # Or the first one back would take every ante before the others had heard of it.
        draft.table = replace(draft.table, is_resuming=True, clock=None)


def _seat(draft: Draft, player: PlayerId) -> None:
    table = draft.table
    sitter = table.sitter(player)
    if sitter and table.is_seated(player):
        if not sitter.away:
            raise Refused(Reason.ALREADY_SEATED)
        if draft.group.table_of(player) not in (None, table):
            raise Refused(Reason.SEATED_ELSEWHERE)
        back = replace(sitter, away=False, deserted=False, lost_turns=0)
        draft.table = table.with_sitter(back).redrawn()
        return
    if draft.group.table_of(player) not in (None, table):
        raise Refused(Reason.SEATED_ELSEWHERE)
    if table.is_closing(draft.now):
        raise Refused(Reason.TABLE_CLOSING)
    if table.tournament:
        table = replace(table, tournament=_entered(table.tournament, player))
    if len(table.seated()) >= table.next_deck.game.most_players:
        raise Refused(Reason.TABLE_FULL)

    new = Sitter(player, order=table.joins + 1)
    if sitter is None:
        table = replace(table, sitters=(*table.sitters, new))
    elif sitter.presence is Presence.LEAVING:
        table = table.with_sitter(replace(sitter, order=new.order, returning=True, away=False))
    else:
        table = table.with_sitter(new)
    draft.table = replace(table, joins=new.order).redrawn()


def _entered(tournament: Tournament, player: PlayerId) -> Tournament:
    if player in tournament.stacks:
        raise Refused(Reason.KNOCKED_OUT)
    if not tournament.takes_entries:
        raise Refused(Reason.ENTRY_CLOSED)
    if len(tournament.stacks) >= _MOST_ENTRANTS:
        raise Refused(Reason.TABLE_FULL)
    return tournament.with_stack(player, STACK)


def _require_no_tournament_begun(draft: Draft) -> None:
    if draft.table.tournament and draft.table.number:
        raise Refused(Reason.TOURNAMENT_BEGUN)


def set_pace(draft: Draft, player: PlayerId, fast: bool) -> None:
    draft.require_seated(player)
    _require_no_tournament_begun(draft)
    tournament = draft.table.tournament and replace(draft.table.tournament, fast=fast)
    draft.table = replace(draft.table, tournament=tournament).redrawn()


def leave(draft: Draft, player: PlayerId) -> None:
    sitter = draft.require_seated(player)
    if draft.table.tournament and draft.table.number:
        if sitter.deserted:
            raise Refused(Reason.NOT_SEATED)
        _go_away(draft, replace(sitter, deserted=True))
        return
    for leaver in unseat(draft, player):
        svara.withdraw(draft, leaver)
    turns.pass_over_absent(draft)


def kick(draft: Draft, player: PlayerId) -> None:
    """Unseating a player at once would be a way to take their chips."""
    _require_no_tournament_begun(draft)
    draft.table = draft.table.with_sitter(replace(draft.require_seated(player), kicked=True))
    draft.table = draft.table.redrawn()


def send_off_kicked(draft: Draft) -> None:
    for sitter in draft.table.sitters:
        player = sitter.player
        if sitter.kicked and draft.table.is_seated(player) and not draft.table.binds(player):
            unseat(draft, player)


def unseat(draft: Draft, player: PlayerId) -> list[PlayerId]:
    """Send the player away, and the computers with the last person. Returns who left."""
    table = draft.table
    others = [sitter.player for sitter in table.seated() if sitter.player != player]
    only_computers = all(draft.group.accounts[other].level for other in others)
    leavers = [player, *others] if only_computers else [player]
    for leaver in leavers:
        if table.tournament:  # It has not begun: afterwards, nobody is unseated.
            table = replace(table, tournament=table.tournament.without(leaver))
        if table.hand is None or table.hand.seat_of(leaver) is None:
            table = replace(table, sitters=tuple(s for s in table.sitters if s.player != leaver))
        else:
            presence = Presence.LEAVING if table.live_hand else Presence.GONE
            table = table.with_sitter(
                replace(draft.sitter(leaver), presence=presence, returning=False, kicked=False)
            )
    draft.table = table.redrawn()
    return leavers


def sit_out(draft: Draft, player: PlayerId) -> None:
    sitter = draft.require_seated(player)
    if sitter.away:
        raise Refused(Reason.ALREADY_AWAY)
    _go_away(draft, sitter)


def _go_away(draft: Draft, sitter: Sitter) -> None:
    draft.table = draft.table.with_sitter(replace(sitter, away=True)).redrawn()
    offer = draft.table.svara
    has_bought = offer and draft.table.tournament and sitter.player in offer.buyers
    if offer and (sitter.player in offer.waiting or has_bought):
        svara.withdraw(draft, sitter.player)
    turns.pass_over_absent(draft)


def add_computer(draft: Draft, host: PlayerId, level: Level) -> None:
    draft.require_seated(host)
    _require_no_tournament_begun(draft)
    tournament = draft.table.tournament
    if tournament and tournament.rung is not None:
        name, level, style = LADDER[tournament.rung]
        if len(tournament.stacks) > 1:
            raise Refused(Reason.TOURNAMENT_BEGUN)
    else:
        taken = {draft.group.accounts[sitter.player].name for sitter in draft.table.sitters}
        name, style = free_name(taken), None
    computer = computer_id(draft.table.id, draft.table.joins + 1, name)
    draft.group = admit(draft.group, computer, name, contact=0)
    draft.put_account(computer, replace(draft.group.accounts[computer], level=level, style=style))
    join(draft, computer)
