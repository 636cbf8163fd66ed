"""Which handler takes which command and button."""

from collections.abc import Awaitable, Callable

from tgbot.chat.handlers import (
    amounts,
    house,
    languages,
    lookups,
    moves,
    planning,
    practice,
    privacy,
    seats,
    tables,
)
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Action, Button
from tgbot.chat.render.games import game_commands
from tgbot.chat.state import posts

CommandHandler = Callable[[Request, str], Awaitable[None]]

COMMANDS: dict[str, CommandHandler] = {
    "seka": tables.seka_command,
    "tournament": tables.tournament_command,
    "notify": planning.notify_command,
    "schedule": planning.schedule_command,
    "stats": lookups.stats_command,
    "leave": seats.leave_command,
    "stop": tables.stop_command,
    "addbot": seats.addbot_command,
    "kick": seats.kick_command,
    "sitout": seats.sit_out_command,
    "bet": amounts.bet_command,
    "blind": amounts.blind_command,
    "open": amounts.open_command,
    "cut": moves.cut_command,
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

PRESSES: dict[Action, Callable[[Request, Button], Awaitable[Feedback]]] = {
    Action.PLAY: tables.play_press,
    Action.REMATCH: tables.rematch_press,
    Action.TOURNAMENT: tables.tournament_press,
    Action.GAME: tables.game_press,
    Action.PACE: tables.pace_press,
    Action.PLAY_ON: tables.play_on_press,
    Action.LADDER: practice.ladder_press,
    Action.ZONE: planning.zone_press,
    Action.DAY: planning.day_press,
    Action.TIME: planning.time_press,
    Action.PLAN: planning.plan_press,
    Action.JOIN: seats.join_press,
    Action.LEAVE: seats.leave_press,
    Action.SIT_OUT: seats.sit_out_press,
    Action.REBUY: seats.rebuy_press,
    Action.ADD_COMPUTER: seats.add_computer_press,
    Action.KICK: seats.kick_press,
    Action.DEAL: moves.deal_press,
    Action.MOVE: moves.move_press,
    Action.AMOUNT: amounts.amount_press,
    Action.SHOW_CARDS: moves.show_cards_press,
    Action.PRACTISE: practice.level_press,
    Action.END_GUIDE: practice.end_guide_press,
    Action.OWN_LANGUAGE: languages.own_language_press,
    Action.LOOK: moves.look_press,
    Action.AUTO_FOLD: moves.auto_fold_press,
    Action.BUY_IN: moves.svara_press,
    Action.PASS: moves.svara_press,
    Action.SETTINGS: house.settings_press,
    Action.SET: house.set_press,
    Action.NEW_SEASON: house.new_season_press,
    Action.LANGUAGE: languages.language_press,
    Action.GREETING_LANGUAGE: languages.language_press,
    Action.RULES: lookups.rules_press,
    Action.HISTORY: lookups.history_press,
    Action.FORGET: privacy.forget_press,
}

# These work in anyone's private chat, even when the host has limited the bot to some groups.
OPEN_TO_ALL = {"rules", "help", "privacy", Action.FORGET}
