"""Who sits at which of a game's tables: seating the line, and opening, balancing and breaking.

The first table is the last to close. Players leave a table only between its hands.
"""

import hashlib
from itertools import count

from engine.group import closing
from engine.group.commands import Ending
from engine.group.draft import Draft
from engine.group.events import Moved, Seated, TableOpened
from engine.group.gathering import Headcount
from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.state import Group, Presence, Sitter, Table
from engine.hand.deck import seal
from engine.hand.moves import PlayerId
from engine.values import replace

_SEATS_IN_A_FIELD = 8
_WAITING_FOR_A_TABLE = 3
_SENT_TO_A_LONE_PLAYER = 2


def arrange(draft: Draft, joiner: PlayerId | None) -> None:
    """After every command. The `joiner` has asked for their seat, and need not be called to it."""
    if not (draft.table.gathering.line or draft.table.is_one_of_several):
        return
    if closing.close_together(draft):
        return
    _count(draft)
    _seat_line(draft, joiner)
    for table in _between_hands(draft):
        _excuse_unreached(draft.at(table.id))
    _count(draft)
    step = _balance_field if draft.table.tournament else _merge_tables
    while draft.table.is_one_of_several and not draft.table.is_closing(draft.now) and step(draft):
        _count(draft)


def draw_seats(draft: Draft, entropy: bytes) -> None:
    """For a tournament's lobby that one table cannot seat."""
    lobby = draft.table
    sitters = [*lobby.seated(), *(Sitter(player, 0) for player in lobby.gathering.line)]
    sitters.sort(key=lambda sitter: hashlib.sha256(entropy + sitter.player.encode()).digest())
    gathering = replace(lobby.gathering, line=())
    draft.table = replace(lobby, sitters=(), gathering=gathering, quiet=True, needs_deal=False)
    draft.table = draft.table.at_next_step(draft.now)
    tables = [lobby.id]
    while len(tables) * _seats_in_a_field(lobby) < len(sitters):
        tables.append(_open_another(draft))
    for at, sitter in enumerate(sitters):
        add_sitter(draft.at(tables[at % len(tables)]), sitter)
    draft.at(lobby.id)


def free_seats(group: Group, table: Table, player: PlayerId | None = None) -> int:
    """Those that are held for others do not count. A tournament has room for all who come."""
    gathering, most = table.gathering, table.next_deck.game.most_players
    if table.tournament:
        most = _seats_in_a_field(table) if table.is_one_of_several else most
    elif not table.lead and player not in gathering.held:
        most -= len(gathering.held)
    return max(0, most - len(table.seated()))


def stranded(group: Group, table: Table) -> list[tuple[Table, Sitter]]:
    """Who cannot play at their extra table, but could at the game's first one."""
    first, *others = group.beside(table)
    return [
        (other, sitter)
        for other in others
        for sitter in other.seated()
        if not other.binds(sitter.player)
        and (not group.is_quiet(first) if sitter.unreached else sitter is _alone_at(group, other))
    ]


def _alone_at(group: Group, table: Table) -> Sitter | None:
    """The one person there who has nobody to play, not even a computer."""
    present = group.present(table)
    return present[0] if len(present) == 1 and not _computers_at(group, table) else None


def _computers_at(group: Group, table: Table) -> int:
    return sum(group.accounts[sitter.player].level is not None for sitter in table.seated())


def _seat_line(draft: Draft, joiner: PlayerId | None) -> None:
    while (line := draft.table.gathering.line) and not draft.table.is_closing(draft.now):
        seats = ((player, _table_for(draft, player)) for player in line)
        player, table = next(((p, table) for p, table in seats if table), (None, None))
        if player and table:
            _take_from_line(draft.at(table.id), player)
            if player != joiner and (table.has_begun or not table.tournament):
                draft.events.append(Seated(table.id, player, draft.contact(player)))
        elif _wants_a_table(draft):
            _open_another(draft)
        else:
            return
        _count(draft)


def _table_for(draft: Draft, player: PlayerId) -> Table | None:
    group, still_at = draft.group, draft.group.table_of(player)
    tables = [
        table
        for table in group.beside(draft.table)
        if free_seats(group, table, player) and (still_at is None or still_at.id == table.id)
    ]
    if draft.table.tournament:
        return min(tables, key=lambda table: len(table.seated()), default=None)
    return next(iter(tables), None)


def _wants_a_table(draft: Draft) -> bool:
    table, gathering = draft.table, draft.table.gathering
    free = [player for player in gathering.line if draft.group.table_of(player) is None]
    if table.tournament:
        return table.has_begun and bool(free)
    # The first in line get the computers' seats when the hand ends.
    free = free[sum(_computers_at(draft.group, each) for each in draft.group.beside(table)) :]
    return len(free) >= _WAITING_FOR_A_TABLE or any(player in gathering.held for player in free)


def _take_from_line(draft: Draft, player: PlayerId) -> None:
    draft.table = replace(draft.table, gathering=draft.table.gathering.without(player))
    add_sitter(draft, Sitter(player, 0))


def add_sitter(draft: Draft, sitter: Sitter) -> None:
    table, old = draft.table, draft.table.sitter(sitter.player)
    new = replace(sitter, order=table.joins + 1)
    if old is None:
        table = replace(table, sitters=(*table.sitters, new))
    elif old.presence is Presence.LEAVING:
        table = table.with_sitter(replace(old, order=new.order, returning=True, away=False))
    else:
        table = table.with_sitter(new)
    draft.table = replace(table, joins=new.order).redrawn()


