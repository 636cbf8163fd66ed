"""One running process of the bot: what `seka run` starts, and the demo too."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack, suppress
from functools import partial

from tgbot.host.disks import temporary_disk
from tgbot.host.errors import BadSetting
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.signals import until_stopped
from tgbot.host.tasks import Tasks, first_to_end
from tgbot.host.world import World
from tgbot.miniapp.site import app_routes
from tgbot.store.opening import describe_store, open_store
from tgbot.telegram.intake import registration
from tgbot.telegram.intake.connecting import Link, connect
from tgbot.telegram.intake.keeper import WebhookKeeper
from tgbot.telegram.intake.menus import Menus
from tgbot.telegram.intake.polling import Poller
from tgbot.telegram.intake.routes import serve_routes
from tgbot.telegram.intake.takeover import ask_before_taking_over, bot_answers_at
from tgbot.telegram.intake.webhook import Webhook
from tgbot.telegram.render.app_link import AppLinks
from tgbot.telegram.render.command_list import command_menus
from tgbot.upkeep.alarms import Alarms
from tgbot.upkeep.bans import BanWatch
from tgbot.upkeep.desk import Desk, with_owners_menus
from tgbot.upkeep.health import Health
from tgbot.upkeep.heartbeat import beat
from tgbot.upkeep.messenger import Messenger
from tgbot.upkeep.reports import Reports
from tgbot.upkeep.tenancy import Tenancy
from tgbot.wiring import Bot

log = logging.getLogger(__name__)

_MENU_SECONDS = 3  # Play does not need them, so after this they go on in the background.
_GRACE_SECONDS = 1.5
# Whatever has been answered is in the store, so cutting the clean-up short loses nothing.
_LONGEST_STOP_SECONDS = 4


async def run(settings: Settings, take_over: bool) -> None:
    settings.require_token()
    # Spare the collector the modules, which live for ever, and a pass for every few updates.
    gc.freeze()
    gc.set_threshold(10_000)
    work = serve(settings, take_over=take_over, warning=temporary_disk(settings))
    await until_stopped(work, _LONGEST_STOP_SECONDS)
    log.info("stopped")


async def serve(settings: Settings, take_over: bool = False, warning: str | None = None) -> None:
    """Run until cancelled. `warning` is logged once the start has succeeded."""
    world, metrics, tasks = World(), Metrics(), Tasks()
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(settings, world))
        link = await stack.enter_async_context(connect(settings, metrics))
        api = link.api
        tenancy = Tenancy(settings, api.id, store, world)
        await tenancy.claim()
        stack.push_async_callback(tenancy.release)
        if not take_over:
            await ask_before_taking_over(link, settings, tenancy.webhooks)

        bot = Bot(settings, store, api, metrics, world)
        stack.push_async_callback(bot.stop, _GRACE_SECONDS)
        messenger, bans = Messenger(api), BanWatch(settings, store, bot.groups)
        alarms = Alarms(settings.owners, messenger)
        health = Health(settings, store, tenancy, api, alarms)
        menus = Menus(with_owners_menus(command_menus(), settings.owners), api, store, world)
        desk = Desk(
            bot.router,
            settings=settings,
            store=store,
            api=api,
            messenger=messenger,
            reports=Reports(settings, store, api, health, metrics, world),
            bans=bans,
            world=world,
            tasks=tasks,
            on_owner=menus.retry_refused,
        )
        intake: WebhookKeeper | Poller
        if settings.webhook_url:
            knock = partial(bot_answers_at, proxy=link.proxy)
            intake = WebhookKeeper(
                api, settings, tenancy.webhooks, knock, bot.uptime.interrupt, alarms.announce
            )
        else:
            intake = Poller(desk, api, bot.uptime, metrics)

        await bans.load()
        webhook = Webhook(desk, settings.webhook_secret, metrics)
        pages = app_routes(bot.app) if settings.serves_app else []
        await stack.enter_async_context(serve_routes(settings, webhook, store, metrics, pages))
        stack.push_async_callback(tasks.stop)
        bot.start()
        for work in (menus.run(), bans.run(), alarms.run()):
            tasks.start(work)

        async def deal() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(_MENU_SECONDS):
                    await menus.tried.wait()
            await registration.choose_delivery(api, settings)
            tasks.start(intake.run())
            if settings.heartbeat_url:
                tasks.start(beat(settings.heartbeat_url, link.proxy, health.is_well))
            _log_start(settings, link, bot.links(), warning)
            await api.token_refused.wait()
            raise BadSetting(registration.TOKEN_REFUSED)

        await first_to_end(deal(), health.run(intake))


def _log_start(settings: Settings, link: Link, app: AppLinks, warning: str | None) -> None:
    if warning:
        log.warning("%s", warning)
    if link.proxy:
        log.info("Telegram is reached %s", link.route)
    if app.bot:
        log.info("the live table is offered in groups%s", " and in private" * bool(app.private_url))
    elif app.private_url:
        log.info("the live table is offered in private. For groups, see `seka doctor`")
    name, how = link.api.username, "webhook" if settings.webhook_url else "long polling"
    log.info("@%s is dealing, by %s, on %s", name, how, describe_store(settings))
    log.info("add it to a group: https://t.me/%s?startgroup=play", name)
