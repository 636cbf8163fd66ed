"""Which handler takes which command and button."""

from collections.abc import Awaitable, Callable

from tgbot.chat.handlers import (
    amounts,
    calls,
    clubs,
    coaching,
    cuts,
    house,
    kicking,
    languages,
    lookups,
    offers,
    organising,
    placing,
    plan_cards,
    planning,
    practice,
    privacy,
    quiet,
    seasons,
    seats,
    stopping,
    tables,
)
from tgbot.chat.handlers.arguments import CommandHandler, alone, regardless
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button, Callback
from tgbot.chat.render.organising import Control
from tgbot.chat.state import posts
from tgbot.play.action import Action
from tgbot.play.actions.leaving import Leave, SitOut
from tgbot.play.text.games import game_commands

COMMANDS: dict[str, CommandHandler] = {
    "seka": tables.seka_command,
    "tournament": tables.tournament_command,
    "invite": clubs.invite_command,
    "notify": plan_cards.notify_command,
    "schedule": planning.schedule_command,
    "stats": lookups.stats_command,
    "leave": offers.typed(Leave),
    "stop": stopping.stop_command,
    "addbot": seats.addbot_command,
    "kick": kicking.kick_command,
    "pause": alone("pause", organising.typed(Control.PAUSE)),
    "resume": alone("resume", organising.typed(Control.RESUME)),
    "sitout": offers.typed(SitOut),
    "bet": amounts.playing("bet"),
    "blind": amounts.playing("blind"),
    "open": amounts.playing("open"),
    "cut": cuts.cut_command,
    "settings": house.settings_command,
    "language": languages.language_command,
    "start": lookups.start_command,
    "balance": lookups.balance_command,
    "rules": lookups.rules_command,
    "help": regardless("help", lookups.showing(posts.Help())),
    "privacy": regardless("privacy", lookups.showing(posts.Privacy())),
    "top": regardless("top", lookups.showing(posts.Top())),
    "history": lookups.showing_past_hand(posts.History),
    "review": coaching.review_command,
    "hint": regardless("hint", coaching.hint_command),
    "verify": lookups.showing_past_hand(posts.Proof),
}

# What people try without having been told of it. No menu lists these.
UNLISTED: dict[str, CommandHandler] = {
    **{offers.command_of(a): offers.typed(a) for a in Action.__subclasses__() if a.labels},
    **{word: amounts.playing(word) for word in amounts.MOVES},
    **{word: tables.opening(game) for word, game in game_commands().items()},
    "svara": offers.svara_command,
    "join": offers.join_command,
    **dict.fromkeys(("mycards", "cards", "look"), alone("cards", offers.cards_command)),
    **dict.fromkeys(("showcards", "show"), offers.show_command),
    "amount": amounts.amount_command,
    "check": amounts.check_command,
    "rematch": tables.rematch_command,
    **{w: regardless(w, organising.typed(Control.MENU)) for w in ("organiser", "organizer")},
    "unkick": kicking.let_in_command,
    "ladder": alone("ladder", practice.ladder_command),
    "endguide": alone("endguide", practice.end_guide_command),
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
    Callback.PLAN: plan_cards.plan_press,
    Callback.WHICH_PLAN: planning.choice_press,
    Callback.KICK: kicking.kick_press,
    Callback.LET_IN: kicking.let_in_press,
    Callback.ORGANISE: organising.organiser_press,
    Callback.AMOUNT: amounts.amount_press,
    Callback.END_GUIDE: practice.end_guide_press,
    Callback.OWN_LANGUAGE: languages.own_language_press,
    Callback.SETTINGS: house.settings_press,
    Callback.SET: house.set_press,
    Callback.NEW_SEASON: house.new_season_press,
    Callback.SEASON_TABLE: seasons.table_press,
    Callback.SCRUTINY: seasons.scrutiny_press,
    Callback.STRIKE: seasons.strike_press,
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
