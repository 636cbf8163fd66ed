"""A call's way through the API: the log, flood limits, injected faults, then the method."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable, Mapping
from inspect import iscoroutine
from typing import Any

import msgspec

from tgbot.simulator.calls import Call, Upload
from tgbot.simulator.errors import ApiError, mistake
from tgbot.simulator.faults import Fault, Injection
from tgbot.simulator.flood import FloodControl
from tgbot.simulator.methods import Method
from tgbot.simulator.presses import TOO_OLD
from tgbot.simulator.world import World


class Gateway:
    def __init__(
        self, world: World, methods: dict[str, Method], flood: FloodControl, calls_kept: int | None
    ) -> None:
        self.calls: deque[Call] = deque(maxlen=calls_kept)
        self.injections: list[Injection] = []
        self.watchers: list[Callable[[Call], None]] = []
        self._world = world
        self._methods = methods
        self._flood = flood

    async def call(
        self,
        name: str,
        params: Mapping[str, Any],
        files: Mapping[str, Upload],
        *,
        in_webhook_response: bool = False,
    ) -> tuple[int, bytes]:
        method = self._methods.get(name.lower())
        now = self._world.clock()
        call = Call(now, method.name if method else name, params, files, in_webhook_response)
        with contextlib.suppress(ValueError):
            call.chat_id = int(call.string("chat_id"))
        self.calls.append(call)
        try:
            result = await self._run(self._admit(method, call), call)
        except ApiError as error:
            call.status, call.error = error.status, error.description
            # Only a late answer is an error that a bot can afford never to hear of.
            if error.blame or (in_webhook_response and not error.description.endswith(TOO_OLD)):
                call.warnings.append(error.description)
            return error.status, error.body()
        else:
            call.status = 200
            return 200, msgspec.json.encode({"ok": True, "result": result})
        finally:
            self._report(call)

    async def run_webhook_response(self, body: bytes) -> None:
        try:
            params = msgspec.json.decode(body or b"{}", type=dict[str, Any])
        except ValueError:
            self._world.violations.append(f"unreadable webhook response: {body[:100]!r}")
            return
        if "method" in params:
            await self.call(str(params.pop("method")), params, {}, in_webhook_response=True)

    def _admit(self, method: Method | None, call: Call) -> Method:
        if method is None:
            raise ApiError(404, "Not Found: method not found", blame=True)
        if call.in_webhook_response and not method.fits_webhook_response:
            raise mistake("the method can't be called in a webhook response")
        for name in (*call.params, *call.files):
            if name not in method.parameters and f"attach://{name}" not in str(call.params):
                call.warnings.append(f'unknown parameter "{name}"')
        # Limits judge a call as it arrives: a delay that we inject must not make a flood.
        if call.chat_id is not None and method.writes_to_chat:
            self._flood.check_block(call, call.chat_id)
            if method.spends_budget:
                self._flood.spend(call, call.chat_id)
        return method

    async def _run(self, method: Method, call: Call) -> Any:
        fault = None if call.in_webhook_response else self._choose_fault(call)
        if fault is None:
            return await _apply(method, call)
        self._world.changes.announce()
        if fault.seconds_before:
            await asyncio.sleep(fault.seconds_before)
        result = None
        if fault.applies:
            self._world.presses.excuse_repeat(call)
            result = await _apply(method, call)
        if fault.seconds_after:
            await asyncio.sleep(fault.seconds_after)
        if (failure := fault.failure) is None:
            return result
        # A guess: a wait that a question has earned does not hold up the chat's messages.
        wait = failure.parameters.get("retry_after") if method.writes_to_chat else None
        if call.chat_id is not None and wait:
            self._flood.block(call.chat_id, self._world.clock() + wait)
        # One fault may strike many times, and its traceback would grow with each.
        raise failure.with_traceback(None)

    def _choose_fault(self, call: Call) -> Fault | None:
        self.injections = [each for each in self.injections if not each.is_spent]
        return next(filter(None, (each.fault_for(call) for each in self.injections)), None)

    def _report(self, call: Call) -> None:
        for warning in call.warnings:
            chat = "" if call.chat_id is None else f" to {call.chat_id}"
            way = " in a webhook response" if call.in_webhook_response else ""
            self._world.violations.append(f"{call.method}{chat}{way}: {warning}")
        for watcher in self.watchers:
            watcher(call)
        self._world.changes.announce()


async def _apply(method: Method, call: Call) -> Any:
    result = method.run(call)
    return await result if iscoroutine(result) else result
