"""Find the outside programs that tests drive, and ports to run them on."""

import shutil
import socket

import pytest


def require(program):
    """The program's path. Skips the test when it is not installed."""
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
