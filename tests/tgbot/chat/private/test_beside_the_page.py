"""Private chats and the live table together."""

from tests.support.private import club, copy_of, link_of, quiet_table, sounds, tables_of, tap, write
from tests.tgbot.miniapp.pages import Page, app_story, launch


@app_story()
async def test_the_page_offers_calls_until_they_are_allowed(party):
    await party.seat(2)
    page = await Page.open(party, party.anna)
    assert page.me["callLink"] == "https://t.me/seka_bot?start=calls"
    party.anna.allow_writing()
    await party.wait(1)
    assert "callLink" not in page.me


@app_story()
async def test_whoever_is_at_the_page_gets_no_copy_until_they_close_it(party):
    await quiet_table(party, party.anna, party.boris)
    await party.fix_dealer(2)
    page = await Page.open(party, party.boris)
    await tap(party, party.anna, "Deal")
    for label in "Skip", "Fold":
        await tap(party, party.anna, label)
    await party.wait(9)
    assert page.moves and len(tables_of(party.anna)) == 2
    assert len(tables_of(party.boris)) == 1 and sounds(party, party.boris.private) == []
    page.close()
    await party.wait(1)
    assert copy_of(party.boris).moves
    assert [m.text.splitlines()[0] for m in party.group.bot_messages] == ["Seka · quiet table"]


@app_story(app_url="https://127.0.0.1:9/app/")
async def test_a_clubs_page_admits_its_members_alone(party):
    await club(party, party.anna)
    party.boris.open_link(link_of(party.anna))
    await party.wait(1)
    button = copy_of(party.boris).button("Live table")
    start, copy = button.web_app.rpartition("=")[2], next(iter(party.stage.copies))
    await write(party, party.chary, "/seka")
    pages = [
        Page(copy, launch(party, person, person.private).init_data, start=start)
        for person in (party.boris, party.chary)
    ]
    await party.wait(1)
    assert [page.is_open for page in pages] == [True, False]
    assert pages[1].last("goodbye")["why"] == "stranger"
