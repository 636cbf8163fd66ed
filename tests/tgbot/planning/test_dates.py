from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.languages.language import NAMES, language
from tgbot.planning.cities import CITIES
from tgbot.planning.dates import read_delay, read_wish
from tgbot.planning.zones import read_zone

NOW = datetime(2027, 1, 15, 9, 0, tzinfo=ZoneInfo("Europe/Berlin"))  # a Friday


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("fri 20:00", "01-15 20:00"),
        ("Friday at 08:30", "01-22 08:30"),
        ("every Thursday 8 pm", "01-21 20:00 weekly"),
        ("8pm", "01-15 20:00"),
        ("8:15 a.m.", "01-16 08:15"),
        ("12am", "01-16 00:00"),
        ("tonight at 9", "01-15 21:00"),
        ("завтра 21.30", "01-16 21:30"),
        ("каждую пятницу в 20", "01-15 20:00 weekly"),
        ("сб в 7 вечера", "01-16 19:00"),
        ("25.01 21.30", "01-25 21:30"),
        ("3 feb 19:00", "02-03 19:00"),
        ("Feb 3rd, 7pm", "02-03 19:00"),
        ("5 марта 20:00", "03-05 20:00"),
        ("2027-03-04 20:00", "03-04 20:00"),
        ("1/25 20:00", "01-25 20:00"),
        ("sat 8", "01-16 08:00, 01-16 20:00"),
        ("03/04 20:00", "03-04 20:00, 04-03 20:00"),
        ("today 07:00", ""),
        ("noon", "01-15 12:00"),
        ("tomorrow at 12 noon", "01-16 12:00"),
        ("midnight", "01-16 00:00"),
        ("fri midnight", "01-16 00:00"),
        ("tonight at midnight", "01-16 00:00"),
        ("tonight at 1", "01-16 01:00"),
        ("3 feb noon", "02-03 12:00"),
        ("завтра в полночь", "01-17 00:00"),
        ("this evening at 8 o'clock", "01-15 20:00"),
        ("sat 10 in the morning", "01-16 10:00"),
        ("friday night at 9", "01-15 21:00"),
        ("завтра вечером в 8", "01-16 20:00"),
        ("the day after tomorrow 8pm", "01-17 20:00"),
        ("in 3 days at 8pm", "01-18 20:00"),
        ("через 2 дня в 19:00", "01-17 19:00"),
        ("next friday 8pm", "01-22 20:00"),
        ("next sat 8pm", "01-16 20:00, 01-23 20:00"),
        ("next week fri 20:00", "01-22 20:00"),
        ("mon next week 20:00", "01-18 20:00"),
        ("next week sat 20:00", "01-23 20:00"),
        ("this friday 8pm", "01-15 20:00"),
        ("this morning at 7", ""),
        ("fridays at 8pm", "01-15 20:00 weekly"),
        ("fri sat 20:00", "01-15 20:00, 01-16 20:00"),
        ("fri 23.01 20:00", "01-15 20:00, 01-23 20:00"),
        ("sat 03/04 20:00", "04-03 20:00"),
        ("03-04 20:00", "03-04 20:00, 04-03 20:00"),
        ("sat 8-10pm", "01-16 20:00"),
        ("sat 8-9pm", "01-16 20:00"),
        ("sat 8pm–10pm", "01-16 20:00"),
        ("sat 11-1pm", "01-16 11:00"),
        ("sat 8-10:30pm", "01-16 20:00"),
        ("sat from 8 to 10pm", "01-16 20:00"),
        ("sat 8 till midnight", "01-16 20:00"),
        ("sat 20-22", "01-16 20:00"),
        ("sat 20-24", "01-16 20:00"),
        ("sat 22-02", "01-16 22:00"),
        ("sat 20:30 - 22:00", "01-16 20:30"),
        ("sat 20.10-22.00", "01-16 20:10"),
        ("3 feb 20:00-22:00", "02-03 20:00"),
        ("25.01 20-22", "01-25 20:00"),
        ("сб с 20 до 22", "01-16 20:00"),
        ("sat 20-30", "01-16 20:30"),
        ("sat 20-15", "01-16 20:15"),
        ("sat 20-00", "01-16 20:00"),
        ("sat 19-20", "01-16 19:00, 01-16 19:20"),
        ("sat - 20:00", "01-16 20:00"),
        ("15.02 - 20:00", "02-15 20:00"),
        ("feb 3 - 8pm", "02-03 20:00"),
    ],
)
def test_a_time_as_people_type_it_gives_all_that_it_may_mean(text, meant):
    wish = read_wish(language("en"), text, NOW.date())
    moments = ", ".join(f"{moment:%m-%d %H:%M}" for moment in wish.moments(NOW))
    assert moments + " weekly" * wish.weekly == meant


