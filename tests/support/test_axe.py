import pytest

from tests.support.axe import violations
from tests.support.programs import require
from tests.tgbot.demo.browsing import chromium
from tests.tgbot.miniapp.pages import launch
from tests.tgbot.miniapp.phones import Phone, hosted_party

PLANT = """() => document.body.append(
  Object.assign(document.createElement("button"), { id: "planted" })
)"""


@pytest.mark.slow
async def test_a_planted_fault_is_found_despite_the_policy_and_a_stopped_clock():
    async with chromium(require("chromium")) as browser, hosted_party() as party:
        await party.seat(2)
        phone = await Phone.open(browser, launch(party, party.anna))
        await phone.page.get_by_text("Boris").first.wait_for()
        assert "#planted" not in str(await violations(phone.page))

        await phone.page.evaluate(PLANT)

        found = await violations(phone.page)
        assert "button-name: Buttons must have discernible text (#planted)" in found
        assert phone.errors == []
        await phone.page.close()
