"""The admins' pages on a season: who won from whom, and striking. And what the group is told."""

from collections.abc import Sequence

from engine.hand.moves import PlayerId
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.chat.render.markup import HTML, name_html
from tgbot.chat.render.planning import moment
from tgbot.chat.render.seasons import honours
from tgbot.chat.state.posts import Scrutiny, Section, Sheet, Struck
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Reading
from tgbot.core.stored.night import Night
from tgbot.core.stored.seasons import Contest, Entry, Page, Season, Standings
from tgbot.languages.language import Language
from tgbot.play.text.names import Names, distinct, name_plain
from tgbot.play.text.ranks import ranked, rows_of
from tgbot.play.text.standings import league_title
from tgbot.play.text.words import MEDALS
from tgbot.telegram.api.outgoing import Key, Keyboard, Outgoing

_NIGHTS_AT_ONCE, _PLAYERS_AT_ONCE = 8, 16


async def scrutiny_message(_: Language, chat: Chat, group: Reading, post: Scrutiny) -> Outgoing:
    """What is no longer there gives way to tonight, or else to the newest page."""
    standings = await group.standings()
    if not (pages := _newest_first(standings)):
        text = _("No hand has been played this season. Send /seka to start.")
        return Outgoing(text, [[_to_settings(_, chat)]])
    entry, sheet = post.entry, post.sheet
    season = standings.seasons.find(entry.season)
    if not (season and season.pages) or (sheet is Sheet.ONE and season.is_struck(entry) is None):
        entry = next((e for e in pages if pages[e] is standings.tonight), next(iter(pages)))
        season, sheet = standings.seasons.of(entry.season), Sheet.ONE
    if sheet is Sheet.NIGHTS:
        return _nights(_, chat, pages, entry, post.page)
    paid = [player for night in season.nights for pair in night.pairs() for player in pair[:2]]
    names = await group.names([*season.players, *paid])
    if sheet is Sheet.PLAYERS:
        return _players(_, chat, season, names, post.page)
    if entry.player:
        return _player(_, chat, season, entry, names)
    return _page(_, chat, season, entry, names, has_others=len(pages) > 1)


async def struck_message(_: Language, chat: Chat, group: Reading, post: Struck) -> Outgoing:
    entry, seasons = post.entry, (await group.standings()).seasons
    season = seasons.of(entry.season)
    champions, podium = (season.champions, season.podium) if season.is_past else ((), ())
    names = await group.names(filter(None, [entry.player, *season.players]))
    if entry.player:
        what = name_html(_labels(_, season, names).get(entry.player) or _("Anonymous"))
    else:
        what = _title(_, chat, entry, post.at)
    if post.is_struck:
        text = _(
            "An admin has struck this from season {number}: {what}. Chips stay as they are.",
            number=entry.season,
            what=what,
        )
    else:
        text = _(
            "An admin has put this back in season {number}: {what}.", number=entry.season, what=what
        )
    return Outgoing("\n\n".join([f"⚖️ {text}", *honours(_, champions, podium, names)]))


def opening_key(_: Language, secret: bytes) -> Key:
    # Translators: a button, one of two in a row, and the title of the page that it opens.
    return _link(secret, _("Who won from whom"), Entry(0), Sheet.ONE)


def _link(secret: bytes, label: str, entry: Entry, sheet: Sheet, page: int = 0) -> Key:
    return key(secret, label, Button(Callback.SCRUTINY, 0, entry.season, page, _pack(sheet, entry)))


def read_entry(button: Button) -> tuple[str, Entry]:
    verb, kind, name = button.value[0], button.value[1], button.value[2:]
    if kind == "p":
        return verb, Entry(button.hand, player=PlayerId(name))
    return verb, Entry(button.hand, *((0, int(name)) if kind == "t" else (int(name),)))


def _pack(verb: str, entry: Entry) -> str:
    if entry.player:
        return f"{verb}p{entry.player}"
    return f"{verb}t{entry.tournament}" if entry.tournament else f"{verb}n{entry.night}"


def _newest_first(standings: Standings) -> dict[Entry, Page]:
    pages = [pair for season in standings.seasons.seasons for pair in season.pages.items()]
    return dict(sorted(pages, key=lambda pair: -pair[1].at))


def _page(
    _: Language, chat: Chat, season: Season, entry: Entry, names: Names, has_others: bool
) -> Outgoing:
    page = season.pages[entry]
    if isinstance(page, Contest):
        title, rows = league_title(_, season.number), rows_of(page.points, names)
        blocks, label = ranked(_, HTML, title, rows, _.number), _("Strike this tournament")
    else:
        blocks, label = _winnings(_, page, names), _("Strike this night")
    blocks = [HTML.bold(_title(_, chat, entry, page.at)), *blocks, _note(_, season, entry)]
    # Translators: a button, one of two in a row.
    links = [_link(chat.secret, _("Strike a player"), entry, Sheet.PLAYERS)]
    if has_others:
        # Translators: a button, one of two in a row.
        links.append(_link(chat.secret, _("Other nights"), entry, Sheet.NIGHTS))
    keys = [[_strike_key(_, chat, season, entry, label)], links, [_to_settings(_, chat)]]
    return Outgoing("\n\n".join(blocks), keys)


