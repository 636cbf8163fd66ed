"""What is said of each game. A new one needs its entry here, and nothing else in the bot."""

from string import ascii_lowercase
from typing import NamedTuple

from engine.games.game import Betting, BuyIn, Game
from tgbot.languages.language import N_


class GameWords(NamedTuple):
    name: str  # in menus, and as it is typed
    title: str  # on its table
    known_by: str
    cards: str
    joker: str


# Translators: use each game's own words for its joker, such as чечак in Svara and шаха in Seka.
GAME_WORDS = {
    "seka33": GameWords(
        N_("Seka 33"),
        N_("Seka"),
        N_("33 cards. Three of a kind beats all, and Open ends the betting."),
        N_(
            "You get three of 33 cards. An ace is 11; K, Q, J and 10 are 10; 9, 8 and 7 their "
            "face. The 6♣ is the joker: it completes three of a kind, or adds 11 to your best suit."
        ),
        N_("The six is the joker: it stands for any card."),
    ),
    "svara32": GameWords(
        N_("Svara"),
        N_("Svara"),
        N_("32 cards, as in Bulgaria. Two sevens are 23, and betting ends when it is level."),
        N_(
            "You get three of 32 cards. An ace is 11; K, Q, J and 10 are 10; 9, 8 and 7 their "
            "face. The 7♣ is the joker: it adds 11 to a pair or to your best suit, and is a seven "
            "too."
        ),
        N_("The seven of clubs is the joker: it counts 11."),
    ),
    "seka21": GameWords(
        N_("Seka 21"),
        N_("Seka 21"),
        N_("21 cards, from 10 to A. Neighbours compare cards in duels."),
        N_(
            "You get three of 21 cards. An ace is 11; K, Q, J and 10 are 10. "
            "Three tens make 33, and each rank above one more. "
            "The 6♣ is the joker: it completes three of a kind, or adds 11 to your best suit."
        ),
        N_("The six is the joker: it stands for any card."),
    ),
    "seka36": GameWords(
        N_("Seka 36"),
        N_("Seka 36"),
        N_("36 cards. Three sixes are best, and neighbours compare cards in duels."),
        N_(
            "You get three of 36 cards. An ace is 11; K, Q, J and 10 are 10; the rest their face. "
            "The 7♣ is the joker: it completes three of a kind, or adds 11 to your best suit."
        ),
        N_("The seven of clubs is the joker: it stands for any card."),
    ),
}

BETTING_STEPS = {
    Betting.OPEN: (
        N_("In turn, fold, pay the whole stake, or raise it to at least double."),
        N_("Once you have bet, you may Open. If nobody raises, the best hand takes the bank."),
    ),
    Betting.LEVEL: (
        N_(
            "In turn, fold, bring your bets up to the stake, or raise it. A blind counts toward it."
        ),
        N_("As soon as all bets are level, the best hand takes the bank."),
    ),
    Betting.DUEL: (
        N_("In turn, fold, pay the whole stake, or raise it. Only the first player has a blind."),
        N_(
            "Once you have bet, you may Compare with the player before you, for the stake. The "
            "lower hand is out, and on a tie yours is. Between the last two, it is the showdown."
        ),
    ),
}

SVARAS = {
    BuyIn.HALF_THE_BANK: N_(
        "A tie is a svara: the tied play once more for the bank, "
        "and the others may buy in for half of it."
    ),
    BuyIn.TIED_SHARE: N_(
        "A tie is a svara: the tied play once more for the bank, "
        "and the others may buy in for one tied player's share."
    ),
}


def game_words(game: Game) -> GameWords:
    return GAME_WORDS[game.key]


def game_commands() -> dict[str, str]:
    """Each game by its key and by its name in one word."""
    names = {about.name.lower().replace(" ", ""): game for game, about in GAME_WORDS.items()}
    return names | {game: game for game in GAME_WORDS}


def game_numbered(digits: str) -> str | None:
    games = (game for game in GAME_WORDS if digits and game.lstrip(ascii_lowercase) == digits)
    return next(games, None)