@pytest.mark.parametrize(
    ("code", "text", "day"),
    [
        ("bg", "утре в 20 часа", 16),
        ("bg", "във вторник от 20:00", 19),
        ("kk", "сенбі күні сағат 20:00", 16),
        ("az", "bu gün 20:00", 15),
        ("az", "bugün 20:00", 15),
        ("az", "bazar ertəsi 20:00", 18),
        ("id", "hari ini jam 20.00", 15),
        ("id", "hari Sabtu 20:00", 16),
        ("tk", "şu gün 20:00", 15),
        ("tr", "yarın akşam 8", 16),
        ("id", "besok jam 8 malam", 16),
        ("uk", "завтра о 8 вечора", 16),
        ("id", "malam minggu jam 8", 16),
        ("az", "sabah axşam 8", 16),
        ("az", "çərşənbə axşamı axşam 8", 19),
        ("az", "sabah saat 20:00-da", 16),
        ("kk", "ертең сағат 20:00-де", 16),
        ("kk", "сенбіде кешкі 8-де", 16),
        ("tr", "yarın saat 20.00'de", 16),
        ("tk", "ertir sagat 20:00-da", 16),
        ("uz", "ertaga soat 20:00 da", 16),
        ("uk", "завтра о 20-й", 16),
        ("bg", "довечера в 8", 15),
        ("tr", "bu akşam 8'de", 15),
        ("az", "bu axşam 8-də", 15),
        ("tk", "şu agşam sagat 8-de", 15),
        ("id", "malam Jumat jam 8", 21),
        ("id", "nanti malam jam 8", 15),
        ("uk", "післязавтра 20:00", 17),
        ("bg", "вдругиден в 20:00", 17),
        ("az", "birisi gün 20:00", 17),
        ("kk", "бүрсігүні 20:00", 17),
        ("tr", "öbür gün 20:00", 17),
        ("tk", "birigün 20:00", 17),
        ("uz", "indinga 20:00", 17),
        ("id", "lusa jam 20.00", 17),
        ("ru", "в следующую пятницу в 20:00", 22),
        ("uk", "наступної п’ятниці о 20:00", 22),
        ("bg", "следващия петък в 20:00", 22),
        ("az", "gələn cümə 20:00", 22),
        ("kk", "келесі жұма 20:00", 22),
        ("tr", "gelecek cuma 20:00", 22),
        ("tk", "indiki anna 20:00", 22),
        ("uz", "keyingi juma 20:00", 22),
        ("id", "Jumat depan 20:00", 22),
        ("ru", "на следующей неделе в субботу в 20:00", 23),
        ("uk", "наступного тижня в суботу о 20:00", 23),
        ("bg", "следващата седмица в събота в 20:00", 23),
        ("az", "gələn həftə şənbə 20:00", 23),
        ("kk", "келесі аптада сенбі 20:00", 23),
        ("tr", "haftaya cumartesi 20:00", 23),
        ("tk", "indiki hepde şenbe güni 20:00", 23),
        ("uz", "kelasi hafta shanba kuni 20:00", 23),
        ("id", "Sabtu minggu depan 20:00", 23),
    ],
)
def test_a_day_may_come_with_the_words_that_its_language_puts_around_it(code, text, day):
    wish = read_wish(language(code), text, NOW.date())
    assert (wish.moments(NOW), wish.weekly) == ([NOW.replace(day=day, hour=20)], False)


