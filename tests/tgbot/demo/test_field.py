"""A tournament of 24 with computers, set up as in the demo, in each of three roles."""

import pytest

from tests.support.private import follow
from tests.support.table_reader import newest_table, press
from tests.tgbot.miniapp.field import (
    STAYING_IN,
    favour,
    go_all_in,
    hold_back_other_tables,
    move,
    seat_at_last_table,
    views,
)
from tests.tgbot.miniapp.pages import Page, app_story
from tgbot.demo.launch import _PAUSE_SECONDS, _TURN_SECONDS

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("screen", ["chat", "page"])]

as_in_the_demo = app_story(turn_seconds=_TURN_SECONDS, pause_seconds=_PAUSE_SECONDS)


class Anna:
    """She plays on one screen, and stays in every hand."""

    def __init__(self, party):
        self.party, self.id, self.page = party, party.player("Anna"), None

    async def start(self, screen):
        party, anna = self.party, self.party.anna
        for text in ("/seka", "/addbot normal", "/addbot hard", "/tournament fast", "/addbot 21"):
            await party.say(anna, text)
        if screen == "page":
            self.page = await Page.open(party, anna)
            assert await self.page.do("deal") is None
            await seat_at_last_table(party, self.id)
        else:
            await party.tap(anna, "Deal", party.group.find(lambda message: message.button("Deal")))
            await seat_at_last_table(party, self.id)
            await party.wait(1)
            board = party.group.find(lambda message: "24 of 24 left" in message.text)
            assert board
            await follow(party, anna, (await party.tap(anna, "Join", board)).url)
        return self

    async def play(self, arrange):
        """To the end. `arrange` is given each hand of hers while it is in play."""
        party, serial = self.party, 0
        for _ in range(3000):
            if not (game := await party.game()).tables:
                return await party.wait(10)
            if (table := game.table_of(self.id)) and table.live_hand and table.serial != serial:
                serial = table.serial
                await arrange(table)
            await self._move()
            await party.wait(1)
        raise AssertionError("the tournament never ended")

    async def _move(self):
        if self.page:
            if self.page.moves:
                await move(self.page, *STAYING_IN)
            elif "Pass" in self.page.buttons:
                offer = next(b for b in self.page.me["buttons"] if b["label"] == "Pass")
                await self.page.do(offer["do"], value=offer.get("value", ""))
        elif copy := newest_table(self.party.anna.private, ["Anna"]):
            liked = ("Open", "Call", "All-in", "Bet", "Skip")
            buttons = [m.button for kind in liked for m in copy.moves if m.kind == kind]
            if button := next(iter(buttons), copy.button("Pass")):
                await press(self.party.anna, copy, button)

    @property
    def told(self):
        return "\n".join(message.text for message in self.party.anna.private.bot_messages)


@as_in_the_demo
async def test_the_first_one_out(party, screen):
    anna = await Anna(party).start(screen)
    await hold_back_other_tables(party)

    async def lose(table):
        await go_all_in(party, [anna.id])
        rival = next(p.id for p in table.hand.players if p.id != anna.id and not p.folded)
        await favour(party, rival)

    await anna.play(lose)
    assert "24. Anna" in party.last.text and "the chips decided" in party.last.text
    if page := anna.page:
        assert any(
            "Anna" in str(v["table"]["seats"]) for v in views(page) if v["table"].get("isPaid")
        )
        assert page.me["hint"] == "Your place: 24." and "over" in page.table["notes"][-2]
        assert page.table["venue"] == "Friday" and "left" not in page.table["about"][0]
        assert (await page.read("summary")).startswith(
            "Your place: 24.\nIt ended early, so the chips decided.\n🥇"
        )
    else:
        assert "You are out, in place 24 of 24." in anna.told and "🥇" in anna.told
    await party.tap(party.anna, "Rematch", party.last)
    assert len((await party.game()).tables[0].tournament.stacks) == 24


@as_in_the_demo
async def test_someone_who_is_moved_and_goes_on_to_win(party, screen):
    anna, labels = await Anna(party).start(screen), []

    async def win(table):
        labels.append(table.label)
        await favour(party, anna.id)

    await anna.play(win)
    assert labels[0] != 1 and labels[-1] == 1
    assert "🥇 Anna" in party.last.text and "the chips decided" not in party.last.text
    if page := anna.page:
        assert any(v["me"].get("isParting") and v["table"]["isResult"] for v in views(page))
        assert page.me["hint"] == "🥇 You have won the tournament!"
        assert len((await page.read("summary")).splitlines()) == 25
    else:
        assert "You have been moved to table 1." in anna.told and "🥇 Anna" in anna.told
