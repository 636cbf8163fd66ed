"""What the chat says of a table that is played in the Mini App, and what it leaves to that."""

from tests.conformance.text_coverage import SAID_ON_THE_PAGE
from tests.conformance.tour import scene
from tests.support.party import BEST, POOR
from tests.tgbot.miniapp.pages import Page, open_all
from tgbot.languages.language import language
from tgbot.miniapp.identity import LONGEST_AGE
from tgbot.simulator.launches import sign

APP = "https://127.0.0.1:9/app/"


@scene(main_app=APP, app_url=APP)
async def live_table(tour):
    await tour.deal(2, Anna=BEST, Boris=POOR)
    anna, boris = await open_all(tour.party, 2)
    for page, kind in [(anna, "bet"), (boris, "call"), (anna, "declare"), (boris, "call")]:
        await page.move(kind)
    await anna.move("show")
    await tour.say(tour.anna, "/privacy")
    tour.party.use_group(tour.anna.private)
    await tour.say(tour.anna, "/seka")


@scene(main_app=APP, app_url=APP)
async def vouching_for_a_page(tour):
    long_ago = tour.telegram.date() - 2 * LONGEST_AGE
    fields = {"user": f'{{"id":{tour.anna.id}}}', "auth_date": str(long_ago)}
    [copy] = tour.party.stage.copies
    page = Page(copy, sign(tour.telegram.token, fields), secret="hers")
    await tour.wait()
    tour.anna.open_link(page.last("goodbye")["link"])


@scene(main_app=APP, app_url=APP)
async def a_duel_and_reactions_on_the_page(tour):
    await tour.say(tour.anna, "/settings game seka36")
    await tour.deal(Anna="A♠ K♠ 7♥", Boris=POOR, Chary="A♦ K♦ 8♣")
    await tour.play("Anna Bet 10, Boris Call 10, Chary Call 10, Anna Compare 10")
    page = await Page.open(tour.party, tour.boris)
    for reaction in "😮👏":
        await page.do("react", value=reaction)
    await page.move("fold")
    _, heard = language(tour.code), "\n".join(page.texts)
    for text in SAID_ON_THE_PAGE:
        assert _(text, points=21) in heard, f"the page was never told {text!r}"
