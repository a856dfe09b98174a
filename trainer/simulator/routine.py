"""What a household does, day by day."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from meanwhile.engine.core.periods import Period
from meanwhile.engine.core.times import DAY

from .dice import Dice
from .plan import Plan
from .resident import HOUR, MINUTE, Deed, Habits, Resident
from .world import Life, World

_TOO_LATE = 1.5 * HOUR
_DINNER_IS_READY = 30 * MINUTE


class Day(NamedTuple):
    """What the residents have in common on one day. Times count from the first midnight."""

    midnight: float
    free: bool
    lateness: float
    dinner: float
    cook: int
    outings: list[Period]


def live(world: World, plan: Plan, habits: Habits, residents: int, days: int, dice: Dice) -> list[Deed]:
    """From the day before the first midnight, so that the home is in mid-swing by then."""
    weekday, dinner_hour = dice.randrange(7), dice.uniform(17, 21)
    calendar, deeds = [], []
    for number in range(-1, days):
        midnight, outings = number * DAY, []
        if dice.chance(world.holidays):
            leaves = midnight + dice.uniform(8, 20) * HOUR
            outings.append((leaves, leaves + dice.uniform(14, 48) * HOUR))
        elif residents > 1 and dice.chance(0.4):
            leaves = midnight + dice.uniform(9, 20) * HOUR
            outings.append((leaves, leaves + dice.within((0.5, 6)) * HOUR))
        dinner = midnight + dice.gauss(dinner_hour, 0.7) * HOUR
        free = (weekday + number) % 7 > 4
        calendar.append(Day(midnight, free, dice.gauss(0, 0.6), dinner, dice.randrange(residents), outings))
    for who in range(residents):
        resident = Resident(who, world, plan, habits, dice)
        life = world.lives[dice.pick({name: life.weight for name, life in world.lives.items()})]
        _Diary(resident, who, life, habits.seconds["sleeping"], dice).follow(calendar)
        deeds += resident.deeds
    guest = Resident(residents, world, plan, habits, dice)
    for day in calendar:
        if not day.outings and dice.chance(world.guests):
            _visit(guest, day.midnight + dice.uniform(9, 20) * HOUR, dice)
    return deeds + guest.deeds


def _visit(guest: Resident, arrives: float, dice: Dice) -> None:
    guest.time = arrives
    guest.do("stepping_out")
    guest.do("answering_door", dice.uniform(10, 40))
    guest.pass_time(arrives + dice.within((0.2, 4)) * HOUR, mostly="sitting")
    guest.do("stepping_out")


class _Diary:
    def __init__(self, resident: Resident, who: int, life: Life, sleep: float, dice: Dice) -> None:
        self._resident, self._who, self._life, self._sleep, self._dice = resident, who, life, sleep, dice
        self._wakes, self._outings = dice.uniform(*life.wakes), dice.within(life.outings)
        self._dozes, resident.slowness = dice.around(life.dozes, 0.7), dice.within(life.pace)
        self._naps, self._evening_baths = dice.habit(life.naps, 1), dice.habit(0.2, 1.3)

    def follow(self, calendar: list[Day]) -> None:
        resident, dice = self._resident, self._dice
        wakings = [
            day.midnight + HOUR * dice.gauss(self._wakes + day.lateness + day.free, 0.5)
            for day in [*calendar, calendar[-1]._replace(midnight=calendar[-1].midnight + DAY)]
        ]
        resident.time = wakings[0]
        for day, wakes, next_wakes in zip(calendar, wakings, wakings[1:], strict=False):
            bedtime = next_wakes - dice.around(self._sleep, 0.13)
            for time, act in sorted(self._plans(day, wakes), key=lambda plan: plan[0]):
                if resident.time - _TOO_LATE < time < bedtime:
                    resident.pass_time(time)
                    act()
            resident.pass_time(bedtime)
            if resident.time < next_wakes - HOUR:
                resident.ritual("retiring")
                resident.do("sleeping", max(next_wakes - resident.time, HOUR))
                resident.ritual("rising")

    def _plans(self, day: Day, wakes: float) -> list[tuple[float, Callable[[], None]]]:
        resident, life, dice = self._resident, self._life, self._dice

        def after(least: float, most: float) -> float:
            return wakes + HOUR * dice.uniform(least, most)

        working = 0.1 if day.free else 1
        goes_to_work = dice.chance(working * life.works_out)
        hurry = 0.2 if goes_to_work else dice.within((0.2, 2.5))
        cooks = day.cook == self._who or dice.chance(0.12)
        plans: list[tuple[float, Callable[[], None]]] = [
            (after(0, hurry), partial(resident.ritual, "washing")),
            (after(0, hurry), partial(resident.ritual, "breakfast")),
            (after(4, 6.5), partial(resident.ritual, "lunch")),
            (day.dinner + _DINNER_IS_READY * (not cooks), partial(resident.ritual, "dinner" if cooks else "dining")),
        ]
        outings = [*day.outings]
        if goes_to_work:
            outings.append((after(0.3, 1.3), after(7, 14)))
        elif dice.chance(working * life.works_in):
            for start, end in (after(1, 2), after(4, 5)), (after(6, 7), after(8, 11)):
                plans.append((start, partial(resident.pass_time, end, "working")))
        for _ in range(dice.count(self._outings)):
            leaves = after(1.5, 14)
            outings.append((leaves, leaves + dice.around(resident.length("away"), 0.7)))
        plans += [(leaves, partial(self._go_out, returns)) for leaves, returns in outings]
        plans += [(after(3, 11), partial(resident.do, "napping")) for _ in range(2) if dice.chance(self._naps / 1.5)]
        plans += [(after(2, 15), partial(resident.do, "dozing")) for _ in range(dice.count(self._dozes))]
        if dice.chance(self._evening_baths):
            plans.append((after(7, 15.5), partial(resident.ritual, "bathing")))
        return plans

    def _go_out(self, until: float) -> None:
        resident = self._resident
        resident.ritual("leaving")
        resident.do("away", max(until - resident.time, 10 * MINUTE))
        resident.ritual("returning")
