"""What deeds do to rooms and things, which is all that a sensor can notice."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY

from .dice import Dice
from .plan import Plan, Room
from .resident import HOUR, Deed, Stay
from .world import Usage, World

# These go where the person goes, or belong to no room.
_ROAMING = {"call", "vacuum"}


class Visit(NamedTuple):
    """Something moves in a room every `stirs` seconds. `spot` is where in the room, and `who` is None for no person."""

    start: float
    end: float
    stirs: float
    spot: str
    who: int | None
    dark: bool = False


class Crossing(NamedTuple):
    """Of a room's door."""

    time: float
    entering: bool
    private: bool


class Use(NamedTuple):
    """`which`, from 0 to 1, tells apart the cupboards of a kitchen or the sides of a bed."""

    start: float
    end: float
    which: float


class Happenings:
    def __init__(self, world: World, plan: Plan, deeds: list[Deed], end: float, dice: Dice) -> None:
        self._world, self._dice, self.plan, self.end = world, dice, plan, end
        self.visits: dict[Room, list[Visit]] = defaultdict(list)
        self.crossings: dict[Room, list[Crossing]] = defaultdict(list)
        self.uses: dict[tuple[Room | None, str], list[Use]] = defaultdict(list)
        self._chances = {
            (what, thing): dice.habit(usage.chance, 0.7 * world.variety)
            for what, kind in world.deeds.items()
            for thing, usage in kind.uses.items()
        }
        self._own_seat: dict[int, float] = defaultdict(dice.random)
        people: dict[int, list[tuple[Stay, str]]] = defaultdict(list)
        for deed in deeds:
            self._use_things(deed)
            if deed.who is not None:
                people[deed.who] += [(stay, deed.what) for stay in deed.stays]
        for who, stays in people.items():
            self._walk(who, sorted(stays, key=lambda pair: pair[0].start))
        for time, _, _ in self.crossings[plan.out]:
            self.uses[plan.entrance, "front_door"].append(Use(time - 2, time + dice.around(4, 0.7), 0))
        if dice.chance(world.pets):
            self._keep_a_pet()
        if dice.chance(world.robots):
            self._run_a_robot()

    def _use_things(self, deed: Deed) -> None:
        dice, start, end = self._dice, deed.stays[0].start, deed.stays[-1].end
        lengths = [stay.end - stay.start for stay in deed.stays]
        reached = np.cumsum(lengths).tolist()
        for thing, usage in self._world.deeds[deed.what].uses.items():
            if not dice.chance(self._chances[deed.what, thing]):
                continue
            for share in self._shares(usage):
                number = next(number for number, total in enumerate(reached) if share * reached[-1] <= total)
                stay = deed.stays[number]
                time = stay.end - (reached[number] - share * reached[-1]) - usage.early
                lasts = dice.within(usage.seconds)
                until = start + (end - start) * dice.uniform(*usage.until) if usage.until else time + lasts
                which, parts = dice.random(), [(time, until)]
                if usage.attended:
                    parts = list(Periods(parts) & Periods(one[:2] for one in deed.stays))
                self.uses[None if thing in _ROAMING else stay.room, thing] += [Use(*part, which) for part in parts]

    def _shares(self, usage: Usage) -> list[float]:
        shares = [self._dice.uniform(*usage.at) for _ in range(self._dice.count(self._dice.within(usage.times)))]
        if self._dice.chance(usage.first) and shares:
            shares[0] = self._dice.uniform(0, 0.04)
        return shares

    def _walk(self, who: int, stays: list[tuple[Stay, str]]) -> None:
        deeds, dice = self._world.deeds, self._dice
        for (start, end, room, seat), what in stays:
            kind = deeds[what]
            self.visits[room].append(Visit(start, end, dice.around(kind.stirs, 0.4), seat or what, who, kind.dark))
            if seat:
                which = self._own_seat[who] if seat == "bed" or dice.chance(0.75) else dice.random()
                self.uses[room, seat].append(Use(start + 1, end, which))
        for (before, _), (after, what) in pairwise(stays):
            way = before.room.way_to(after.room)
            pace = min((after.start - before.end) / len(way), 10)
            for number, room in enumerate(way):
                time = before.end + number * pace
                self.visits[room].append(Visit(time, time + pace, 0, "walking", who))
                if number:
                    entering = room.onto is way[number - 1]
                    private = entering and room is after.room and deeds[what].private
                    self.crossings[room if entering else way[number - 1]].append(Crossing(time, entering, private))

    def _keep_a_pet(self) -> None:
        dice, time = self._dice, 0.0
        rooms = {room: dice.around(1, 1) for room in self.plan.rooms}
        rests, climbs = dice.within((0.5, 4)) * HOUR, dice.chance(0.4)
        while (time := time + dice.expovariate(1 / rests)) < self.end:
            for _ in range(dice.randint(1, 4)):
                room, lasts = dice.pick(rooms), dice.within((5, 200))
                self.visits[room].append(Visit(time, time + lasts, 25, "floor", None))
                time += lasts
            if climbs and dice.chance(0.25):
                self.uses[room, dice.choice(["sofa", "bed"])].append(Use(time, time + rests / 3, dice.random()))

    def _run_a_robot(self) -> None:
        dice = self._dice
        for start in np.arange(dice.uniform(8, 17) * HOUR, self.end, DAY).tolist():
            time = start
            for room in dice.sample(self.plan.rooms, len(self.plan.rooms) * 2 // 3):
                lasts = dice.within((120, 900))
                self.visits[room].append(Visit(time, time + lasts, 90, "floor", None))
                time += lasts
            self.uses[None, "robot"].append(Use(start, time, 0))
