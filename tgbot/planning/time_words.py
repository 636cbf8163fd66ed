"""The words of a plan in every language of the bot, as the terms that `dates` has rules for.

They are never shown, so they are not in the catalogues. Babel has too few of their forms.
"""

from collections.abc import Iterator
from functools import cache

from babel.dates import get_day_names, get_month_names

from tgbot.languages.language import Language, plain_letters

# A gap parts the words, and _ joins those of a phrase.
_WORDS = {
    "ahead0": "today сегодня сьогодні днес bugün bu_gün şu_gün şugün hari_ini бүгін",
    "ahead0 night": "tonight tonite довечера",
    "ahead1": "tomorrow tmrw tmr tmw tomorow tommorow завтра утре yarın ertir ertaga besok ертең",
    "ahead2": "day_after_tomorrow послезавтра післязавтра вдругиден öbür_gün yarından_sonra "
    "birisi_gün birigün indinga lusa бүрсігүні арғы_күні",
    "am": "am a_m",
    "pm": "pm p_m",
    "morning": "morning утром утра сутринта вранці ранку səhər irden ertalab pagi таңертең",
    "afternoon": "afternoon днём вдень следобед öğleden_sonra siang",
    "daytime": "дня",  # as in "в 3 дня", but also "через 3 дня"
    "evening": "evening вечер вечером вечера вечерта ввечері увечері вечора akşam akşamı axşam "
    "axşamı agşam agşamy kechqurun kechki sore кешке кешкі",
    "every evening": "akşamları axşamları",
    "night": "night ночью ночи вночі ночі gece gecə gije kechasi malam түнде",
    "noon": "noon midday полдень обяд опівдні öğlen öğle günorta günortan tushda tengah_hari түсте",
    "midnight": "midnight полночь полунощ опівночі gece_yarısı gecə_yarısı ýary_gije yarim_tunda "
    "tengah_malam түн_ортасында",
    "this": "this эту этот это этой тази този цю цієї цього цей bu şu shu ini nanti осы бұл",
    "next": "next следующий следующую следующее следующей следующая следващия следващата "
    "наступний наступну наступної наступного наступному gelecek önümüzdeki gələn növbəti indiki "
    "geljek keyingi kelasi depan келесі",
    "next week": "haftaya gelecek_haftaya önümüzdeki_haftaya keyingi_haftaga kelasi_haftaga "
    "след_неделю след_неделе за_следващата_седмица minggu_depan pekan_depan",
    "same": "same_time same_hour то_же_время той_самий_час той_же_час същия_час същото_време "
    "aynı_saat aynı_saate eyni_vaxta şol_wagta shu_vaqtga jam_yang_sama сол_уақытқа",
    "every": "every each каждый каждую каждое всеки всяка кожен кожну кожної кожного her hər har "
    "setiap tiap әр әрбір сайын günleri günləri kunlari",
    "every week": "weekly еженедельно ежеседмично щотижня щотиждень",
    "week": "week weeks неделю неделе недели недель седмица седмици тиждень тижня тижні "
    "hafta həftə həftəyə hepde hepdä pekan апта аптада аптаға",
    "days": "day days день дней дни дні днів",
    "hours": "hour hours hr hrs годину години годин soatdan sagatdan сағаттан",
    "hour": "h ч час часа часов год годині saat sagat soat jam сағат",  # or "o'clock"
    "minute": "m min mins minute minutes м мин минута минуту минуты минут минути хв хвилин хвилини "
    "dakika dk dəqiqə minut minutdan daqiqa daqiqadan menit минуттан",
    "30 minute": "half_an_hour полчаса півгодини половин_час yarım_saat ýarym_sagat yarim_soat "
    "ýarym_sagatdan yarim_soatdan setengah_jam жарты_сағат жарты_сағаттан",
    "1.5": "полтора півтори",
    "one": "a an one",
    "and": "and и",
    "in": "in after через след за dalam",
    "hence": "from_now",
    "later": "later позже попозже позднее пізніше по_-_късно geç gec giç kechroq lebih_lambat кеш",
    "beyond": "sonra soň soʻng keyin lagi кейін соң",  # in a move, either of those two
    "earlier": "earlier sooner раньше пораньше раніше по_-_рано erken önce tez əvvəl ir ertaroq "
    "oldin lebih_awal ерте бұрын",
    "until": "to till until до sampai",
    "th": "st nd rd th го ого е ое й ій ю ую я числа ви ри ти ми",
    "the": "the on tanggal",
    "of": "of",
    "about": "о об",  # which in Ukrainian makes an hour of an ordinal
    "for": "for by на ke",  # which in a move may also be "to"
    "at": "at from around in_the oclock в во във к с со от з у dari "
    "күні günü güni kuni pukul hari "
    "pada da de də ta te да де та те",
    "please": "please pls game plan it пожалуйста игру игра план гру будь_ласка моля играта lütfen "
    "oyunu tolong",
    "move": "move reschedule postpone delay push shift change перенести перенеси перенос "
    "переносим отложить отложи сдвинуть сдвинь відкласти премести отложим taşı ertele "
    "köçür geçir koʻchirish pindah pindahkan ауыстыру",
    "add": "add also добавить добавь ещё додати додай добави ekle əlavə_et goş qoʻshish tambah "
    "қосу",
    "cancel": "cancel delete remove отмена отменить отмени удалить скасуй відмінити откажи iptal "
    "iptal_et ləğv ýatyr bekor batalkan",
    "skip": "skip пропустить пропусти пропустити пропусни atla ötür lewati",
}
_INDONESIAN_DAYS = ("senin", "selasa", "rabu", "kamis", "jumat", "sabtu", "minggu")
# From Monday to Sunday.
_WEEKDAYS = {
    "day{}": (
        "- tues weds - - - -",
        "- - среду - пятницу субботу -",
        "понедельника вторника среды четверга пятницы субботы воскресенья",
        "понеділка вівторка середу четверга пʼятницю суботу неділю",
        "- - середи - пʼятниці суботи неділі",
        "дүйсенбіде сейсенбіде сәрсенбіде бейсенбіде жұмада сенбіде жексенбіде",
        "- - - - - - hari_minggu",
    ),
    "every day{}": (
        "mondays tuesdays wednesdays thursdays fridays saturdays sundays",
        "по_понедельникам по_вторникам по_средам по_четвергам по_пятницам по_субботам "
        "по_воскресеньям",
        "щопонеділка щовівторка щосереди щочетверга щопʼятниці щосуботи щонеділі",
        "по_понеділках по_вівторках по_середах по_четвергах по_пʼятницях по_суботах по_неділях",
        "pazartesileri salıları çarşambaları perşembeleri cumaları cumartesileri pazarları",
    ),
    # In Indonesian a day's night is the one before it, and "minggu" is both Sunday and week.
    "day{} night": (" ".join(f"malam_{day}" for day in (*_INDONESIAN_DAYS[1:], "senin")),),
    "every week day{}": (" ".join(f"setiap_minggu_{day}" for day in _INDONESIAN_DAYS),),
}


