"""A table's rules, in a minute."""

from engine.games.game import Game
from engine.games.score import Ranking
from engine.rules import Pace, Rebuys, Rules, Ties
from tgbot.languages.language import Language
from tgbot.play.text import words
from tgbot.play.text.games import BETTING_STEPS, SVARAS, game_words
from tgbot.play.text.names import Markup


def rules_text(_: Language, markup: Markup, rules: Rules, pace: Pace, is_tournament: bool) -> str:
    hands = "\n".join(
        f"• {_(words.COMBINATIONS[hand.combination])}: {' '.join(hand.cards)} = {hand.points}"
        for hand, _points in rules.game.ranking_table()
    )
    game, about = rules.game, game_words(rules.game)
    blind = -(-rules.minimum // 2)
    steps = [
        _("Everyone antes {amount}.", amount=rules.minimum),
        _(
            "Before looking, you may play a blind, which counts double: "
            "pay {blind}, and the stake is {stake}.",
            blind=blind,
            stake=2 * blind,
        ),
        *map(_, BETTING_STEPS[game.betting]),
    ]
    ties = _(SVARAS[game.buy_in]) if rules.ties is Ties.SVARA else _("A tie splits the bank.")
    rebuys = {
        Rebuys.ALWAYS: _("Below the minimum, you can always rebuy."),
        Rebuys.DAILY: _("This group allows one rebuy in 24 hours."),
        Rebuys.NEVER: _("This group plays without rebuys."),
    }[rules.rebuys]
    if rules.rebuy_cap is not None:
        rebuys = f"{_('Rebuys')}: {rebuy_cap(_, rules.rebuy_cap)}."
    house = _(
        "Bets: {limits}. Time to move: {time}. Starting chips: {chips}.",
        limits=words.limits(_, rules),
        time=words.duration(_, pace.clock(rules)),
        chips=rules.starting_chips,
    )
    blocks = [
        f"{markup.bold(_('{game} in a minute', game=_(about.title)))}\n{_(about.cards)}",
        f"{hands}\n{ranking_note(_, game, rules.ranking)}",
        "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)),
        ties,
        _("A tournament has rising antes, chips of its own and no rebuys.")
        if is_tournament
        else f"{house} {rebuys}",
    ]
    return "\n\n".join(blocks)


def rebuy_cap(_: Language, count: int) -> str:
    # Translators: after "Rebuys:". Players type it back.
    return _("{count} a night", count=count)


def ranking_note(_: Language, game: Game, ranking: Ranking) -> str:
    if not game.ranking_applies:
        return _("More points win, whatever they are made of.")
    if ranking is Ranking.POINTS:
        return _("Only points count here, so three sevens are a mere 21.")
    return _("Three of a kind beats any other hand. Otherwise more points win.")