@pytest.mark.parametrize(
    ("code", "days"),
    [
        (
            "ru",
            "по понедельникам, по вторникам, по средам, по четвергам, по пятницам, "
            "каждую субботу, по воскресеньям",
        ),
        ("uk", "щопонеділка, щовівторка, щосереди, щочетверга, щоп’ятниці, щосуботи, щонеділі"),
        (
            "uk",
            "кожного понеділка, по вівторках, кожну середу, кожен четвер, кожної п’ятниці, "
            "по суботах, кожної неділі",
        ),
        (
            "bg",
            "всеки понеделник, всеки вторник, всяка сряда, всеки четвъртък, всеки петък, "
            "всяка събота, всяка неделя",
        ),
        (
            "az",
            "hər bazar ertəsi, hər çərşənbə axşamı, hər çərşənbə, hər cümə axşamı, hər cümə, "
            "şənbə günləri, hər bazar günü",
        ),
        (
            "kk",
            "әр дүйсенбі, сейсенбі сайын, әрбір сәрсенбі, әр бейсенбі күні, жұма сайын, "
            "әр сенбіде, әр жексенбі",
        ),
        (
            "tr",
            "pazartesileri, her salı, çarşamba günleri, her perşembe, her cuma, "
            "cumartesi akşamları, pazarları",
        ),
        (
            "tk",
            "her duşenbe, her sişenbe, her çarşenbe, her penşenbe, her anna güni, her şenbe, "
            "her ýekşenbe",
        ),
        (
            "uz",
            "har dushanba, har seshanba, chorshanba kunlari, har payshanba, har juma kuni, "
            "har shanba, har yakshanba",
        ),
        (
            "id",
            "setiap Senin, tiap Selasa, setiap hari Rabu, setiap Kamis, setiap Jumat, "
            "setiap malam minggu, setiap Minggu",
        ),
    ],
)
def test_every_monday_to_every_sunday_in_each_language(code, days):
    wishes = [read_wish(language(code), f"{day} 20:00", NOW.date()) for day in days.split(", ")]
    meant = [wish and (wish.weekly, [day.weekday() for day in wish.days]) for wish in wishes]
    assert meant == [(True, [weekday]) for weekday in range(7)]


@pytest.mark.parametrize(
    ("code", "text"), [("id", "setiap hari 20:00"), ("kk", "әр күні 20:00"), ("uk", "щодня о 20")]
)
def test_every_day_is_not_taken_for_every_week(code, text):
    assert read_wish(language(code), text, NOW.date()) is None


def test_on_a_sunday_next_week_may_be_either_of_two():
    wish = read_wish(language("en"), "next week fri 20:00", NOW.replace(day=17).date())
    assert [day.day for day in wish.days] == [22, 29]


@pytest.mark.parametrize(("code", "hours"), [("tr", ["17 08"]), ("az", ["17 08", "17 20"])])
def test_sabah_is_the_morning_only_in_turkish(code, hours):
    text = {"tr": "pazar sabah 8", "az": "sabah 8"}[code]
    saturday = NOW.replace(day=16)
    wish = read_wish(language(code), text, saturday.date())
    assert [f"{moment:%d %H}" for moment in wish.moments(saturday)] == hours


@pytest.mark.parametrize(
    ("code", "noon", "midnight"),
    [
        ("ru", "в полдень", "в полночь"),
        ("tk", "günortan", "ýary gije"),
        ("id", "tengah hari", "tengah malam"),
        ("uz", "tushda", "yarim tunda"),
        ("tr", "öğlen", "gece yarısı"),
        ("bg", "на обяд", "в полунощ"),
        ("uk", "опівдні", "опівночі"),
        ("az", "günorta", "gecə yarısı"),
        ("kk", "түсте", "түн ортасында"),
    ],
)
def test_noon_and_midnight_in_each_language(code, noon, midnight):
    wishes = [read_wish(language(code), text, NOW.date()) for text in (noon, midnight)]
    assert [f"{wish.moments(NOW)[0]:%d %H:%M}" for wish in wishes] == ["15 12:00", "16 00:00"]


