"""Ask the person at the terminal, if there is one."""

import asyncio
import sys
import threading
from contextlib import suppress


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


async def confirm(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    loop, answers = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        line = b""
        # Unbuffered, since Python cannot exit while a thread holds the lock of `sys.stdin`.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
            line = keyboard.readline(100)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(answers.put_nowait, line)

    # Not the loop's own threads: it would wait for this one after Ctrl-C.
    threading.Thread(target=read, daemon=True).start()
    return (await answers.get()).strip().lower() in (b"y", b"yes")
