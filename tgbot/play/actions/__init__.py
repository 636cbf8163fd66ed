"""One file for each thing that a player can do. Importing a file here puts its actions on offer."""

from tgbot.play.actions import (
    advance,
    again,
    asking,
    choosing,
    closing,
    computers,
    dealing,
    joining,
    leaving,
    looking,
    moving,
    reacting,
    resuming,
    showing,
    svara,
)
