"""Put one running copy of the bot together.

update ─▶ intake ─▶ Router ─▶ Groups.change: load, edit, commit ─▶ the answer to the press
                                ├─▶ ChatScreen ─▶ Sender: send or edit, then commit what was shown
socket ─▶ MiniApp ─▶ the same   ├─▶ Live ─▶ each copy that has a page open ─▶ a frame to each page
                                └─▶ Scheduler: a timer, to time out, deal or let computers move
"""

from dataclasses import replace
from functools import partial

from tgbot.chat.handlers.router import Router
from tgbot.chat.outbox.chat_limit import ChatLimits
from tgbot.chat.outbox.reply_composer import ReplyComposer
from tgbot.chat.outbox.sender import Sender
from tgbot.chat.outbox.table_composer import TableComposer
from tgbot.chat.render.app_link import AppLinks
from tgbot.chat.screen import ChatScreen
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.venues import Venues
from tgbot.chat_side import ChatSide
from tgbot.core.coach import Coach
from tgbot.core.deletions import Deletions
from tgbot.core.groups import Groups
from tgbot.core.live import Live
from tgbot.core.scheduler.scheduler import Scheduler
from tgbot.core.scheduler.uptime import Uptime
from tgbot.core.screens import Reading
from tgbot.host.chat_filter import ChatFilter
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.miniapp.access import Services
from tgbot.miniapp.app import MiniApp
from tgbot.store.clock import StoreClock
from tgbot.store.protocol import Store
from tgbot.telegram.api.client import Api
from tgbot.telegram.intake.delivery import Delivery
from tgbot.telegram.overall_limit import OverallLimit


class Bot:
    def __init__(
        self, settings: Settings, store: Store, api: Api, metrics: Metrics, world: World
    ) -> None:
        clock = StoreClock(store, world)
        world = replace(world, now=clock.now)
        self.uptime: Uptime = Uptime(Delivery(api, world, lambda: self.router.requests), world)
        self.deletions = Deletions(store, settings.token)
        self.chat_filter = chats = ChatFilter(settings.allowed_chats)
        self._tasks = Tasks()
        self.groups: Groups = Groups(
            store, world, metrics, self.deletions, self.uptime.interrupt, clock, _keeps
        )
        self._coach = coach = Coach(self.groups, world, metrics)
        self.router: Router = Router(self.groups, api, settings, chats, world, coach)
        self._live = Live(self.groups, store, settings.pace, world)
        venues = Venues(self.groups, chats)
        chat_side = ChatSide(self.groups, venues, api)
        services = Services(
            self.groups,
            self._live,
            self.uptime,
            api,
            settings,
            chats,
            metrics,
            world,
            chat_side,
            coach,
        )
        self.app = MiniApp(services)
        self.links = partial(_app_links, settings, api)
        self._sender = Sender(
            self.groups,
            api,
            TableComposer(api, world, settings.pace, self.links),
            ReplyComposer(api, world, settings.pace, self.links, venues, coach),
            ChatLimits.at(settings.group_rate),
            OverallLimit(store, world, settings.global_rate, clock.doubt),
            world,
            metrics,
        )
        chat = ChatScreen(self._sender, settings.pace, chats)
        on_wake = self._live.wake, chat.wake
        self._scheduler = Scheduler(
            self.groups, store, clock, on_wake, self.uptime, settings.pace, world
        )
        # In this order: who is looking decides what the chat posts, and both start clocks.
        self.groups.listen(self._live, chat, self._scheduler, coach)

    def start(self) -> None:
        self._scheduler.start()
        self._tasks.start(self.deletions.run())

    async def stop(self, grace: float) -> None:
        """Let calls in flight end, so that no other copy has to wait out their leases."""
        await self._tasks.stop()
        await self._live.stop()
        await self.app.stop()
        await self._scheduler.stop()
        await self._sender.stop(grace)
        await self._coach.stop()


def _app_links(settings: Settings, api: Api) -> AppLinks:
    is_public = settings.serves_app and bool(settings.app_url or settings.webhook_url)
    return AppLinks(settings.app_url, api.username if is_public and api.has_main_app else None)


def _keeps(group: Reading) -> bool:
    """It has chosen its language, is a club or has founded one, or another key points to it."""
    chat = chat_of(group)
    return (
        chat.outbox.has_menus or bool(chat.own_club or chat.club.link) or str(chat.id) != group.key
    )
