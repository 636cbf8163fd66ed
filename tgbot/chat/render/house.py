"""The menus of the house rules."""

from collections.abc import Callable
from typing import NamedTuple

from engine.games.score import Ranking
from engine.group.views import GroupView
from engine.rules import HigherLimits, Mentions, Pace, Quiet, Rebuys, Rules, Seasons, Ties
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.chat.render.scrutiny import opening_key
from tgbot.chat.state.posts import Section
from tgbot.chat.state.record import Chat
from tgbot.languages.language import N_, Language
from tgbot.play.text import words
from tgbot.play.text.games import GAME_WORDS
from tgbot.play.text.rules import rebuy_cap
from tgbot.telegram.api.outgoing import Outgoing

Value = int | str | None


class Setting(NamedTuple):
    read: Callable[[Rules], Value]
    title: str
    choices: tuple[Value, ...]

    @property
    def is_number(self) -> bool:
        return isinstance(self.choices[0], int)


SETTINGS = {
    Section.GAME: Setting(lambda r: r.game_key, N_("Game"), tuple(GAME_WORDS)),
    Section.MINIMUM: Setting(lambda r: r.minimum, N_("Minimum"), (2, 5, 10, 20, 50, 100, 200, 500)),
    Section.MAXIMUM: Setting(
        lambda r: r.maximum, N_("Maximum"), (50, 100, 200, 500, 1000, 5000, None)
    ),
    Section.TIES: Setting(lambda r: r.ties, N_("Ties"), tuple(Ties)),
    Section.RANKING: Setting(lambda r: r.ranking, N_("Ranking"), tuple(Ranking)),
    Section.CLOCK: Setting(
        lambda r: r.clock, N_("Turn clock"), (15, 30, 60, 120, 300, 3600, 28800, 86400)
    ),
    Section.CHIPS: Setting(
        lambda r: r.starting_chips, N_("Starting chips"), (100, 500, 1000, 5000, 10**4, 10**5)
    ),
    Section.REBUY: Setting(
        lambda r: r.rebuy_cap or r.rebuys,
        N_("Rebuys"),
        (Rebuys.ALWAYS, 3, 2, 1, Rebuys.DAILY, Rebuys.NEVER),
    ),
    Section.HIGHER: Setting(lambda r: r.higher_limits, N_("Higher limits"), tuple(HigherLimits)),
    Section.MENTIONS: Setting(lambda r: r.mentions, N_("Mentions"), tuple(Mentions)),
    Section.QUIET: Setting(lambda r: r.quiet, N_("Quiet tables"), tuple(Quiet)),
    Section.SEASONS: Setting(lambda r: r.seasons, N_("Seasons"), tuple(Seasons)),
}

_CHOICES: dict[Value, str] = {
    **{game: about.name for game, about in GAME_WORDS.items()},
    None: N_("unlimited"),
    Ties.SVARA: N_("svara"),
    Ties.SPLIT: N_("split the bank"),
    Ranking.CLASS: N_("by class, then points"),
    Ranking.POINTS: N_("points only"),
    Rebuys.ALWAYS: N_("always"),
    Rebuys.DAILY: N_("once in 24 h"),
    Rebuys.NEVER: N_("never"),
    HigherLimits.ANYONE: N_("open to all"),
    HigherLimits.RESERVED: N_("reserved"),
    Quiet.ASKED: N_("on request"),
    Seasons.MANUAL: N_("manual"),
    Seasons.MONTHLY: N_("monthly"),
    Mentions.AUTOMATIC: N_("automatic"),  # Its other two read as the rebuys' do.
}