@cache
def terms(_: Language) -> dict[str, str]:
    """By word or phrase, in plain letters. Where two disagree, the later one holds."""
    pairs = [pair for code in ("ru", "en", _.code) for pair in _calendar(code, are_cut=True)]
    pairs += [pair for code in ("ru", "en", _.code) for pair in _calendar(code, are_cut=False)]
    pairs += [(word, term) for term, words in _WORDS.items() for word in words.split()]
    for term, weeks in _WEEKDAYS.items():
        pairs += [(day, term.format(n)) for week in weeks for n, day in enumerate(week.split())]
    pairs += [(_("today"), "ahead0"), (_("tomorrow"), "ahead1"), (_("Cancel"), "cancel")]
    if _.code == "tr":  # In Azerbaijani it is tomorrow.
        pairs += [("sabah", "morning"), ("sabahı", "morning")]
    return {plain_letters(word).replace("_", " "): term for word, term in pairs} | {"-": "-"}


def _calendar(code: str, are_cut: bool) -> Iterator[tuple[str, str]]:
    """The names of days and months, or else those of their beginnings that fit only one."""
    names = [
        (plain_letters(name).rstrip("."), f"{kind}{number}")
        for kind, get in (("month", get_month_names), ("day", get_day_names))
        for forms in (get("wide", "format", code), get("wide", "stand-alone", code))
        + (get("abbreviated", "format", code),) * (not are_cut)
        for number, name in forms.items()
    ]
    if are_cut:
        names = [(name[:end], term) for name, term in names for end in range(3, len(name))]
    for word, term in names:
        if len(word) > 1 and all(other == term for name, other in names if name == word):
            yield word, term
