"""The residents' daily routines."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from meanwhile.engine.core.periods import ALL_TIME, NO_TIME, Period, Periods
from meanwhile.engine.core.times import DAY, HOUR

from .floor_plan import FloorPlan
from .resident import MINUTE, Action, Habits, Resident
from .rng import Rng
from .world import Lifestyle, World

_MAX_DELAY_S = 1.5 * HOUR
_COOKING_S = 30 * MINUTE


class Day(NamedTuple):
    """What the residents have in common on one day. Times are seconds from the first midnight."""

    midnight: float
    is_weekend: bool
    lateness: float
    dinner: float
    cook: int
    outings: list[Period]


def choose_lifestyles(world: World, residents: int, rng: Rng) -> list[Lifestyle]:
    """The first resident is an adult, the second mostly so, and the others are mostly children."""
    lifestyles = []
    for person in range(residents):
        child = rng.bernoulli((0, 0.08, 0.85)[min(person, 2)]) and any(one.child for one in world.lives.values())
        weights = {name: one.weight for name, one in world.lives.items() if one.child == child}
        lifestyles.append(world.lives[rng.weighted_choice(weights)])
    return lifestyles


def simulate_actions(
    world: World, plan: FloorPlan, habits: Habits, lifestyles: list[Lifestyle], days: int, rng: Rng
) -> list[Action]:
    """Every resident's and guest's actions. They start a day early, so that the first night is already under way."""
    weekday, dinner_hour = rng.randrange(7), rng.uniform(17, 21)
    calendar, actions, residents = [], list[Action](), len(lifestyles)
    adults = [person for person, lifestyle in enumerate(lifestyles) if not lifestyle.child]
    for number in range(-1, days):
        midnight, outings = number * DAY, []
        if rng.bernoulli(world.holidays):
            leaves = midnight + rng.uniform(8, 20) * HOUR
            outings.append((leaves, leaves + rng.uniform(14, 48) * HOUR))
        elif residents > 1 and rng.bernoulli(0.4):
            leaves = midnight + rng.uniform(9, 20) * HOUR
            outings.append((leaves, leaves + rng.log_uniform((0.5, 6)) * HOUR))
        dinner = midnight + rng.gauss(dinner_hour, 0.7) * HOUR
        is_weekend = (weekday + number) % 7 > 4
        calendar.append(Day(midnight, is_weekend, rng.gauss(0, 0.6), dinner, rng.choice(adults), outings))
    schedules = [
        _Schedule(Resident(person, world, plan, habits, rng, lifestyle.never), person, lifestyle, habits, rng)
        for person, lifestyle in enumerate(lifestyles)
    ]
    first, *others = (schedules[person] for person in adults)
    for partner in others[:1]:
        if abs(partner.wakes - first.wakes) < 4 and rng.bernoulli(0.7):  # most couples keep much the same hours
            partner.wakes = first.wakes + rng.gauss(0, 0.4)
    unminded = ALL_TIME
    for person in sorted(range(residents), key=lambda person: lifestyles[person].child):
        done = schedules[person].run(calendar, unminded if lifestyles[person].minded else NO_TIME)
        if person in adults:
            unminded &= Periods(stay.period for action in done for stay in action.stays if stay.room is plan.out)
        actions += done
    guest = Resident(residents, world, plan, habits, rng)
    for day in calendar:
        if not day.outings and rng.bernoulli(world.guests):
            _visit(guest, day.midnight + rng.uniform(9, 20) * HOUR, rng)
    return actions + guest.actions


def _visit(guest: Resident, arrives: float, rng: Rng) -> None:
    guest.time = arrives
    guest.do("stepping_out")
    guest.do("answering_door", rng.uniform(10, 40))
    guest.pass_time(arrives + rng.log_uniform((0.2, 4)) * HOUR, mostly="sitting")
    guest.do("stepping_out")


class _Schedule:
    """Plans and runs one resident's days."""

    def __init__(self, resident: Resident, person: int, lifestyle: Lifestyle, habits: Habits, rng: Rng) -> None:
        self._resident, self._person, self._lifestyle, self._rng = resident, person, lifestyle, rng
        self._sleep = HOUR * rng.uniform(*lifestyle.sleeps) if lifestyle.sleeps else habits.seconds["sleeping"]
        self.wakes, self._outings = rng.uniform(*lifestyle.wakes), rng.log_uniform(lifestyle.outings)
        self._dozes, resident.slowness = rng.log_normal(lifestyle.dozes, 0.7), rng.log_uniform(lifestyle.pace)
        self._naps, self._evening_baths = rng.logit_normal(lifestyle.naps, 1), rng.logit_normal(0.2, 1.3)

    def run(self, calendar: list[Day], taken_along: Periods) -> list[Action]:
        """`taken_along` is when the resident must be out too, because all adults are."""
        resident, rng = self._resident, self._rng
        wakings = [
            day.midnight + HOUR * rng.gauss(self.wakes + day.lateness + day.is_weekend, 0.5)
            for day in [*calendar, calendar[-1]._replace(midnight=calendar[-1].midnight + DAY)]
        ]
        resident.time = wakings[0]
        for day, wakes, next_wakes in zip(calendar, wakings, wakings[1:], strict=False):
            bedtime = next_wakes - rng.log_normal(self._sleep, 0.04 if self._lifestyle.minded else 0.11)
            appointments = self._appointments(day, wakes) + [
                (max(leaves - 3 * MINUTE, wakes), partial(self._go_out, returns))
                for leaves, returns in taken_along & Periods([(wakes, bedtime)])
                if returns - leaves > 10 * MINUTE
            ]
            for time, act in sorted(appointments, key=lambda plan: plan[0]):
                if resident.time - _MAX_DELAY_S < time < bedtime:
                    resident.pass_time(time)
                    act()
            resident.pass_time(bedtime)
            if resident.time < next_wakes - HOUR:
                resident.do_sequence("retiring")
                resident.do("sleeping", max(next_wakes - resident.time, HOUR))
                resident.do_sequence("rising")
        return resident.actions

    def _appointments(self, day: Day, wakes: float) -> list[tuple[float, Callable[[], None]]]:
        """The day's planned actions, as (time, function that does it)."""
        resident, lifestyle, rng = self._resident, self._lifestyle, self._rng

        def after(min_hours: float, max_hours: float) -> float:
            return wakes + HOUR * rng.uniform(min_hours, max_hours)

        working = 0.1 if day.is_weekend else 1
        goes_to_work = rng.bernoulli(working * lifestyle.works_out)
        hurry = 0.2 if goes_to_work else rng.log_uniform((0.2, 2.5))
        cooks = day.cook == self._person or rng.bernoulli(0.08)
        appointments: list[tuple[float, Callable[[], None]]] = [
            (after(0, hurry), partial(resident.do_sequence, "washing")),
            (after(0, hurry), partial(resident.do_sequence, "breakfast")),
            (after(4, 6.5), partial(resident.do_sequence, "lunch")),
            (day.dinner + _COOKING_S * (not cooks), partial(resident.do_sequence, "dinner" if cooks else "dining")),
        ]
        outings = [*day.outings]
        if goes_to_work:
            outings.append((after(0.3, 1.3), after(*lifestyle.works_until)))
        elif rng.bernoulli(working * lifestyle.works_in):
            for start, end in (after(1, 2), after(4, 5)), (after(6, 7), after(8, 11)):
                appointments.append((start, partial(resident.pass_time, end, "working")))
        for _ in range(rng.stochastic_round(self._outings)):
            leaves = after(1.5, 14)
            outings.append((leaves, leaves + rng.log_normal(resident.length("away"), 0.7)))
        appointments += [(leaves, partial(self._go_out, returns)) for leaves, returns in outings]
        appointments += [
            (after(3, 11), partial(resident.do, "napping")) for _ in range(2) if rng.bernoulli(self._naps / 1.5)
        ]
        appointments += [
            (after(2, 15), partial(resident.do, "dozing")) for _ in range(rng.stochastic_round(self._dozes))
        ]
        if rng.bernoulli(self._evening_baths):
            appointments.append((after(7, 15.5), partial(resident.do_sequence, "bathing")))
        return appointments

    def _go_out(self, until: float) -> None:
        resident = self._resident
        if until < resident.time + 5 * MINUTE:
            return
        resident.do_sequence("leaving")
        resident.do("away", max(until - resident.time, 10 * MINUTE))
        resident.do_sequence("returning")
