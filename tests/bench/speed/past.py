"""Give a group a long past quickly: through the real engine and store, but with no Telegram."""

from engine.commands import Join, Leave, Stop
from tgbot.chat.chats import Chats
from tgbot.chat.records import player_id
from tgbot.host.metrics import Metrics
from tgbot.host.world import World
from tgbot.store.redis import connect


class _NoAgenda:
    def plan(self, change):
        return None

    def committed(self, change, due):
        pass


async def give_past(redis_url, chat, count):
    """`count` people each sit down, are dealt one hand, and leave."""
    store = connect(redis_url)
    chats = Chats(store, World(), Metrics())
    chats.agenda = _NoAgenda()

    async def visit(change, user):
        table = change.open_table(None, None)
        players = [player_id(change.key, number) for number in (user, user % count + 1)]
        for player, number in zip(players, (user, user % count + 1), strict=True):
            await change.admit(player, f"Guest {number}", number)
            change.apply(table.id, Join(player))
        change.deal(table.id, 0, players[0])
        change.apply(table.id, Leave(change.chat.game.table(table.id).hand.mover.id))
        change.apply(table.id, Stop())

    async def clear_chat(change):
        change.cut_off()

    for user in range(1, count + 1):
        await chats.change(str(chat.id), lambda change, user=user: visit(change, user))
    await chats.change(str(chat.id), clear_chat)
    await store.close()
