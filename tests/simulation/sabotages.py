"""Ways to break the bot, each of which some check must notice. They take `monkeypatch.setattr`."""

import itertools
import logging
import re

from engine.group import arranging, bank, making_room, turns
from engine.group.commands import SetClock
from engine.group.views import GroupView
from engine.values import replace
from tests.simulation import episode, players, visitors
from tests.simulation import page as simulated_page
from tests.simulation.page import Page
from tests.support.offers import in_advance, moves_in, ticks_in
from tests.support.stage import TOKEN
from tgbot.chat.handlers import offers, runner
from tgbot.chat.handlers.request import Feedback
from tgbot.chat.outbox.calls import Calls
from tgbot.chat.outbox.chat_limit import ChatLimit
from tgbot.chat.outbox.leavers import Leavers
from tgbot.chat.outbox.reply_composer import ReplyComposer
from tgbot.chat.outbox.shared_chats import SharedChats
from tgbot.chat.outbox.table_composer import TableComposer
from tgbot.chat.render.private_buttons import Signer
from tgbot.chat.state import aside, clubs, copies, news, posts, sounds
from tgbot.chat.state.message import Role
from tgbot.chat.state.queue import Outbox
from tgbot.chat.state.record import PrivateChat
from tgbot.core import groups, presence, turn_clock
from tgbot.core.live import Live
from tgbot.core.questions import AboutHand
from tgbot.core.scheduler.uptime import Uptime
from tgbot.core.stored.audience import Audience, Watch
from tgbot.core.stored.reach import Reach
from tgbot.core.transaction import Transaction
from tgbot.miniapp import acting, drawing
from tgbot.miniapp.members import Members, Membership
from tgbot.miniapp.render import table as shared
from tgbot.play.action import Told
from tgbot.store import redis_scripts
from tgbot.store.clock import StoreClock
from tgbot.store.protocol import StoreDown
from tgbot.telegram.api.client import Api
from tgbot.telegram.intake.polling import Poller
from tgbot.telegram.overall_limit import OverallLimit
from tgbot.upkeep.leader_election import LeaderElection


def no_receipts(patch):
    patch(groups, "Receipt", lambda *_: None)


def answers_what_was_not_saved(patch):
    change = groups.Groups.change

    async def hopeful(self, key, edit, update=None, focus=None):
        try:
            return await change(self, key, edit, update, focus)
        except StoreDown:
            unsaved = self._open(key, self._cache.get(key))
            await edit(unsaved)
            return unsaved

    patch(groups.Groups, "change", hopeful)


def a_chip_out_of_thin_air(patch):
    pay = bank.pay

    def generous(draft, hand):
        draft.add_chips(hand.players[0].id, 1)
        pay(draft, hand)

    patch(bank, "pay", generous)


def _add_to_tables(patch, extra):
    table = TableComposer.table

    def longer(self, chat, noted):
        message = table(self, chat, noted)
        return replace(message, html=f"{message.html}\n{extra(chat)}")

    patch(TableComposer, "table", longer)


def posts_hidden_cards(patch):
    def cards(chat):
        hands = [table.live_hand for table in chat.group.tables if table.live_hand]
        return " ".join(hands[0].players[0].cards) if hands else ""

    _add_to_tables(patch, cards)


def posts_the_token(patch):
    _add_to_tables(patch, lambda chat: TOKEN)


def tells_the_wrong_cards(patch):
    patch(offers.words, "own_cards", lambda _, game, cards: "A♠ K♠ Q♠, 31 points")


def _answer_reviews_in_groups(patch, leak):
    """`leak` is given the button that a group should get, and a review for that hand's player."""
    post = ReplyComposer._post

    async def indiscreet(self, _, group, asked, topic, reader):
        message = await post(self, _, group, asked, topic, reader)
        if not isinstance(asked, posts.ReviewButton):
            return message
        [past] = [p for p in await group.history_around(asked.serial) if p.serial == asked.serial]
        question = posts.Coaching(AboutHand(asked.serial))
        return leak(message, await post(self, _, group, question, topic, past.hand.players[0].id))

    patch(ReplyComposer, "_post", indiscreet)
    patch(players, "_LOOKUPS", ("/review",))


def posts_a_review_in_the_group(patch):
    _answer_reviews_in_groups(patch, lambda button, review: review)


def logs_a_review(patch):
    def log(button, review):
        logging.getLogger("tgbot").warning("coached: %s", review.html)
        return button

    _answer_reviews_in_groups(patch, log)


def no_group_budget(patch):
    patch(ChatLimit, "charge", lambda *_: None)


def no_overall_budget(patch):
    async def at_once(self):
        pass

    patch(OverallLimit, "wait", at_once)


def no_fresh_clock(patch):
    patch(Uptime, "fair_start", lambda self, wait, *_: wait.since)


