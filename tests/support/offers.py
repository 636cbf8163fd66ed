"""Read the offers in a page's frame, as the tests speak of them."""


def moves_in(me):
    """Each as its kind, its least cost and its greatest."""
    return [[o["value"], o.get("low", 0), o.get("high", 0)] for o in me.get("moves", ())]


def in_advance(me, action):
    return next((offer for offer in me.get("advance", ()) if offer["do"] == action), {})


def ticks_in(me):
    fold, call = in_advance(me, "auto"), in_advance(me, "auto_call")
    return {"folds": "isOn" in fold, "calls": "isOn" in call, "call": call.get("low")}


def tap_on(view, do, **details):
    """The frame that the page would send, less its id. It need not be on offer."""
    table, me = view["table"], view["me"]
    tap = {
        "is": "tap",
        "do": do,
        "table": table["id"],
        "hand": table.get("hand", 0),
        "step": table.get("step", 0),
    }
    if do.startswith("auto"):
        paid = sum(seat.get("paid", 0) for seat in table["seats"] if seat["id"] == me.get("seat"))
        tap |= {"step": paid, "value": "on"}
    return tap | details
