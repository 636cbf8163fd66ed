"""The organiser's one button, and the controls behind it."""

from enum import StrEnum

from engine.group.phase import NEEDS_DEAL
from engine.group.views import TableView
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.markup import HTML
from tgbot.languages.language import Language
from tgbot.play.text.gathering import some_of
from tgbot.play.text.names import Names, distinct
from tgbot.play.text.table import paused
from tgbot.telegram.api.outgoing import Key, Outgoing


class Control(StrEnum):
    """The values stand in old buttons."""

    MENU = ""
    DEAL = "deal"
    START = "start"  # without the late
    PAUSE = "pause"
    RESUME = "resume"
    KICK = "kick"
    DONE = "done"


def organiser_key(_: Language, secret: bytes, view: TableView) -> Key:
    return _key(secret, view, f"⚙️ {_('Organiser')}", Control.MENU)


def organiser_menu(
    _: Language, secret: bytes, view: TableView, late: Names, is_for_admin: bool
) -> Outgoing:
    lines = [f"<b>{_('Organiser')}</b>"]
    controls = []
    if view.is_paused:
        lines.append(paused(_))
        controls.append((_("Resume"), Control.RESUME))
    elif view.phase in NEEDS_DEAL:
        controls.append((_("Deal"), Control.DEAL))
    if late:
        names = some_of(_, HTML, distinct(_, late.values()))
        lines.append(_("Seats are held, for ten minutes in all, for {names}.", names=names))
        controls.append((_("Start without the late"), Control.START))
    if not view.has_begun:
        lines.append(_("You need no seat to deal. Later, /pause holds the game."))
    elif not view.is_paused:
        controls.append((_("Pause"), Control.PAUSE))
    if is_for_admin:
        controls.append((_("Keep someone out"), Control.KICK))
    controls.append((_("Done"), Control.DONE))
    return Outgoing("\n".join(lines), [[_key(secret, view, *control)] for control in controls])


def pause_notice(_: Language, secret: bytes, view: TableView) -> Outgoing:
    text = f"{paused(_)} {_('Any hand in play is finished first.')}"
    return Outgoing(text, [[_key(secret, view, _("Resume"), Control.RESUME)]])


def _key(secret: bytes, view: TableView, label: str, control: Control) -> Key:
    return key(secret, label, Button(Callback.ORGANISE, view.id, value=control))
