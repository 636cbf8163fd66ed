"""Keep the chat's record in step with the game."""

import hashlib
from collections.abc import Container

from engine.computer.names import computer_name
from engine.group.commands import Ending
from engine.group.events import (
    CardsShown,
    CutsLost,
    DealtOn,
    HandEnded,
    KnockedOut,
    LeftWaiting,
    Moved,
    SeasonBegan,
    Seated,
    StepEnded,
    TableClosed,
    TableOpened,
    Unseated,
)
from engine.group.record import TableRecord
from engine.group.views import GroupView, recorded_table
from engine.hand.record import HandRecord
from engine.hand.views import recorded_view
from engine.rules import Quiet
from engine.values import replace
from tgbot.chat.state import invitations, news, people, standing
from tgbot.chat.state.message import HandMessage, Position, Role
from tgbot.chat.state.posts import Cause, Chart, CutsVoid, Notice, SeasonEnd, Showdown, Summary
from tgbot.chat.state.record import Chat
from tgbot.chat.state.scrolling import may_be_buried
from tgbot.chat.state.upgrades import chat_to_2, chat_to_3
from tgbot.core.screens import (
    Event,
    Forgotten,
    NightEnded,
    Piece,
    Reached,
    Reading,
    ScreenData,
    SeasonEnded,
    Wiped,
)
from tgbot.core.stored.formats import Format
from tgbot.host.world import World
from tgbot.play.text.tournaments import is_played_out
from tgbot.store.protocol import Unreadable

_MOST_FINAL_MESSAGES = 12  # and one for each open table
_GREAT_HAND_BEATS = 0.98
_BIG_BANK_MINIMUMS = 50
_HANDS_BETWEEN_PICTURES = 3


def chat_of(group: Reading) -> Chat:
    """Ask again after each command: that is when the record catches up with it."""
    return group.stored_by(CHAT)


def _new(key: str, world: World) -> Chat:
    return Chat(int(key), secret=world.entropy(16))


def _check(chat: Chat, view: GroupView) -> None:
    if list(view.tables) != sorted([m.table for m in chat.messages if m.final is None]):
        raise Unreadable("its tables and messages do not match")


def _follow(chat: Chat, event: Event, now: float) -> None:
    match event:
        case StepEnded(table):
            message = chat.message_of(table)
            chat.outbox.delete(message.questions.prompt_message)
            for player, copy in message.copies.items():
                chat.people[player].outbox.delete(copy.prompt)
            message.end_step()
            message.position.repost |= may_be_buried(chat, message, now, is_result=False)
        case TableOpened(table, place, is_extra=True):
            chat.messages.append(HandMessage(table, 1, place, is_quiet=True, role=Role.UNSEEN))
        case Seated() | Unseated() | LeftWaiting() | Moved() | KnockedOut():
            news.tell(chat, event, now)
        case TableOpened(table, place, is_tournament):
            chat.messages.append(HandMessage(table, 1, place))
            invitations.notify(chat, Cause.TOURNAMENT if is_tournament else Cause.TABLE, place, now)
        case HandEnded():
            _hand_ended(chat, event, now)
        case CardsShown(table, number, _, seat, cards):
            chat.unshelve()
            old = chat.find_message(table, number)
            if old and old.final and old.final.hand:
                old.final = replace(old.final, hand=old.final.hand.showing(seat, cards))
                old.spoil()
            elif old and old.is_aside and not old.is_quiet:
                old.board += 1
                old.delivery.spoil()
        case CutsLost(table):
            chat.outbox.reply(CutsVoid(), now, chat.message_of(table).topic)
        case DealtOn(record, by_press):
            _dealt_on(chat, record, by_press)
        case TableClosed():
            _closed(chat, event)
        case NightEnded():
            _sum_up(chat, event, now)
        case SeasonBegan():
            chat.outbox.reply(SeasonEnd(()), now, None)
        case SeasonEnded(champions, podium):
            unsaid = [reply for reply in chat.outbox.replies if reply.post == SeasonEnd(())]
            chat.outbox.drop(unsaid)
            chat.outbox.reply(SeasonEnd(champions, podium, is_late=not unsaid), now, None)
        case Forgotten():
            _forget(chat, event, now)
        case Reached():
            people.note_reach(chat, event)
        case Wiped():
            _wipe(chat)


