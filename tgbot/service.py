"""One running process of the bot: what `seka run` starts, and the demo too."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack, suppress
from functools import partial

from tgbot.chat.render import profile
from tgbot.chat.render.app_link import AppLinks
from tgbot.chat.render.command_list import command_menus
from tgbot.host.errors import BadSetting
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.signals import until_stopped
from tgbot.host.tasks import Tasks, first_to_end
from tgbot.host.world import World
from tgbot.miniapp.site import app_routes
from tgbot.play.links import HOME
from tgbot.store.opening import describe_store, open_store
from tgbot.store.protocol import Risk, Store
from tgbot.telegram.intake import registration
from tgbot.telegram.intake.connecting import BotConnection, connect
from tgbot.telegram.intake.health_routes import health_routes
from tgbot.telegram.intake.menus import Menus
from tgbot.telegram.intake.polling import Poller
from tgbot.telegram.intake.profile import Descriptions, MenuButton, keep_profile
from tgbot.telegram.intake.server import serve_routes
from tgbot.telegram.intake.startup_queue import StartupQueue
from tgbot.telegram.intake.takeover import ask_before_taking_over, bot_answers_at
from tgbot.telegram.intake.webhook import Webhook
from tgbot.telegram.intake.webhook_monitor import WebhookMonitor
from tgbot.upkeep.alarms import Alarms
from tgbot.upkeep.backups import DailyBackups
from tgbot.upkeep.bans import BanSync
from tgbot.upkeep.deletions_file import DeletionsFile
from tgbot.upkeep.durability import RedisMonitor, disk_risks, redis_risks, refuse_grave
from tgbot.upkeep.health import Health, Monitor
from tgbot.upkeep.heartbeat import beat
from tgbot.upkeep.leader_election import LeaderElection
from tgbot.upkeep.lost_store import DataLossMonitor
from tgbot.upkeep.owner_commands import OwnerCommands, with_owners_menus
from tgbot.upkeep.owner_sender import OwnerSender
from tgbot.upkeep.reports import Reports
from tgbot.upkeep.store_claim import StoreClaim
from tgbot.upkeep.upgrading import upgrade
from tgbot.wiring import Bot

log = logging.getLogger(__name__)

_MENU_SECONDS = 3  # Play does not need them, so after this they go on in the background.
_GRACE_SECONDS = 1.5
_POLLER_SECONDS, _BACKUPS_SECONDS = 6, 30  # for which a dead copy keeps its lease
# Whatever has been answered is in the store, so cutting the clean-up short loses nothing.
_LONGEST_STOP_SECONDS = 4


async def run(settings: Settings, take_over: bool) -> None:
    settings.require_token()
    # Spare the collector the modules, which live for ever, and a pass for every few updates.
    gc.freeze()
    gc.set_threshold(10_000)
    await until_stopped(serve(settings, take_over), _LONGEST_STOP_SECONDS)
    log.info("stopped")


async def serve(settings: Settings, take_over: bool = False) -> None:
    """Run until cancelled."""
    risks = refuse_grave(settings, disk_risks(settings))
    world, metrics, tasks = World(), Metrics(), Tasks()
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(settings))
        risks += refuse_grave(settings, await redis_risks(settings, store))
        connection = await stack.enter_async_context(connect(settings, metrics))
        api = connection.api
        claim = StoreClaim(settings, api.id, store, world)
        await claim.check()
        stack.push_async_callback(claim.release)
        if not take_over:
            await ask_before_taking_over(connection, settings, claim.webhooks)

        bot = Bot(settings, store, api, metrics, world)
        stack.push_async_callback(bot.stop, _GRACE_SECONDS)
        sender, bans = OwnerSender(api), BanSync(bot.chat_filter, store, bot.groups)
        alarms = Alarms(settings.owners, sender)
        health = Health(settings, store, claim, api, alarms)
        menus = Menus(with_owners_menus(command_menus(), settings.owners), api, store, world)
        commands = OwnerCommands(
            bot.router,
            settings=settings,
            store=store,
            api=api,
            sender=sender,
            reports=Reports(settings, bot.chat_filter, store, api, health, metrics),
            bans=bans,
            deletions=bot.deletions,
            tasks=tasks,
            on_owner=menus.retry_refused,
        )
        intake: WebhookMonitor | Poller
        if settings.webhook_url:
            probe = partial(bot_answers_at, proxy=connection.proxy)
            intake = WebhookMonitor(
                api, settings, claim.webhooks, probe, bot.uptime.interrupt, alarms.announce
            )
            take_updates = intake.run
        else:
            intake = Poller(commands, api, bot.uptime, metrics)
            poller = LeaderElection("polling", _POLLER_SECONDS, store)
            take_updates = partial(poller.run, intake.run, yields=intake.is_contested)

        startup_queue = StartupQueue(commands)
        webhook = Webhook(startup_queue, settings.webhook_secret, metrics)
        pages = app_routes(bot.app) if settings.serves_app else []
        routes = [*health_routes(store, metrics), *pages]
        await stack.enter_async_context(serve_routes(settings, webhook, routes))
        stack.push_async_callback(tasks.stop)
        loss = DataLossMonitor(settings, store)
        await loss.check_at_start()
        await upgrade(
            settings, store, partial(claim.until_alone, startup_queue.leave_to_older_copies)
        )
        await claim.acquire()
        await bans.load()
        deletions_file = DeletionsFile(settings)
        bot.deletions.on_note = deletions_file.add
        bot.start()
        startup_queue.open()
        for work in (menus.run(), bans.run(), alarms.run(), deletions_file.follow(store)):
            tasks.start(work)

        async def deal() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(_MENU_SECONDS):
                    await menus.tried.wait()
            await registration.choose_delivery(api, settings)
            tasks.start(take_updates())
            texts = map(profile.in_each_language, (profile.description, profile.about))
            mark = f"?tgWebAppStartParam={HOME}"
            button = MenuButton("Seka", settings.app_url and settings.app_url + mark, mark)
            tasks.start(keep_profile(api, store, Descriptions(*texts), button))
            if settings.heartbeat_url:
                tasks.start(beat(settings.heartbeat_url, connection.proxy, health))
            _log_start(settings, connection, bot.links(), risks)
            await api.token_refused.wait()
            raise BadSetting(registration.TOKEN_REFUSED)

        await first_to_end(deal(), health.run(intake, _safeguards(settings, store, loss, tasks)))


def _safeguards(
    settings: Settings, store: Store, loss: DataLossMonitor, tasks: Tasks
) -> dict[str, Monitor]:
    """Start what keeps the chips safe. Returns each by the name that an alarm gives it."""
    parts: dict[str, Monitor] = {"Keeping the chips": loss}
    tasks.start(loss.run())
    if settings.backup_dir:
        parts["The daily backup"] = backups = DailyBackups(settings, settings.backup_dir)
        tasks.start(LeaderElection("backups", _BACKUPS_SECONDS, store).run(backups.run))
    if settings.redis_url and settings.checks_durability:
        parts["Durability"] = watch = RedisMonitor(store)
        tasks.start(watch.run())
    return parts


def _log_start(
    settings: Settings, connection: BotConnection, app: AppLinks, risks: list[Risk]
) -> None:
    for risk in risks:
        log.warning("%s", risk.text)
    if connection.proxy:
        log.info("Telegram is reached %s", connection.route)
    if app.bot:
        log.info("the live table is offered in groups%s", " and in private" * bool(app.private_url))
    elif app.private_url:
        log.info("the live table is offered in private. For groups, see `seka doctor`")
    name, how = connection.api.username, "webhook" if settings.webhook_url else "long polling"
    log.info("@%s is dealing, by %s, on %s", name, how, describe_store(settings))
    log.info("add it to a group: https://t.me/%s?startgroup=play", name)
