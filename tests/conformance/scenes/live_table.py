"""What the chat says of a table that is played in the Mini App."""

from tests.conformance.tour import scene
from tests.support.party import BEST, POOR
from tests.tgbot.miniapp.pages import open_all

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
