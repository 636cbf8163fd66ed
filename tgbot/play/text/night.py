"""How a table ended: who won what over the night, or a tournament's places."""

from collections.abc import Container, Mapping

from engine.computer.ladder import LADDER
from engine.computer.names import computer_name
from engine.group.league import league_points
from engine.group.tournament import Places
from engine.hand.moves import PlayerId
from tgbot.core.stored.night import MOST_SHOWN, Night, winners
from tgbot.languages.language import Language
from tgbot.play.text.coaching import habit
from tgbot.play.text.names import COMPUTER, PLAIN, Markup, crowd_labels, distinct
from tgbot.play.text.tournaments import aim, climb, place_mark

_FIRST = 20  # of a tournament's places. The rest are folded away.


def leaders(
    _: Language, night: Night, names: Mapping[PlayerId, str]
) -> tuple[list[PlayerId], list[str]]:
    """The night's winners and those who won or lost most, best first, and their labels."""
    crowned = winners(night.counted(night.struck), names)
    biggest = sorted(
        night.nets, key=lambda player: (player not in crowned, -abs(night.nets[player]))
    )
    players = sorted(biggest[:MOST_SHOWN], key=lambda player: -night.nets[player])
    return players, distinct(_, (names[player] for player in players))


def night_blocks(
    _: Language, markup: Markup, night: Night, names: Mapping[PlayerId, str], is_practice: bool
) -> list[str]:
    """The night goes to the first in the standings. In practice, computers can take it too."""
    players, labels = leaders(_, night, names)
    lines = []
    for player, label in zip(players, labels, strict=True):
        net, score = night.nets[player], night.scores.get(player)
        lines.append(f"{_named(markup, player, label)} {_.signed(net)}")
        if score not in (None, net) and not is_practice:
            lines[-1] += f" ({_('{amount} without computers', amount=_.signed(score or 0))})"
    if len(night.nets) > len(players) or night.others:
        rest = night.others + sum(net for p, net in night.nets.items() if p not in players)
        # Translators: stands between the biggest winners and losers, for the players left out.
        gap = _("… smaller wins and losses: {amount} in all", amount=_.signed(rest))
        lines.insert(sum(night.nets[player] > 0 for player in players), gap)
    bank = _(
        "The biggest bank was {amount}, in hand {number}.",
        amount=night.biggest_bank,
        number=night.biggest_hand,
    )
    blocks = ["\n".join(lines), bank]
    if best := winners(night.nets if is_practice else night.counted(night.struck), names):
        crowned = [markup.name(n) for p, n in zip(players, labels, strict=True) if p in best]
        blocks.append("👑 " + _("The night goes to {names}.", names=_.listing(crowned)))
    return [*blocks, habit(_, night.mistakes)] if night.mistakes else blocks


def places_blocks(
    _: Language,
    markup: Markup,
    places: Places,
    names: Mapping[PlayerId, str],
    rung: int | None,
    is_played_out: bool,
    struck: Container[PlayerId],
) -> list[str]:
    if rung is not None:
        if not is_played_out:  # Being ahead takes no step of the ladder.
            return [early_end(_, rung), aim(_, markup.name(LADDER[rung].name), rung)]
        return climb(_, markup, rung, has_won=not computer_name(places[0][1]))
    labels = crowd_labels(_, (names[player] for _place, player in places))
    points = league_points(places) if is_played_out else {}

    def line(markup: Markup, at: int) -> str:
        place, player = places[at]
        won = f" · {points[player]}" if points and player not in struck else ""
        return f"{place_mark(place, is_played_out)} {_named(markup, player, labels[at])}{won}"

    lines = "\n".join(line(markup, at) for at in range(len(places))[:_FIRST])
    if rest := [line(PLAIN, at) for at in range(_FIRST, len(places))]:
        lines += "\n" + markup.crowd(rest)
    if points:
        return [lines, _("The figures are points in the season's league. /top has its table.")]
    return [lines] if is_played_out else [early_end(_, rung), lines]


def early_end(_: Language, rung: int | None) -> str:
    if rung is None:
        return _("It ended early, so the chips decided.")
    return _("The match was not played out.")


def _named(markup: Markup, player: PlayerId, label: str) -> str:
    return (f"{COMPUTER} " if computer_name(player) else "") + markup.name(label)
