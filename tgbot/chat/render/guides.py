"""The posts that explain: the greeting, help, the ranking of hands, and privacy."""

from collections.abc import Container

from engine.computer.ladder import LADDER
from engine.games.game import Game
from engine.games.score import Ranking
from tgbot.chat.render import profile
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.command_list import COMMANDS, Audience, Command
from tgbot.chat.render.house import about_quiet_tables
from tgbot.chat.render.languages import language_rows
from tgbot.chat.render.tournaments import ladder_key
from tgbot.host.settings import DAILY_BACKUPS
from tgbot.languages.language import Language
from tgbot.play.text import words
from tgbot.play.text.rules import ranking_note
from tgbot.telegram.api.outgoing import File, Outgoing


def greeting(
    _: Language, secret: bytes, username: str, rung: int | None, lists_languages: bool
) -> Outgoing:
    """`rung` is how far its player has climbed the ladder, and None in a group."""
    rows = [
        [
            key(secret, f"🃏 {_('Play')}", Button(Callback.PLAY), "primary"),
            key(secret, _("Rules"), Button(Callback.RULES)),
        ]
    ]
    languages = [key(secret, f"🌐 {_('Language')}", Button(Callback.GREETING_LANGUAGE))]
    if rung is not None:
        rows.append([ladder_key(_, secret, rung)])
        start = _(
            "Tap Play to practise against the computer, invite friends by a link, "
            "or add me to a group."
        )
        if rung >= len(LADDER):
            start += f"\n\n👑 {_('You have beaten the whole ladder!')}"
        url = f"https://t.me/{username}?startgroup=play"
        invite = key(secret, f"📨 {_('Invite friends')}", Button(Callback.INVITE))
        rows.append([invite, {"text": _("Add to a group"), "url": url}])
    else:
        rows.append([key(secret, f"🏁 {_('Tournament')}", Button(Callback.TOURNAMENT))])
        start = _("Tap Play to open a table.")
    rows += language_rows(_, secret, Callback.GREETING_LANGUAGE) if lists_languages else [languages]
    return Outgoing(f"{profile.about(_)}\n\n{start}", rows)


def help_message(_: Language, audiences: Container[Audience]) -> Outgoing:
    """The other buttons explain themselves when they are tapped."""
    commands = [command for command in COMMANDS if command.audience in audiences]
    blocks = [_("Play by the buttons under the table. My cards shows your hand to you alone.")]
    if Audience.GROUPS not in audiences:
        return Outgoing("\n\n".join([*blocks, _listing(_, commands)]))
    admins = [command for command in commands if command.audience is Audience.ADMINS]
    blocks += [about_quiet_tables(_), _listing(_, [c for c in commands if c not in admins])]
    return Outgoing("\n\n".join([*blocks, f"<b>{_('For admins')}</b>\n{_listing(_, admins)}"]))


def _listing(_: Language, commands: list[Command]) -> str:
    return "\n".join(f"/{command.name} – {_(command.description)}" for command in commands)


def ranking_picture(_: Language, game: Game, ranking: Ranking) -> Outgoing:
    # Pillow is loaded by the first picture: most copies run for hours without drawing one.
    from tgbot.pictures.ranking import Row, ranking_chart

    rows = tuple(
        Row(words.sentence_case(_, _(words.COMBINATIONS[hand.combination])), points, hand.cards)
        for hand, points in game.ranking_table()
    )
    title = _("Hands and their points")
    picture = ranking_chart(title, rows, ranking_note(_, game, ranking), game.joker)
    return Outgoing(title, photo=File("hands.png", picture))


def privacy_message(
    _: Language, secret: bytes, is_private: bool, hands_kept: int, has_app: bool = False
) -> Outgoing:
    stored = _(
        "In each group where you play, I store your name, language, chips and results until you "
        "delete them, and your Telegram id while you have a seat. I also note who needs a call "
        "to their turn, and keep a list of your groups, "
        "and each group's last {hands} hands with their /cut words. My answers to your taps are "
        "kept for 25 hours. I store no other messages and share nothing.",
        hands=hands_kept,
    )
    stored += " " + _(
        "I also store your /stats, your titles and your step on the ladder. While you are on the "
        "list of /notify or of a planned game, I keep your Telegram id. Deleting removes all these."
    )
    stored += " " + _("An unfinished /schedule keeps your Telegram id for up to a day.")
    stored += " " + _(
        "To call you in private, I store whether you allow it, and the group's title. "
        "A club keeps each member's Telegram id."
    )
    if has_app:
        stored += "\n\n" + _(
            "The live table loads straight from my host's server, which then sees your IP address "
            "and browser, and what Telegram tells it: your id, name, username, photo link, "
            "language and Premium status. All that it adds to what I store is that you have it "
            "open, while you do."
        )
    deleting = _(
        "Deleting unseats you and erases your name, from the standings and past hands too. "
        "In a group, your chips and totals stay under a code that the database cannot trace to "
        "you, so deleting gives no fresh chips. Messages already in the chat stay."
    )
    deleting += " " + _("If you are kept out of the game, that stays too.")
    deleting += " " + _(
        "I keep {days} daily backups, so a deleted name leaves them in {days} days. "
        "A backup that my host makes by hand may keep it longer.",
        days=DAILY_BACKUPS,
    )
    label = _("Delete my data in every group") if is_private else _("Delete my data in this group")
    button = key(secret, label, Button(Callback.FORGET), "danger")
    return Outgoing(f"<b>{_('Privacy')}</b>\n{stored}\n\n{deleting}", [[button]])
