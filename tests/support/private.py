"""What people see and do in their private chats with the bot, in a `Party`."""

from tests.support.party import NAMES
from tests.support.table_reader import newest_table, press, read_table


def copy_of(person):
    """The newest table in their private chat."""
    return newest_table(person.private, NAMES)


def tables_of(person):
    return [t for m in person.private.bot_messages if (t := read_table(m, NAMES))]


def sounds(party, chat):
    """The texts of all that the bot has posted there with sound, deleted since or not."""
    sent = (c for c in party.telegram.calls if c.chat_id == chat.id and c.method.startswith("send"))
    return [
        c.string("text") for c in sent if c.status == 200 and not c.flag("disable_notification")
    ]


async def write(party, person, text, **how):
    """Returns the bot's newest message there a moment later."""
    person.say(person.private, text, **how)
    await party.wait(0.3)
    return person.private.last_from_bot


async def follow(party, person, url):
    person.open_link(url)
    await party.wait(0.3)
    return person.private.last_from_bot


async def tap(party, person, label, message=None):
    answer = await person.press(message or copy_of(person).message, label)
    await party.wait(0.3)
    return answer


async def reach(party, *people):
    for person in people:
        await write(party, person, "/start")


async def quiet_table(party, *people, command="/seka quiet", topic=None):
    """The first opens it, and each goes from its board to their private chat."""
    board = await party.say(people[0], command, topic=topic)
    for person in people:
        await follow(party, person, (await party.tap(person, "Join", board)).url)
    return board


def link_of(founder):
    message = founder.private.find(lambda message: "Send this link" in message.text)
    return message.links[0]


async def club(party, founder, *friends, command="/invite"):
    await write(party, founder, command)
    for friend in friends:
        await follow(party, friend, link_of(founder))
        await tap(party, friend, "Join")
    return link_of(founder)


def mover_among(people):
    return next((p for p in people if (table := copy_of(p)) and table.moves), None)


async def move(party, people, *kinds):
    """Whoever has move buttons plays the first of these kinds that they have."""
    person = await party.telegram.until(lambda: mover_among(people), 100)
    table = copy_of(person)
    await press(person, table, next(m.button for k in kinds for m in table.moves if m.kind == k))
    await party.wait(0.3)
    return person


async def showdown(party, people):
    """Play the hand out, by the private chats alone."""
    await party.telegram.until(lambda: mover_among(people), 100)
    while mover_among(people):
        await move(party, people, "Open", "Call", "Bet", "Skip")
