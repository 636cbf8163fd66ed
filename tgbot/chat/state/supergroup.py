"""Follow a group to its new id when Telegram upgrades it to a supergroup."""

from tgbot.chat.state import barred, people
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.record import PrivateChat
from tgbot.core import turn_clock
from tgbot.core.groups import Groups
from tgbot.core.screens import Change


async def migrate(groups: Groups, old: int, new: int) -> None:
    """Safe to repeat, and to hear of from either chat first."""
    strays: list[PrivateChat] = []

    async def point_home(change: Change) -> None:
        # Updates can overtake the news and start a group under the new id. The old one wins.
        chat = chat_of(change)
        posted = chat.outbox.to_delete + [m.delivery.id for m in chat.messages if m.delivery.id]
        await change.retire(home=str(old))
        chat = chat_of(change)
        chat.outbox.lease, chat.outbox.to_delete = None, posted
        strays[:], chat.former = chat.former, []  # Nobody could be forgotten under this key.

    async def move(change: Change) -> None:
        chat = chat_of(change)
        for person in strays:
            for stray in person.outbox.to_delete:
                people.delete_stray(chat, person.id, stray)
        if chat.id == new:
            return
        chat.id = new
        chat.unshelve()
        # Message ids do not carry over, so every table is posted afresh.
        barred.give_up(
            m for m in chat.messages if m.final and m.delivery.shown_step == m.final.step
        )
        for message in chat.messages:
            message.delivery.found(None)
            message.questions.prompt_message = None
            message.position.repost |= message.is_aside and not message.final
        chat.outbox.standing = {}
        for plan in chat.calendar.plans:
            plan.cards = []
        for draft in chat.calendar.drafts:
            draft.question = None
        for table in change.view.tables:
            turn_clock.lost(change, table)
        chat.outbox.replies = [reply for reply in chat.outbox.replies if reply.edit is None]
        # Telegram counts the calls that were made under the new id before the news came.
        chat.outbox.to_delete = list(early.outbox.to_delete)
        chat.outbox.spent_until = max(chat.outbox.spent_until, early.outbox.spent_until)
        chat.outbox.quiet_until = max(chat.outbox.quiet_until, early.outbox.quiet_until)
        barred.try_again(chat)

    if old != new:
        early = chat_of(await groups.change_only(str(new), point_home))
        await groups.change_only(str(old), move)
