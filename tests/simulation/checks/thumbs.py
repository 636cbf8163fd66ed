"""A press that follows the same person's last by less than the guard's time changes no game."""


class Thumbs:
    def __init__(self, fleet, ledger, journal):
        self._fleet = fleet
        self._ledger = ledger
        self._journal = journal
        self._counted_at = {}  # by player, on the clock that the bot went by
        ledger.on_entry.append(self._entered)

    def _entered(self, entry):
        is_press = entry.request and entry.request.press
        if not is_press or entry.before is None or _moves(entry.before) == _moves(entry.after):
            return
        if self._ledger.key_of(entry.request.pressed_for) != entry.key:
            return  # It passes on what was typed, or deletes data. Its own chat has guarded it.
        player = entry.sender
        at = entry.after.chat.taps.get(player, self._fleet.world.now())
        if (gap := at - self._counted_at.get(player, 0)) < self._fleet.settings.tap_seconds:
            self._journal.object("thumbs", entry.key, f"two presses {gap:.2f} s apart both counted")
        self._counted_at[player] = at


def _moves(stored):
    return [(table.id, table.step) for table in stored.group.tables]
