"""`seka doctor --chat`, and how doctor weighs an old error."""

from contextlib import suppress

import pytest

from tests.support.bot_process import TOKEN, UNHURRIED, eventually
from tests.support.hosting import has_started
from tgbot.cli.doctor import doctor
from tgbot.host.errors import Fault as Failed
from tgbot.host.settings import parse_settings
from tgbot.simulator import Fault


@pytest.fixture
def anna(telegram):
    return telegram.user("Anna")


@pytest.fixture
def group(telegram, anna):
    return telegram.group("Friday", anna, with_bot=True)


@pytest.fixture
def report(api_url, tmp_path, capsys):
    """The lines of a run that are not `ok`, by subject."""

    async def run(chat, **more):
        values = {"bot_token": TOKEN, "api_url": api_url, "data_dir": tmp_path} | UNHURRIED | more
        with suppress(Failed):
            await doctor(
                parse_settings({f"SEKA_{k.upper()}": str(v) for k, v in values.items()}), chat
            )
        lines = [
            line for line in capsys.readouterr().out.splitlines() if line[:4] in ("warn", "FAIL")
        ]
        found = {line[5:].partition(":")[0]: line for line in lines}
        return {
            subject: line
            for subject, line in found.items()
            if subject not in ("disk", "store", "backups")
        }

    return run


async def test_a_chat_check_makes_each_kind_of_call_tidies_up_and_names_nobody(
    telegram, new_bot, group
):
    finished = await new_bot().command("doctor", "--chat", str(group.id))
    lines = finished.out.partition("no token or name:\n")[2].splitlines()
    assert (finished.code, len(lines), {line[:4] for line in lines}) == (0, 16, {"ok  "})
    assert {call.method for call in telegram.calls if call.chat_id} == {
        *("getChat", "getChatMember", "getChatAdministrators", "sendMessage", "sendPhoto"),
        *("sendDocument", "editMessageText", "deleteMessage"),
    }
    assert (group.sends, group.bot_messages) == (5, [])
    assert group.sends + group.edits <= 14
    for secret in (TOKEN.partition(":")[2], "Anna", "Friday", "seka_bot", str(group.id)):
        assert secret not in finished.out + finished.err


async def test_a_private_chat_and_a_strict_group(report, anna, group):
    assert await report(has_started(anna).id) == {}
    group.hides_members = True
    anna.forbid(group, photos=True)
    [(subject, line)] = (await report(group.id)).items()
    assert (subject, line[:4], group.bot_messages) == ("photo", "warn", [])


async def test_what_telegram_does_otherwise_fails_alone(report, telegram, group):
    telegram.inject(Fault.error(400, "NOTHING_NEW"), method="editMessageText", skip=1)
    telegram.inject(Fault.error(400, "no rights"), method="deleteMessage", skip=2)
    found = await report(group.id)
    assert found.keys() == {"same-edit", "tidy"}
    assert found["same-edit"].startswith("FAIL") and "Nothing_new" in found["same-edit"]
    assert "1 test messages are left" in found["tidy"]


async def test_a_send_that_was_not_answered_is_not_called_tidy(report, telegram, group):
    telegram.inject(Fault.bad_gateway(applies=True), method="sendPhoto")
    assert "may be left" in (await report(group.id))["tidy"]


async def test_a_chat_that_cannot_be_used_gets_its_cure(report, anna, group):
    assert "add the bot to that chat" in (await report(-5))["chat"]
    anna.mute_bot(group)
    assert "Let the bot write there" in (await report(group.id))["send"]
    assert "/start" in (await report(None, owners=anna.id))["owners"]


async def test_a_webhook_error_that_has_passed_is_a_warning(report, telegram, anna):
    url = "http://127.0.0.1:9/webhook"
    await telegram.call("setWebhook", {"url": url})
    update = anna.say(anna.private, "/help").update
    await eventually(lambda: update.deliveries > 1)
    assert (await report(None, webhook_url=url))["webhook"].startswith("FAIL")
    telegram.updates.drop_all()
    assert (await report(None, webhook_url=url))["webhook"].startswith("warn")
