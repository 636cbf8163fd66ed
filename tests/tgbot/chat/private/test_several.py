"""One private chat, with tables of two groups, a club and its own practice."""

from tests.support.party import story
from tests.support.private import club, copy_of, follow, link_of, quiet_table, tables_of, tap, write


def at(person, name):
    return next(t for t in reversed(tables_of(person)) if f"Seka · {name}" in t.text)


async def everywhere(party):
    """Anna is to move at all four, but for the practice, where she has not chosen a rival."""
    anna, boris = party.anna, party.boris
    await club(party, anna, boris)
    for title in "Friday", "Work":
        if title == "Work":
            party.use_group(party.telegram.group(title, anna, boris, with_bot=True))
        await quiet_table(party, anna, boris)
    await write(party, anna, "/seka")
    for name in "Club", "Friday", "Work":
        await tap(party, anna, "Deal", at(anna, name).message)
        if at(boris, name).moves:
            await tap(party, boris, "Bet 10", at(boris, name).message)


async def pay(party, name):
    table = at(party.anna, name)
    await tap(party, party.anna, table.button("Call") or table.button("Bet"), table.message)


@story()
async def test_start_lists_them_and_brings_one_down(party):
    await everywhere(party)
    await pay(party, "Work")
    greeting = await write(party, party.anna, "/start")
    club_line, *others = greeting.text.partition("Your tables\n")[2].splitlines()
    assert club_line.startswith("Club") and club_line.endswith("⏰ Your move")
    assert others == ["Friday · ⏰ Your move", "Work", "Practice"]
    await tap(party, party.anna, "Friday", greeting)
    assert party.anna.private.last_from_bot is at(party.anna, "Friday").message
    assert len(tables_of(party.anna)) == 4 and at(party.anna, "Practice")


@story()
async def test_a_typed_move_asks_where_there_are_several_turns(party):
    await everywhere(party)
    banks = [at(party.anna, name).bank for name in ("Club", "Friday", "Work")]
    question = await write(party, party.anna, "/bet 40")
    assert [button.text[:4] for button in question.buttons] == ["Club", "Frid", "Work"]
    work, club_button = question.buttons[2], question.buttons[0]
    await tap(party, party.anna, work, question)
    assert "out of date" in (await tap(party, party.anna, club_button, question)).text
    now = [at(party.anna, name).bank for name in ("Club", "Friday", "Work")]
    assert question.is_deleted and now == [banks[0], banks[1], banks[2] + 40]


@story()
async def test_a_typed_move_goes_to_the_only_turn_once_however_often_it_arrives(party):
    await everywhere(party)
    await pay(party, "Club")
    await pay(party, "Work")
    before = at(party.anna, "Friday").bank
    typed = party.anna.say(party.anna.private, "40")
    await party.wait(1)
    assert at(party.anna, "Friday").bank == before + 40
    await tap(party, party.boris, "Raise 20", at(party.boris, "Work").message)
    party.telegram.redeliver(typed.update)
    await party.wait(1)
    assert at(party.anna, "Work").mover == "Anna"


@story()
async def test_a_reply_goes_to_the_table_that_it_quotes(party):
    await everywhere(party)
    before = at(party.anna, "Friday")
    await write(party, party.anna, "40", reply_to=before.message)
    assert at(party.anna, "Friday").bank == before.bank + 40


@story()
async def test_a_move_that_was_asked_about_does_not_reach_a_later_turn(party):
    await everywhere(party)
    question = await write(party, party.anna, "/bet 100")
    await pay(party, "Work")
    await tap(party, party.boris, "Raise 20", at(party.boris, "Work").message)
    await tap(party, party.anna, "Work", question)
    assert at(party.anna, "Work").mover == "Anna"
    assert party.anna.private.find(lambda message: "did not count" in message.text)


@story()
async def test_with_no_turn_a_move_says_so_and_other_commands_ask(party):
    await everywhere(party)
    for name in "Club", "Friday", "Work":
        await pay(party, name)
    assert "not your turn at any" in (await write(party, party.anna, "/fold")).text
    assert "I only deal cards" in (await write(party, party.anna, "hello")).text
    await tap(party, party.anna, "Friday", await write(party, party.anna, "/balance"))
    assert party.anna.private.last_from_bot.text == "Friday\nYou have 980 chips."
    await tap(party, party.anna, "Practice", await write(party, party.anna, "/leave"))
    assert "closed" in at(party.anna, "Practice").text


@story()
async def test_join_goes_to_the_table_where_one_has_yet_to_sit(party):
    await write(party, party.anna, "/invite")
    await write(party, party.boris, "/seka")
    await follow(party, party.boris, link_of(party.anna))
    await write(party, party.boris, "/join")
    assert [seat.name for seat in copy_of(party.anna).seats] == ["Anna", "Boris"]
