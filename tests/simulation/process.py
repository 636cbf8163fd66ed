"""One copy of the bot, which can freeze, or die at any await."""

import asyncio
import contextvars
import math

PROCESS = contextvars.ContextVar("process", default=None)
REQUEST = contextvars.ContextVar("request", default=None)


class Process:
    """Every task and timer that it starts inherits it from the context."""

    def __init__(self, fleet, name):
        self.fleet = fleet
        self.name = name
        self.tasks = {}
        self.copy = self.webhook = self.polling = None
        self.is_dead = self.is_frozen = False
        self.is_cut_off = False  # from the store, which the other copies still reach
        self.died_at = None
        self.skew = 0  # how far its machine's clock is ahead
        self.troubled_at = 0  # when the store last failed it or kept it waiting, or it died
        self.failed_at = {}  # when a commit of its last failed, by key
        self.committed_at = {}  # when it sent the last commit that the store took, by key

    @property
    def has_store(self):
        return not (self.is_cut_off or self.fleet.store_is_down)

    @property
    def is_well(self):
        return self.has_store and not (self.is_dead or self.is_frozen)

    def spawn(self, work, request=None):
        context = contextvars.Context()
        context.run(PROCESS.set, self)
        context.run(REQUEST.set, request)
        return asyncio.get_running_loop().create_task(work, context=context)

    def freeze(self):
        self.is_frozen, self.troubled_at = True, math.inf
        asyncio.get_running_loop().freeze(PROCESS, self)
        self.fleet.announce()

    def thaw(self):
        if self.is_frozen:
            self.is_frozen, self.troubled_at = False, self.fleet.world.now()
            asyncio.get_running_loop().thaw(self)
            self.fleet.announce()

    def cut_off(self, is_cut_off=True):
        self.is_cut_off = is_cut_off
        self.fleet.announce()

    def kill(self):
        self.thaw()
        self.is_dead = True
        self.died_at = self.troubled_at = self.fleet.world.now()
        self.fleet.withdraw(self)
        self.fleet.announce()
        for task in self.tasks:
            task.cancel()

    def reach(self, point):
        """Die here if a crash is due. Clean-up code of a dead copy gets no further either."""
        if not self.is_dead and self.fleet.dice.crashes(self, point):
            self.kill()
        if self.is_dead:
            raise asyncio.CancelledError


def make_task(loop, work, context=None):
    if context is None:
        # A task that a request starts belongs to the same copy, but does the request no service.
        context = contextvars.copy_context()
        context.run(REQUEST.set, None)
    task = asyncio.Task(work, loop=loop, context=context)
    if process := context.get(PROCESS):
        process.tasks[task] = None
        task.add_done_callback(process.tasks.pop)
        if process.is_dead:
            task.cancel()  # A timer of a dead copy has rung.
    return task
