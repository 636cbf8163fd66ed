"""Delete what a group knows about a person.

Their chips stay, under a code and with no name, or deleting would be a way to fresh chips.
"""

from msgspec.structs import replace

from engine.accounts import with_account
from engine.apply import redraw
from engine.commands import Leave
from tgbot.chat import records
from tgbot.chat.change import Change
from tgbot.chat.document import Page, encode


async def forget(change: Change, user: int) -> None:
    chat, player = change.chat, records.player_id(change.key, user)
    if chat.added_by == player:
        chat.added_by = None
    chat.replies = [r for r in chat.replies if r.page is not Page.NOTICE or player not in r.about]
    account = await change.account(player)
    if account is None:
        return

    nameless = replace(account, name="", contact=0)
    if player in chat.game.accounts:
        chat.game = redraw(with_account(chat.game, player, nameless))
        if (table := chat.game.table_of(player)) and table.is_seated(player):
            change.apply(table.id, Leave(player))
    else:
        change.writes[records.account_name(player)] = encode(nameless)

    past = await change.store.records(change.key, records.HISTORY)
    for name, value in zip(records.HISTORY, past, strict=True):
        if value and player.encode() in value:
            change.writes[name] = records.unlink(value, player, change.world.entropy(8))


async def forget_everyone(change: Change) -> None:
    """For a group that is given up, and that nobody's request to be forgotten would reach."""
    snapshot = await change.store.snapshot(change.key)
    for player, account in (records.idle_accounts(snapshot) if snapshot else {}).items():
        change.writes[records.account_name(player)] = encode(replace(account, name=""))
    game = change.chat.game
    nameless = {player: replace(account, name="") for player, account in game.accounts.items()}
    change.chat.game = replace(game, accounts=nameless)
