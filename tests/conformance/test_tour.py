"""Every message, in every language and under odd names, before judges that we did not write."""

import re
from urllib.parse import unquote

import pytest

from tests.conformance.limits import limit_problems
from tests.conformance.models import model_problems
from tests.conformance.recording import SCENES, calls_of
from tests.conformance.scenes.live_table import APP
from tests.conformance.tdlib import messages
from tests.conformance.text_coverage import unsent
from tgbot.chat.render.command_list import COMMANDS
from tgbot.languages.extract import source_texts
from tgbot.languages.language import NAMES

# A scene is played once, for whichever test asks first, so all of them must note the wordings.
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("wordings")]

OWN_COMMANDS = {"/start", *(f"/{command.name}" for command in COMMANDS)}


def club_links(calls):
    """Those that Invite friends shares. Written out, each must be a link from end to end."""
    markups = (call.string("reply_markup") or "" for call in calls)
    shared = re.findall(r"https://t\.me/share/url\?url=([^&]+)", "\n".join(markups))
    return set(map(unquote, shared))


def api_problems(calls):
    return sorted(
        {
            f"{call.method}: {problem}"
            for call, problems in zip(calls, model_problems(calls), strict=True)
            for problem in problems or limit_problems(call)
        }
    )


@pytest.mark.parametrize("scene", SCENES)
def test_tdlib_reads_each_message_as_we_do_and_links_no_name(tdlib, scene):
    calls = calls_of([scene])
    sent, meant = messages(calls), OWN_COMMANDS | club_links(calls)
    assert {is_html for _field, _source, is_html in sent} == {True, False}
    faults = {
        problem: message[1] for message in sent for problem in tdlib.problems(*message, meant)
    }
    assert not faults, "\n\n".join(f"{problem}, in:\n{text}" for problem, text in faults.items())


def test_every_call_of_the_tour_fits_the_bot_api():
    calls = calls_of()
    assert any(call.in_webhook_response for call in calls)
    assert api_problems(calls) == []


@pytest.mark.parametrize(("webhook", "method"), [(True, "setWebhook"), (False, "getUpdates")])
async def test_every_call_of_a_starting_process_fits_the_bot_api(
    telegram, new_bot, webhook, method
):
    bot = new_bot(webhook=webhook)
    await bot.start()
    anna = telegram.user("Anna")
    anna.say(anna.private, "/start")
    greeting = await anna.private.until(lambda: anna.private.last_from_bot, 60)
    await anna.press(greeting, "Play")
    await bot.stop()
    calls = list(telegram.calls)
    assert {call.method for call in calls} >= {method, "setMyCommands", "answerCallbackQuery"}
    assert api_problems(calls) == []


async def test_the_calls_that_set_and_clear_the_menu_button_fit_the_bot_api(telegram, new_bot):
    for settings, kind in [({"app_url": APP}, "web_app"), ({}, "commands")]:
        bot = new_bot(**settings)
        await bot.start()
        await telegram.until(lambda kind=kind: telegram.profile.menu_button["type"] == kind, 60)
        await bot.stop()
    calls = [call for call in telegram.calls if call.method.endswith("ChatMenuButton")]
    assert [call.method for call in calls] == ["getChatMenuButton", "setChatMenuButton"] * 2
    assert api_problems(calls) == []


@pytest.mark.parametrize("code", NAMES)
def test_the_tour_sends_every_text_of_the_catalogue(wordings, code):
    missing = unsent(source_texts(), code, wordings, calls_of(codes=[code]))
    listing = "\n".join(sorted(missing))
    assert not listing, f"Add to tests/conformance/scenes, so that the bot says:\n{listing}"
