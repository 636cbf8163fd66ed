"""Nothing that an admin does to the bot or to a topic voids a hand or a tournament.

A table with something at stake closes only when it has been played out, has been stopped with
/stop, or has stood idle for want of players. No seed lasts the week for which a barred one waits.
"""

from engine.computer.names import computer_name
from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.waiting import IDLE_SECONDS


class Stakes:
    def __init__(self, ledger, journal):
        self._journal = journal
        ledger.on_entry.append(self._entered)

    def _entered(self, entry):
        for table in entry.old_tables:
            if now := entry.after.group.find_table(table.id):
                self._journal.figures["tables that moved"] += now.place != table.place
            elif lost := self._lost_with(entry, table):
                self._journal.object("stakes", entry.key, f"table {table.id} closed: {lost}")

    def _lost_with(self, entry, table):
        if any(past.serial >= table.serial and past.hand.outcome.pots for past in entry.ended):
            return None
        is_idle = self._journal.now() >= table.idle_since + IDLE_SECONDS - 1
        is_deserted = is_idle and entry.request is None and _is_deserted(table)
        if table.phase in BANK_AT_STAKE:
            return None if is_deserted else "its hand is void"
        if entry.after.group.find_table(table.game_id):
            return None  # It has merged, and `crowds` follows its players.
        is_stopped = table.stopping or (entry.request and entry.request.action == "/stop")
        if table.tournament and table.has_begun and not (is_stopped or is_deserted):
            return "its tournament is void"
        return None


def _is_deserted(table):
    """Whether every person is absent, which pauses a tournament, with a tied bank too."""
    if not table.tournament or table.phase is Phase.BETTING:
        return False
    svara = table.svara
    players = (*svara.tied, *svara.buyers) if svara else [s.player for s in table.seated()]
    return all(table.sitter(player).away for player in players if not computer_name(player))
