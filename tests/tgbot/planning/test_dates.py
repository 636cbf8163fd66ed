import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.languages.language import NAMES, language
from tgbot.planning.cities import CITIES
from tgbot.planning.dates import read_wish
from tgbot.planning.plans import Aim
from tgbot.planning.zones import read_zone

NOW = datetime(2027, 1, 15, 9, 0, tzinfo=ZoneInfo("Europe/Berlin"))  # a Friday


def read(text, code="en", now=NOW):
    return read_wish(language(code), text, now)


def local(wish):
    return [datetime.fromtimestamp(moment, NOW.tzinfo) for moment in wish.moments]


def understood(text, code="en", now=NOW):
    """The moments of a text that names an hour, and has no word left over."""
    wish = read(text, code, now)
    assert (wish.unread, wish.has_hour) == ("", True), text
    moments = ", ".join(f"{moment:%m-%d %H:%M}" for moment in local(wish))
    return moments + " weekly" * wish.weekly


TIMES = [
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
    ("завтра в полдень", "01-16 12:00"),
    ("по пятницам в 20", "01-15 20:00 weekly"),
    ("25.12 19:00", "12-25 19:00"),
    ("sat evening at 8", "01-16 20:00"),
    ("sat 20:00 to 22:00", "01-16 20:00"),
    ("tmrw 8pm", "01-16 20:00"),
    ("Tomorrow @ 8PM!! 🃏", "01-16 20:00"),
    ("sat ٢٠:٣٠", "01-16 20:30"),
    ("sat 20h30", "01-16 20:30"),
    ("сб в 20 30", "01-16 20:30"),
    ("sat 5 to 8pm", "01-16 17:00, 01-16 19:55"),
    ("sat 24:00", "01-17 00:00"),
    ("at 20 sat", "01-16 20:00"),
    ("thurs 8pm", "01-21 20:00"),
    ("Wed 20th 8pm", "01-20 20:00"),
    ("sat 16 20:00", "01-16 20:00"),
    ("the 13th at 8pm", "02-13 20:00"),
    ("20-го в 19:00", "01-20 19:00"),
    ("3rd of feb 2027 7pm", "02-03 19:00"),
    ("3 feb 7 вечера", "02-03 19:00"),
    ("завтра в 3 дня", "01-16 15:00"),
    ("завтра в час дня", "01-16 13:00"),
    ("в час ночи", "01-16 01:00"),
    ("в субботу в час", "01-16 01:00, 01-16 13:00"),
    ("на субботу на 2 часа дня", "01-16 14:00"),
    ("на субботу на 20 часов", "01-16 20:00"),
    ("yarın saat akşam 8", "01-16 20:00"),
    ("сегодня в 12 ночи", "01-16 00:00"),
    ("завтра в 2 ночи", "01-16 02:00, 01-17 02:00"),
    ("in 2 weeks at 8pm", "01-29 20:00"),
    ("sat this week 8pm", "01-16 20:00"),
    ("mon this week 8pm", ""),
    ("15.02 20.10", "02-15 20:10, 10-20 15:02"),
    ("20.10-22.00", "01-15 20:10, 10-20 22:00"),
]


@pytest.mark.parametrize(("text", "meant"), TIMES)
def test_a_time_as_people_type_it_gives_all_that_it_may_mean(text, meant):
    assert understood(text) == meant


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
    assert understood(text, code) == f"01-{day} 20:00"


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
    meant = [understood(f"{day} 20:00", code) for day in days.split(", ")]
    assert meant == [f"01-{day} 20:00 weekly" for day in (18, 19, 20, 21, 15, 16, 17)]


@pytest.mark.parametrize(
    ("code", "text"), [("id", "setiap hari 20:00"), ("kk", "әр күні 20:00"), ("uk", "щодня о 20")]
)
def test_every_day_is_not_taken_for_every_week(code, text):
    wish = read(text, code)
    assert (wish.unread, wish.weekly) == (text.split()[0], False)


def test_on_a_sunday_next_week_may_be_either_of_two():
    assert understood("next week fri 20:00", now=NOW.replace(day=17)) == "01-22 20:00, 01-29 20:00"


