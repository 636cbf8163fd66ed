"""A club has no group in which to call a member whose private chat fails, so it waits for them.

It gives up only once they have kept a rival waiting whose own chat works, so an outage of
Telegram costs nobody a turn. Whoever it has given up on is not dealt in again until they tap Join.
Nor is a place kept, at any table that is played in private, for someone who has blocked the bot.
"""

from engine.group.commands import Leave, SitOut
from engine.group.phase import NEEDS_DEAL, Phase
from engine.group.views import TableStatus
from engine.hand.moves import PlayerId
from tgbot.chat.state import invitations, people
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import Cause
from tgbot.chat.state.record import Chat
from tgbot.core import turn_clock
from tgbot.core.screens import Change, Reading

PATIENCE_SECONDS = 5 * 60


def cut_off(chat: Chat, change: Change, players: list[PlayerId]) -> None:
    """These have blocked the bot, or are banned. One who joins even so has the page or a group."""
    newly = [player for player in players if people.block(chat, player, change.now)]
    for player in newly:
        if (line := change.view.line_of(player)) and change.view.status(line).is_quiet:
            _drop(change, line, player)
    if not chat.is_club:
        return
    for game in change.view.games:
        if game in change.view.tables and change.view.status(game).in_line:
            for player in [p for p in change.view.gathering(game).held if p in players]:
                _drop(change, game, player)
    for player in newly:  # `excuse` would be too late for a hand that a tap deals.
        if (table := change.view.table_of(player)) and table.phase in NEEDS_DEAL:
            _sit_out(change, player)


def _drop(change: Change, game: int, player: PlayerId) -> None:
    """A tournament has room for all, so nobody waits behind them."""
    if change.view.table(game).tournament:
        return
    topic, contact = change.view.status(game).place, chat_of(change).people[player].id
    change.apply(Leave(game, player))
    invitations.invite(chat_of(change), Cause.UNREACHED, {player: contact}, topic, change.now)


def wait_for(chat: Chat, change: Change, table: TableStatus) -> None:
    """The others are told whom it waits for. That also shows whether their own chats work."""
    message, now = chat.message_of(table.id), change.now
    before = message.calls.unreached

    def is_missing(player: PlayerId) -> bool:
        copy = message.copies.get(player)
        has_seen = player in change.viewers or (copy and copy.delivery.shown_step == table.step)
        return chat.can_reach(player) and not has_seen

    failing = (p for p in table.awaited if p in before or not chat.can_show(p, now))
    missing = {player: before.get(player, now) for player in failing if is_missing(player)}
    if missing == before:
        return
    message.calls.unreached = missing
    for player in message.copies.keys() - missing - before.keys():
        message.copies[player].delivery.spoil()
    if any(now - before[player] >= PATIENCE_SECONDS for player in before.keys() - missing):
        turn_clock.lost(change, table.id)  # It may have run without them.


def is_given_up(chat: Chat, group: Reading, table: int, player: PlayerId) -> bool:
    if not chat.can_reach(player):
        return True
    since = chat.message_of(table).calls.unreached.get(player)
    if since is None or group.now - since < PATIENCE_SECONDS:
        return False
    rivals = (p for p in group.view.seated_at(table) if p != player and chat.can_reach(p))
    return any(not chat.people[p].outbox.failures and chat.can_show(p, group.now) for p in rivals)


def excuse(chat: Chat, change: Change, table: TableStatus) -> None:
    """Between hands: those who have blocked the bot, or have lost a turn to a failing chat."""
    if table.phase is not Phase.RESULT:
        return
    for player in change.view.seated_at(table.id):
        if player not in chat.people or player in change.viewers:
            continue
        is_lost = change.view.is_hurried(player) and _is_cut_off(chat, table.id, player, change.now)
        if is_lost or not chat.can_reach(player):
            _sit_out(change, player)


def _sit_out(change: Change, player: PlayerId) -> None:
    own = change.view.table_of(player)
    if own and (sitter := own.sitter(player)) and sitter.stays and not sitter.away:
        change.apply(SitOut(own.id, player))


def _is_cut_off(chat: Chat, table: int, player: PlayerId, now: float) -> bool:
    """For as long as a club waits. With a shorter fault, any turn that they lost was shown."""
    copy = chat.message_of(table).copies.get(player)
    since = copy.delivery.behind_since if copy else None
    return since is not None and now - since >= PATIENCE_SECONDS and not chat.can_show(player, now)
