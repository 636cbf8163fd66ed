"""The owners' commands at a terminal: `seka status`, `groups`, `ban`, `unban` and `erase`."""

import logging
import time

from tgbot.cli.audit import NO_GROUPS
from tgbot.core.deletions import Deletions
from tgbot.core.stored.host import prove_write
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.metrics import Metrics
from tgbot.host.prompt import confirm, has_terminal
from tgbot.host.settings import Settings
from tgbot.store.opening import describe_store, open_store
from tgbot.telegram.intake.connecting import connect
from tgbot.upkeep.backups import describe_newest
from tgbot.upkeep.bans import BANS
from tgbot.upkeep.deletions_file import DeletionsFile
from tgbot.upkeep.groups import Listed, list_groups, titles
from tgbot.upkeep.lost_store import describe_loss
from tgbot.upkeep.moderation import Moderation, NothingToDo, WrongChatId
from tgbot.upkeep.store_claim import CLAIM, RENEW_SECONDS

log = logging.getLogger(__name__)

_MOST_TITLES = 100
_RUNNING_SECONDS = 6 * RENEW_SECONDS


async def status(settings: Settings) -> None:
    async with open_store(settings, create=False) as store:
        await prove_write(store)
        claim, bans = await CLAIM.read(store), await BANS.read(store)
        groups, tables = await list_groups(store), await store.open_tables()
    running = sum(time.time() - seen < _RUNNING_SECONDS for seen in claim.copies.values())
    print(f"{describe_store(settings)} takes writes.")
    print(f"Copies seen running in the last {_RUNNING_SECONDS} s: {running}")
    print(f"Groups: {len(groups):,}\nOpen tables: {tables:,}\nBanned chats: {len(bans.chats):,}")
    print(describe_loss(settings) or describe_newest(settings)[0])
    print("`seka doctor` checks Telegram's side.")


async def groups(settings: Settings) -> None:
    async with open_store(settings, create=False) as store:
        found, banned = await list_groups(store), set((await BANS.read(store)).chats)
    names = await _titles(settings, found[:_MOST_TITLES])
    for group in found:
        state = f"{group}, banned" if group.ids & banned else group
        print(f"{group.chat}\t{state}\t{names.get(group.chat, '')}".rstrip())
    for chat in sorted(banned.difference(*(group.ids for group in found))):
        print(f"{chat}\tbanned")
    if not found:
        print(NO_GROUPS)


async def moderate(settings: Settings, moderation: Moderation, is_confirmed: bool) -> None:
    async with open_store(settings, create=False) as store:
        try:
            question = moderation.question(await moderation.target(store))
            if not (is_confirmed or has_terminal()):
                raise BadSetting(f"{question} Nothing was changed: add --yes to confirm.")
            if not (is_confirmed or await confirm(question)):
                raise Fault("Nothing was changed.")
            deletions = Deletions(store, settings.token)
            deletions.on_note = DeletionsFile(settings).add
            print(await moderation.apply(store, deletions))
        except WrongChatId as reason:
            raise Fault(str(reason)) from None
        except NothingToDo as reason:
            print(reason)


async def _titles(settings: Settings, listed: list[Listed]) -> dict[int, str]:
    if not listed:
        return {}
    try:
        async with connect(settings, Metrics()) as connection:
            return await titles(connection.api, listed)
    except Fault as fault:
        log.warning("the titles are left out. %s", fault)
        return {}
