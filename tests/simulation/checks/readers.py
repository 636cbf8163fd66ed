"""A private button, or a link to a seat, is of use only to the person whom it was given to."""

import json

from engine.values import replace
from tests.simulation.checks.answers import game_of
from tgbot.chat.render.private_buttons import read_table_link


class Readers:
    def __init__(self, fleet, ledger, journal):
        self._journal = journal
        self._given = {}  # to which users, by a button's data or a link's parameter
        fleet.telegram.watch(self._called)
        fleet.on_answer.append(self._answered)
        ledger.on_entry.append(self._entered)

    def _called(self, call):
        markup = json.loads(call.string("reply_markup") or "{}")
        keys = [key for row in markup.get("inline_keyboard", ()) for key in row]
        for key in keys if call.chat_id and call.chat_id > 0 else ():
            if "callback_data" in key:
                self._given.setdefault(key["callback_data"], set()).add(call.chat_id)
            elif read_table_link(_parameter(key.get("url", ""))):
                self._journal.object("readers", call.chat_id, "a forward would keep a way in")

    def _answered(self, request, answer):
        if url := answer.get("url"):
            self._given.setdefault(_parameter(url), set()).add(request.user)
        if self._is_borrowed(request):
            self._journal.figures["presses of another person's button"] += 1
            if not answer["text"].startswith(("That button is out of date", "Too quick")):
                self._object(request, f"was answered {answer['text']!r}")

    def _entered(self, entry):
        request = entry.request
        if not (request and entry.before and self._is_borrowed(request)):
            return
        old, new = entry.before, entry.after
        # Any /start makes someone who already has a seat reachable.
        is_new = entry.sender not in old.chat.people and not old.group.table_of(entry.sender)
        has_come_in = is_new and any(entry.sender in m.copies for m in new.chat.messages)
        if has_come_in or _play(old) != _play(new):
            self._object(request, f"has changed {entry.key}")

    def _is_borrowed(self, request):
        given = request.press["data"] if request.press else request.text.removeprefix("/start ")
        return request.user not in self._given.get(given, [request.user])

    def _object(self, request, text):
        self._journal.object("readers", request.user, f"another person's button or link {text}")


def _play(stored):
    """Any tap shows that a hurried player is back, whether it counts or not."""
    return [
        replace(table, sitters=tuple(replace(each, hurried=False) for each in table.sitters))
        for table in game_of(stored).tables
    ]


def _parameter(url):
    return url.partition("?start=")[2]
