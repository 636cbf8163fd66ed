"""What a wish means for a plan that exists: which of its games it names, and where it moves it."""

from datetime import datetime, time, timedelta, tzinfo

from engine.rules import DAY
from tgbot.planning.dates import Wish
from tgbot.planning.plans import Plan


def names(wish: Wish, at: int, zone: tzinfo | None) -> bool:
    game = datetime.fromtimestamp(at, zone)
    for said in (datetime.fromtimestamp(moment, zone) for moment in wish.moments):
        days = (game.date() - said.date()).days
        is_that_day = (days % wish.period if wish.period else days) == 0
        if is_that_day and (said.time() == game.time() or not wish.has_hour):
            return True
    return False


def new_times(wish: Wish, plan: Plan, now: datetime) -> set[int]:
    """A bare hour is on the plan's own day, and so may its day of the week be."""
    old = datetime.fromtimestamp(plan.at, now.tzinfo)
    times = {int((old + timedelta(minutes=shift)).timestamp()) for shift in wish.shifts}
    for at in wish.moments:
        said, days = datetime.fromtimestamp(at, now.tzinfo), round((plan.at - at) / DAY)
        if wish.keeps_day and said.weekday() != old.weekday():
            continue
        near = int((said + timedelta(days)).timestamp())
        is_near = wish.period and days % wish.period == 0 and near > now.timestamp()
        if not wish.keeps_hour:
            times |= {at} if not is_near else {near} if wish.period == 1 else {near, at}
        if not wish.has_hour:
            times.add(
                int(datetime.combine(said, time(old.hour, old.minute), old.tzinfo).timestamp())
            )
    return {at for at in times if at > now.timestamp()}
