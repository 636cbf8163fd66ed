"""The bot's profile: its descriptions, by language, and its picture."""

import re
from functools import partial

from tgbot.simulator.calls import Call, Upload
from tgbot.simulator.errors import Json, mistake

_LONGEST = {"description": 512, "short_description": 120}


class Profile:
    def __init__(self) -> None:
        self.texts: dict[tuple[str, str], str] = {}  # by field and language
        self.picture: Upload | None = None
        self.get_description = partial(self._get, "description")
        self.set_description = partial(self._set, "description")
        self.get_short_description = partial(self._get, "short_description")
        self.set_short_description = partial(self._set, "short_description")

    def shown(self, field: str, language: str) -> str:
        return self.texts.get((field, language)) or self.texts.get((field, ""), "")

    def get_photos(self, call: Call) -> Json:
        size = {"file_id": "profile", "file_unique_id": "profile", "width": 640, "height": 640}
        photos = [[size]] if self.picture else []
        return {"total_count": len(photos), "photos": photos}

    def set_photo(self, call: Call) -> bool:
        photo = call.object("photo", ("type", "photo"))
        file = call.files.get(str(photo.get("photo")).removeprefix("attach://"))
        if photo.get("type") != "static" or file is None:
            raise mistake("photo must be uploaded as a file")
        if not file.content.startswith(b"\xff\xd8"):
            raise mistake("PHOTO_FILE_INVALID")
        self.picture = file
        return True

    def _get(self, field: str, call: Call) -> Json:
        return {field: self.texts.get((field, _language(call)), "")}

    def _set(self, field: str, call: Call) -> bool:
        if len(text := call.string(field)) > _LONGEST[field]:
            raise mistake("BOT_DESC_INVALID")
        self.texts[field, _language(call)] = text
        return True


def _language(call: Call) -> str:
    if not re.fullmatch("([a-z]{2})?", language := call.string("language_code")):
        raise mistake("invalid language code specified")
    return language
