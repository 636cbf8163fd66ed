import pytest

from tgbot.languages.extract import CODES, FOLDER, source_texts
from tgbot.languages.language import NAMES, language


@pytest.fixture(scope="session")
def template():
    return source_texts()


@pytest.fixture(scope="module", params=NAMES)
def speech(request):
    """Each language, English too."""
    return language(request.param)


@pytest.fixture(params=CODES)
def po_file(request):
    return FOLDER / f"{request.param}.po"
