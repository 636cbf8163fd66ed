"""The words that people put around an hour, in every language of the bot.

They are never shown, so they are not in the catalogues. Babel has too few of their forms.
"""

from enum import Enum, auto

from tgbot.languages.language import plain_letters


class Part(Enum):
    """Of a day."""

    MORNING = auto()
    NOON = auto()
    EVENING = auto()  # or afternoon
    NIGHT = auto()
    MIDNIGHT = auto()


_NAMES = {
    Part.MORNING: "morning, утром, сутринта, вранці, ранку, səhər, irden, ertalab, pagi, таңертең",
    Part.NOON: "noon, midday, полдень, обяд, опівдні, öğlen, öğle, günorta, günortan, tushda, "
    "tengah hari, түсте",
    Part.EVENING: "evening, afternoon, вечер, вечером, днём, вечерта, ввечері, увечері, вечора, "
    "akşam, akşamı, axşam, agşam, kechqurun, kechki, sore, кешке, кешкі",
    Part.NIGHT: "night, tonight, ночью, вночі, gece, gecə, gije, kechasi, malam, түнде",
    Part.MIDNIGHT: "midnight, полночь, полунощ, опівночі, gece yarısı, gecə yarısı, ýary gije, "
    "yarim tunda, tengah malam, түн ортасында",
}
PARTS = {plain_letters(name): part for part, names in _NAMES.items() for name in names.split(", ")}

# Patterns, for text in plain letters.
IDIOMS = {
    "tr": (r"\bsabahi?\b", "morning"),  # In Azerbaijani it is tomorrow.
    "id": ("malam minggu", "sabtu malam"),  # "Sunday's night" is the one before it.
}
IN = "in|after|через|след|за|dalam"
LATER = plain_letters("later|from now|sonra|soň|soʻng|keyin|lagi|кейін|соң")
HALF_AN_HOUR = plain_letters(
    "half an hour|полчаса|півгодини|половин час|yarım saat|ýarym sagat|yarim soat|setengah jam|"
    "жарты сағат"
)
CASE_ENDING = "dan|den|tan|ten|тан|тен|у"
DAYS = "days?|день|дня|днеи|дни|дні|днів"
