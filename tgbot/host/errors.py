"""Expected failures. Each message is one line that names the cause and the cure."""


class Fault(Exception):
    """A check failed, or something that the bot needs is down."""

    exit_code = 1


class BadSetting(Fault):
    """The command line or the settings are wrong."""

    exit_code = 2
