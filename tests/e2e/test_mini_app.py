"""Real browsers, the shipped Caddyfile, two processes and Redis, on one table with the chat."""

import time

import pytest
from playwright.async_api import expect

from tests.support.bot_process import TOKEN, eventually
from tests.support.caddy import Caddy
from tests.support.friends import Friends
from tests.support.page_clock import run_until_visible
from tests.support.programs import free_port, require
from tests.support.table_reader import CARD
from tests.tgbot.demo.browsing import chromium
from tests.tgbot.miniapp.pages import link_in
from tests.tgbot.miniapp.phones import Phone
from tgbot.simulator.launches import Launch, sign

HOSTS = ["127.0.0.1", "127.0.0.2"]
FACE_DOWN = 'localStorage.setItem("seka turnCards", "false");'  # until they are tapped
# The page's next order reaches the bot, but its socket dies before any answer is heard.
DROP_AFTER_ORDER = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    send.call(this, text);
    if (!text.includes('"tap"')) return;
    WebSocket.prototype.send = send;
    this.onmessage = null;
    this.close();
  };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("store", ["redis", "cluster"])
async def test_a_hand_on_both_screens_through_a_dropped_socket_and_a_killed_copy(
    telegram, new_bot, tmp_path, request, store
):
    port, redis_url = free_port(), request.getfixturevalue(store).url
    with Caddy(tmp_path / "caddy", port, HOSTS) as caddy:
        telegram.main_app_url = f"{caddy.url}/app/"
        settings = {"redis_url": redis_url, "webhook_url": f"{caddy.url}/webhook", "port": port}
        bots = [new_bot(host=host, **settings | {"pause_seconds": 600}) for host in HOSTS]
        for bot in bots:
            await bot.start()
        friends = Friends(telegram, 3)
        await friends.sit_down()
        link = link_in(friends.chat)
        async with chromium(require("chromium")) as browser:
            phones = {}
            for name, bot in zip(("Anna", "Boris"), bots, strict=True):
                launch = telegram.open_app(friends.people[name], friends.chat, link)
                phones[name] = phone = await Phone.open(browser, launch, script=FACE_DOWN)
                await phone.page.clock.resume()  # It must connect again by itself.
                while True:  # until Caddy has given each page a copy of its own
                    await expect(phone.page.locator("#hand")).to_be_visible()
                    if (await bot.metrics())["seka_app_sockets"] == 1:
                        break
                    await phone.page.reload()
            await play(friends, phones, bots)
            await turn_away(telegram, friends, browser, link)
    assert "Every group balances." in (await bots[0].command("audit")).out


async def play(friends, phones, bots):
    cards, paid = {}, 30
    troubles = [lambda phone: phone.page.evaluate(DROP_AFTER_ORDER), lambda _: kill(bots[1])]
    for turn in range(99):
        table = await friends.until(lambda bank=paid: friends.table.bank == bank and friends.table)
        if table.is_result:
            break
        wanted = "Open" if turn > 2 and table.button("Open") else "Call" if turn else "Bet"
        move = next(move for move in table.moves if move.kind == wanted)
        if phone := phones.get(table.mover):
            if troubles:
                await troubles.pop(0)(phone)
            move_key = phone.page.locator("#buttons .move:visible", has_text=wanted)
            await run_until_visible(move_key)
            await phone.press(move_key)
        else:
            await friends.move(table, move)
        paid += move.cost
        await friends.moved_on(table)
        for name, phone in phones.items():
            await expect(phone.page.locator("#bank")).to_have_text(f"Bank: {paid}")
            await expect(phone.page.locator("#controls[aria-busy=true]")).to_have_count(0)
            if turn == 0:
                assert CARD.findall(str(phone.frames)) == []
                cards[name] = await phone.look()
    assert not troubles
    for name, phone in phones.items():
        await expect(phone.page.locator(".seat.showing")).to_have_count(2)
        assert await phone.cards("#hand") == cards[name]
        assert list(next(seat.cards for seat in table.seats if seat.name == name)) == cards[name]
        in_play = [f for f in phone.frames if not f.get("table", {}).get("isResult")]
        assert set(CARD.findall(str(in_play))) == set(cards[name])
        assert [frame for frame in phone.frames if frame.get("refusal")] == phone.errors == []


async def kill(bot):
    bot.kill()


async def turn_away(telegram, friends, browser, link):
    anna, url = friends.host, telegram.main_app_url
    real = telegram.open_app(anna, friends.chat, link)
    long_ago = str(int(time.time()) - 2 * 24 * 3600)
    launches = {
        "cannot tell who you are": real._replace(init_data=real.init_data.replace("Anna", "Ann")),
        "Confirm that it is you": Launch(
            url, sign(TOKEN, {"user": f'{{"id":{anna.id}}}', "auth_date": long_ago})
        ),
        "This table is for its group": telegram.open_app(telegram.user("Eve"), friends.chat, link),
    }
    for text, launch in launches.items():
        phone = await Phone.open(browser, launch)
        await expect(phone.page.locator("#cover")).to_contain_text(text)
        assert [frame["is"] for frame in await eventually(lambda p=phone: p.frames)] == ["goodbye"]
