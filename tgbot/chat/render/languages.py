"""The menus for choosing a language."""

from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.languages.language import NAMES, Language
from tgbot.telegram.api.outgoing import Keyboard, Outgoing


def languages_message(_: Language, secret: bytes, is_personal: bool, is_private: bool) -> Outgoing:
    if is_personal:
        keys = [key(secret, n, Button(Callback.OWN_LANGUAGE, value=c)) for c, n in NAMES.items()]
        text = _("Anyone can choose a language here for what only they see, such as their cards.")
        return Outgoing(text, in_rows(keys, 2))
    rows = language_rows(_, secret, Callback.LANGUAGE)
    if not is_private:
        rows.append([key(secret, _("Only for me"), Button(Callback.OWN_LANGUAGE))])
    return Outgoing(_("Language: {name}", name=NAMES[_.code]), rows)


def language_rows(_: Language, secret: bytes, action: Callback) -> Keyboard:
    keys = [
        key(secret, ("✓ " if code == _.code else "") + name, Button(action, value=code))
        for code, name in NAMES.items()
    ]
    return in_rows(keys, 2)
