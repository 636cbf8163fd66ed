"""Over real HTTP, with python-telegram-bot as the client."""

import asyncio
from io import BytesIO

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from PIL import Image
from telegram import Bot, BotCommand, InlineKeyboardButton, InlineKeyboardMarkup, error

from tgbot.simulator import Fault, Telegram, serve

TOKEN = "1:token"
KEYBOARD = InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data="1", style="primary")]])


@pytest.fixture
async def telegram():
    async with Telegram(TOKEN) as telegram:
        yield telegram


@pytest.fixture
async def url(telegram):
    async with serve(telegram) as url:
        yield url


@pytest.fixture
async def bot(url):
    async with Bot(TOKEN, base_url=f"{url}/bot") as bot:
        yield bot


@pytest.fixture
def anna(telegram):
    return telegram.user("Anna", "K", username="anna", language_code="tk")


@pytest.fixture
def group(telegram, anna):
    return telegram.group("Friday", anna, supergroup=False, with_bot=True)


async def test_a_conversation_by_polling(telegram, bot, anna, group):
    await bot.set_my_commands([BotCommand("go", "Start")])
    assert await bot.get_my_commands() == (BotCommand("go", "Start"),)
    text = f'🏆 <a href="tg://user?id={anna.id}">Anna</a>'
    sent = await bot.send_message(group.id, text, parse_mode="HTML", reply_markup=KEYBOARD)
    assert (sent.text_html, sent.reply_markup) == (text, KEYBOARD)

    press = anna.press(group.last_from_bot, "Go")
    [update] = await bot.get_updates(timeout=5)
    assert update.effective_user.language_code == "tk"
    await update.callback_query.answer("Yours", show_alert=True)
    answer = await press
    assert (answer.text, answer.show_alert, answer.in_webhook_response) == ("Yours", True, False)

    await sent.edit_text("123")
    assert group.last_from_bot.text == "123"
    await sent.delete()
    assert (group.messages, telegram.violations) == ([], [])


async def test_every_member_status_is_one_that_ptb_reads(telegram, bot, anna, group):
    boris = telegram.user("Boris")
    anna.promote(group, boris)
    members = [await bot.get_chat_member(group.id, person.id) for person in (anna, boris)]
    assert [member.status for member in members] == ["creator", "administrator"]
    anna.mute_bot(group)
    anna.remove_bot(group, ban=False)
    anna.add_bot(group)
    anna.remove_bot(group)
    changes = [each.my_chat_member for each in await bot.get_updates() if each.my_chat_member]
    statuses = [change.new_chat_member.status for change in changes]
    assert statuses == ["restricted", "left", "member", "kicked"]


async def test_uploads(telegram, bot, group):
    picture = BytesIO()
    Image.new("RGB", (30, 20)).save(picture, "PNG")
    sent = await bot.send_photo(group.id, picture.getvalue(), "<b>Chart</b>", parse_mode="HTML")
    assert (sent.photo[0].width, sent.caption_html) == (30, "<b>Chart</b>")
    assert group.last_from_bot.photo.content == picture.getvalue()
    await bot.send_document(group.id, b"{}", filename="proof.json")
    document = group.last_from_bot.document
    assert (document.name, document.content, telegram.violations) == ("proof.json", b"{}", [])

    with pytest.raises(error.BadRequest, match="caption is too long"):
        await bot.send_document(group.id, b"{}", "x" * 1025)
    with pytest.raises(error.BadRequest, match="Image_process_failed"):
        await bot.send_photo(group.id, b"no picture")


async def test_failures_become_ptbs_errors(telegram, bot, anna, group):
    telegram.inject(Fault.bad_gateway())
    with pytest.raises(error.NetworkError, match="Bad Gateway"):
        await bot.send_message(group.id, "x")
    telegram.inject(Fault.apply_then_hang(60))
    with pytest.raises(error.TimedOut):
        await bot.send_message(group.id, "x", read_timeout=0.1)
    assert await group.until(lambda: group.sends) == 1
    new = anna.upgrade(group)
    with pytest.raises(error.ChatMigrated, match=str(new.id)):
        await bot.send_message(group.id, "x")
    anna.remove_bot(new)
    with pytest.raises(error.Forbidden):
        await bot.send_message(new.id, "x")


async def test_paths_and_encodings(url, group):
    async def status(path, **request):
        async with session.post(f"{url}/bot{path}", **request) as response:
            return response.status

    message = {"chat_id": group.id, "text": "x"}
    async with aiohttp.ClientSession() as session:
        assert await status("1:wrong/getMe") == 401
        assert await status(f"{TOKEN}/sendMesage") == 404
        assert await status(f"{TOKEN}/sendMessage", json=[]) == 400
        for encoding in ("params", "data", "json"):
            assert await status(f"{TOKEN}/SENDMESSAGE", **{encoding: message}) == 200
    assert group.sends == 3


async def test_a_webhook_gets_the_secret_and_a_retry_and_may_answer(telegram, bot, anna, group):
    secrets = []

    async def hook(request):
        secrets.append(request.headers["X-Telegram-Bot-Api-Secret-Token"])
        query = (await request.json())["callback_query"]
        if len(secrets) == 1:
            request.transport.abort()
        call = {"method": "answerCallbackQuery", "callback_query_id": query["id"], "text": "Hi"}
        return web.json_response(call)

    await bot.send_message(group.id, "x", reply_markup=KEYBOARD)
    async with RawTestServer(hook) as server:
        await bot.set_webhook(str(server.make_url("/hook")), secret_token="s3cret")
        assert (await anna.press(group.last_from_bot, "Go")).text == "Hi"
    assert (secrets, telegram.violations) == (["s3cret"] * 2, [])
    assert (await bot.get_webhook_info()).last_error_message == "Connection reset by peer"


async def test_a_long_poll_ends_with_its_server(telegram):
    async with aiohttp.ClientSession() as session:
        async with serve(telegram) as url:
            poll = asyncio.create_task(session.get(f"{url}/bot{TOKEN}/getUpdates?timeout=600"))
            await telegram.until(lambda: telegram.calls)
        with pytest.raises(aiohttp.ClientError):
            await poll
