"""The button that deletes the presser's data: in one group or, from a private chat, in all."""

from contextlib import suppress

from tgbot.chat.change import Change
from tgbot.chat.forgetting import forget
from tgbot.chat.memberships import groups_of, set_membership
from tgbot.render.buttons import Button
from tgbot.routing.seats import warn_leaver
from tgbot.routing.visit import Said, Visit
from tgbot.store.protocol import Unreadable


async def forget_press(visit: Visit, button: Button) -> Said:
    _, change, user = visit.language, visit.change, visit.person.id
    if await change.is_repeat():
        return Said()  # The receipt holds the answer.
    table = visit.chat.game.table_of(visit.player)
    if table and warn_leaver(visit, table):
        text = _("You are still in a hand. Tap again to give it up and delete your data.")
        return Said(text, alert=True)

    async def forget_there(other: Change) -> None:
        await forget(other, user)

    await forget(change, user)
    keys = await groups_of(change.store, user) if visit.chat.is_private else [change.key]
    for key in keys:
        with suppress(Unreadable):
            if key != change.key:
                await visit.chats.change(key, forget_there)
            await set_membership(change.store, user, key, member=False)
    return Said(_("Your data is deleted."), alert=True)
