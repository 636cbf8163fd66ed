import socket
import subprocess
import sys
from pathlib import Path

from tests.support.programs import free_port

LIST_PORTS = "from tests.support.programs import *; print(*(free_port() for _ in range(300)))"


def test_no_port_is_given_twice_running_or_is_one_that_the_system_lends():
    ports = {free_port() for _ in range(50)}
    assert len(ports) == 50
    assert max(ports) < 32_768


def test_a_port_in_use_is_passed_over():
    with socket.create_server(("127.0.0.1", free_port())) as server:
        assert server.getsockname()[1] not in {free_port() for _ in range(300)}


def test_two_processes_never_share_a_port():
    ours = {free_port() for _ in range(300)}
    listed = subprocess.check_output(
        [sys.executable, "-c", LIST_PORTS], cwd=Path(__file__).parents[2]
    )
    theirs = set(map(int, listed.split()))
    assert theirs
    assert not ours & theirs
