"""One player's record, the group's records, and the seasons' champions."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from engine.group.tally import BestHand, Tally
from engine.hand.moves import PlayerId
from tgbot.chat.render.markup import name_html
from tgbot.core.stored.champions import Champion
from tgbot.languages.language import Language, plain_letters
from tgbot.play.text.names import Names, crowd_labels, distinct, without_suffix
from tgbot.play.text.standings import league_title
from tgbot.play.text.words import COMBINATIONS
from tgbot.telegram.api.outgoing import Outgoing

CHAMPIONS_LISTED, LEAGUES_LISTED = 12, 6
_MOST_TITLES = 15  # of one kind, however many are shared
_ROOM_FOR_A_CHAMPION = 32
_MOST_HOLDERS = 3  # What more people share is no record.
_MOST_NAMESAKES = 3


_MEASURES: tuple[Callable[[Tally], float], ...] = (
    lambda tally: tally.best.beats + 1 if tally.best else 0,
    lambda tally: tally.biggest_bank,
    lambda tally: tally.hands,
    lambda tally: tally.tournaments_won,
)


def record_holders(tallies: Mapping[PlayerId, Tally]) -> list[list[PlayerId]]:
    """Of the best hand, the biggest bank, the most hands and the most tournaments won."""

    def holders(measure: Callable[[Tally], float]) -> list[PlayerId]:
        best = max(map(measure, tallies.values()), default=0)
        equals = [player for player in sorted(tallies) if measure(tallies[player]) == best]
        return equals if best and len(equals) <= _MOST_HOLDERS else []

    return [holders(measure) for measure in _MEASURES]


def stats_message(
    _: Language,
    asker: PlayerId | None,
    tallies: Mapping[PlayerId, Tally],
    champions: Sequence[Champion],
    league_winners: Sequence[Champion],
    names: Names,
    is_private: bool,
) -> Outgoing:
    blocks = []
    if asker and (tally := tallies.get(asker)) and tally.hands:
        blocks.append(_record(_, names, asker, tally))
    elif asker:
        blocks.append(_("You have played no hand here yet."))
    lines = list(_records(_, tallies, names))
    if lines and not is_private:
        blocks.append(f"<b>{_('Records')}</b>\n" + "\n".join(lines))
    past = title_lines(_, champions[::-1], names) + [
        _title(_, league_title(_, c.season), names, c.player, _.number(c.figure))
        for c in league_winners[::-1][:_MOST_TITLES]
    ]
    if past:
        blocks.append(f"<b>{_('Champions')}</b>\n" + "\n".join(past))
    return Outgoing("\n\n".join(blocks) or _("No hand has been finished here yet."))


def others_message(
    _: Language, typed: str, tallies: Mapping[PlayerId, Tally], names: Names
) -> Outgoing:
    found = called(typed, {p: tally for p, tally in tallies.items() if tally.hands}, names)
    lines = (_record(_, names, player, tallies[player]) for player in found)
    return Outgoing("\n\n".join(lines) or nobody_called(_))


def called(typed: str, tallies: Mapping[PlayerId, Tally], names: Names) -> list[PlayerId]:
    """Those whose name is `typed`, or else begins with it."""
    wanted = plain_letters(without_suffix(typed))
    plain = {p: plain_letters(names[p]) for p in tallies}
    fitting = [p for p, name in plain.items() if wanted and name.startswith(wanted)]
    found = [p for p in fitting if plain[p] == wanted] or fitting
    return sorted(found, key=lambda player: (-tallies[player].hands, player))[:_MOST_NAMESAKES]


def nobody_called(_: Language) -> str:
    return _("I have no record under that name. Give a person's name as the table shows it.")


def title_lines(_: Language, champions: Sequence[Champion], names: Names) -> list[str]:
    return [
        _title(_, _("Season {number}", number=c.season), names, c.player, _.signed(c.figure))
        for c in champions[:_MOST_TITLES]
    ]


def _records(_: Language, tallies: Mapping[PlayerId, Tally], names: Names) -> Iterable[str]:
    for at, holders in enumerate(record_holders(tallies)):
        by_feat: dict[str, list[str]] = {}  # Equal hands may be of different cards.
        for holder in sorted(holders, key=names.__getitem__):
            by_feat.setdefault(_feats(_, tallies[holder])[at], []).append(names[holder])
        for feat, who in by_feat.items():
            yield f"{feat} · {_.listing([name_html(label) for label in distinct(_, who)])}"


def _record(_: Language, names: Names, player: PlayerId, tally: Tally) -> str:
    return "\n".join([_name(_, names, player), *_own(_, tally)])


def _own(_: Language, tally: Tally) -> Iterable[str]:
    best, bank, *_most = _feats(_, tally)
    yield _("Hands played: {amount}", amount=tally.hands)
    yield _("Net result: {amount}", amount=_.signed(tally.net))
    yield _("Stays in: {share}%", share=round(100 * tally.stayed / tally.hands))
    yield _("Plays blind: {share}%", share=round(100 * tally.blinds / tally.hands))
    yield _("Showdowns won: {won} of {all}", won=tally.showdowns_won, all=tally.showdowns)
    yield from filter(None, (best, bank if tally.biggest_bank else ""))
    if tally.tournaments:
        yield _("Tournaments won: {won} of {all}", won=tally.tournaments_won, all=tally.tournaments)


def _feats(_: Language, tally: Tally) -> tuple[str, str, str, str]:
    return (
        _("Best hand shown: {cards}", cards=_cards(_, tally.best)) if tally.best else "",
        _("Biggest bank won: {amount}", amount=tally.biggest_bank),
        _("Most hands played: {amount}", amount=tally.hands),
        _("Most tournaments won: {amount}", amount=tally.tournaments_won),
    )


def _cards(_: Language, best: BestHand) -> str:
    return f"{' '.join(best.cards)} ({best.points}, {_(COMBINATIONS[best.combination])})"


def _title(_: Language, season: str, names: Names, player: PlayerId, figure: str) -> str:
    [label] = crowd_labels(_, [names[player]], _ROOM_FOR_A_CHAMPION)
    return f"{season}: {name_html(label)} {figure}"


def _name(_: Language, names: Names, player: PlayerId) -> str:
    return name_html(distinct(_, [names[player]])[0])
