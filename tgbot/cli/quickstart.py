"""What `make run` starts: the bot if there is a token, and otherwise the demo."""

from contextlib import suppress

from tgbot.cli.main import main
from tgbot.host.errors import BadSetting
from tgbot.host.settings import load_settings

_NO_TOKEN = """\
No SEKA_BOT_TOKEN is set, so this is the demo. To play on Telegram:
  1. Send /newbot to @BotFather, and copy the token.
  2. Put SEKA_BOT_TOKEN=<the token> in a file named .env in this folder.
  3. Run this command once more.
"""


def quickstart() -> int:
    with suppress(BadSetting):  # `seka run` reports it.
        if not load_settings().token:
            print(_NO_TOKEN, flush=True)
            return main(["demo"])
    return main(["run"])


if __name__ == "__main__":
    raise SystemExit(quickstart())
