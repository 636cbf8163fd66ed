"""Real Redis on loopback, alone or as a cluster, with the configuration that we ship."""

import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.programs import free_port, require

CONFIG = Path(__file__).parents[2] / "deploy" / "redis.conf"
HOST = "127.0.0.1"
SLOTS = 16384
PATIENCE_SECONDS = 30


class RedisServer:
    """One redis-server that keeps its data in `folder`. It can be killed and started again."""

    def __init__(self, folder, extra_args=()):
        self._program = require("redis-server")
        self._extra_args = [str(arg) for arg in extra_args]
        self._process = None
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"redis://{HOST}:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        """Returns once the server has loaded its data and answers."""
        assert self._process is None, "the server is already running"
        self.folder.mkdir(parents=True, exist_ok=True)
        place = ["--bind", HOST, "--port", str(self.port), "--dir", self.folder]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [self._program, CONFIG, *place, *self._extra_args], stdout=log, stderr=log
            )
        try:
            _wait_until(self._answers, "redis-server to answer")
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """SIGKILL, so that only what had reached the disk survives."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None

    def client(self):
        """A blocking client that does not hide a failure by retrying."""
        return redis.Redis(
            HOST, self.port, retry=Retry(NoBackoff(), 0), socket_timeout=PATIENCE_SECONDS
        )

    def command(self, *words):
        """Runs one command and returns the reply as the server gave it."""
        with self.client() as client:
            client.response_callbacks.clear()
            return client.execute_command(*words)

    @property
    def _log(self):
        return self.folder / "redis.log"

    def _answers(self):
        if self._process.poll() is not None:
            raise RuntimeError(f"redis-server exited:\n{self._log.read_text()}")
        # Someone else may take the port before our server does, so ask its log first.
        this_run = f"{self._process.pid}:M "
        lines = self._log.read_text().splitlines()
        if not any(line.startswith(this_run) and "Ready to accept" in line for line in lines):
            return False
        with suppress(redis.ConnectionError):
            return self.command("PING") == b"PONG"
        return False


class RedisCluster:
    """Three primaries that share the slots evenly. `nodes` holds their `RedisServer`s."""

    def __init__(self, folder):
        # The default bus port is the client port plus 10,000, which may be taken or too high.
        self._bus_ports = [free_port() for _ in range(3)]
        self.nodes = [
            RedisServer(
                Path(folder) / f"node-{number}",
                ["--cluster-enabled", "yes", "--cluster-port", bus_port],
            )
            for number, bus_port in enumerate(self._bus_ports)
        ]
        self.url = f"redis+cluster://{HOST}:{self.nodes[0].port}"

    def __enter__(self):
        with ExitStack() as running:
            for node in self.nodes:
                running.enter_context(node)
            self._form()
            self._running = running.pop_all()
        return self

    def __exit__(self, *exception):
        self._running.close()

    def wait_until_ready(self):
        """A node that has just started refuses commands for two seconds."""
        _wait_until(
            lambda: all(b"cluster_state:ok" in n.command("CLUSTER", "INFO") for n in self.nodes),
            "the cluster to agree",
        )

    def flush(self):
        for node in self.nodes:
            node.command("FLUSHALL")

    def owner(self, slot):
        """The node that serves the slot now."""
        for first, last, (_host, port, *_), *_ in self.nodes[0].command("CLUSTER", "SLOTS"):
            if first <= slot <= last:
                return next(node for node in self.nodes if node.port == port)
        raise ValueError(f"no node serves slot {slot}")

    def move_slot(self, slot):
        """Migrates a slot and its keys to the next node, and returns that node.

        This blocks. From a thread, it lets a client meet ASK, TRYAGAIN and MOVED on the way.
        """
        source = self.owner(slot)
        target = self.nodes[(self.nodes.index(source) + 1) % len(self.nodes)]
        source_id = source.command("CLUSTER", "MYID")
        target_id = target.command("CLUSTER", "MYID")

        target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        # One key at a time, so that for a while the slot really is split between two nodes.
        while keys := source.command("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.command("MIGRATE", HOST, target.port, keys[0], 0, PATIENCE_SECONDS * 1000)

        # The target must know first, or it and the source would redirect to each other.
        others = [node for node in self.nodes if node not in (source, target)]
        for node in (target, source, *others):
            node.command("CLUSTER", "SETSLOT", slot, "NODE", target_id)
        self._wait_for_epoch_of(target)
        return target

    def _form(self):
        count = len(self.nodes)
        for number, node in enumerate(self.nodes):
            first, end = SLOTS * number // count, SLOTS * (number + 1) // count
            node.command("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            node.command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(self.nodes):
            for earlier, bus_port in zip(self.nodes[:number], self._bus_ports, strict=False):
                node.command("CLUSTER", "MEET", HOST, earlier.port, bus_port)
        self.wait_until_ready()

    def _wait_for_epoch_of(self, target):
        """A node that takes a slot before it has heard of the last move may lose it again."""
        epoch = _info_number(target, "cluster_my_epoch")
        _wait_until(
            lambda: all(_info_number(n, "cluster_current_epoch") >= epoch for n in self.nodes),
            "the move to be known",
        )


def _info_number(node, field):
    lines = node.command("CLUSTER", "INFO").decode().split()
    return int(dict(line.split(":") for line in lines)[field])


def _wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.01)
