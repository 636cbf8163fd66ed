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
from tgbot.store.opening import describe_store, open_store
from tgbot.store.protocol import Risk, Store
from tgbot.telegram.intake import registration
from tgbot.telegram.intake.connecting import Link, connect
from tgbot.telegram.intake.gate import Gate
from tgbot.telegram.intake.keeper import WebhookKeeper
from tgbot.telegram.intake.menus import Menus
from tgbot.telegram.intake.polling import Poller
from tgbot.telegram.intake.profile import Descriptions, keep_profile
from tgbot.telegram.intake.routes import serve_routes
from tgbot.telegram.intake.takeover import ask_before_taking_over, bot_answers_at
from tgbot.telegram.intake.webhook import Webhook
from tgbot.upkeep.alarms import Alarms
from tgbot.upkeep.backups import DailyBackups
from tgbot.upkeep.bans import BanWatch
from tgbot.upkeep.deletions_file import DeletionsFile
from tgbot.upkeep.desk import Desk, with_owners_menus
from tgbot.upkeep.durability import RedisWatch, disk_risks, redis_risks, refuse_grave
from tgbot.upkeep.health import Health, Part
from tgbot.upkeep.heartbeat import beat
from tgbot.upkeep.lost_store import LossWatch
from tgbot.upkeep.messenger import Messenger
from tgbot.upkeep.reports import Reports
from tgbot.upkeep.roles import Role
from tgbot.upkeep.tenancy import Tenancy
from tgbot.upkeep.upgrading import upgrade
from tgbot.wiring import Bot

log = logging.getLogger(__name__)

_MENU_SECONDS = 3  # Play does not need them, so after this they go on in the background.
_GRACE_SECONDS = 1.5
_POLLER_SECONDS, _BACKUPS_SECONDS = 6, 30  # for which a dead copy keeps the role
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
        store = await stack.enter_async_context(open_store(settings, world))
        risks += refuse_grave(settings, await redis_risks(settings, store))
        link = await stack.enter_async_context(connect(settings, metrics))
        api = link.api
        tenancy = Tenancy(settings, api.id, store, world)
        await tenancy.check()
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
            deletions=bot.deletions,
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
            take_updates = intake.run
        else:
            intake = Poller(desk, api, bot.uptime, metrics)
            poller = Role("polling", _POLLER_SECONDS, store)
            take_updates = partial(poller.play, intake.run, yields=intake.is_contested)

        gate = Gate(desk)
        webhook = Webhook(gate, settings.webhook_secret, metrics)
        pages = app_routes(bot.app) if settings.serves_app else []
        await stack.enter_async_context(serve_routes(settings, webhook, store, metrics, pages))
        stack.push_async_callback(tasks.stop)
        loss = LossWatch(settings, store)
        await loss.check_at_start()
        await upgrade(settings, store, partial(tenancy.until_alone, gate.leave_to_older_copies))
        await tenancy.claim()
        await bans.load()
        deletions_file = DeletionsFile(settings)
        bot.deletions.on_note = deletions_file.add
        bot.start()
        gate.open()
        for work in (menus.run(), bans.run(), alarms.run(), deletions_file.follow(store)):
            tasks.start(work)

        async def deal() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(_MENU_SECONDS):
                    await menus.tried.wait()
            await registration.choose_delivery(api, settings)
            tasks.start(take_updates())
            texts = map(profile.in_each_language, (profile.description, profile.about))
            tasks.start(keep_profile(api, store, Descriptions(*texts)))
            if settings.heartbeat_url:
                tasks.start(beat(settings.heartbeat_url, link.proxy, health.is_well))
            _log_start(settings, link, bot.links(), risks)
            await api.token_refused.wait()
            raise BadSetting(registration.TOKEN_REFUSED)

        await first_to_end(deal(), health.run(intake, _safeguards(settings, store, loss, tasks)))


def _safeguards(settings: Settings, store: Store, loss: LossWatch, tasks: Tasks) -> dict[str, Part]:
    """Start what keeps the chips safe. Returns each by the name that an alarm gives it."""
    parts: dict[str, Part] = {"Keeping the chips": loss}
    tasks.start(loss.run())
    if settings.backup_dir:
        parts["The daily backup"] = backups = DailyBackups(settings, settings.backup_dir)
        tasks.start(Role("backups", _BACKUPS_SECONDS, store).play(backups.run))
    if settings.redis_url and settings.checks_durability:
        parts["Durability"] = watch = RedisWatch(store)
        tasks.start(watch.run())
    return parts


def _log_start(settings: Settings, link: Link, app: AppLinks, risks: list[Risk]) -> None:
    for risk in risks:
        log.warning("%s", risk.text)
    if link.proxy:
        log.info("Telegram is reached %s", link.route)
    if app.bot:
        log.info("the live table is offered in groups%s", " and in private" * bool(app.private_url))
    elif app.private_url:
        log.info("the live table is offered in private. For groups, see `seka doctor`")
    name, how = link.api.username, "webhook" if settings.webhook_url else "long polling"
    log.info("@%s is dealing, by %s, on %s", name, how, describe_store(settings))
    log.info("add it to a group: https://t.me/%s?startgroup=play", name)
