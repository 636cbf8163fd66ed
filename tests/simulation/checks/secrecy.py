"""No card is public until it is shown, none is told to another player, and the token never.

That holds for the chat, the answers to presses, the log, and every frame that a page is sent.
Someone who has never been in the group is sent nothing of its tables. A private chat is told its
own person's cards, of the hand that heads the message, and no others. What the coach says is
never in a group or the log.

Pictures are not read. They are drawn from the rules and from records, which hold no unshown card.
"""

import json
import logging
import re
from collections import defaultdict

from engine.games import GAMES
from tests.support.stage import TOKEN
from tgbot.core.screens import player_id

_CARD = re.compile(r"(?:10|[6-9JQKA])[♠♥♦♣]")
_HAND = re.compile(r"hand (\d+)")
_OWN_CARDS = re.compile(r"^Your cards: .*", re.M)
_SHOWN_LATE = re.compile(r'shows the last hand: [^"]*')
_VERDICT = re.compile(r"Better: |found no mistake|I would play|most frequent mistake")
_EXAMPLES = [example for game in GAMES.values() for example in game.examples]
_SECRET = TOKEN.partition(":")[2]


class Secrecy(logging.Handler):
    def __init__(self, fleet, network, ledger, journal):
        super().__init__()
        self._ledger = ledger
        self._journal = journal
        self._shown = defaultdict(set)  # by chat id and hand number
        self._held = defaultdict(set)  # by key, hand number and player; a wipe repeats numbers
        fleet.telegram.watch(self._called)
        fleet.on_answer.append(self._answered)
        network.on_frame.append(self._sent)
        ledger.on_entry.append(self._entered)

    def emit(self, record):
        text = record.getMessage()
        if _SECRET in text or _CARD.search(text) or _VERDICT.search(text):
            self._journal.object("secrecy", "log", text)

    def _entered(self, entry):
        """Whoever taps Show cards on a hand that is over gives up the secret of their own."""
        key, request = entry.key, entry.request
        for table in entry.after.group.tables:
            for player in table.hand.players if table.hand else ():
                self._held[key, table.serial, player.id].add(frozenset(player.cards))
        for past in entry.ended:
            self._hand_ended(key, past)
        if request and request.press and request.action == "show":
            table, hand = (int(part or 0) for part in request.press["data"].split(":")[1:3])
        elif request and request.action == "show":
            table, hand = request.frame["table"], request.frame["hand"]
        else:
            return
        if cards := self._ledger.dealt[key].get((table, hand), {}).get(entry.sender):
            self._shown[key, self._ledger.serials[key, table, hand]].add(frozenset(cards))

    def _hand_ended(self, key, past):
        stayed = [seat for seat, player in enumerate(past.hand.players) if not player.folded]
        duellists = [seat for duel in past.hand.duels for seat in (duel.asker, duel.rival)]
        for seat in duellists + (stayed if len(stayed) > 1 else []):
            self._shown[key, past.serial].add(frozenset(past.hand.shown.get(seat, ())))

    def _called(self, call):
        if call.chat_id is None:
            return
        text = call.string("text") + call.string("caption") + call.string("reply_markup")
        if _VERDICT.search(text):
            self._journal.figures["messages from the coach"] += 1
            if call.chat_id < 0:
                self._journal.object("secrecy", call.chat_id, f"a verdict in a group: {text!r}")
        if "document" in call.files:
            proof = json.loads(call.files["document"].content)
            if "game" in proof and proof["deck"] == list(GAMES[proof["game"]].deck):
                del proof["deck"]  # It says only which cards the game has.
            text += json.dumps(proof, ensure_ascii=False)
        keys, headings = [str(call.chat_id), self._ledger.key_of(call.chat_id)], 1
        if call.chat_id > 0 and (named := self._ledger.keys_calling(call)):
            keys, headings = [*named, *(str(self._ledger.room_of(k).chat.id) for k in named)], 2
        number = _HAND.search("\n".join(text.split("\n")[:headings]))
        hand = number and int(number[1])
        if call.chat_id > 0 and (own := _OWN_CARDS.search(text)):
            self._journal.figures["private messages with their reader's cards"] += 1
            held = (self._held[key, hand, player_id(key, call.chat_id)] for key in keys)
            if not any(frozenset(_CARD.findall(own[0])) in each for each in held):
                self._journal.object("secrecy", call.chat_id, f"not the reader's: {text!r}")
            text = text.replace(own[0], "")
        self._require_public(call.chat_id, keys, hand, text)

    def _sent(self, page, frame, text):
        key, hand = page.room.key, None
        self._journal.figures["frames"] += 1
        if frame["is"] != "goodbye" and page.person.id not in page.room.chat.members:
            self._journal.object("secrecy", page.name, f"a stranger was sent {text!r}")
        if frame["is"] == "view":
            table = frame["table"]
            hand = table.get("serial", 0)
            if own := frame["me"].get("hand"):
                dealt = self._ledger.dealt[key][table["id"], table["hand"]].get(page.player, ())
                if sorted(own["cards"]) != sorted(dealt):
                    self._journal.object("secrecy", page.name, f"{own} is not the reader's hand")
            text = json.dumps([table, frame["me"] | {"hand": None}], ensure_ascii=False)
            for late in _SHOWN_LATE.findall(text):
                before = self._ledger.serials[key, table["id"], table["hand"] - 1]
                self._require_public(page.name, [key], before, late)
                text = text.replace(late, "")
        elif frame["is"] == "sheet":
            text = "\n".join("".join(runs) for lines in frame["blocks"] for runs in lines)
            number = _HAND.search(text.partition("\n")[0])
            hand = number and int(number[1])
        self._require_public(page.name, [key], hand, text)

    def _require_public(self, where, keys, hand, text):
        if _SECRET in text:
            self._journal.object("secrecy", where, "the token was posted")
        if not _CARD.search(text):
            return
        if hand is None:  # the rules
            for example in (*_EXAMPLES, "The 6♣ is the joker", "The 7♣ is the joker"):
                text = text.replace(example, "")
        cards = _CARD.findall(text)
        for at in range(0, len(cards), 3):
            if not any(frozenset(cards[at : at + 3]) in self._shown[key, hand] for key in keys):
                self._journal.object("secrecy", where, f"unshown cards in {text!r}")

    def _answered(self, request, answer):
        press, cards = request.press, _CARD.findall(answer["text"])
        key = self._ledger.key_of(request.pressed_for)
        if _SECRET in answer["text"]:
            self._journal.object("secrecy", key, "the token was in an answer")
        if cards:
            _action, table, hand, _rest = press["data"].split(":", 3)
            dealt = self._ledger.dealt[key].get((int(table), int(hand)), {})
            if sorted(cards) != sorted(dealt.get(player_id(key, request.user), ())):
                self._journal.object("secrecy", key, f"{cards} are not the presser's cards")
