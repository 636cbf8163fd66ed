"""Give a group a long past quickly: through the real engine and store, but with no Telegram."""

from engine.group.commands import Deal, Join, Leave, OpenTable, Stop
from tests.support.bot_process import TOKEN
from tgbot.core.deletions import Deletions
from tgbot.core.groups import Groups
from tgbot.core.screens import player_id
from tgbot.host.metrics import Metrics
from tgbot.host.world import World
from tgbot.store.redis import connect


async def give_past(redis_url, chat, count):
    """`count` people each sit down, are dealt one hand, and leave."""
    store = connect(redis_url)
    groups = Groups(store, World(), Metrics(), Deletions(store, TOKEN), on_outage=lambda: None)

    async def visit(change, user):
        change.apply(OpenTable(None, None, change.entropy(32)))
        [table] = change.view.tables
        for number in (user, user % count + 1):
            await change.admit(number, f"Guest {number}")
            change.apply(Join(table, player_id(change.key, number)))
        change.apply(Deal(table, player_id(change.key, user), 0, change.entropy(40)))
        change.apply(Leave(table, change.view.table(table).mover.player))
        change.apply(Stop(table))

    for user in range(1, count + 1):
        await groups.change(str(chat.id), lambda change, user=user: visit(change, user))
    await store.close()
