"""Real Caddy on loopback, with the Caddyfile that we ship."""

import socket
import socketserver
import ssl
import struct
import subprocess
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.programs import free_port, require

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
HOST = "127.0.0.1"
PATIENCE_SECONDS = 30

# No other interface, no port 80, no certificate authority but its own, no change to the system.
CONTAINED = f"""
default_bind {HOST}
auto_https disable_redirects
local_certs
skip_install_trust
"""


class Caddy:
    """Serves `url`, and passes `url`/webhook to the bot's copies.

    As in Docker, the copies share one port and differ by address: start them on 127.0.0.1,
    127.0.0.2 and so on. `copies` may be changed while Caddy runs. With `https`, a client must
    trust `root_certificate`.
    """

    def __init__(self, folder, bot_port, copies=(HOST,), https=False):
        self._program = require("caddy")
        self._folder = Path(folder)
        self._bot_port = bot_port
        self._https = https
        self.copies = copies
        self.port = free_port()
        self.url = f"{'https' if https else 'http'}://{HOST}:{self.port}"
        self.root_certificate = self._folder / "caddy/pki/authorities/local/root.crt"

    def __enter__(self):
        self._folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as running:
            names = running.enter_context(_NameServer(lambda: self.copies))
            threading.Thread(target=names.serve_forever, args=(0.02,), daemon=True).start()
            running.callback(names.shutdown)

            with (self._folder / "caddy.log").open("wb") as log:
                process = subprocess.Popen(
                    [self._program, "run", "--config", CADDYFILE],
                    env=self._environment(resolver_port=names.server_address[1]),
                    stdout=log,
                    stderr=log,
                )
            running.callback(process.wait)
            running.callback(process.kill)

            self._wait_until_serving(process)
            self._running = running.pop_all()
        return self

    def __exit__(self, *exception):
        self._running.close()

    @property
    def log(self):
        return (self._folder / "caddy.log").read_text()

    def _environment(self, resolver_port):
        return {
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._folder)),
            "SEKA_DOMAIN": self.url,
            "CADDY_BOT_PORT": str(self._bot_port),
            "CADDY_RESOLVER": f"{HOST}:{resolver_port}",
            "CADDY_GLOBAL_OPTIONS": CONTAINED,
        }

    def _wait_until_serving(self, process):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._is_serving():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"Caddy did not start:\n{self.log}")
            time.sleep(0.01)

    def _is_serving(self):
        if "serving initial configuration" not in self.log:
            return False
        if self._https:
            # The certificate is issued after the port opens.
            try:
                ssl.get_server_certificate((HOST, self.port), timeout=PATIENCE_SECONDS)
            except ssl.SSLError:
                return False
        return True


class _NameServer(socketserver.UDPServer):
    """Stands in for Docker's DNS: every name has the addresses of the running copies."""

    def __init__(self, addresses):
        super().__init__((HOST, 0), _NameQuery)
        self.addresses = addresses


class _NameQuery(socketserver.BaseRequestHandler):
    HEADER_SIZE = 12
    AUTHORITATIVE_REPLY = 0x8580
    A_RECORD = b"\x00\x01\x00\x01"
    SAME_NAME = b"\xc0\x0c"

    def handle(self):
        query, connection = self.request
        name_end = query.index(0, self.HEADER_SIZE) + 1
        question = query[self.HEADER_SIZE : name_end + len(self.A_RECORD)]
        addresses = self.server.addresses() if question.endswith(self.A_RECORD) else ()
        header = query[:2] + struct.pack("!5H", self.AUTHORITATIVE_REPLY, 1, len(addresses), 0, 0)
        answers = b"".join(
            self.SAME_NAME + self.A_RECORD + struct.pack("!IH", 0, 4) + socket.inet_aton(address)
            for address in addresses
        )
        connection.sendto(header + question + answers, self.client_address)
