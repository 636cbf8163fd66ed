"""Someone who has left a group or a club is unseated, and neither called nor shown its table."""

from engine.group.commands import Leave
from tgbot.chat.state import invitations, people
from tgbot.chat.state.following import chat_of
from tgbot.core.screens import Change, player_id


def member_left(change: Change, user: int) -> None:
    player, chat = player_id(change.key, user), chat_of(change)
    chat.membership.departures += 1
    chat.membership.forget(player, change.pseudonym(player))
    people.shut_out(chat, player)
    invitations.drop(chat, player, change.now)
    for table in change.view.claims_of(player):
        change.apply(Leave(table, player))
