"""What an account says of its owner: their name and their language."""

from engine.group import commands as c
from engine.group.accounts import admit, restack, with_account
from engine.group.state import Group
from engine.group.tally import Tally
from engine.hand.moves import PlayerId
from engine.values import replace


def edit_profile(group: Group, command: c.AccountCommand) -> Group:
    player = command.player
    match command:
        case c.Admit(_, name, contact):
            was_away = not any(table.sitter(player) for table in group.tables)
            group = admit(group, player, name, contact)
            return restack(group, [player]) if was_away else group
        case c.EraseName():
            erased = replace(
                group.accounts[player], name="", contact=0, language=None, tried=(), tally=Tally()
            )
            return _redrawn(with_account(group, player, erased), player)
        case c.ChooseLanguage(_, language):
            group = group if player in group.accounts else admit(group, player, "", 0)
            return with_account(group, player, replace(group.accounts[player], language=language))
        case c.Seen(_, name):
            return _seen(group, player, name)


def _seen(group: Group, player: PlayerId, name: str) -> Group:
    account = group.accounts[player]
    if account.name not in ("", name):  # An erased name comes back only with Join.
        group = _redrawn(with_account(group, player, replace(account, name=name)), player)
    tables = (
        table.with_sitter(replace(sitter, hurried=False, idle_hands=0))
        if (sitter := table.sitter(player)) and sitter.hurried
        else table
        for table in group.tables
    )
    return replace(group, tables=tuple(tables))


def _redrawn(group: Group, player: PlayerId) -> Group:
    tables = (table.redrawn() if table.sitter(player) else table for table in group.tables)
    return replace(group, tables=tuple(tables))
