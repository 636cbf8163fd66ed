"""Large cities that have no time zone of their own name, in the countries of our languages."""

from tgbot.languages.language import plain_letters

_BY_ZONE = {
    "Asia/Almaty": "Astana Астана Shymkent Шымкент Karaganda Караганда Қарағанды Taraz Тараз "
    "Pavlodar Павлодар Oskemen Өскемен Усть-Каменогорск Semey Семей Turkistan Түркістан Туркестан "
    "Kokshetau Көкшетау Кокшетау Алма-Ата",
    "Asia/Aqtobe": "Aktobe Актобе Ақтөбе",
    "Asia/Aqtau": "Aktau Актау Ақтау",
    "Asia/Ashgabat": "Aşgabat Türkmenabat Туркменабад Daşoguz Dashoguz Дашогуз Mary Мары "
    "Balkanabat Балканабад Türkmenbaşy Turkmenbashi Туркменбаши",
    "Asia/Baku": "Bakı Ganja Gəncə Гянджа Sumgait Sumqayıt Сумгаит Mingachevir Mingəçevir "
    "Мингечевир Lankaran Lənkəran Ленкорань Nakhchivan Naxçıvan Нахичевань",
    "Asia/Tashkent": "Toshkent Namangan Наманган Andijan Andijon Андижан Fergana Fargʻona Фергана "
    "Bukhara Buxoro Бухара Nukus Нукус Karshi Qarshi Карши Urgench Urganch Ургенч",
    "Asia/Jakarta": "Surabaya Bandung Medan Bekasi Tangerang Depok Semarang Palembang Bogor Batam "
    "Pekanbaru Padang Malang Yogyakarta Jogja",
    "Asia/Makassar": "Denpasar Bali Balikpapan Samarinda Banjarmasin Manado Mataram Kupang",
    "Asia/Jayapura": "Ambon Sorong",
    "Europe/Istanbul": "Ankara Анкара İzmir Измир Bursa Бурса Antalya Анталья Adana Konya "
    "Gaziantep Şanlıurfa Mersin Diyarbakır Kayseri Eskişehir Samsun Trabzon",
    "Europe/Kyiv": "Київ Киев Kharkiv Харків Харьков Odesa Odessa Одеса Одесса Dnipro Дніпро Днепр "
    "Lviv Львів Львов Zaporizhzhia Запоріжжя Запорожье Mykolaiv Миколаїв Николаев Vinnytsia "
    "Вінниця Винница Poltava Полтава Chernihiv Чернігів Чернигов Cherkasy Черкаси Черкассы "
    "Kryvyi_Rih Кривий_Ріг Кривой_Рог",
    "Europe/Sofia": "Plovdiv Пловдив Varna Варна Burgas Бургас Ruse Русе Pleven Плевен "
    "Stara_Zagora Стара_Загора",
    "Europe/Moscow": "Saint_Petersburg St_Petersburg Petersburg Санкт-Петербург Петербург Питер "
    "СПб МСК Kazan Казань Nizhny_Novgorod Нижний_Новгород Rostov Rostov-on-Don Ростов "
    "Ростов-на-Дону Krasnodar Краснодар Voronezh Воронеж Sochi Сочи Makhachkala Махачкала",
    "Europe/Samara": "Tolyatti Тольятти Izhevsk Ижевск",
    "Asia/Yekaterinburg": "Chelyabinsk Челябинск Ufa Уфа Perm Пермь Tyumen Тюмень Orenburg "
    "Оренбург",
}


def place_key(name: str) -> str:
    """The same for each way to write a name's case, accents and gaps."""
    return " ".join(plain_letters(name).translate(str.maketrans("_-.", "   ")).split())


CITIES = {place_key(name): zone for zone, names in _BY_ZONE.items() for name in names.split()}
