"""The bot's profile: its descriptions, by language, its picture and its menu button."""

from tgbot.simulator.calls import Call, Upload
from tgbot.simulator.errors import Json, mistake
from tgbot.simulator.keyboards import checked_web_app

_LONGEST = {"description": 512, "short_description": 120}


class Profile:
    def __init__(self) -> None:
        self.texts: dict[tuple[str, str], str] = {}  # by field and language
        self.picture: Upload | None = None
        self.menu_button: Json = {"type": "commands"}

    def get_menu_button(self, call: Call) -> Json:
        return self.menu_button

    def set_menu_button(self, call: Call) -> bool:
        button = call.object("menu_button", ("type", "text", "web_app"))
        if not button or button.get("type") in ("default", "commands"):
            button = {"type": "commands"}
        elif button.get("type") != "web_app" or not button.get("text"):
            raise mistake("can't parse menu button")
        else:
            page = call.checked(button.get("web_app"), "web_app", ("url",))
            checked_web_app(str(page.get("url", "")))
        self.menu_button = button
        return True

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

    def get_text(self, field: str, call: Call) -> Json:
        return {field: self.texts.get((field, call.language()), "")}

    def set_text(self, field: str, call: Call) -> bool:
        if len(text := call.string(field)) > _LONGEST[field]:
            raise mistake("BOT_DESC_INVALID")
        self.texts[field, call.language()] = text
        return True
