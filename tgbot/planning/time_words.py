"""The words that people put around a day and an hour, in every language of the bot.

They are never shown, so they are not in the catalogues. Babel has too few of their forms.
"""

from enum import Enum, auto
from itertools import pairwise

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
    "akşam, akşamı, axşam, axşamı, agşam, agşamy, kechqurun, kechki, sore, кешке, кешкі",
    Part.NIGHT: "night, tonight, ночью, довечера, вночі, gece, gecə, gije, kechasi, malam, түнде",
    Part.MIDNIGHT: "midnight, полночь, полунощ, опівночі, gece yarısı, gecə yarısı, ýary gije, "
    "yarim tunda, tengah malam, түн ортасында",
}
PARTS = {plain_letters(name): part for part, names in _NAMES.items() for name in names.split(", ")}

# Beside "today" and "tomorrow", which are in the catalogues.
_AHEAD = {
    0: "tonight, довечера",
    2: "day after tomorrow, послезавтра, післязавтра, вдругиден, öbür gün, yarından sonra, "
    "birisi gün, birigün, indinga, lusa, бүрсігүні, арғы күні",
}
DAYS_AHEAD = {plain_letters(name): n for n, names in _AHEAD.items() for name in names.split(", ")}

_INDONESIAN_DAYS = ("sunday", "senin", "selasa", "rabu", "kamis", "jumat", "sabtu", "minggu")

# Patterns, for text in plain letters.
IDIOMS = {
    "en": [(r"\b(\w{3,}day)s\b", r"every \1")],
    "ru": [(r"\bпо (\w+)[ая]м\b", r"every \1")],
    "uk": [
        (r"\bщо(?!тиж)(\w+)", r"every \1"),
        (r"\bпо (\w+)[ая]х\b", r"every \1"),
        (r"\b(понеділ|вівтор|четвер)[кг]\w?\b", r"\1"),  # Their stems change.
    ],
    "tr": [
        (r"\bgunleri\b", "every"),
        (r"\b(\w+)(?:lari|leri)\b", r"every \1"),
        (r"\bsabahi?\b", "morning"),  # In Azerbaijani it is tomorrow.
        (r"\bhaftaya\b", "next week"),
    ],
    "az": [(r"\bgunləri\b", "every")],
    "uz": [(r"\bkunlari\b", "every")],
    "id": [
        # "Sunday's night" is the one before it.
        *((f"malam {day}", f"{eve} malam") for eve, day in pairwise(_INDONESIAN_DAYS)),
        # One word is both "week" and "Sunday".
        (r"hari minggu|(?<=tiap )minggu(?= (?:jam|pukul|pagi|sore|malam|\d))", "sunday"),
    ],
}
FILLERS = plain_letters(
    "at|on|the|of|h|a|for|from|oclock|around|в|во|във|на|с|от|ч|час|часа|часов|з|о|об|у|годині|"
    "сағат|күні|günü|güni|kuni|saat|sagat|soat|jam|pukul|hari|pada"
)
THIS = plain_letters("this|эт(?:у|от|о)|тази|този|цю|цієї|цього|цей|bu|şu|shu|ini|nanti|осы|бұл")
NEXT = plain_letters(
    r"next|следующ\w+|следващ\w+|наступн\w+|gelecek|önümüzdeki|gələn|növbəti|indiki|geljek|"
    "keyingi|kelasi|depan|келесі"
)
EVERY = plain_letters(
    r"every|each|кажд\w+|всеки|всяка|всяко|кож(?:ен|н\w+)|her|hər|har|setiap|tiap|әр|әрбір|сайын"
)
WEEK = plain_letters(
    "week|недел[юеи]|седмица|тиждень|тижн[яі]|hafta|həftə|hepde|minggu|pekan|апта(?:да)?"
)
WEEKLY = "weekly|еженедельно|ежеседмично|щотижня|щотиждень"
UNTIL = "to|till|until|до|sampai"
AT_ENDING = "[dt][aeə]|[дт][ае]"  # as in "20:00-da" and "жұмада"
IN = "in|after|через|след|за|dalam"
LATER = plain_letters("later|from now|sonra|soň|soʻng|keyin|lagi|кейін|соң")
HALF_AN_HOUR = plain_letters(
    "half an hour|полчаса|півгодини|половин час|yarım saat|ýarym sagat|yarim soat|setengah jam|"
    "жарты сағат"
)
CASE_ENDING = "dan|den|tan|ten|тан|тен|у"
DAYS = "days?|день|дня|днеи|дни|дні|днів"
