"""What an owner reads in the chat: how the bot is doing, and which groups play."""

import html
from contextlib import suppress
from datetime import timedelta
from importlib.metadata import version

from prometheus_client import Counter

from tgbot.host.chat_filter import ChatFilter
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.store.protocol import Store, StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.outgoing import Outgoing
from tgbot.upkeep.backups import describe_newest
from tgbot.upkeep.groups import list_groups, titles
from tgbot.upkeep.health import Health
from tgbot.upkeep.owner_sender import as_html

_MOST_LISTED = 20  # which fit one message, and Telegram's 100 entities


class Reports:
    def __init__(
        self,
        settings: Settings,
        chat_filter: ChatFilter,
        store: Store,
        api: Api,
        health: Health,
        metrics: Metrics,
        world: World,
    ) -> None:
        self._settings = settings
        self._chat_filter = chat_filter
        self._store = store
        self._api = api
        self._health = health
        self._metrics = metrics
        self._world = world
        self._started = world.now()

    async def status(self) -> Outgoing:
        up = timedelta(seconds=round(self._world.now() - self._started))
        lines = [f"Seka {version('seka-bot')}. This copy has run for {up}."]
        lines += [
            f"⚠️ {subject} fails. {trouble}" if trouble else f"✅ {subject} works."
            for subject, trouble in self._health.troubles.items()
        ]
        with suppress(StoreDown, Unreadable):  # The store's own line tells of that.
            lines.append(f"Open tables: {await self._store.open_tables():,}")
        lines += [
            f"Moves since the start: {_total(self._metrics.moves):,}",
            f"Failed calls to Telegram: {_total(self._metrics.telegram_errors):,}",
            f"Banned chats: {len(self._chat_filter.banned):,}",
            describe_newest(self._settings)[0],
            "More: /groups, /ban, /unban, /erase",
        ]
        return Outgoing("\n".join(map(as_html, lines)))

    async def groups(self) -> Outgoing:
        groups, banned = await list_groups(self._store), self._chat_filter.banned
        shown = groups[:_MOST_LISTED]
        names = await titles(self._api, shown)
        lines = [f"Groups: {len(groups):,}, playing now: {sum(g.tables > 0 for g in groups):,}."]
        lines += [
            f"\n{title_html(names.get(group.chat))}\n<code>{group.chat}</code>: {group}"
            + (", banned" if group.ids & banned else "")
            for group in shown
        ]
        if others := sorted(banned.difference(*(group.ids for group in shown))):
            ids = ", ".join(f"<code>{chat}</code>" for chat in others[:_MOST_LISTED])
            lines.append(f"\nAlso banned: {ids}")
        if len(groups) > _MOST_LISTED or len(others) > _MOST_LISTED:
            lines.append("\n<code>seka groups</code> on the server lists them all.")
        return Outgoing("\n".join(lines))


def title_html(title: str | None) -> str:
    """As code, since Telegram would make links of a title's addresses and commands."""
    return f"<code>{html.escape(title)}</code>" if title else "(Telegram gives no title)"


def _total(counter: Counter) -> int:
    samples = (sample for family in counter.collect() for sample in family.samples)
    return int(sum(sample.value for sample in samples if sample.name.endswith("_total")))