def settings_message(
    _: Language, secret: bytes, group: GroupView, pace: Pace, part: Section, chat: Chat
) -> Outgoing:
    def link(label: str, to: Section) -> dict[str, str]:
        return key(secret, label, Button(Callback.SETTINGS, value=to))

    rules, back = group.rules, [link(f"‹ {_('Back')}", Section.OVERVIEW)]
    if part is Section.SEASON:
        warning = _("A new season clears the standings and gives everyone the starting chips.")
        start = Button(Callback.NEW_SEASON, value=str(group.season))
        return Outgoing(warning, [[key(secret, _("Start a new season"), start, "danger")], back])
    if part in SETTINGS:
        setting, current = SETTINGS[part], _current(rules, pace, part)
        text = f"<b>{setting_line(_, rules, pace, part)}</b>"
        if part is Section.MENTIONS:
            text += "\n" + _(
                "Whom I mention when their turn begins. Automatic means those who have had to be "
                "reminded."
            )
        if part is Section.QUIET:
            text += "\n" + about_quiet_tables(_)
        if part is Section.HIGHER:
            text += "\n" + (
                _("If they are reserved, only the founder can open a table above the house's.")
                if chat.is_club
                else _("If they are reserved, only an admin can open a table above the house's.")
            )
        if setting.is_number:
            example = f"<code>{setting_examples(_, part)}</code>"
            text += "\n" + _("For any other number, send it like this: {example}", example=example)
        choices = [
            key(
                secret,
                ("✓ " if choice == current else "") + value_label(_, part, choice),
                Button(Callback.SET, value=f"{part} {choice or 'unlimited'}"),
            )
            for choice in setting.choices
        ]
        return Outgoing(text, [*in_rows(choices, 3 if setting.is_number else 1), back])

    shown = settings_of(chat)
    lines = "\n".join(setting_line(_, rules, pace, name) for name in shown)
    text = f"<b>{_('House rules')}</b>\n{lines}\n\n{when_it_applies(_, group, None)}"
    links = [link(_(SETTINGS[name].title), name) for name in shown]
    if group.hands and not chat.is_private:
        links.append(opening_key(_, secret))
    links += [link(_("New season"), Section.SEASON), link(_("Done"), Section.DONE)]
    return Outgoing(text, [] if part is Section.DONE else in_rows(links, 2))


def settings_of(chat: Chat) -> list[Section]:
    """Those that change anything there. Practice has no clock."""
    hidden = [Section.QUIET, Section.MENTIONS] * (chat.is_private or chat.is_club)
    hidden += [Section.CLOCK, Section.HIGHER] * chat.is_private
    return [name for name in SETTINGS if name not in hidden]


def setting_examples(_: Language, name: Section) -> str:
    setting = SETTINGS[name]
    values = [each for at, each in enumerate(setting.choices) if isinstance(each, str) or at == 2]
    title = _(setting.title)
    return "; ".join(f"/settings {title} {value_label(_, name, value)}" for value in values)


def about_quiet_tables(_: Language) -> str:
    return _(
        "A quiet table is played in private chats, and the group sees one board. "
        "Anyone can open one with {command}",
        command=f"<code>/seka {_('quiet')}</code>",
    )


def when_it_applies(_: Language, group: GroupView, name: Section | None) -> str:
    """Of one setting, or with None of all."""
    typed = [table.limits for table in group.tables.values() if table.limits]
    if name is Section.MAXIMUM:
        typed = [limits for limits in typed if not limits.usual_maximum]
    kept = _("A table that was opened with its own limits keeps them.")
    if name in (Section.MINIMUM, Section.MAXIMUM, Section.HIGHER) and typed:
        return kept
    is_levelled = any(group.table(table).tournament for table in group.tables)
    if name in (Section.MINIMUM, Section.MAXIMUM, Section.CHIPS, Section.REBUY) and is_levelled:
        return _("That is for ordinary tables: a tournament has its own.")
    if name is Section.CHIPS and group.season_has_begun:
        return _("That is for newcomers and rebuys. A new season gives it to everyone.")
    if name is Section.CHIPS:
        return _("Everyone starts with that.")
    if name is Section.GAME:
        return _("New tables will play it.")
    if name in (Section.MENTIONS, Section.SEASONS, Section.HIGHER):
        return ""
    usual = _("Changes start with the next hand.")
    return f"{usual} {kept}" if name is None and typed else usual


def setting_line(_: Language, rules: Rules, pace: Pace, name: Section) -> str:
    line = f"{_(SETTINGS[name].title)}: {value_label(_, name, _current(rules, pace, name))}"
    if name is Section.RANKING and not rules.game.ranking_applies:
        games = (Rules(game_key=game).game for game in GAME_WORDS)
        ranked = (_(GAME_WORDS[game.key].name) for game in games if game.ranking_applies)
        return f"{line} ({_('only in {games}', games=', '.join(ranked))})"
    return line


def _current(rules: Rules, pace: Pace, name: Section) -> Value:
    value = SETTINGS[name].read(rules)
    return round(pace.turn) if name == "clock" and value is None else value


def value_label(_: Language, name: Section, value: Value) -> str:
    if isinstance(value, int) and name is Section.REBUY:
        return rebuy_cap(_, value)
    if isinstance(value, int):
        return words.duration(_, value) if name == "clock" else _.number(value)
    return _(_CHOICES[value])
