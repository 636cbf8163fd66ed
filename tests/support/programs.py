"""Find the outside programs that tests drive, and ports to run them on."""

import atexit
import shutil
import socket
from contextlib import suppress
from functools import cache
from itertools import cycle, islice

import pytest

# A system lends ports from 32,768 up to any connection, so one of those may be gone by the time
# that a program binds it. Below that, each process of the tests has a block to itself.
_BLOCK = 250
_BLOCKS = range(20_000, 32_500, _BLOCK)


def require(program):
    """The program's path. Skips the test when it is not installed."""
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def free_port():
    """A port that stays free until the caller uses it."""
    with _bind_one_of(islice(_own_ports(), _BLOCK)) as probe:
        return probe.getsockname()[1]


@cache
def _own_ports():
    claim = _bind_one_of(_BLOCKS)  # whoever holds a block's first port owns the rest
    atexit.register(claim.close)
    first = claim.getsockname()[1]
    return cycle(range(first + 1, first + _BLOCK))


def _bind_one_of(ports):
    bound = socket.socket()
    for port in ports:
        with suppress(OSError):
            bound.bind(("127.0.0.1", port))
            return bound
    bound.close()
    raise RuntimeError("the ports for tests are all taken")
