"""deploy/seka.service as systemd reads it. The service is not started."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import require

UNIT = Path(__file__).parents[2] / "deploy" / "seka.service"


@pytest.fixture
def analyze(tmp_path):
    program = require("systemd-analyze")
    # systemd insists that the command exists.
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/seka/bin/seka", sys.executable))
    return lambda *words: subprocess.run([program, *words, unit], capture_output=True, text=True)


def test_systemd_accepts_every_line(analyze):
    result = analyze("verify")

    assert result.returncode == 0, result.stderr
    # A misspelt key is only a warning.
    assert UNIT.name not in result.stderr


def test_systemd_rates_the_exposure_at_two_out_of_ten_or_less(analyze):
    result = analyze("security", "--offline=true", "--threshold=20")

    assert result.returncode == 0, result.stdout + result.stderr
