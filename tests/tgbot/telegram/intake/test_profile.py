"""What the host does in @BotFather, and what a newcomer finds there."""

import asyncio

from tests.support.party import story
from tests.support.stage import TOKEN, DirectRequest
from tests.tgbot.miniapp.pages import app_story, link_in
from tgbot.chat.render import profile
from tgbot.languages.language import NAMES
from tgbot.simulator import Fault, Upload
from tgbot.telegram.api.client import Api
from tgbot.telegram.intake.profile import Descriptions, MenuButton, keep_profile

OURS = Descriptions(*map(profile.in_each_language, (profile.description, profile.about)))
FIELDS = ("description", "short_description")
MARK = "?tgWebAppStartParam=home"
HOME = MenuButton("Seka", f"https://cards.example/app/{MARK}", MARK)
NO_PAGE = HOME._replace(url=None)


def page_button(text, url):
    return {"type": "web_app", "text": text, "web_app": {"url": url}}


async def start(party, seconds=10, button=NO_PAGE):
    """Returns the methods that set something, and the name that the bot knows itself by."""
    api = Api("http://127.0.0.1:9", TOKEN, DirectRequest(party.telegram), party.stage.metrics)
    party.telegram.calls.clear()
    task = asyncio.create_task(keep_profile(api, party.stage.store, OURS, button))
    await party.wait(seconds)
    assert not task.done()
    task.cancel()
    return [call.method for call in party.telegram.calls if call.method.startswith("set")], api


@story()
async def test_a_blank_profile_is_filled_once_in_every_language(party):
    await start(party)
    shown = party.telegram.profile.shown
    assert all(len({shown(field, code) for code in NAMES}) == len(NAMES) for field in FIELDS)
    assert shown("short_description", "de").startswith("I deal Seka")
    assert party.telegram.profile.picture.picture_size() == (640, 640)
    assert (await start(party))[0] == []


@story()
async def test_the_hosts_own_profile_is_left_alone_and_no_translation_hides_it(party):
    own = party.telegram.profile
    own.picture = picture = Upload.blank_picture()
    own.texts |= {("description", ""): "Our club", ("short_description", "ru"): "Наш клуб"}
    await start(party)
    assert {own.shown("description", code) for code in NAMES} == {"Our club"}
    assert (own.shown("short_description", "ru"), own.picture) == ("Наш клуб", picture)
    own.texts["short_description", ""], own.picture = "Written later", None
    await start(party)
    assert {own.shown("short_description", code) for code in NAMES} == {"Written later", "Наш клуб"}
    assert own.picture is None


@story()
async def test_the_home_screen_is_put_behind_the_menu_button_once(party):
    assert (await start(party, button=HOME))[0].count("setChatMenuButton") == 1
    assert party.telegram.profile.menu_button == page_button("Seka", HOME.url)
    assert (await start(party, 200, HOME))[0] == []
    assert [call.method for call in party.telegram.calls].count("getChatMenuButton") == 1


@story()
async def test_a_page_that_the_host_has_put_behind_the_menu_button_stays(party):
    party.telegram.profile.menu_button = page_button("Shop", "https://shop.example/")
    for button in (HOME, NO_PAGE):
        await start(party, button=button)
        assert party.telegram.profile.menu_button == page_button("Shop", "https://shop.example/")


@story()
async def test_the_menu_button_follows_the_page_to_a_new_address(party):
    await start(party, button=HOME)
    moved = HOME._replace(url=f"https://moved.example/app/{MARK}")
    await start(party, button=moved)
    assert party.telegram.profile.menu_button == page_button("Seka", moved.url)


@story()
async def test_our_menu_button_goes_when_the_host_turns_the_page_off(party):
    await start(party, button=HOME)
    assert (await start(party))[0] == ["setChatMenuButton"]
    assert party.telegram.profile.menu_button == {"type": "commands"}
    assert (await start(party))[0] == []


@story()
async def test_the_menu_button_is_set_after_a_passing_failure(party):
    party.telegram.inject(Fault.bad_gateway(), method="setChatMenuButton")
    await start(party, 80, HOME)
    assert party.telegram.profile.menu_button == page_button("Seka", HOME.url)


@story()
async def test_a_429_is_waited_out(party):
    party.telegram.inject(Fault.flood(300), method="setMyDescription", skip=2)
    await start(party, 320)
    times = [call.time for call in party.telegram.calls if call.method == "setMyDescription"]
    assert (times[3] - times[2] >= 300, len(party.telegram.profile.texts)) == (True, 20)


@app_story()
async def test_a_bot_that_is_renamed_answers_to_its_new_name_and_links_to_it(party):
    party.telegram.bot.username = "NewName_bot"
    await party.say(party.anna, "/seka@newname_bot")
    assert party.chips == {"Anna": 1000}
    assert link_in(party.group).url.startswith("https://t.me/NewName_bot?")
    party.use_group(party.anna.private)
    greeting = await party.say(party.anna, "/start")
    assert greeting.button("Add to a group").url.startswith("https://t.me/NewName_bot?")


@story()
async def test_other_bots_commands_cost_few_questions_and_get_no_answer(party):
    party.telegram.privacy_mode = False
    party.telegram.calls.clear()
    for _ in range(10):
        await party.say(party.anna, "/seka@other_bot")
    assert [call.method for call in party.telegram.calls] == ["getMe"]


@story()
async def test_a_new_name_or_mini_app_is_learnt_with_no_command(party):
    party.telegram.bot.username, party.telegram.main_app_url = "Later_bot", "https://a.example"
    _sets, api = await start(party, 70)
    assert (api.username, api.has_main_app) == ("Later_bot", True)