def _closed(chat: Chat, closed: TableClosed) -> None:
    table = closed.record.id
    if closed.place is None:  # A table that has lost its topic may come to General now.
        for message in chat.messages:
            message.delivery.strand(None)
    chat.sounds.pop(table, None)
    _stop_showing(chat, chat.message_of(table), in_copies=True)
    if closed.record.refunded:
        _stop_showing(chat, chat.message_of(table), in_copies=False)
    for person in chat.people.values():
        if person.invitation and person.invitation[1] == table:
            invitations.withdraw_private(person)
    message = chat.message_of(table)
    _finish(chat, message, closed.record)
    if closed.is_extra:  # What is left of its game has a message of its own.
        message.is_aside, message.role = True, Role.UNSEEN


def _sum_up(chat: Chat, ended: NightEnded, now: float) -> None:
    closed, record, night = ended.closed, ended.closed.record, ended.night
    message = chat.find_message(record.id, record.number)
    is_quiet = message is not None and message.is_quiet
    rung = record.tournament.rung if record.tournament else None
    chart = Chart(record.id, night, record.tournament is not None, rung)
    summary = Summary(
        record.id,
        night,
        closed.limits,
        record.tournament,
        closed.places,
        record.ending is Ending.WON,
        record.rules.game_key,
        closed.computers,
        is_quiet and not (record.tournament and record.tournament.entrants),  # by its size alone
        is_played_out(recorded_table(record)),
    )
    last = [m for m in chat.messages if m.is_quiet and m.topic == closed.place and m.final]
    players = {p: None for m in last if m.final and m.final.ending for p in m.copies}
    for outbox in [chat.people[p].outbox for p in players] if is_quiet else [chat.outbox]:
        outbox.reply(chart, now, closed.place)
    if record.tournament and record.tournament.entrants:  # Those who are out hear who has won.
        players |= {player: None for _place, player in closed.places if player in chat.people}
    if chat.founder:
        chat.club.last_players, chat.club.closed_at = list(players), now
        players |= {chat.founder: None} if record.tournament else {}
    outboxes = [chat.people[player].outbox for player in players]
    for outbox in outboxes if chat.is_club else [chat.outbox, *outboxes]:
        outbox.reply(summary, now, closed.place)


def _hand_ended(chat: Chat, ended: HandEnded, now: float) -> None:
    message = chat.message_of(ended.table)
    message.shelved = ()
    _stop_showing(chat, message, in_copies=False)
    message.position.repost |= may_be_buried(chat, message, now, is_result=True)
    is_due = chat.pictured is None or ended.serial - chat.pictured >= _HANDS_BETWEEN_PICTURES
    if is_due and not (message.is_aside or message.is_quiet) and _deserves_picture(ended.hand):
        chat.pictured, message.has_picture = ended.serial, True
        chat.outbox.reply(Showdown(ended.serial), now, message.topic)


def _deserves_picture(hand: HandRecord) -> bool:
    if not hand.outcome.shown or not hand.outcome.pots:
        return False
    best = recorded_view(hand).shown[min(hand.outcome.pots[0].shares)]
    is_great = best.beats >= _GREAT_HAND_BEATS
    return is_great or hand.contested >= _BIG_BANK_MINIMUMS * hand.rules.minimum


def _dealt_on(chat: Chat, record: TableRecord, by_press: bool) -> None:
    old = chat.message_of(record.id)
    _stop_showing(chat, old, in_copies=True)
    old.offers_show = _hides_cards(record) and (old.is_quiet or not old.is_aside)
    new = HandMessage(record.id, record.number + 1, old.topic)
    new.calls.called_back = old.calls.called_back
    new.is_quiet = record.rules.quiet is Quiet.ALWAYS and not record.solo
    if not old.is_quiet:  # The group has the result, so these were only calls, and are spent.
        for player, copy in old.copies.items():
            chat.people[player].outbox.delete(copy.delivery.id)
        old.copies = {}
    if old.is_quiet:
        new.delivery, new.position = old.delivery.hand_over(record.step), old.position
        new.board, new.is_aside, old.position = old.board, old.is_aside, Position()
        new.role = old.role if new.is_quiet else Role.ALONE
        new.position.repost |= not new.is_quiet
    elif record.solo:
        new.delivery = old.delivery.hand_over(record.step)
        new.position.below, new.position.repost = old.position.below, old.position.repost
        players = record.hand.players if record.hand else ()
        chat.is_guided &= not any(p.last for p in players if not computer_name(p.id))
    new.delivery.wait_in_place_of(old.delivery)
    if old.skips_edit_at_deal and not by_press:
        for delivery in (old.delivery, *(copy.delivery for copy in old.copies.values())):
            if delivery.shows(record.step) and not delivery.is_behind:
                delivery.leave_as_final()
    _finish(chat, old, record)
    chat.messages.append(new)


