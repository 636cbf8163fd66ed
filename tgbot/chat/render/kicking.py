"""Whom to unseat and keep out, or let back in."""

from engine.computer.names import computer_name
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from engine.refusal import Reason
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.chat.render.clubs import removal_key
from tgbot.chat.render.markup import name_html
from tgbot.chat.state.posts import KickMenu
from tgbot.chat.state.record import Chat
from tgbot.languages.language import Language
from tgbot.play.text.names import COMPUTER, Names, distinct, name_plain, sitter_labels
from tgbot.play.text.refusals import refusal
from tgbot.telegram.api.outgoing import Outgoing

_ON_A_PAGE = 20


def listed(group: GroupView, table: TableView | None) -> list[PlayerId]:
    """Everyone in its game, and then those who are kept out."""
    playing = group.players_of(table.id) if table else []
    return [player for player in playing if player not in group.kept_out] + [*group.kept_out]


def labels_of(_: Language, table: TableView | None, names: Names) -> dict[PlayerId, str]:
    """Namesakes have the letters that the table gives them."""
    shown = {s.player: s.name for s in table.sitters} if table and not table.label else {}
    names = shown | dict(names)
    return dict(zip(names, distinct(_, names.values()), strict=True))


def kick_menu(
    _: Language, chat: Chat, group: GroupView, table: TableView | None, post: KickMenu, names: Names
) -> Outgoing:
    """`names` are of those who are `listed`."""
    labels, game = labels_of(_, table, names), table.id if table else 0
    players = [player for player in names if post.lists_people or computer_name(player)]
    if len(players) > _ON_A_PAGE:
        players.sort(key=lambda player: (player in group.kept_out, labels[player].casefold()))
    pages = [players[at : at + _ON_A_PAGE] for at in range(0, len(players), _ON_A_PAGE)] or [[]]
    page, keys = min(post.page, len(pages) - 1), []
    for player in pages[page]:
        mark, button = "", Button(Callback.KICK, game, value=player)
        if player in group.kept_out:
            mark, button = "↩ ", Button(Callback.LET_IN, value=player)
        elif computer_name(player):
            mark = f"{COMPUTER} "
        keys.append(key(chat.secret, mark + name_plain(labels[player]), button))
    last = [
        key(chat.secret, label, Button(Callback.KICK, game, step=to + 1))
        for to, label in ((page - 1, "‹"), (page + 1, "›"))
        if 0 <= to < len(pages)
    ]
    last.append(key(chat.secret, _("Cancel"), Button(Callback.KICK, game)))
    lines = [_("Who gives up their seat?")] * bool(table)
    if post.lists_people and table:
        lines.append(_("A person stays out of every game until they are let back in."))
    if post.lists_people and group.kept_out:
        lines.append(_("Those with ↩ are kept out. Tap one to let them back in."))
    return Outgoing("\n".join(lines), [*in_rows(keys, 2), last])


def kicked_message(
    _: Language, chat: Chat, group: GroupView, player: PlayerId, name: str, reader: PlayerId | None
) -> Outgoing | None:
    if player not in group.kept_out:
        return None
    if player == reader:
        return Outgoing(refusal(_, Reason.KEPT_OUT, chat.is_club))
    table = group.table_of(player)
    label = sitter_labels(_, table.sitters)[player] if table else distinct(_, [name])[0]
    text = _("{name} is kept out of every game here.", name=name_html(label))
    if group.is_seated(player):
        text += " " + _("They play this hand out first.")
    elif any(group.is_in_game(game, player) for game in group.games):
        text += " " + _("Their chips stay in the tournament, and pay the antes.")
    rows = [[key(chat.secret, f"↩ {_('Let back in')}", Button(Callback.LET_IN, value=player))]]
    if chat.is_club and player in chat.people:
        rows.append([removal_key(_, chat, player)])
    return Outgoing(text, rows)
