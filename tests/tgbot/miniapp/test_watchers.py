"""A crowd of watchers costs no commit, and asks Telegram little."""

import pytest

from tests.tgbot.miniapp.pages import Page, app_story, launch, open_all
from tgbot.simulator import Fault


def crowd(party, count, copy=0):
    """Members who all open the page in the same instant."""
    pages = []
    for number in range(count):
        person = party.telegram.user(f"Watcher{number}")
        party.group.members[person.id] = "member"
        pages.append(Page(list(party.stage.copies)[copy], launch(party, person).init_data))
    return pages


def count_commits(party):
    commits, commit = [], party.stage.store.commit

    async def counted(each):
        commits.append(each.key)
        return await commit(each)

    party.stage.store.commit = counted
    return commits


def questions(party):
    return [call for call in party.telegram.calls if call.method == "getChatMember"]


@pytest.mark.parametrize("copy", [0, 1])
@app_story(turn_seconds=3600)
async def test_watchers_come_tap_hide_and_go_with_no_commit_and_see_each_move(party, copy):
    await party.stage.start_copy()
    await party.deal(2)
    await party.wait(1)
    commits = count_commits(party)
    pages = crowd(party, 100, copy)
    await party.wait(40)
    for page in pages:
        page.say(page.tap("move", value="fold"))
        page.say(page.tap("leave"))
        page.say({"is": "seen", "isVisible": False})
    await party.wait(1)
    assert all(page.last("done")["refusal"] for page in pages)
    for page in pages[50:]:
        page.close()
    await party.wait(1)
    assert commits == []
    await party.play("Anna Bet 10")
    assert [page.seat("Anna")["note"] for page in pages[:50]] == ["bet 10"] * 50


@app_story(turn_seconds=3600)
async def test_watchers_who_tap_join_again_while_in_line_cost_no_commit(party):
    await party.say(party.anna, "/seka seka21")
    for _ in range(6):
        await party.say(party.anna, "/addbot")
    await party.say(party.anna, "/deal")  # Until the hand ends, computers keep their seats.
    pages = crowd(party, 2)
    await party.wait(1)
    assert [await page.do("join") for page in pages] == [None] * 2
    await party.wait(1)
    commits = count_commits(party)
    assert [await page.do("join") for page in pages] == [
        f"You are number {number} in line." for number in (1, 2)
    ]
    assert commits == []


@app_story()
async def test_a_watcher_sees_how_the_table_ended(party):
    await party.deal(2)
    [page] = crowd(party, 1)
    await party.say(party.anna, "/stop")
    await party.play("Anna Bet 10, Boris Fold")
    assert (page.table["isOver"], page.seat("Anna")["chips"]) == (True, 1010)
    assert str(party.anna.id).encode() not in await party.stage.store.load(party.key)


@app_story(turn_seconds=3600)
async def test_a_watcher_who_joins_in_the_chat_is_then_known_to_be_looking(party):
    await party.stage.start_copy()
    await party.seat(2)
    await Page.open(party, party.chary, copy=1)
    await party.tap(party.chary, "Join")
    await party.wait(1)
    group = await next(iter(party.stage.copies)).groups.read(party.key)
    assert group.viewers == [party.player("Chary")]


@app_story(turn_seconds=3600)
async def test_questions_are_paced_and_pages_that_come_back_need_none(party):
    await party.deal(2)
    pages = crowd(party, 100)
    await party.wait(10)
    times = [call.time for call in questions(party)]
    assert (len(times), times[-1] - times[0] > 4.9) == (100, True)
    for page in pages:
        page.close()
        page.connect(next(iter(party.stage.copies)))
    await party.wait(1)
    assert (len(questions(party)), all(page.is_open for page in pages)) == (100, True)


@app_story(turn_seconds=3600)
async def test_whoever_has_left_the_group_is_not_let_in_by_an_old_answer(party):
    await party.deal(2)
    page = await Page.open(party, party.chary)
    page.close()
    party.chary.leave(party.group)
    await party.wait()
    page.connect(next(iter(party.stage.copies)))
    await party.wait()
    assert page.goodbye == "stranger"


@app_story(turn_seconds=3600)
async def test_a_429_holds_up_only_the_watchers_of_its_own_group(party):
    await party.deal(2)
    party.telegram.inject(Fault.flood(30), method="getChatMember")
    refused = crowd(party, 20)
    await party.wait(1)
    assert ({page.goodbye for page in refused}, len(questions(party))) == ({"unconfirmed"}, 1)
    assert all(page.is_open for page in await open_all(party, 2))

    party.use_group(party.telegram.group("Other", *party.people.values(), with_bot=True))
    await party.deal(2)
    assert (await Page.open(party, party.chary)).is_open


@app_story(turn_seconds=3600)
async def test_those_whose_turn_has_not_come_are_only_told_to_wait(party):
    await party.deal(2)
    pages = crowd(party, 200)
    await party.wait(10)
    told = {page.last("goodbye")["text"] for page in pages if not page.is_open}
    assert told == {"Connecting…"}
