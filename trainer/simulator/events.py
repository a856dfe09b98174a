"""The effects of actions on rooms and objects, which are all that a sensor can detect."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY, HOUR

from .floor_plan import FloorPlan, Room
from .resident import Action, Stay
from .rng import Rng
from .world import ObjectUsage, World

# These objects move with the person, or belong to no room.
_ROOMLESS_OBJECTS = {"call", "vacuum"}
_LEFT_ON_S = 600, 10 * HOUR


class Visit(NamedTuple):
    """A person, a pet or a robot is in a room. `person` is None for the last two.

    `movement_interval` is the mean seconds between movements, or 0 for walking through. `spot` is the part of the room.
    """

    start: float
    end: float
    movement_interval: float
    spot: str
    person: int | None
    dark: bool = False


class Crossing(NamedTuple):
    """A person passes through a room's door."""

    time: float
    entering: bool
    private: bool


class Use(NamedTuple):
    """A use of an object. `instance`, from 0 to 1, tells apart a kitchen's cupboards or the sides of a bed."""

    start: float
    end: float
    instance: float
    person: int | None = None


class HomeEvents:
    """The visits and door crossings of each room, the uses of each (room, object), and each person's stays."""

    def __init__(self, world: World, plan: FloorPlan, actions: list[Action], end: float, rng: Rng) -> None:
        self._world, self._rng, self.plan, self.end = world, rng, plan, end
        self.visits: dict[Room, list[Visit]] = defaultdict(list)
        self.crossings: dict[Room, list[Crossing]] = defaultdict(list)
        self.uses: dict[tuple[Room | None, str], list[Use]] = defaultdict(list)
        self._probabilities = {
            (name, object_name): rng.logit_normal(usage.chance, 0.7 * world.variety)
            for name, action_type in world.deeds.items()
            for object_name, usage in action_type.uses.items()
        }
        self._own_seat: dict[int, float] = defaultdict(rng.random)
        self._forgetfulness = rng.log_normal(world.variety, 1)
        self._stays: dict[int, list[tuple[Stay, str]]] = defaultdict(list)
        for action in actions:
            self._use_objects(action)
            if action.person is not None:
                self._stays[action.person] += [(stay, action.name) for stay in action.stays]
        for person, stays in self._stays.items():
            self._walk(person, sorted(stays, key=lambda pair: pair[0].start))
        for time, _, _ in self.crossings[plan.out]:
            self.uses[plan.entrance, "front_door"].append(Use(time - 2, time + rng.log_normal(4, 0.7), 0))
        if rng.bernoulli(world.pets):
            self._add_pet()
        if rng.bernoulli(world.robots):
            self._add_robot_vacuum()

    def doing(self, person: int, *actions: str) -> Periods:
        return Periods(stay.period for stay, name in self._stays[person] if name in actions)

    def uses_anywhere(self, *objects: str) -> Periods:
        return Periods(use[:2] for (_, name), uses in self.uses.items() if name in objects for use in uses)

    def _use_objects(self, action: Action) -> None:
        rng, start, end = self._rng, action.stays[0].start, action.stays[-1].end
        lengths = [stay.end - stay.start for stay in action.stays]
        elapsed = np.cumsum(lengths).tolist()
        for object_name, usage in self._world.deeds[action.name].uses.items():
            if not rng.bernoulli(self._probabilities[action.name, object_name]):
                continue
            for fraction in self._use_fractions(usage):
                number = next(number for number, total in enumerate(elapsed) if fraction * elapsed[-1] <= total)
                stay = action.stays[number]
                time = stay.end - (elapsed[number] - fraction * elapsed[-1]) - usage.early
                duration = rng.log_uniform(usage.seconds)
                until = start + (end - start) * rng.uniform(*usage.until) if usage.until else time + duration
                if rng.bernoulli(usage.forgotten * self._forgetfulness):
                    until += rng.log_uniform(_LEFT_ON_S)
                instance, parts = rng.random(), [(time, until)]
                if usage.attended:
                    parts = list(Periods(parts) & Periods(part.period for part in action.stays))
                self.uses[None if object_name in _ROOMLESS_OBJECTS else stay.room, object_name] += [
                    Use(*part, instance, action.user) for part in parts
                ]

    def _use_fractions(self, usage: ObjectUsage) -> list[float]:
        """When the object is used, as fractions of the action's length."""
        fractions = [
            self._rng.uniform(*usage.at) for _ in range(self._rng.stochastic_round(self._rng.log_uniform(usage.times)))
        ]
        if self._rng.bernoulli(usage.first) and fractions:
            fractions[0] = self._rng.uniform(0, 0.04)
        return fractions

    def _walk(self, person: int, stays: list[tuple[Stay, str]]) -> None:
        """Add a person's stays, and the walks between them."""
        action_types, rng = self._world.deeds, self._rng
        for (start, end, room, seat), name in stays:
            action_type = action_types[name]
            self.visits[room].append(
                Visit(start, end, rng.log_normal(action_type.stirs, 0.4), seat or name, person, action_type.dark)
            )
            if seat:
                instance = self._own_seat[person] if seat == "bed" or rng.bernoulli(0.75) else rng.random()
                self.uses[room, seat].append(Use(start + 1, end, instance, person))
        for (before, _), (after, name) in pairwise(stays):
            path = before.room.path_to(after.room)
            seconds_per_room = min((after.start - before.end) / len(path), 10)
            for number, room in enumerate(path):
                time = before.end + number * seconds_per_room
                self.visits[room].append(Visit(time, time + seconds_per_room, 0, "walking", person))
                if number:
                    entering = room.onto is path[number - 1]
                    private = entering and room is after.room and action_types[name].private
                    self.crossings[room if entering else path[number - 1]].append(Crossing(time, entering, private))

    def _add_pet(self) -> None:
        rng, time = self._rng, 0.0
        rooms = {room: rng.log_normal(1, 1) for room in self.plan.rooms}
        rests, climbs = rng.log_uniform((0.5, 4)) * HOUR, rng.bernoulli(0.4)
        while (time := time + rng.expovariate(1 / rests)) < self.end:
            for _ in range(rng.randint(1, 4)):
                room, duration = rng.weighted_choice(rooms), rng.log_uniform((5, 200))
                self.visits[room].append(Visit(time, time + duration, 25, "floor", None))
                time += duration
            if climbs and rng.bernoulli(0.25):
                self.uses[room, rng.choice(["sofa", "bed"])].append(Use(time, time + rests / 3, rng.random()))

    def _add_robot_vacuum(self) -> None:
        """It runs at a fixed hour, or soon after the first resident has gone out."""
        rng, movement_interval = self._rng, self._rng.log_uniform((12, 120))
        starts = np.arange(rng.uniform(8, 17) * HOUR, self.end, DAY)
        if rng.bernoulli(0.5):
            starts = self.doing(0, "away").starts + rng.log_uniform((300, 7200))
        for start in starts[np.diff(starts, prepend=-np.inf) > 6 * HOUR].tolist():
            time = start + 20
            for room in rng.sample(self.plan.rooms, round(len(self.plan.rooms) * rng.uniform(0.5, 1))):
                duration = rng.log_uniform((120, 1000))
                self.visits[room].append(Visit(time, time + duration, movement_interval, "floor", None))
                time += duration
            self.uses[None, "robot"].append(Use(start, time + 30, 0))