@pytest.mark.parametrize(("code", "hours"), [("tr", ["17 08"]), ("az", ["17 08", "17 20"])])
def test_sabah_is_the_morning_only_in_turkish(code, hours):
    text = {"tr": "pazar sabah 8", "az": "sabah 8"}[code]
    wish = read(text, code, NOW.replace(day=16))
    assert [f"{moment:%d %H}" for moment in local(wish)] == hours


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
    assert [understood(text, code) for text in (noon, midnight)] == ["01-15 12:00", "01-16 00:00"]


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
        ("en", "2 hours later", 120),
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
    assert understood(text, code) == f"{NOW + timedelta(minutes=minutes):%m-%d %H:%M}"


@pytest.mark.parametrize("text", ["20h", "20 часов", "saat 20"])
def test_hours_with_no_word_for_in_are_a_time_of_day(text):
    assert understood(text) == "01-15 20:00"


@pytest.mark.parametrize(
    ("text", "unread", "days"),
    [
        ("soon", "soon", []),
        ("in", "in", []),
        ("in 5 sec", "in 5 sec", []),
        ("in Houston", "in Houston", []),
        ("25:00", "25:00", []),
        ("fri 20:61", "20:61", [15, 22]),
        ("sat 8pm EST", "EST", [16]),
        ("sat 20:00 +3", "+3", [16]),
        ("not sat 8pm", "not", [16]),
        ("sat until 22:00", "until", [16]),
        ("sat after 8pm", "after", [16]),
        ("sat morning 8pm", "morning", [16]),
        ("every other sat 8pm", "every other", [16]),
        ("fri sat 20:00", "fri", [15, 16]),
        ("fri 16.01 20:00", "fri", [15, 16]),
        ("tomorrow in 2 hours", "tomorrow", [15]),
        ("31.02 20:00", "31.02", [15]),
        ("в субботу на 2 часа", "2 часа", [16]),
        ("в субботу на час", "час", [16]),
        ("sat for 3h", "3h", [16]),
        ("завтра, когда поужинаем", "когда поужинаем", [16]),
    ],
)
def test_what_is_not_understood_is_named_and_the_day_is_kept(text, unread, days):
    wish = read(text)
    assert (wish.unread, sorted({moment.day for moment in local(wish)})) == (unread, days)


@pytest.mark.parametrize(
    "text",
    [
        *("1 2 3", "fri " * 30, "1 " * 40, "sat 20-19", "sat 8-22", "10-11 feb 20:00"),
        *(
            "sat 8pm every 2 weeks",
            "20-21 feb",
            "feb 20-21",
            "at 20 hrs",
            "every 13th 8pm",
            "2nd saturday 8pm",
        ),
        *(f"in {10**20} min", f"in {10**20} days", "last friday 8pm", "every fri and sat 8pm"),
        *("sat 8pm or 9pm", "half past 8", "8pm for 2 hours", "every day 8pm", "feb 20:00"),
    ],
)
def test_anything_else_is_not_guessed_at(text):
    assert read(text).unread


@pytest.mark.parametrize(
    ("code", "text", "day"),
    [
        ("en", "every 2nd saturday", "01-16"),
        ("en", "sat, 4 players", "01-16"),
        ("en", "Wed 20th", "01-20"),
        ("en", "Sat 13th", "02-13"),
        ("en", "wed the 20", "01-20"),
        ("en", "on the 21st", "01-21"),
        ("ru", "каждую 2-ю субботу", "01-16"),
        ("ru", "каждый 3-й четверг", "01-21"),
        ("ru", "в среду 20-го", "01-20"),
        ("ru", "21 числа", "01-21"),
        ("uk", "кожну 2-гу суботу", "01-16"),
        ("tr", "her 2. cumartesi", "01-16"),
        ("az", "hər 2-ci şənbə", "01-16"),
        ("id", "tanggal 21", "01-21"),
    ],
)
def test_no_hour_is_made_from_an_ordinal_or_a_count(code, text, day):
    wish = read(text, code)
    assert (wish.has_hour, {f"{moment:%m-%d}" for moment in local(wish)}) == (False, {day})


@pytest.mark.parametrize(
    ("text", "aim", "count"),
    [
        ("move to sat 9pm", Aim.MOVE, 1),
        ("move it to 21:00", Aim.MOVE, 1),
        ("перенести на субботу в 21", Aim.MOVE, 1),
        ("add sat 9pm", Aim.ADD, 1),
        ("отменить", Aim.CANCEL, 0),
        ("Cancel the game, please!", Aim.CANCEL, 0),
        ("skip", Aim.SKIP, 0),
    ],
)
def test_a_verb_says_what_is_wanted(text, aim, count):
    wish = read(text)
    assert (wish.aim, wish.unread, len(wish.moments)) == (aim, "", count)