@pytest.mark.parametrize(
    ("code", "text", "minutes"),
    [
        ("en", "in 2 hours", 120),
        ("en", "In 30 min", 30),
        ("en", "in an hour", 60),
        ("en", "in half an hour", 30),
        ("en", "in 1.5 hrs", 90),
        ("en", "in 1h30", 90),
        ("en", "in 1 hour and 15 minutes", 75),
        ("en", "45 minutes from now", 45),
        ("en", "30 min", 30),
        ("ru", "через час", 60),
        ("ru", "через 2 часа", 120),
        ("ru", "через полчаса", 30),
        ("uk", "через годину", 60),
        ("uk", "за 30 хвилин", 30),
        ("bg", "след 2 часа", 120),
        ("tr", "2 saat sonra", 120),
        ("az", "30 dəqiqə sonra", 30),
        ("id", "2 jam lagi", 120),
        ("uz", "2 soatdan keyin", 120),
        ("tk", "2 sagatdan soň", 120),
        ("kk", "30 минуттан кейін", 30),
    ],
)
def test_a_time_from_now(code, text, minutes):
    assert read_wish(language(code), text, NOW.date()) is None
    assert read_delay(language(code), text) == 60 * minutes


@pytest.mark.parametrize("text", ["in", "in 2", "in 5 sec", "in Houston", "20h", "20 часов", "8"])
def test_what_may_be_a_time_of_day_or_lacks_a_unit_is_no_delay(text):
    assert read_delay(language("en"), text) is None


@pytest.mark.parametrize(
    "text",
    [
        *("soon", "25:00", "fri 20:61", "31.02 20:00", "1 2 3", "fri " * 30, "next week 20:00"),
        *("sat until 22:00", "sat 20-19", "sat 8-22", "10-11 feb 20:00", "20.10-22.00"),
    ],
)
def test_anything_else_is_not_guessed_at(text):
    assert read_wish(language("en"), text, NOW.date()) is None


@given(
    st.lists(
        st.sampled_from(
            [*"0129:./- ", "12", "31", "9999", "pm", "fri", "may", "²", "next ", " to "]
        )
    )
)
def test_no_text_raises(parts):
    wish = read_wish(language("en"), "".join(parts), NOW.date())
    assert (read_delay(language("en"), f"in {''.join(parts)}h") or 60) >= 60
    assert wish is None or all(moment > NOW for moment in wish.moments(NOW))


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("berlin", "Europe/Berlin"),
        ("Москва", "Europe/Moscow"),
        ("America/Sao_Paulo", "America/Sao_Paulo"),
        ("Астана", "Asia/Almaty"),
        ("Astana", "Asia/Almaty"),
        ("Lviv", "Europe/Kyiv"),
        ("Одеса", "Europe/Kyiv"),
        ("Киев", "Europe/Kyiv"),
        ("Varna", "Europe/Sofia"),
        ("Gəncə", "Asia/Baku"),
        ("İzmir", "Europe/Istanbul"),
        ("Denpasar", "Asia/Makassar"),
        ("St. Petersburg", "Europe/Moscow"),
        ("Новосибирск", "Asia/Novosibirsk"),
        ("Нью-Йорк", "America/New_York"),
        ("UTC+5", "UTC+05:00"),
        ("gmt-3:30", "UTC-03:30"),
        ("+20", None),
        ("../etc", None),
    ],
)
def test_zones(text, zone):
    assert read_zone(language("ru"), text) == zone


def test_each_listed_city_has_a_real_zone_and_is_no_day_in_any_language():
    assert set(CITIES.values()) <= available_timezones()
    for _ in map(language, NAMES):
        assert [name for name in CITIES if read_wish(_, name, NOW.date())] == []
