"""Which handler takes which command and button."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from tgbot.chat.handlers import (
    amounts,
    calls,
    clubs,
    cuts,
    house,
    languages,
    lookups,
    placing,
    planning,
    practice,
    privacy,
    quiet,
    seats,
    stopping,
    tables,
)
from tgbot.chat.handlers.parsing import parse_command
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button, Callback
from tgbot.chat.state import posts
from tgbot.play.text.games import game_commands

CommandHandler = Callable[[Request, str], Awaitable[None]]

COMMANDS: dict[str, CommandHandler] = {
    "seka": tables.seka_command,
    "tournament": tables.tournament_command,
    "invite": clubs.invite_command,
    "notify": planning.notify_command,
    "schedule": planning.schedule_command,
    "stats": lookups.stats_command,
    "leave": seats.leave_command,
    "stop": stopping.stop_command,
    "addbot": seats.addbot_command,
    "kick": seats.kick_command,
    "sitout": seats.sit_out_command,
    "bet": amounts.bet_command,
    "blind": amounts.blind_command,
    "open": amounts.open_command,
    "cut": cuts.cut_command,
    "settings": house.settings_command,
    "language": languages.language_command,
    "start": lookups.start_command,
    "balance": lookups.balance_command,
    "rules": lookups.rules_command,
    "help": lookups.showing(posts.Help()),
    "privacy": lookups.showing(posts.Privacy()),
    "top": lookups.showing(posts.Top()),
    "history": lookups.showing_past_hand(posts.History),
    "verify": lookups.showing_past_hand(posts.Proof),
}

# What people try without having been told of it. No menu lists these.
GUESSES: dict[str, CommandHandler] = {
    **{w: amounts.playing(w) for w in ("call", "fold", "raise", "skip", "allin", "compare")},
    "duel": amounts.playing("compare"),
    **{word: tables.opening(game) for word, game in game_commands().items()},
}

# The chat's own buttons. Those of `play` all go to `offer_press`.
PRESSES: dict[str, Callable[[Request, Button], Awaitable[Feedback]]] = {
    Callback.PLAY: tables.play_press,
    Callback.REMATCH: tables.rematch_press,
    Callback.TOURNAMENT: tables.tournament_press,
    Callback.GAME: tables.game_press,
    Callback.PACE: tables.pace_press,
    Callback.PLAY_ON: stopping.play_on_press,
    Callback.LADDER: practice.ladder_press,
    Callback.ZONE: planning.zone_press,
    Callback.DAY: planning.day_press,
    Callback.TIME: planning.time_press,
    Callback.PLAN: planning.plan_press,
    Callback.KICK: seats.kick_press,
    Callback.AMOUNT: amounts.amount_press,
    Callback.END_GUIDE: practice.end_guide_press,
    Callback.OWN_LANGUAGE: languages.own_language_press,
    Callback.SETTINGS: house.settings_press,
    Callback.SET: house.set_press,
    Callback.NEW_SEASON: house.new_season_press,
    Callback.LANGUAGE: languages.language_press,
    Callback.GREETING_LANGUAGE: languages.language_press,
    Callback.RULES: lookups.rules_press,
    Callback.HISTORY: lookups.history_press,
    Callback.FORGET: privacy.forget_press,
    Callback.CALLS: calls.calls_press,
    Callback.WHICH: placing.which_press,
    Callback.BRING: quiet.bring_press,
    Callback.INVITE: clubs.invite_press,
    Callback.CLUB: clubs.club_press,
    Callback.MEMBER: clubs.member_press,
}

# These work in anyone's private chat, even when the host has limited the bot to some groups.
OPEN_TO_ALL = {"rules", "help", "privacy", Callback.FORGET, Callback.CALLS, Callback.WHICH}


class Command(NamedTuple):
    name: str  # empty for a reply or talk
    handler: CommandHandler
    argument: str


def read_command(text: str, bot: str, is_private: bool, answers_the_bot: bool) -> Command | None:
    """None for what is not meant for this bot."""
    if typed := parse_command(text, bot):
        # In a group, a bare command that we do not know may be another bot's.
        unknown = lookups.unknown_command if is_private or typed.is_addressed else None
        handler = COMMANDS.get(typed.command) or GUESSES.get(typed.command, unknown)
        return Command(typed.command, handler, typed.argument) if handler else None
    is_reply = answers_the_bot and text and not text.startswith("/")
    return Command("", amounts.typed_reply, text) if is_private or is_reply else None
