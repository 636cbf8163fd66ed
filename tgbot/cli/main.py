"""Parse the command line, and turn expected failures into one line and an exit code."""

import argparse
import asyncio
import io
import os
import signal
import sys
from collections.abc import Coroutine, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from tgbot.host.chat_ids import parse_chat_id
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.logs import configure_logs, report_fault
from tgbot.host.signals import interruptible

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadSetting(f"{message}. See `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    configure_logs(as_json=False)
    try:
        _dispatch(_parser().parse_args(arguments))
    except Fault as fault:
        report_fault(str(fault))
        return fault.exit_code
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # As in `seka audit | head`. Python would flush the stream at exit and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Fault.exit_code
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="seka",
        description="A Telegram bot that deals Seka.",
        epilog="Settings come from SEKA_* variables, or from .env in the working folder.",
    )
    parser.add_argument("--version", action="version", version=version("seka-bot"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=does)

    def hosting(name: str, does: str) -> argparse.ArgumentParser:
        made = command(name, does)
        made.add_argument(
            "--platform",
            action="store_true",
            help="take PORT, REDIS_URL and the public address from Fly.io, Railway or Render",
        )
        return made

    hosting("run", "run the bot, by webhook or by long polling").add_argument(
        "--take-over", action="store_true", help="do not ask if the bot seems to run elsewhere"
    )
    demo = command("demo", "play in a browser against the real bot, with no token")
    demo.add_argument("--port", type=_port, help="the page's port (default: 8000, or a free one)")
    hosting("doctor", "check the token, the proxy, the webhook and the store").add_argument(
        "--chat", type=_chat, metavar="ID", help="also try each kind of call in this real chat"
    )
    hosting("status", "show how the bot is doing")
    hosting("groups", "list the groups and clubs, the busiest first")
    for name, does in (
        ("ban", "stop dealing in a chat"),
        ("unban", "deal in a banned chat again"),
        ("erase", "delete all that is stored of a chat"),
    ):
        moderation = hosting(name, does)
        moderation.add_argument("chat", type=_target, metavar="ID", help="or a club's link")
        moderation.add_argument("--yes", "-y", action="store_true", help="do not ask first")
    hosting("audit", "check that every group's chips add up")
    for with_file in (
        hosting("backup", "save all state to a file"),
        hosting("restore", "load a backup into an empty store"),
        command("verify", "check a hand's proof, offline"),
    ):
        with_file.add_argument("file", type=Path, metavar="FILE")
    return parser


def _chat(text: str) -> int:
    if (chat := parse_chat_id(text)) is None:
        raise argparse.ArgumentTypeError("a chat's id is a number, such as -1001234")
    return chat


def _target(text: str) -> int:
    from tgbot.upkeep.moderation import read_target

    return read_target(text) or _chat(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _dispatch(options: argparse.Namespace) -> None:
    if options.command == "run":
        # Until the event loop has its own handler there is nothing to clean up.
        signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    # Each command imports its own needs: `verify` and `--help` should not wait for the bot's.
    if options.command == "verify":
        from tgbot.cli.verify import verify

        verify(options.file)
    elif options.command == "demo":
        from tgbot.demo.launch import run_demo

        _run(run_demo(options.port))
    else:
        _run(_hosting_command(options))


async def _hosting_command(options: argparse.Namespace) -> None:
    from tgbot.host.platforms import warn_of_ignored
    from tgbot.host.settings import bare_values, given_values, parse_settings, warn_of_typos

    values = given_values()
    settings = parse_settings(values, options.platform)
    configure_logs(settings.json_logs)
    warn_of_typos(values)
    if not options.platform:
        port = ("SEKA_PORT",) if options.command in ("run", "doctor") else ()
        warn_of_ignored(bare_values(values), (*port, "SEKA_REDIS_URL"))
    match options.command:
        case "run":
            from tgbot.service import run

            await run(settings, options.take_over)
        case "doctor":
            from tgbot.cli.doctor import doctor

            await interruptible(doctor(settings, options.chat))
        case "status" | "groups":
            from tgbot.cli.owner_commands import groups, status

            await (status if options.command == "status" else groups)(settings)
        case "ban" | "unban" | "erase":
            from tgbot.cli.owner_commands import moderate
            from tgbot.upkeep.moderation import Action, Moderation

            await moderate(settings, Moderation(Action(options.command), options.chat), options.yes)
        case "audit":
            from tgbot.cli.audit import audit

            await audit(settings)
        case "backup" | "restore":
            from tgbot.cli.backup import backup
            from tgbot.cli.restore import restore

            command = backup if options.command == "backup" else restore
            await interruptible(command(settings, options.file))


def _run(work: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(work)
    else:
        import uvloop

        uvloop.run(work)