def each_copy_goes_by_its_own_clock(patch):
    patch(StoreClock, "now", lambda self: self._world.now())
    patch(episode, "Thumbs", lambda *_: None)  # It would object first, which ends a run.


def clock_starts_before_the_turn_is_shown(patch):
    patch(turn_clock, "SetClock", lambda table, step, now: SetClock(table, step, now and now - 10))


def leaves_old_copies(patch):
    patch(Outbox, "delete", lambda *_: None)


def draws_a_wrong_table(patch):
    _add_to_tables(patch, lambda chat: "Bank: 0")


def no_tap_guard(patch):
    run_press = runner.run_press
    patch(runner, "run_press", lambda request, data, seconds: run_press(request, data, 0))


def a_handler_raises(patch):
    patch(offers, "Feedback", lambda *_, **__: Feedback(1 / 0))


def an_admin_voids_a_hand(patch):
    patch(GroupView, "is_in_play", lambda self, table: False)


def deleting_gives_fresh_chips(patch):
    async def under_their_own_code(self, player):
        return player, await self.account(player)

    patch(Transaction, "holding", under_their_own_code)


def gives_up_on_sends(patch):
    """Each leaves a message whose send was never answered, which is allowed for after a fault."""
    call, count = Api._call, itertools.count()

    def impatient(self, method, patience, parameters):
        is_hasty = method == "sendMessage" and next(count) % 4 == 3
        return call(self, method, 0 if is_hasty else patience, parameters)

    patch(Api, "_call", impatient)


def confirms_what_is_not_saved(patch):
    patch(Poller, "_offset", lambda self: max(self._unconfirmed, default=-1) + 1)


def a_poller_answers_nothing(patch):
    async def silent(self, answer):
        pass

    patch(Poller, "_answer", silent)


def every_copy_polls(patch):
    async def take(self, only_if_unheld):
        return True

    patch(LeaderElection, "_take", take)


def _edit_commit_script(patch, old, new):
    assert old in redis_scripts.COMMIT.source
    script = redis_scripts._script(redis_scripts.COMMIT.source.replace(old, new))
    patch(redis_scripts, "COMMIT", script)


def the_lua_compares_nothing(patch):
    _edit_commit_script(patch, "(stored or '') ~= expected", "false")


def the_lua_tells_no_copy(patch):
    _edit_commit_script(patch, "watcher ~= copy", "false")


class PageOfRelease2(Page):
    """It keeps a ticked Call to itself, and sends it when it sees its turn at that price."""

    _calls_for = None  # the hand's serial, and the price

    def _order(self, order):
        if order["do"].startswith("auto"):
            is_call = order["do"] == "auto_call" and order["value"] == "on"
            self._calls_for = (self.view["table"]["serial"], order["amount"]) if is_call else None
        if order["do"] == "auto_call":
            self._tick(order["value"] == "on")
        else:
            super()._order(order)

    def _show(self, view):
        super()._show(view)
        if self._calls_for is None:
            return
        (serial, price), me = self._calls_for, view["me"]
        is_same_hand = view["table"].get("serial") == serial
        if is_same_hand and ticks_in(me)["call"] == price:
            self._tick(True)
            return
        self._calls_for = None
        if is_same_hand and ["call", price, price] in moves_in(me) and not self.pending:
            self._order(self._order_for({"do": "move", "value": "call", "amount": price}))

    def _tick(self, is_on):
        offer = in_advance(self.view["me"], "auto_call")
        offer.pop("isOn", None)
        offer |= {"isOn": True} if is_on else {}


def the_page_keeps_the_call(patch):
    patch(visitors, "Page", PageOfRelease2)


def the_server_keeps_the_tick(patch):
    played_for_mover = turns._played_for_mover

    def forgetful(draft, hand):
        sitter = hand.mover and draft.sitter(hand.mover.id)
        played = played_for_mover(draft, hand)
        if played and sitter.auto_call is not None:
            draft.put_sitter(sitter)
        return played

    patch(turns, "_played_for_mover", forgetful)


def calls_at_any_price(patch):
    played_for_mover = turns._played_for_mover

    def generous(draft, hand):
        if hand.mover and (sitter := draft.sitter(hand.mover.id)).auto_call is not None:
            draft.put_sitter(replace(sitter, auto_call=turns.call_price(hand, hand.turn)))
        return played_for_mover(draft, hand)

    patch(turns, "_played_for_mover", generous)


def a_tick_cannot_be_taken_back(patch):
    carry_out = acting.carry_out

    async def deaf(_, change, actor, choice):
        return Told() if choice.value == "off" else await carry_out(_, change, actor, choice)

    patch(acting, "carry_out", deaf)


def orders_have_no_receipts(patch):
    fresh = itertools.count(1)
    patch(acting, "request_id", lambda reader, order: -next(fresh))