@pytest.mark.parametrize(
    ("text", "shifts"),
    [
        ("move 1.5 hours earlier", (-90,)),
        ("перенеси на полтора часа позже", (90,)),
        ("премести с 1 час по-късно", (60,)),
        ("премести с час по-рано", (-60,)),
        ("postpone by half an hour", (-30, 30)),
        ("перенести на час", (-60, 60)),
        ("a week later", (7 * 24 * 60,)),
    ],
)
def test_a_shift_is_no_time_from_now(text, shifts):
    wish = read(text)
    assert (wish.shifts, wish.moments, wish.unread) == (shifts, (), "")


@pytest.mark.parametrize("hour", range(24))
def test_at_every_hour_of_a_friday(hour):
    now, is_small = NOW.replace(hour=hour, minute=10), hour < 5
    meant = {
        "tomorrow 8pm": "01-15 20:00, " * is_small + "01-16 20:00",
        "today 8pm": "01-15 20:00" * (hour < 20),
        "tonight at 9": "01-15 21:00" * (hour < 21),
        "tonight at 2": "01-15 02:00, " * (hour < 2) + "01-16 02:00",
        "midnight": "01-16 00:00",
        "fri midnight": "01-16 00:00",
        "8pm": "01-15 20:00" if hour < 20 else "01-16 20:00",
        "03:00": "01-15 03:00" if hour < 3 else "01-16 03:00",
        "fri 20:00": "01-15 20:00" if hour < 20 else "01-22 20:00",
        "thu 20:00": "01-21 20:00",
        "sat 20:00": "01-16 20:00",
        "next fri 20:00": "01-15 20:00, " * is_small + "01-22 20:00",
        "25.12 19:00": "12-25 19:00",
        "in 2 hours": f"{now + timedelta(hours=2):%m-%d %H:%M}",
    }
    assert {text: understood(text, now=now) for text in meant} == meant
    assert {at.day for at in local(read("fri", now=now))} == ({15, 22} if hour < 22 else {22})
    tonight = [(at.day, at.hour) for at in local(read("tonight", now=now))]
    assert tonight == [(15, each) for each in range(18, 23) if each > hour]


@pytest.mark.parametrize(
    ("now", "text", "meant"),
    [
        ("03-27 12:00", "tomorrow 8pm", ["03-28 20:00 +0200"]),
        ("03-27 12:00", "tomorrow 02:30", ["03-28 01:30 +0100", "03-28 03:30 +0200"]),
        ("03-28 01:00", "in 2 hours", ["03-28 04:00 +0200"]),
        ("10-30 12:00", "tomorrow 8pm", ["10-31 20:00 +0100"]),
        ("10-30 12:00", "sun 02:30", ["10-31 02:30 +0200", "10-31 02:30 +0100"]),
        ("10-31 01:30", "in 2 hours", ["10-31 02:30 +0100"]),
    ],
)
def test_an_hour_that_summer_time_loses_or_doubles_has_two_readings(now, text, meant):
    wish = read(text, now=datetime.fromisoformat(f"2027-{now}").replace(tzinfo=NOW.tzinfo))
    assert [f"{moment:%m-%d %H:%M %z}" for moment in local(wish)] == meant


def test_an_added_unknown_word_is_never_ignored():
    rng = random.Random(23)
    strangers = ["not", "maybe", "except", "UTC", "before", "last", "month", "не", "кроме", "或"]
    for _ in range(1000):
        words, now = rng.choice(TIMES)[0].split(), NOW.replace(hour=rng.randrange(24))
        word = rng.choice([*strangers, "".join(rng.choices("bcfgjqxzжщф", k=rng.randint(4, 8)))])
        words.insert(rng.randint(0, len(words)), word)
        assert word in read(" ".join(words), rng.choice(list(NAMES)), now).unread, words


@given(
    st.lists(
        st.sampled_from(
            [*"0129:./- ", "12", "31", "9999", "pm", "fri", "may", "²", "next ", " to "]
        )
    )
)
def test_no_text_raises(parts):
    for text in ("".join(parts), f"in {''.join(parts)}h"):
        assert all(moment > NOW.timestamp() for moment in read(text).moments)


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
    for code in NAMES:
        assert [name for name in CITIES if not read(name, code).unread] == []
