import json
import logging

import pytest

from tgbot.host.logs import configure_logs

TOKEN = "7000001:TEST-token-that-must-never-be-shown"


@pytest.fixture
def logged(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])

    def logged(as_json):
        configure_logs(as_json)
        try:
            raise ValueError("a stored document")
        except ValueError:
            text = f"a\nb\x1b /bot{TOKEN}/getMe redis://u:hunter2@host 10♥"
            logging.getLogger("some.library").exception(text, extra={"chat": -5})
        [line] = capsys.readouterr().err.splitlines()
        assert "a stored document" not in line
        return line

    yield logged
    logging.captureWarnings(False)
    logging.getLogger("tgbot").setLevel(logging.NOTSET)


def test_an_event_is_one_line_with_no_secret_and_no_card(logged):
    expected = " error a b? /bot***/getMe redis://***@host ** chat=-5 error=ValueError at test_logs"
    assert expected in logged(as_json=False)


def test_the_same_as_json(logged):
    event = json.loads(logged(as_json=True))
    assert event["message"] == "a b? /bot***/getMe redis://***@host **"
    assert (event["level"], event["chat"]) == ("error", "-5")