def sends_another_players_cards(patch):
    own_part = drawing.own_part

    def of_the_first_seat(_, group, scene, player, *more):
        hand = scene.view and scene.view.hand
        return own_part(_, group, scene, hand.players[0].id if hand else player, *more)

    patch(drawing, "own_part", of_the_first_seat)


def shows_a_seats_cards(patch):
    scene_at = shared.shared_part_at

    def indiscreet(_, group, *where):
        drawn = scene_at(_, group, *where)
        hands = [table.live_hand for table in group.group.tables if table.live_hand]
        cards = " ".join(hands[0].players[0].cards) if hands else ""
        return replace(drawn, json=drawn.json[:-1] + f',"debug":"{cards}"}}'.encode())

    patch(drawing, "shared_part_at", indiscreet)


def admits_strangers(patch):
    async def recall(self, group, user):
        return Membership.YES

    patch(Members, "recall", recall)


def trusts_a_silent_copy(patch):
    """A page that leaves a frozen copy at once would make up for it, so these are slow to."""
    patch(simulated_page, "_SILENT", 30)
    patch(presence, "_give_up_on", lambda change, audience, copy: audience.copies.pop(copy))


def commits_a_watchers_tap(patch):
    patch(acting, "_is_watcher", lambda group, actor: False)


def leases_for_watchers(patch):
    before_commit = Live.before_commit

    def noting(self, change):
        due = before_commit(self, change)
        if change.key in self._shown:
            audience = change.document.audience = change.document.audience or Audience()
            audience.copies.setdefault(self._groups.copy, Watch(change.now + 18))
        return due

    patch(Live, "before_commit", noting)


def commits_when_a_page_opens(patch):
    open_group = Live.open

    def noisy(self, key):
        open_group(self, key)
        self._begin_renewal(key, self._shown[key])

    patch(Live, "open", noisy)


def draws_a_wrong_bank(patch):
    encode = shared._encode
    patch(shared, "_encode", lambda table: encode(table | {"bank": 1}))


def _edit_copies(patch, edit):
    copy = TableComposer.copy

    def edited(self, group, noted, player):
        return edit(copy(self, group, noted, player), group, noted)

    patch(TableComposer, "copy", edited)


def posts_another_players_cards(patch):
    def of_the_first_seat(message, group, noted):
        table = None if noted.final else group.group.table(noted.table)
        cards = " ".join(table.hand.players[0].cards) if table and table.hand else ""
        return replace(message, html=re.sub("(?<=Your cards: ).*", cards, message.html))

    _edit_copies(patch, of_the_first_seat)


def signs_for_any_reader(patch):
    tail = Signer._tail
    patch(Signer, "_tail", lambda self, body: tail(self._replace(reader=0), body))
    patch(episode, "Secrecy", lambda *_: logging.NullHandler())  # It may object first.


def a_seat_outlasts_leaving(patch):
    async def never(self, chat, user, is_edit):
        return False

    patch(Leavers, "has_left", never)


def a_club_keeps_those_who_are_removed(patch):
    patch(clubs, "_is_dealt_in", lambda table, player: True)


def rings_without_end(patch):
    patch(sounds, "may_sound", lambda *_: True)


def keeps_spent_calls(patch):
    delete = Calls._delete

    async def only_in_groups(self, user, chat, message):
        if not user:
            await delete(self, user, chat, message)

    patch(Calls, "_delete", only_in_groups)


def draws_a_wrong_copy(patch):
    _edit_copies(patch, lambda m, *_: replace(m, html=m.html.replace("Bank: ", "Bank: 1")))


def a_copy_starts_the_clock_unsent(patch):
    patch(copies, "is_shown", lambda *_: True)


def waits_for_a_failing_chat(patch):
    patch(PrivateChat, "works", lambda self, now: self.reach is not Reach.BLOCKED)


def each_group_ignores_the_others_429(patch):
    patch(SharedChats, "pause", lambda *_: None)


def _after_each_move(patch, deed):
    move = arranging._move

    def moved(draft, sitter, source, target):
        move(draft, sitter, source, target)
        deed(draft, sitter)

    patch(arranging, "_move", moved)


def a_move_shifts_a_chip(patch):
    """The field's total stays right, so no audit would notice."""

    def shift(draft, sitter):
        draft.add_chips(sitter.player, 1)
        draft.add_chips(draft.table.seated()[0].player, -1)

    _after_each_move(patch, shift)


def a_move_loses_its_player(patch):
    def lose(draft, sitter):
        others = tuple(each for each in draft.table.sitters if each.player != sitter.player)
        draft.table = replace(draft.table, sitters=others)

    _after_each_move(patch, lose)


def takes_a_seat_too_soon(patch):
    patch(making_room, "HANDS_TO_SIT_OUT", 0)


def moves_players_in_silence(patch):
    patch(news, "tell", lambda *_: None)


def every_table_has_a_board(patch):
    def cast(chat, message, view, table):
        message.role = Role.BOARD if table.label else Role.ALONE

    patch(aside, "_cast", cast)
