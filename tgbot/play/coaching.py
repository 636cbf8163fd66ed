"""The coach's answer in words. A screen asks once its change has been committed."""

import logging

from engine.hand.moves import PlayerId
from tgbot.core.coach import Coach
from tgbot.core.questions import AboutHand, Question, Unanswered
from tgbot.languages.language import Language
from tgbot.play.text.coaching import hint_lines, review_lines, why_not
from tgbot.play.text.history import with_serial

log = logging.getLogger(__name__)


def title(_: Language, question: Question) -> str:
    if isinstance(question, AboutHand):
        number = question.shown_as or question.serial
        return with_serial(_("Review of hand {number}", number=number), number, question.serial)
    return _("Hint")


async def answer(_: Language, coach: Coach, key: str, player: PlayerId, question: Question) -> str:
    """Plain text, for that player's eyes alone. It must not be stored. It never fails."""
    try:
        if isinstance(question, AboutHand):
            return "\n".join(review_lines(_, await coach.review(key, player, question)))
        return "\n".join(hint_lines(_, await coach.hint(key, player, question)))
    except Unanswered as unanswered:
        return why_not(_, unanswered.why)
    except Exception:
        log.exception("the coach could not answer", extra={"chat": key})
        return _("Something is wrong on my side, and nothing was changed. Please tell my host.")
