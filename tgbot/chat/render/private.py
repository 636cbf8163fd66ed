"""What a private chat says about the groups and clubs that are shown in it."""

from collections.abc import Sequence

from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.chat.render.buttons import ANY_HAND, Button, Callback, in_rows, key
from tgbot.chat.render.markup import name_html
from tgbot.chat.render.private_buttons import Signer
from tgbot.chat.state.posts import WhichTable
from tgbot.chat.state.record import Chat, PrivateChat
from tgbot.chat.state.venues import Venue
from tgbot.core.stored.reach import Reach
from tgbot.languages.language import Language
from tgbot.play.action import Me
from tgbot.play.actions.joining import Join
from tgbot.play.text.names import name_plain
from tgbot.telegram.api.outgoing import Key, Keyboard, Outgoing

# A club is known by two of these. Its founder's name would read as a seat, and may be deleted.
_ANIMALS = "🦊🐺🦁🐯🐻🐼🐨🐸🐙🦉🦅🐬🐳🦈🐢🦋🐝🦄🐴🐘🦒🐪🦔🐧"
_THINGS = "🍒🍋🍉🍇🍓🍍🥝🌵🌻🍁🍀🌙🔥🌊🌈🎩🎸🎺🚀🚂⚓🔑💎🎈"


def title_of(_: Language, chat: Chat) -> str:
    """As plain text."""
    if chat.is_private:
        return _("Practice")
    if not chat.is_club:
        return chat.title or _("Group")
    rest, animal = divmod(chat.id, len(_ANIMALS))
    # Translators: a circle of friends who play together. The blank is two emoji.
    return _("Club {emblem}", emblem=_ANIMALS[animal] + _THINGS[rest % len(_THINGS)])


def for_reader(message: Outgoing, chat: Chat, group: str, reader: PrivateChat) -> Outgoing:
    keyboard = Signer(chat.secret, group, reader.id).keyboard(message.keyboard)
    return replace(
        message, keyboard=keyboard, notifies=message.notifies and reader.reach is Reach.OPEN
    )


def headed(_: Language, chat: Chat, message: Outgoing) -> Outgoing:
    return replace(message, html=f"{name_html(title_of(_, chat))}\n{message.html}")


def calls_key(_: Language, secret: bytes, reach: Reach | None) -> Key:
    if reach is Reach.MUTED:
        # Translators: a button, one of three in a row. It turns calls to one's turn on again.
        return key(secret, f"🔔 {_('Unmute')}", Button(Callback.CALLS, value=Reach.OPEN))
    # Translators: a button, one of three in a row. It stops calls to one's turn.
    return key(secret, f"🔕 {_('Mute')}", Button(Callback.CALLS, value=Reach.MUTED))


def join_keys(_: Language, chat: Chat, group: GroupView, table: int, player: PlayerId) -> list[Key]:
    """For a message that outlasts its hand. There is none for someone who could get no seat."""
    if table not in group.tables:
        return []
    view = group.table(table)
    me, button = Me.at(group, view, player), Button(Join.name, table, ANY_HAND)
    has_room = me.is_in_game(view) or any(Join().offers(_, view, me))
    return [key(chat.secret, _("Join"), button, "primary")] * has_room


def way_back(
    _: Language, chat: Chat, group: GroupView, table: TableView, player: PlayerId
) -> Keyboard:
    """For the copy of someone who has no seat, once its hand is over."""
    if keys := join_keys(_, chat, group, table.id, player):
        return [keys]
    play = key(chat.secret, f"🃏 {_('Play')}", Button(Callback.CLUB, value="play"), "primary")
    return [[play]] if chat.is_club and not table.number else []  # Any other has a summary.


def calls_text(_: Language, reach: Reach | None) -> str:
    if reach is Reach.MUTED:
        return _(
            "I will not call you here. A group's table calls you in the group, "
            "and a club's cannot call you."
        )
    return _("I will call you here, with your cards and buttons, and leave the group in peace.")


def calls_message(_: Language, secret: bytes, reach: Reach | None) -> Outgoing:
    return Outgoing(calls_text(_, reach), [[calls_key(_, secret, reach)]])


def venue_list(_: Language, venues: Sequence[Venue], user: int) -> tuple[str, Keyboard]:
    lines, rows = [f"<b>{_('Your tables')}</b>"], []
    for venue in venues:
        title, signer = title_of(_, venue.chat), Signer(venue.chat.secret, venue.key, user)
        lines.append(name_html(title) + (f" · ⏰ {_('Your move')}" if venue.turn else ""))
        table = venue.view or venue.line
        buttons = [Button(Callback.BRING, table.id)] if table else []
        buttons += [Button(Callback.CLUB)] * venue.chat.is_club
        if not venue.chat.is_private:  # Play brings the practice down.
            labelled = zip((name_plain(title), f"⚙️ {_('Menu')}"), buttons, strict=False)
            rows.append([{"text": text, "callback_data": signer.data(b)} for text, b in labelled])
    return "\n".join(lines), rows


def which_message(_: Language, secret: bytes, post: WhichTable) -> Outgoing:
    keys = [
        key(
            secret,
            name_plain(each.title),
            Button(Callback.WHICH, 0, post.typed, each.step, each.key),
        )
        for each in post.candidates
    ]
    return Outgoing(_("Which table is that for?"), in_rows(keys, 1))
