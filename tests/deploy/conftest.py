import shutil
import subprocess

import pytest

from tests.support.programs import require


@pytest.fixture(scope="session")
def compose():
    plugin = [shutil.which("docker"), "compose"]
    if plugin[0] and subprocess.run([*plugin, "version"], capture_output=True).returncode == 0:
        return plugin
    return [require("docker-compose")]
