"""A club's link, its card, and its founder's list of members."""

from urllib.parse import quote, urlencode

from engine.hand.moves import PlayerId
from tgbot.chat.render import profile
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.chat.render.markup import name_html
from tgbot.chat.render.private_buttons import club_link
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Reading
from tgbot.languages.language import Language
from tgbot.play.links import start_url
from tgbot.play.text.names import Names, distinct, name_plain
from tgbot.telegram.api.outgoing import Key, Outgoing

_ON_A_PAGE = 20


def link_message(_: Language, chat: Chat, bot: str) -> Outgoing:
    text = _("Send this link to friends. It leads to your table, and works next week too.")
    return Outgoing(f"{text}\n{_link(chat, bot)}", [[share_key(_, chat, bot)]])


def welcome_message(_: Language, founder: str) -> Outgoing:
    """A link may have been passed on, and the club's name does not say whose it is."""
    [name] = distinct(_, [founder])
    return Outgoing(f"{_('Founder: {name}', name=name_html(name))}\n\n{profile.about(_)}")


def share_key(_: Language, chat: Chat, bot: str) -> Key:
    return {"text": f"📨 {_('Invite friends')}", "url": share_url(_, chat, bot)}


def share_url(_: Language, chat: Chat, bot: str) -> str:
    shared = {"url": _link(chat, bot), "text": _("Come and play Seka with me.")}
    return f"https://t.me/share/url?{urlencode(shared, quote_via=quote)}"


def card_message(
    _: Language, chat: Chat, reader: PlayerId | None, names: Names, bot: str
) -> Outgoing:
    def button(label: str, value: str, style: str | None = None) -> Key:
        return key(chat.secret, label, Button(Callback.CLUB, value=value), style)

    founder, *others = map(name_html, distinct(_, (names[player] for player in chat.people)))
    lines = [_("Founder: {name}", name=founder)]
    if others:
        more = ["…"] * (len(others) > _ON_A_PAGE)
        lines.append(_("Members: {names}", names=", ".join(others[:_ON_A_PAGE] + more)))
    keys = [button(f"🃏 {_('Play')}", "play", "primary"), share_key(_, chat, bot)]
    keys += [button(_("Standings"), "top"), button(_("Plan a game"), "schedule")]
    if reader == chat.founder:
        keys.append(button(_("House rules"), "settings"))
        keys += [button(_("Members"), "members")] * bool(listed_members(chat))
        keys.append(button(_("New link"), "link"))
    else:
        keys.append(button(_("Leave the club"), "leave"))
    return Outgoing("\n".join(lines), in_rows(keys, 2))


def listed_members(chat: Chat) -> list[PlayerId]:
    removed = chat.club.removed
    # In an order that no removal changes, so that namesakes keep their letters.
    return sorted({*list(chat.people)[1:], *removed})


def members_message(_: Language, chat: Chat, page: int, names: Names) -> Outgoing:
    listed = listed_members(chat)
    if not listed:
        return Outgoing(_("Nobody else is in the club yet."))
    labels = distinct(_, (names[player] for player in listed))
    named = zip(listed, map(name_plain, labels), strict=True)
    in_order = sorted(named, key=lambda member: member[1].casefold())
    keys = [_member_key(chat, *member) for member in in_order[page * _ON_A_PAGE :][:_ON_A_PAGE]]
    turns = [(page - 1, "‹"), (page + 1, "›")]
    last = [
        key(chat.secret, label, Button(Callback.MEMBER, step=to))
        for to, label in turns
        if 0 <= to * _ON_A_PAGE < len(listed)
    ]
    last.append(key(chat.secret, _("Back"), Button(Callback.CLUB, value="card")))
    text = _("Tap ✖ to remove someone for good, or ↩ to let them use the link again.")
    return Outgoing(text, [*in_rows(keys, 2), last])


async def removal_question(_: Language, club: Reading, pseudonym: PlayerId) -> str:
    """A namesake has the letter that the list of members gives them."""
    listed = listed_members(chat_of(club))
    names = await club.names(listed)
    labels = distinct(_, (names[player] for player in listed))
    label = dict(zip(map(club.pseudonym, listed), labels, strict=True)).get(pseudonym)
    name = name_plain(label or distinct(_, [""])[0])
    return _("This removes {name} from the club. Tap again to do it.", name=name)


def removal_key(_: Language, chat: Chat, player: PlayerId) -> Key:
    return _member_key(chat, player, _("Remove from the club"))


def _member_key(chat: Chat, player: PlayerId, label: str) -> Key:
    is_removed = player in chat.club.removed
    button = Button(Callback.MEMBER, value=f"{'back' if is_removed else 'out'} {player}")
    return key(chat.secret, f"{'↩' if is_removed else '✖'} {label}", button)


def _link(chat: Chat, bot: str) -> str:
    return start_url(bot, club_link(str(chat.id), chat.club.link))
