"""Everything that goes wrong: with single calls, with the hosts, in groups and in private."""

import asyncio
import math
from collections import deque
from contextlib import contextmanager

from tests.simulation.fleet import Dice
from tgbot.simulator import Fault

LATEST_LANDING = 30
"""Seconds after which a call that hangs has either been carried out or is lost."""

_STORE_FAULTS = ("refused", "reply lost", "lands late", "slow")
_ROUTINE = ("claim", "time", "getWebhookInfo")
_FAR = 0.1
_SKEWS = (-120, -30, -3, 0, 3, 30, 120)


class Trouble(Dice):
    """Each seed draws its own mix, so that some dwell on one kind and others pile them up."""

    def __init__(self, fleet, network, rooms, homes, plan, rng, journal):
        self._fleet = fleet
        self._network = network
        self._rooms = rooms
        self._homes = homes
        self._copies = plan.copies
        self._rng = rng
        self._journal = journal
        self._is_on = False
        self._busy = set()
        self._updates = deque(maxlen=200)
        self._crash_rate, self._store_rate, self._api_rate, self._delivery_rate = (
            usual * rng.choice((0, 1, 1, 3)) for usual in (0.0012, 0.003, 0.025, 0.015)
        )
        self._gap = rng.choice((40, 80, 200))
        # A group's commits go one at a time, so a far store cannot keep up with a crowd.
        fleet.store_round_trip = rng.choice((0, 0, 0.02, 0.02 if plan.crowd else _FAR))
        if fleet.store_round_trip == _FAR:
            journal.fault("store far away", seconds=math.inf)
        fleet.dice = self
        fleet.telegram.inject(self._api_fault, times=None)
        self._drop_rate = rng.choice((0.003, 0.01, 0.02))  # of a page, in a second
        self._tasks = None
        network.on_tap.append(self._drop_after_tap)

    async def run(self, seconds, dwells_on=None):
        """Returns when all that it broke works again. It may dwell on one event, by its name."""
        self._is_on = True
        events = (
            *(self._store_outage, self._downtime, self._telegram_outage, self._restart),
            *(self._freeze, self._freeze, self._slow_store, self._set_clock, self._crowd),
            *(self._mute, self._remove, self._close_topic, self._close_topic, self._close_general),
            *(self._cut_off, self._cut_off, self._hang_group),
            *(self._delete, self._delete, self._upgrade, self._upgrade),
        )
        if self._homes:
            events += (self._block, self._hang_private, self._delete_copy, self._leave) * 3
            self._gap *= 0.6
        if dwells_on:
            events, self._gap = [getattr(self, f"_{dwells_on}")], 10
        end = self._fleet.world.now() + seconds
        async with asyncio.TaskGroup() as tasks:
            self._tasks = tasks
            tasks.create_task(self._drop_pages())
            tasks.create_task(self._supervise())
            tasks.create_task(self._repeat_updates())
            while (left := end - self._fleet.world.now()) > 0.01:
                await asyncio.sleep(min(left, self._rng.expovariate(1 / self._gap)))
                tasks.create_task(self._once(self._rng.choice(events)))
            self._is_on = False
        while len(self._fleet.processes) < self._copies:
            await self._fleet.start_copy()

    @contextmanager
    def one_private_chat_failing(self):
        """Gives its id. All else works, so no other place has any excuse."""
        if not (homes := self._busy_homes()):
            yield None
            return
        chat = self._rng.choice(homes).chat
        fault = self._rng.choice((_swallow(), Fault.server_error(), Fault.flood(40)))
        with self._journal.lasting("one private chat fails", chat=chat.id):
            failing = self._fleet.telegram.inject(fault, chat=chat, times=None)
            yield chat.id
            failing.stop()

    def crashes(self, process, point):
        # Sweeps and probes are most of the calls, and the least interesting places to die.
        if not self._strikes(self._crash_rate * (0.1 if point.endswith(_ROUTINE) else 1)):
            return False
        self._journal.note(process.name, f"dies {point}")
        self._journal.fault("crash " + " ".join(point.split()[:2]), process.name)
        return True

    def store_fault(self, process, operation, arguments):
        if not self._strikes(self._store_rate * (0.1 if operation in _ROUTINE else 1)):
            return None
        fault = self._rng.choice(_STORE_FAULTS)
        seconds = 8 if fault == "lands late" else 2
        self._journal.fault(f"store {fault}", f"{process.name} {operation}", seconds=seconds)
        return fault

    def loses_news(self, process):
        if is_lost := self._strikes(self._store_rate):
            self._journal.fault("news lost", process.name)
        return is_lost

    def skew(self):
        if skew := self._rng.choice(_SKEWS):
            self._journal.fault("clock wrong", f"by {skew}")
        return skew

    def delivery_fault(self):
        if not self._strikes(self._delivery_rate):
            return None
        fault = self._rng.choice(("delayed", "response lost"))
        self._journal.fault(f"update {fault}", seconds=1.5)
        return fault

    def _api_fault(self, call):
        rng = self._rng
        if self._fleet.telegram_is_down:
            return rng.choice((Fault.bad_gateway(), _swallow()))
        if not self._strikes(self._api_rate * (1 if call.chat_id else 0.2)):
            return None
        faults = {
            "api 5xx": rng.choice((Fault.server_error(), Fault.bad_gateway())),
            "api 5xx that succeeded": Fault.bad_gateway(applies=True),
            "api time-out": _swallow(),
            "api time-out that succeeded": Fault.apply_then_hang(12),
            "api call lands late": Fault.hang(rng.uniform(1, LATEST_LANDING)),
        }
        if call.method.startswith(("send", "edit", "delete")):
            faults["api 429"] = Fault.flood(rng.choice((1, 5, 15, 40)))
        kind = rng.choice(list(faults))
        seconds = faults[kind].seconds_before + faults[kind].seconds_after
        self._journal.fault(kind, call.method, call.chat_id, seconds)
        return faults[kind]

    def _strikes(self, rate):
        return self._is_on and self._rng.random() < rate

    async def _supervise(self):
        while self._is_on:
            await asyncio.sleep(self._rng.uniform(1, 8))
            if len(self._fleet.processes) < self._copies and self._downtime not in self._busy:
                await self._fleet.start_copy()

    async def _repeat_updates(self):
        telegram = self._fleet.telegram
        enqueue = telegram.updates.on_arrival

        def arrive(parcel):
            if enqueue:
                enqueue(parcel)
            if not parcel.is_repeat:
                self._updates.append(parcel.update)
                # A poll gives updates in order, so a double cannot overtake those before it.
                if not self._fleet.polls and self._strikes(self._delivery_rate):
                    self._journal.fault("update doubled")
                    telegram.redeliver(parcel.update)

        telegram.updates.on_arrival = arrive
        while self._is_on:
            await asyncio.sleep(1)
            old = [each for each in self._updates if each.confirmed or not self._fleet.polls]
            if old and self._strikes(self._delivery_rate):
                self._journal.fault("update repeated later")
                telegram.redeliver(self._rng.choice(old))

    async def _drop_pages(self):
        while self._is_on:
            await asyncio.sleep(1)
            for page in self._network.pages:
                if self._strikes(self._drop_rate):
                    self._tasks.create_task(self._drop(page, 0))

    def _drop_after_tap(self, page, request):
        """The order is lost, or its answer is, or the page misses what comes of it."""
        if self._strikes(self._drop_rate * (20 if request.action == "auto_call" else 5)):
            self._tasks.create_task(self._drop(page, self._rng.uniform(0, 0.5)))

    async def _drop(self, page, delay):
        await asyncio.sleep(delay)
        if not (page.is_offline or page.is_over):
            with self._journal.lasting("page drops", page.name, page.room.key):
                page.go_offline(is_noticed=self._rng.random() < 0.6)
                await asyncio.sleep(self._rng.choice((1, 5, 15, 30)) * self._rng.uniform(0.5, 1.5))
                page.go_online()

    async def _once(self, event):
        """Two outages of a kind never overlap, so the end of one cannot cut the other short."""
        if event not in self._busy:
            self._busy.add(event)
            await event(self._rng.choice(self._rooms))
            self._busy.remove(event)

    async def _a_while(self):
        await asyncio.sleep(self._rng.choice((3, 10, 30, 90)) * self._rng.uniform(0.5, 1.5))

    async def _outage(self, kind, flag):
        with self._journal.lasting(kind):
            setattr(self._fleet, flag, True)
            self._fleet.announce()
            await self._a_while()
            setattr(self._fleet, flag, False)
            self._fleet.announce()

    async def _store_outage(self, room):
        await self._outage("store outage", "store_is_down")

    async def _telegram_outage(self, room):
        await self._outage("Telegram outage", "telegram_is_down")

    async def _downtime(self, room):
        with self._journal.lasting("every copy down"):
            await self._fleet.kill_copies()
            await self._a_while()

    async def _restart(self, room):
        if self._fleet.processes:
            process = self._rng.choice(self._fleet.processes)
            with self._journal.lasting("copy stopped", process.name):
                await self._fleet.stop_copy(process)

    async def _freeze(self, room):
        if self._fleet.processes:
            process = self._rng.choice(self._fleet.processes)
            with self._journal.lasting("copy frozen", process.name):
                process.freeze()
                await self._a_while()
                process.thaw()

    async def _cut_off(self, room):
        if self._fleet.processes:
            process = self._rng.choice(self._fleet.processes)
            with self._journal.lasting("copy cut off", process.name):
                process.cut_off()
                await self._a_while()
                process.cut_off(False)

    async def _slow_store(self, room):
        await self._outage("store crawls", "store_is_slow")

    async def _set_clock(self, room):
        if self._fleet.processes:
            self._rng.choice(self._fleet.processes).skew = self.skew()

    async def _crowd(self, room):
        """Strangers ask for many times more greetings than the overall limit allows."""
        self._journal.fault("crowd of strangers")
        for _ in range(min(300, 30 * self._fleet.settings.global_rate)):
            stranger = self._fleet.telegram.user("Stranger")
            stranger.say(stranger.private, "/start")
            await asyncio.sleep(self._rng.uniform(0, 0.02))

    async def _hang_group(self, room):
        telegram = self._fleet.telegram
        with self._journal.lasting("one group hangs", chat=room.key):
            hang = telegram.inject(Fault.hang(LATEST_LANDING), chat=room.chat, times=None)
            await self._a_while()
            hang.stop()

    def _busy_homes(self):
        now = self._fleet.world.now()
        newest = ((home, home.chat.last_from_bot) for home in self._homes)
        return [home for home, message in newest if message and message.date > now - 60]

    async def _hang_private(self, room):
        if homes := self._busy_homes():
            await self._hang_group(self._rng.choice(homes))

    async def _block(self, room):
        if homes := self._busy_homes():
            home = self._rng.choice(homes)
            with self._journal.lasting("bot blocked", chat=home.key):
                home.owner.block_bot()
                await self._a_while()
                home.barred.update(home.chat.bot_messages)
                home.owner.unblock_bot()

    async def _delete_copy(self, room):
        if homes := self._busy_homes():
            home = self._rng.choice(homes)
            self._journal.fault("table deleted", (message := home.chat.last_from_bot).id, home.key)
            home.deleted[message] = self._fleet.world.now()
            home.owner.delete(message)

    async def _leave(self, room):
        """They go on tapping whatever their private chat has kept."""
        person, silently = self._rng.choice(room.people[1:]), self._rng.random() < 0.5
        kind = "member leaves silently" if silently else "member leaves"
        with self._journal.lasting(kind, person.id, room.key):
            room.absent[person] = room.last_left[person] = self._fleet.world.now()
            person.leave(room.chat, silently=silently)
            await asyncio.sleep(self._rng.uniform(20, 200))
            person.join(room.chat)
            del room.absent[person]

    async def _delete(self, room):
        if message := room.table_message(self._rng.choice(room.topics)):
            self._journal.fault("table deleted", message.id, room.key)
            room.deleted[message] = self._fleet.world.now()
            room.owner.delete(message)

    async def _upgrade(self, room):
        basic = [r for r in self._rooms if r.chat.type == "group" and r.chat.bot_status == "member"]
        if basic:
            room = self._rng.choice(basic)
            self._journal.fault("group upgraded", chat=room.key)
            room.upgraded_at = self._fleet.world.now()
            room.owner.upgrade(room.chat, new_chat_first=self._rng.random() < 0.5)

    async def _mute(self, room):
        await self._bar(room, "bot muted", room.owner.mute_bot, room.owner.unmute_bot)

    async def _remove(self, room):
        await self._bar(room, "bot removed", room.owner.remove_bot, room.owner.add_bot)

    async def _bar(self, room, kind, shut_out, let_in):
        if room.chat.bot_status == "member":
            with self._journal.lasting(kind, chat=room.key):
                shut_out(room.chat)
                await self._a_while()
                room.barred.update(room.chat.bot_messages)
                let_in(room.chat)

    async def _close_general(self, room):
        if forum := self._forum():
            await self._close(forum, None)

    async def _close_topic(self, room):
        if forum := self._forum():
            place = self._rng.randrange(1, len(forum.topics))
            if self._rng.random() < 0.3:
                await self._delete_topic(forum, place)
            else:
                await self._close(forum, forum.topics[place])

    def _forum(self):
        return next((room for room in self._rooms if room.chat.is_forum), None)

    async def _close(self, room, topic):
        with self._journal.lasting("topic closed", topic or "General", room.key):
            room.owner.close_topic(room.chat, topic)
            await self._a_while()
            room.barred.update(m for m in room.chat.bot_messages if m.topic == topic)
            room.owner.reopen_topic(room.chat, topic)

    async def _delete_topic(self, room, place):
        """Its players go on in a new one."""
        topic, chat, now = room.topics[place], room.chat, self._fleet.world.now()
        self._journal.fault("topic deleted", topic, room.key)
        room.deleted |= {message: now for message in chat.bot_messages if message.topic == topic}
        room.topics_deleted[topic] = now
        room.owner.delete_topic(chat, topic)
        await self._a_while()
        room.topics[place] = room.owner.create_topic(chat, "Green")


def _swallow():
    """The call is never carried out, and its caller gives up before the answer."""
    return Fault(Fault.bad_gateway().failure, seconds_before=12)
