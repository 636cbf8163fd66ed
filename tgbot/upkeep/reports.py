"""What an owner reads in the chat: how the bot is doing, and which groups play."""

import html
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from importlib.metadata import version

from prometheus_client import Counter

from tgbot.host.chat_filter import ChatFilter
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.store.protocol import Store, StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.outgoing import Outgoing
from tgbot.upkeep.backups import describe_newest
from tgbot.upkeep.groups import list_groups, titles
from tgbot.upkeep.health import Health
from tgbot.upkeep.owner_sender import as_html

_MOST_LISTED = 20  # which fit one message, and Telegram's 100 entities


@dataclass
class Reports:
    settings: Settings
    chat_filter: ChatFilter
    store: Store
    api: Api
    health: Health
    metrics: Metrics
    started: float = field(default_factory=time.time)

    async def status(self) -> Outgoing:
        up = timedelta(seconds=round(time.time() - self.started))
        lines = [f"Seka {version('seka-bot')}. This copy has run for {up}."]
        lines += [
            f"⚠️ {subject} fails. {trouble}" if trouble else f"✅ {subject} works."
            for subject, trouble in self.health.troubles.items()
        ]
        with suppress(StoreDown, Unreadable):  # The store's own line tells of that.
            lines.append(f"Open tables: {await self.store.open_tables():,}")
        lines += [
            f"Moves since the start: {_total(self.metrics.moves):,}",
            f"Failed calls to Telegram: {_total(self.metrics.telegram_errors):,}",
            f"Banned chats: {len(self.chat_filter.banned):,}",
            describe_newest(self.settings)[0],
            "More: /groups, /ban, /unban, /erase",
        ]
        return Outgoing("\n".join(map(as_html, lines)))

    async def groups(self) -> Outgoing:
        groups, banned = await list_groups(self.store), self.chat_filter.banned
        shown = groups[:_MOST_LISTED]
        names = await titles(self.api, shown)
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