def _winnings(_: Language, night: Night, names: Names) -> list[str]:
    title, pairs = _("Who won from whom"), night.pairs()
    if not pairs:  # All are level, or it was played before format 3.
        return ranked(_, HTML, title, rows_of(night.scores, names), _.signed)
    players = list(dict.fromkeys(player for pair in pairs for player in pair[:2]))
    labels = dict(zip(players, distinct(_, (names[p] for p in players)), strict=True))
    lines = [
        f"{name_html(labels[winner])} {_.signed(chips)} ← {name_html(labels[loser])}"
        for winner, loser, chips in pairs
    ]
    return ["\n".join([HTML.bold(title), *lines])]


def _player(_: Language, chat: Chat, season: Season, entry: Entry, names: Names) -> Outgoing:
    assert entry.player
    name = name_html(_labels(_, season, names)[entry.player])
    strike = _strike_key(_, chat, season, entry, _("Strike this player"))
    page = season.players.index(entry.player) // _PLAYERS_AT_ONCE
    back = _link(chat.secret, f"‹ {_('Back')}", Entry(season.number), Sheet.PLAYERS, page)
    return Outgoing(f"{name}\n\n{_note(_, season, entry)}", [[strike], [back]])


def _players(_: Language, chat: Chat, season: Season, names: Names, page: int) -> Outgoing:
    keys = [
        _link(
            chat.secret,
            "✖ " * (player in season.struck) + name_plain(label),
            Entry(season.number, player=player),
            Sheet.ONE,
        )
        for player, label in _labels(_, season, names).items()
    ]
    newest = max(season.pages, key=lambda entry: season.pages[entry].at)
    shown, last = _paged(_, chat, keys, _PLAYERS_AT_ONCE, Scrutiny(newest, Sheet.PLAYERS, page))
    title = HTML.bold(_("Season {number}", number=season.number))
    return Outgoing(f"{title}\n{_choose(_)}", [*in_rows(shown, 2), *last])


def _nights(_: Language, chat: Chat, pages: dict[Entry, Page], came: Entry, page: int) -> Outgoing:
    keys = []
    for entry, each in pages.items():
        most = isinstance(each, Night) and _.signed(max(each.scores.values(), default=0))
        label = f"{'✖ ' * each.is_struck}{moment(_, chat, each.at)} · {most or MEDALS[0]}"
        keys.append(_link(chat.secret, label, entry, Sheet.ONE))
    shown, last = _paged(_, chat, keys, _NIGHTS_AT_ONCE, Scrutiny(came, Sheet.NIGHTS, page))
    return Outgoing(_choose(_), [*in_rows(shown, 1), *last])


def _paged(
    _: Language, chat: Chat, keys: Sequence[Key], size: int, at: Scrutiny
) -> tuple[list[Key], Keyboard]:
    """One page of them, and the row that goes under it."""
    last = [
        _link(chat.secret, label, at.entry, at.sheet, to)
        for to, label in ((at.page - 1, "‹"), (at.page + 1, "›"))
        if 0 <= to * size < len(keys)
    ]
    last.append(_link(chat.secret, _("Back"), at.entry, Sheet.ONE))
    return list(keys[at.page * size :][:size]), [last]


def _choose(_: Language) -> str:
    return _("Choose one. ✖ marks what has been struck.")


def _note(_: Language, season: Season, entry: Entry) -> str:
    if season.is_struck(entry):
        return "✖ " + _("Struck from season {number}.", number=season.number)
    return _(
        "What you strike leaves the standings and titles of season {number}. No chips move. "
        "Everyone is told, and you can undo it.",
        number=season.number,
    )


def _strike_key(_: Language, chat: Chat, season: Season, entry: Entry, label: str) -> Key:
    is_struck = season.is_struck(entry)
    button = Button(Callback.STRIKE, 0, entry.season, 0, _pack("+" if is_struck else "-", entry))
    if is_struck:
        return key(chat.secret, f"↩ {_('Undo the strike')}", button)
    return key(chat.secret, label, button, "danger")


def _to_settings(_: Language, chat: Chat) -> Key:
    return key(chat.secret, f"‹ {_('Back')}", Button(Callback.SETTINGS, value=Section.OVERVIEW))


def _title(_: Language, chat: Chat, entry: Entry, at: int) -> str:
    kind = _("Tournament") if entry.tournament else _("Night")
    return f"{kind} · {moment(_, chat, at)}"


def _labels(_: Language, season: Season, names: Names) -> dict[PlayerId, str]:
    players = season.players
    return dict(zip(players, distinct(_, (names[player] for player in players)), strict=True))
