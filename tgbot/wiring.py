"""Put one copy of the bot together.

update ─▶ intake ─▶ Router ─▶ Chats: load, engine, commit ─▶ the answer to the press
                                │ Scheduler.plan, then Scheduler.committed
                                ├─▶ Painter: send or edit, then commit what was shown
                                └─▶ a timer: remind, time out, deal, let computers move
"""

from tgbot.api.client import Api
from tgbot.chat.chats import Chats
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.painter.budget import Budget
from tgbot.painter.composing import Composer
from tgbot.painter.gate import Gate
from tgbot.painter.painter import Painter
from tgbot.routing.router import Router
from tgbot.scheduler.scheduler import Scheduler
from tgbot.scheduler.uptime import Uptime
from tgbot.store.protocol import Store


class Copy:
    def __init__(
        self, settings: Settings, store: Store, api: Api, metrics: Metrics, world: World
    ) -> None:
        chats = Chats(store, world, metrics)
        self.uptime = Uptime(api, world)
        self.router = Router(chats, api, settings)
        self._painter = Painter(
            chats,
            api,
            Composer(store, api, world, settings.pace),
            Budget(settings.group_rate),
            Gate(store, world, settings.global_rate),
            world,
            metrics,
        )
        self._scheduler = Scheduler(chats, store, self._painter, self.uptime, settings, world)
        chats.agenda = self._scheduler

    def start(self) -> None:
        self._scheduler.start()

    async def stop(self, grace: float) -> None:
        """Let calls in flight end, so that no other copy has to wait out their leases."""
        await self._scheduler.stop()
        await self._painter.stop(grace)