def _open_another(draft: Draft) -> int:
    if tournament := draft.table.tournament:
        draft.table = replace(draft.table, tournament=replace(tournament, is_large=True))
        draft.edit_all(lambda table: replace(table, quiet=True))
    group = draft.group
    first, *_others = tables = group.beside(draft.table)
    table_id, labels = group.tables_opened + 1, {table.label for table in tables}
    # A deck's secret is never published, so no deck tells of one that was drawn from it.
    secret = hashlib.blake2b(b"%d" % table_id, key=first.next_deck.secret, digest_size=32).digest()
    table = Table(
        table_id,
        seal(secret, first.next_deck.game),
        draft.now,
        first.place,
        first.limits,
        tournament=first.tournament,
        step_began=draft.now,
        needs_deal=first.phase is Phase.LOBBY,
        stopping=first.stopping,
        quiet=True,
        patient=first.patient,
        gathering=first.gathering,
        lead=first.id,
        label=next(label for label in count(2) if label not in labels),
    )
    draft.group = replace(group, tables=(*group.tables, table), tables_opened=table_id)
    draft.events.append(TableOpened(table_id, table.place, table.tournament is not None, True))
    _count(draft)
    draft.redraw_all()
    return table_id


def _count(draft: Draft) -> None:
    gathering, tables = draft.table.gathering, draft.group.beside(draft.table)
    counts = gathering.counts | {
        table.id: Headcount(len(table.seated()), len(draft.group.present(table)))
        for table in tables
    }
    if (counts := counts if len(counts) > 1 else {}) != gathering.counts:
        draft.table = replace(draft.table, gathering=replace(gathering, counts=counts))


def _between_hands(draft: Draft) -> list[Table]:
    return [table for table in draft.group.beside(draft.table) if table.phase not in BANK_AT_STAKE]


def _excuse_unreached(draft: Draft) -> None:
    """Nothing would show them their turn, and the group cannot carry so many tables."""
    if draft.table.is_one_of_several and draft.group.is_quiet(draft.table):
        for sitter in draft.table.seated():
            if sitter.unreached and not sitter.away:
                draft.table = draft.table.with_sitter(replace(sitter, away=True)).redrawn()


def _balance_field(draft: Draft) -> bool:
    """Take one step, if one is due and can be taken now."""
    sizes = {table: each.seated for table, each in draft.table.gathering.counts.items()}
    resting = sorted(_between_hands(draft), key=lambda table: sizes[table.id])
    if sum(sizes.values()) <= _seats_in_a_field(draft.table) * (len(sizes) - 1):
        if (broken := next((table for table in resting if table.lead), None)) is None:
            return False
        del sizes[broken.id]
        for sitter in broken.seated():
            shortest = min(sizes, key=sizes.__getitem__)
            sizes[shortest] += 1
            _move(draft, sitter, broken.id, shortest)
        closing.close_table(draft.at(broken.id), Ending.MERGED)
        return True
    shortest = min(sizes, key=sizes.__getitem__)
    if not resting or sizes[resting[-1].id] < sizes[shortest] + 2:
        return False
    sent = min(resting[-1].seated(), key=lambda sitter: sitter.moves)
    _move(draft, sent, resting[-1].id, shortest)
    return True


def _merge_tables(draft: Draft) -> bool:
    group, tables = draft.group, draft.group.beside(draft.table)
    resting = _between_hands(draft)
    for table in reversed([table for table in resting if table.lead]):
        seats = [t.id for t in tables if t is not table for _ in range(free_seats(group, t))]
        people = [s for s in table.seated() if group.accounts[s.player].level is None]
        if len(people) <= len(seats):
            for sitter, seat in zip(people, seats, strict=False):
                _move(draft, sitter, table.id, seat)
            closing.close_table(draft.at(table.id), Ending.MERGED)
            return True
    if free_seats(group, tables[0]) and (waiting := stranded(group, tables[0])):
        table, sitter = waiting[0]
        _move(draft, sitter, table.id, tables[0].id)
        return True
    if draft.table.gathering.held and not draft.table.has_begun:
        return False  # Those who have signed up will bring a lone player company.
    for lone in tables:
        if not _alone_at(group, lone):
            continue
        for table in resting:
            willing = [sitter for sitter in group.present(table) if not sitter.unreached]
            willing.sort(key=lambda sitter: (sitter.moves, -sitter.order))
            sent = willing[: min(_SENT_TO_A_LONE_PLAYER, free_seats(group, lone))]
            if sent and len(group.present(table)) > 2 * len(sent):
                for sitter in sent:
                    _move(draft, sitter, table.id, lone.id)
                return True
    return False


def _move(draft: Draft, sitter: Sitter, source: int, target: int) -> None:
    table, label = draft.at(source).table, draft.group.table(target).label
    if table.hand and table.hand.seat_of(sitter.player) is not None:
        table = table.with_sitter(replace(sitter, presence=Presence.GONE, moved_to=label))
    else:
        table = replace(table, sitters=tuple(s for s in table.sitters if s.player != sitter.player))
    draft.table = table.redrawn()
    draft.events.append(Moved(source, target, sitter.player, label))
    if sitter.unreached and not draft.group.is_quiet(draft.group.table(target)):
        sitter = replace(sitter, away=False, missed_hands=0)  # Here the group shows their turns.
        draft.events.append(Seated(target, sitter.player, draft.contact(sitter.player)))
    add_sitter(draft.at(target), replace(sitter, moves=sitter.moves + 1))


def _seats_in_a_field(table: Table) -> int:
    return min(_SEATS_IN_A_FIELD, table.next_deck.game.most_players)
