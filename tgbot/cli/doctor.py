"""`seka doctor`: find what keeps a bot from working, and say how to mend it."""

import time
from collections.abc import AsyncIterator
from typing import Any

from tgbot.cli.app_check import check_app
from tgbot.cli.audit import audit_store
from tgbot.cli.chat_check import ChatCheck
from tgbot.cli.findings import Finding
from tgbot.core.stored.host import prove_write
from tgbot.host.disks import try_writing
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.store.opening import NoStoreYet, describe_store, open_store
from tgbot.store.protocol import Risk
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import PASSING, CallFailed
from tgbot.telegram.intake.connecting import NoRoute, connect
from tgbot.telegram.intake.webhook_monitor import LONGEST_RETRY_SECONDS, blame_store
from tgbot.upkeep.backups import describe_newest, why_unwritable
from tgbot.upkeep.durability import disk_risks, redis_risks
from tgbot.upkeep.lost_store import describe_loss

_RECENT_SECONDS = 60 * 60


async def doctor(settings: Settings, chat: int | None = None) -> None:
    findings = []
    for subject, check in (("store", _store(settings)), ("token", _telegram(settings, chat))):
        try:
            async for finding in check:
                print(finding)
                findings.append(finding)
        except Fault as fault:
            is_proxy = isinstance(fault, NoRoute) and settings.proxy
            finding = Finding("proxy" if is_proxy else subject, str(fault), fault.exit_code)
            print(finding)
            findings.append(finding)
    if failed := [finding for finding in findings if finding.exit_code]:
        is_setting = any(finding.exit_code == BadSetting.exit_code for finding in failed)
        subjects = ", ".join(dict.fromkeys(finding.subject for finding in failed))
        raise (BadSetting if is_setting else Fault)(f"Mend the lines marked FAIL: {subjects}.")


async def _telegram(settings: Settings, chat: int | None) -> AsyncIterator[Finding]:
    async with connect(settings, Metrics()) as connection:
        api = connection.api
        if connection.proxy:
            text = f"Telegram is reached {connection.route}."
            if settings.proxy is None:
                text += " It cannot be reached directly: set SEKA_PROXY to skip that try."
            yield Finding("proxy", text, is_warning=settings.proxy is None)
        yield Finding("token", "Telegram knows it" + ("." if chat else f" as @{api.username}."))
        if connection.me.get("can_join_groups", True):
            yield Finding("groups", "The bot can be added to groups.")
        else:
            cure = "Send /setjoingroups to @BotFather and choose Enable."
            yield Finding("groups", f"The bot cannot be added to groups. {cure}", 1)
        try:
            yield _webhook(
                settings, await api.call("getWebhookInfo"), api.telegram_time(time.time())
            )
        except CallFailed as failed:
            yield Finding("webhook", f"Telegram did not say: {failed}. Run this once more.", 1)
        if settings.serves_app and (app := await check_app(settings, connection)):
            yield app
        if settings.owners:
            yield await _owners(settings, api)
        if chat:
            print("\nWhat Telegram did in that chat. These lines hold no token or name:")
            async for finding in ChatCheck(api, chat, settings.group_rate).run():
                yield finding


async def _owners(settings: Settings, api: Api) -> Finding:
    for owner in sorted(settings.owners):
        try:
            await api.call("getChat", chat_id=owner)
        except CallFailed as failed:
            is_passing = failed.kind in PASSING
            cure = "Run this once more" if is_passing else "Have them send /start to the bot"
            return Finding("owners", f"{owner} may get no alarm: {failed}. {cure}.", 0, True)
    return Finding("owners", f"Telegram knows each of the {len(settings.owners)}.")


def _webhook(settings: Settings, info: dict[str, Any], now: float) -> Finding:
    wanted, found = settings.webhook_url or "", info.get("url", "")
    pending, error = info.get("pending_update_count", 0), info.get("last_error_message")
    age = now - info.get("last_error_date", 0)
    kinds = info.get("allowed_updates") or ["callback_query"]
    if found and not wanted:
        problem = (
            f"Updates go to {found}, but this host polls. Set SEKA_WEBHOOK_URL, "
            "or stop that bot and start `seka run` here, which removes the webhook."
        )
        if not settings.on_platform:
            problem += " On Fly.io, Railway or Render, just run `seka doctor --platform`."
    elif wanted and not found:
        problem = f"None is registered. Start `seka run`, which registers {wanted}."
    elif found != wanted:
        problem = (
            f"It points at {found}, not at {wanted}. Stop any other bot with this token, "
            "and restart `seka run`."
        )
    elif found and error and pending and age < LONGEST_RETRY_SECONDS:
        problem = (
            f"Telegram reported '{error}', and {pending:,} updates wait. {blame_store(error)}"
            "Check that the bot runs, "
            f"and that DNS, the certificate and the proxy lead {wanted} to it."
        )
    elif found and "callback_query" not in kinds:
        problem = "It is registered without button presses. Restart `seka run`."
    elif found and error and age < _RECENT_SECONDS:
        # No success ever clears Telegram's last error.
        past = f"{max(age, 0) / 60:.0f} min ago Telegram reported '{error}'"
        text = f"Updates go to {found}. {past}, which holds up no update now."
        return Finding("webhook", text, is_warning=True)
    else:
        return Finding("webhook", f"Updates go to {found}." if found else "None: the bot polls.")
    return Finding("webhook", problem, 1)


async def _store(settings: Settings) -> AsyncIterator[Finding]:
    for risk in disk_risks(settings):
        yield _risky("disk", risk, settings.checks_durability)
    try:
        async with open_store(settings, create=False) as store:
            await prove_write(store)
            yield Finding("store", f"{describe_store(settings)} takes writes.")
            is_redis = settings.redis_url is not None
            risks = await (redis_risks(settings, store) if is_redis else store.risks())
            for risk in risks:
                yield _risky("durability", risk, settings.checks_durability or not is_redis)
            if not risks:
                yield Finding("durability", "Every commit is on disk before it is answered.")
            audit = await audit_store(store)
    except NoStoreYet:
        yield _first_run(settings)
        return
    newest, is_recent = describe_newest(settings)
    fault = describe_loss(settings) or (settings.backup_dir and why_unwritable(settings.backup_dir))
    yield Finding("backups", fault or newest, int(bool(fault)), is_warning=not is_recent)
    if audit.problems:
        yield Finding("chips", f"{audit.problems[0]} Run `seka audit` for the whole list.", 1)
    else:
        yield Finding("chips", f"Every group balances ({audit.groups:,} checked).")


def _risky(subject: str, risk: Risk, counts: bool) -> Finding:
    return Finding(subject, risk.text, int(risk.is_grave and counts), is_warning=True)


def _first_run(settings: Settings) -> Finding:
    name = describe_store(settings)
    try:
        try_writing(settings.data_dir)
    except OSError:
        cure = "Set SEKA_DATA_DIR to a folder that the bot can write to, on a disk with room."
        return Finding("store", f"{name} cannot be made. {cure}", 1)
    text = f"There is no {name} yet. `seka run` makes it; if it has run, check SEKA_DATA_DIR."
    return Finding("store", text, is_warning=True)
