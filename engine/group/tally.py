"""A player's record in a group, over all seasons. It knows only what the table showed."""

from engine.games.cards import Cards
from engine.games.score import Combination
from engine.hand.moves import Kind
from engine.hand.views import HandView
from engine.values import Stored, replace


class BestHand(Stored, frozen=True, array_like=True):
    cards: Cards
    points: int
    combination: Combination
    beats: float  # the share of its own game's hands, so that games can be compared


class Tally(Stored, frozen=True):
    hands: int = 0
    stayed: int = 0  # paid more than the ante, or had no need to
    blinds: int = 0
    showdowns: int = 0
    showdowns_won: int = 0  # alone or shared
    net: int = 0  # as stored, over the seasons whose books are closed
    biggest_bank: int = 0  # of the group's chips
    best: BestHand | None = None
    tournaments: int = 0
    tournaments_won: int = 0
    rungs: int = 0  # climbed on the ladder

    def after_hand(self, hand: HandView, seat: int) -> "Tally":
        player, outcome, best = hand.players[seat], hand.outcome, self.best
        assert outcome is not None
        if (shown := hand.shown.get(seat)) and self._is_beaten_by(shown.beats):
            best = BestHand(shown.cards, shown.points, shown.combination, round(shown.beats, 5))
        winners = outcome.tied or outcome.pots[0].shares
        return replace(
            self,
            hands=self.hands + 1,
            stayed=self.stayed + (player.wagered or not player.folded),
            blinds=self.blinds + any((p.seat, p.kind) == (seat, Kind.BLIND) for p in hand.log),
            showdowns=self.showdowns + (seat in outcome.shown),
            showdowns_won=self.showdowns_won + (seat in outcome.shown and seat in winners),
            best=best,
        )

    def plus(self, later: "Tally") -> "Tally":
        return Tally(
            hands=self.hands + later.hands,
            stayed=self.stayed + later.stayed,
            blinds=self.blinds + later.blinds,
            showdowns=self.showdowns + later.showdowns,
            showdowns_won=self.showdowns_won + later.showdowns_won,
            net=self.net + later.net,
            biggest_bank=max(self.biggest_bank, later.biggest_bank),
            best=later.best if later.best and self._is_beaten_by(later.best.beats) else self.best,
            tournaments=self.tournaments + later.tournaments,
            tournaments_won=self.tournaments_won + later.tournaments_won,
            rungs=max(self.rungs, later.rungs),
        )

    def _is_beaten_by(self, beats: float) -> bool:
        return self.best is None or beats > self.best.beats + 1e-5


NO_TALLY = Tally()  # msgspec leaves a default out only if it is this very object.
