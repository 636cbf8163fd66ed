"""The page in WebKit, the engine of every iPhone."""

import asyncio
import gzip
import os
import re
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.party import BEST, POOR
from tests.support.programs import free_port, require
from tests.tgbot.miniapp.pages import Page, launch
from tests.tgbot.miniapp.phones import THEMES, hosted_party
from tgbot.miniapp.site import page_files

PATIENCE_SECONDS = 30
PRELUDE = b"""
window.TelegramWebviewProxy = { postEvent() {} };
window.errors = [];
console.error = (...parts) => errors.push(parts.join(" "));
addEventListener("error", (e) => errors.push(e.message ?? `no ${e.target.outerHTML}`), true);
addEventListener("unhandledrejection", (e) => errors.push(String(e.reason)));
addEventListener("securitypolicyviolation", (e) => errors.push(e.violatedDirective));
"""


class WebKit:
    """Its methods wait in threads, because the bot runs on the test's own loop."""

    def __init__(self, driver):
        self._driver = driver

    @property
    def errors(self):
        return self._driver.execute_script("return errors")

    async def open(self, address):
        await asyncio.to_thread(self._driver.get, address)

    async def tap(self, label):
        await self._until(lambda: self._tap(label), f"button {label!r}")

    async def see(self, pattern):
        await self._until(lambda: re.search(pattern, self._text()), f"text {pattern!r}")

    def _tap(self, label):
        if not self._button(label):
            return False
        time.sleep(1)
        if button := self._button(label):
            ActionChains(self._driver).click(button).perform()
        return button

    def _button(self, label):
        buttons = self._driver.find_elements(By.TAG_NAME, "button")
        return next((b for b in buttons if b.is_displayed() and text_of(b) == label), None)

    def _text(self):
        return text_of(self._driver.find_element(By.TAG_NAME, "body"))

    async def _until(self, is_done, wanted):
        wait = WebDriverWait(self._driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        try:
            await asyncio.to_thread(wait.until, lambda _: is_done())
        except TimeoutException:
            pytest.fail(f"No {wanted} in {self._text()!r}. Errors: {self.errors}")


def text_of(element):
    return " ".join(element.get_property("innerText").split())


@contextmanager
def virtual_screen():
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.fixture
def prelude(monkeypatch):
    """WebDriver can neither read the console nor run a script before the page's, so serve one."""
    files = page_files()
    html = files[""].content.replace(b"<head>", b'<head><script src="prelude.js"></script>')
    for name, like, content in (("", "", html), ("prelude.js", "app.js", PRELUDE)):
        file = files[like]._replace(content=content, packed=gzip.compress(content))
        monkeypatch.setitem(files, name, file)


@pytest.fixture
def webkit(prelude, tmp_path):
    program = require("WebKitWebDriver")
    with virtual_screen() as display:
        variables = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "DISPLAY": display}
        with WebKitGTK(service=WebKitGTKService(program, free_port(), env=variables)) as driver:
            yield WebKit(driver)


async def until(is_done):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not is_done():
            await asyncio.sleep(0.1)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own call
async def test_a_hand_from_the_deal_to_the_showdown(webkit):
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:

        async def boris_calls():
            await until(lambda: boris.moves)
            boris.say(tap := boris.tap("move", value="call", amount=10))
            await until(lambda: (boris.last("done") or {}).get("id") == tap["id"])

        await party.seat(2)
        boris = await Page.open(party, party.boris)
        await webkit.open(launch(party, party.anna).address(THEMES["light"], "ios"))
        await webkit.tap("Deal")
        await webkit.see("Bet 10")
        await party.rig(Anna=BEST, Boris=POOR)
        await webkit.tap("Bet 10")
        await boris_calls()
        await webkit.tap("Open 10")
        await boris_calls()
        await webkit.tap("Open")
        await webkit.see(r"\+30\b")
        await until(lambda: boris.table["isResult"])
        assert webkit.errors == []