def _hides_cards(record: TableRecord) -> bool:
    hand = record.hand
    if hand is None or record.solo:
        return False
    return any(not (at in hand.shown or computer_name(p.id)) for at, p in enumerate(hand.players))


def _stop_showing(chat: Chat, message: HandMessage, in_copies: bool) -> None:
    """`message` has had its hand, so it is too late to show the cards of the one before.

    The copies hear of that with the next deal, as a move must not cost them a second round.
    """
    before = chat.find_message(message.table, message.hand - 1) if message.hand > 1 else None
    if before is None or not before.offers_show:
        return
    if in_copies:
        for copy in before.copies.values():
            copy.delivery.spoil()
    elif not before.has_picture:
        before.delivery.spoil()


def _finish(chat: Chat, message: HandMessage, record: TableRecord) -> None:
    message.final, message.shelved = record, ()
    is_board = message.is_quiet and not (record.ending and message.role is Role.FINAL)
    message.is_aside = is_board or (message.is_aside and record.ending is None)
    message.delivery.rest(None)
    if record.ending is None or message.delivery.shown_step == record.step:
        message.position.repost = False
    finished = [old for old in chat.messages if old.final]
    # The live table's results that were never posted go first, as they leave nothing behind.
    finished.sort(key=lambda old: old.is_quiet or not old.is_aside or old.delivery.id is not None)
    for old in finished[::-1][_MOST_FINAL_MESSAGES + len(chat.messages) - len(finished) :]:
        chat.messages.remove(old)
        copies = [(chat.people[p].outbox, copy.delivery) for p, copy in old.copies.items()]
        for outbox, delivery in [(chat.outbox, old.delivery), *copies]:
            if old.final and delivery.shown_step != old.final.step:
                outbox.delete(delivery.id)  # It would offer a move for ever.


def _wipe(chat: Chat) -> None:
    """Its tables' messages are deleted, and no old button will fit a new table."""
    for player in list(chat.people):
        people.shut_out(chat, player)
    old, former = chat.outbox, chat.former
    chat.unshelve()
    for message in chat.messages:
        old.delete(message.delivery.id)
        old.delete(message.questions.prompt_message)
    standing.withdraw(old)
    blank = Chat(chat.id, secret=hashlib.blake2b(chat.secret, digest_size=16).digest())
    for name in Chat.__struct_fields__:
        setattr(chat, name, getattr(blank, name))
    chat.outbox.to_delete, chat.outbox.lease, chat.former = old.to_delete, old.lease, former
    chat.outbox.spent_until, chat.outbox.quiet_until = old.spent_until, old.quiet_until


def _forget(chat: Chat, forgotten: Forgotten, now: float) -> None:
    player = forgotten.player
    if chat.membership.added_by in (player, forgotten.pseudonym):
        chat.membership.added_by = None
    chat.distracted.pop(player, None)
    chat.membership.forget(player, forgotten.pseudonym)
    people.shut_out(chat, player)
    invitations.drop(chat, player, now)
    chat.outbox.replies = [
        r for r in chat.outbox.replies if not (isinstance(r.post, Notice) and r.post.to == player)
    ]
    chat.unshelve()
    for message in chat.messages:
        if message.final:
            sitters = message.final.sitters
            erased = (replace(s, name="", contact=0) if s.player == player else s for s in sitters)
            message.final = replace(message.final, sitters=tuple(erased))
        elif message.is_quiet:
            message.delivery.spoil()  # Its board may name them as the last winner.


def _ties(chat: Chat) -> list[set[Piece]]:
    ties: list[set[Piece]] = [{message.table, *message.copies} for message in chat.messages]
    return ties + [{player} for player in chat.people]


def _share(chat: Chat, pieces: Container[Piece]) -> dict[str, object]:
    return {
        "messages": [message for message in chat.messages if message.table in pieces],
        "people": {player: person for player, person in chat.people.items() if player in pieces},
    }


_FORMAT = Format("chat", Chat, [chat_to_2, chat_to_3])
CHAT = ScreenData("chat", _FORMAT, _new, _follow, _check, _ties, _share)
