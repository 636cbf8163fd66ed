"""The words that a page keeps, from the same catalogues as the chat's."""

from functools import cache

import msgspec

from tgbot.languages.language import N_, Language
from tgbot.miniapp.access import Why
from tgbot.play.text.refusals import UNCONFIRMED

_OPEN_AGAIN = N_("This page is out of date. Close it, and open the table from the chat again.")
NO_PAGE = N_("The live table cannot open here. The buttons in the chat still work.")
_TRYING = N_("Connecting…")
# With the reasons that a page does not get over by trying again.
_GOODBYES = {
    Why.FORGED: N_("This page cannot tell who you are. Open it from the table in Telegram."),
    Why.EXPIRED: _OPEN_AGAIN,
    Why.MALFORMED: _OPEN_AGAIN,
    Why.CLOSED: N_("The table is closed."),
    Why.STRANGER: N_("This table is for its group. If you are in it, tap Join in the chat first."),
    Why.REPLACED: N_("You have the table open in too many other windows."),
    Why.FULL: N_("The live table has no room for more people. The buttons in the chat still work."),
}
_PASSING = {
    Why.TOO_FAST: N_("Too many taps. One moment…"),
    Why.TOO_SLOW: _TRYING,
    Why.BUSY: _TRYING,
    Why.UNCONFIRMED: UNCONFIRMED,
    Why.TROUBLE: N_("My host cannot save moves just now. I keep trying…"),
}


def goodbye_frame(_: Language, why: Why, link: str | None) -> bytes:
    frame = {
        "is": "goodbye",
        "why": why,
        "isFinal": why in _GOODBYES,
        "close": _("Back to the chat"),
    }
    if link is None:
        return msgspec.json.encode(frame | {"text": _(_GOODBYES.get(why) or _PASSING[why])})
    text = _("Telegram has opened this page with an old signature. Confirm that it is you.")
    return msgspec.json.encode(frame | {"text": text, "link": link, "confirm": _("It is me")})


@cache
def words_frame(_: Language) -> bytes:
    """A blank stays as it is, for the page to fill."""
    amount = "{amount}"
    words = {
        "bank": _("Bank: {amount}", amount=amount),
        "stake": _("Stake: {amount}", amount=amount),
        "amount": _("Amount"),
        "fits": _("Give a whole number that fits: {moves}.", moves="{moves}"),
        "rules": _("Rules"),
        "dealer": _("dealer"),
        "beats": _("This beats {share}% of all hands.", share="{share}"),
        "toMove": _("{name} is to move.", name="{name}"),
        "connecting": _(_TRYING),
        "back": _("Back to the chat"),
        "yourMove": _("Your move"),
        # Translators: beside one's face-down cards, in two or three short lines.
        "look": _("Tap to look"),
        # Translators: beside one's face-down cards, in two or three short lines.
        "lookBlind": _("Tap to look (then no blind)"),
        "hide": _("Tap to hide"),
        # Translators: above the buttons that make a move as soon as one's turn comes.
        "advance": _("When your turn comes"),
        "watching": _("You are watching."),
        # Translators: two lines of 40 characters.
        "timedOut": _("You ran out of time twice, so your seat was freed."),
        "callOff": _("The price has changed, so your call is off."),
        "lastHand": _("Last hand"),
        "menu": _("Menu"),
        "callMe": _("Call me in private"),
        "called": _("I will call you in private."),
        "close": _("Close"),
        # Translators: the buttons at the two ends of the slider for an amount.
        "less": _("Less"),
        "more": _("More"),
        "joker": _("joker"),
        "next": _("Next hand in {time}.", time="{time}"),
        "seconds": _("{seconds} s", seconds="{amount}"),
        "minutes": _("{minutes} min", minutes="{amount}"),
        "hours": _("{hours} h", hours="{amount}"),
        "queued": _("There is no connection. Your tap will be sent as soon as it is back."),
        "changed": _("That button had just changed, so the tap did not count."),
        "twice": _("Too quick: that second tap changed nothing."),
        "underWay": _("Your earlier tap is still on its way, so this one did not count."),
        "log": _("This hand"),
        "pastHands": _("Past hands"),
        "standings": _("Standings"),
        "tables": _("Tables"),
        "ownTable": _("Back to your table"),
        "moved": _("You have been moved to table {number}.", number="{number}"),
        "finalTable": _("You are at the final table."),
        "game": _("Game"),
        "react": _("React"),
        # Translators: leads to the list of one's tables.
        "home": _("Your tables"),
        "noTables": _("You are not playing anywhere yet."),
        "invite": _("Invite friends"),
        # Translators: a switch in the live table's menu.
        "sound": _("Sound"),
        # Translators: a switch in the live table's menu.
        "reactions": _("Show reactions"),
        # Translators: a switch in the live table's menu. It never gives up a blind.
        "turnCards": _("Turn my cards over for me"),
        "stepBack": _("Earlier"),
        "stepOn": _("Later"),
        "check": _("Check the deal"),
        "proofHolds": _(
            "This browser has checked the proof: the cards shown came from the sealed deck."
        ),
        "proofFails": _("The proof does not hold."),
        "seal": _("Seal"),
        "sealMatches": _("The seal is the one that this page saw before the deal."),
        "sealDiffers": _("The seal is not the one that this page saw before the deal."),
        "sealUnseen": _(
            "This page did not see the seal before the deal. Compare it with the chat."
        ),
        "offline": _("There is no connection, so that was not sent."),
    }
    return msgspec.json.encode(
        {
            "is": "words",
            "language": _.code,
            "separator": _.number(1000)[1],
            "words": words,
        }
    )
