"""One hand that passes through all that the felt must show, for any number of seats."""

from playwright.async_api import expect

from tests.support.page_clock import run_until_visible
from tests.tgbot.miniapp.pages import Page, launch
from tests.tgbot.miniapp.phones import Phone

_HANDS = ["K♥ 10♥ 6♣", "A♠ 10♠ 8♦", "Q♦ Q♠ 9♣", "7♠ 7♥ J♣"]


async def scenes(browser, party, size, language="en", **options):
    """Yields each scene's name, and Anna's phone as it then stands."""
    await party.seat(size)
    await party.stage.change(party.key, lambda c: c.choose_language(party.anna.id, language))
    people = list(party.people.values())[:size]
    phone = await Phone.open(browser, launch(party, party.anna), **options)
    others = [await Page.open(party, person) for person in people[1:]]
    buttons = phone.page.locator("#buttons:not([inert]) button")

    async def settled(count):
        await expect(phone.page.locator("#buttons button")).to_have_count(count)
        await run_until_visible(buttons.last)
        await phone.come_to_rest()
        return phone

    async def others_play(*kinds):
        await party.wait(0.2)
        for number, page in enumerate(others):
            offered = [kind for kind, _low, _high in page.moves]
            wanted = ("fold", *kinds) if number % 4 == 3 and "raise" in offered else kinds
            if kind := next((kind for kind in wanted if kind in offered), None):
                await page.move(kind)

    await expect(phone.page.locator(".seat")).to_have_count(size)
    await run_until_visible(buttons.last)
    await phone.come_to_rest()
    yield "lobby", phone
    await buttons.last.click()
    await expect(phone.page.locator("#hand")).to_be_visible()
    await party.rig(**dict(zip(list(party.people)[:size], _HANDS, strict=False)))
    yield "blind", await settled(3)
    await buttons.last.click()
    await phone.look()
    yield "waiting", await settled(2)
    await others_play("call")
    yield "turn", await settled(4)
    await phone.page.locator("#buttons:not([inert]) .declare").click()
    await expect(phone.page.locator("#buttons .toggle").first).to_be_visible()
    await others_play("call")
    await expect(phone.page.locator("#buttons .show")).to_be_visible()
    await run_until_visible(buttons.last)
    await phone.press(phone.page.locator("#buttons .show"))
    await expect(phone.page.locator(".seat.winner").first).to_be_visible()
    await phone.page.clock.run_for(1600)
    await phone.come_to_rest()
    yield "result", phone
    await phone.page.close()
