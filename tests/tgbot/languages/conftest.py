import pytest

from engine.games import GAMES, USUAL
from tgbot.languages.extract import CODES, FOLDER, source_texts
from tgbot.languages.language import NAMES, language

_WIDE = ("test_limits.py", "test_in_private.py", "test_crowds.py")


def pytest_itemcollected(item):
    """The quick run has the limits of each language in one game, and of each game in one."""
    if item.path.name in _WIDE and {"speech", "game"} <= set(item.fixturenames):
        chosen = item.callspec.params
        if chosen["speech"] != "ru" and chosen["game"] != USUAL.key:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def template():
    return source_texts()


@pytest.fixture(scope="module", params=NAMES)
def speech(request):
    """Each language, English too."""
    return language(request.param)


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(params=CODES)
def po_file(request):
    return FOLDER / f"{request.param}.po"
