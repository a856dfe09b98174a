"""One resident, who does one action after another and is interrupted."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from meanwhile.engine.core.periods import Period
from meanwhile.engine.core.times import HOUR

from .floor_plan import FloorPlan, Room
from .rng import Rng
from .world import ActionType, World

MINUTE = 60
_SHORT_ACTION_S = 15 * MINUTE
_WHERE_THE_USER_IS = {"talking", "meeting"}


class Stay(NamedTuple):
    """An unbroken part of an action, in one room. `seat` is the bed, sofa or chair in use, if any."""

    start: float
    end: float
    room: Room
    seat: str

    @property
    def period(self) -> Period:
        return self.start, self.end


@dataclass
class Action:
    """`person` is None for something that runs alongside an action of its `user`, such as a TV."""

    name: str
    person: int | None
    user: int
    stays: list[Stay] = field(default_factory=list)


class Habits:
    """One household's own places, durations, rates of interruption and concurrent actions, by action."""

    def __init__(self, world: World, plan: FloorPlan, rng: Rng, *, rare_tv: bool = False) -> None:
        variety, television = world.variety, rng.log_uniform((0.003, 0.1)) if rare_tv else 1
        # A factor on how often each action is chosen. The networks must see TVs that stay off for days.
        self.liking = {name: television if "tv" in one.uses else 1 for name, one in world.deeds.items()}
        self.places = {
            name: {
                place: rng.log_normal(weight, 1.1 * variety)
                for place, weight in action_type.places.items()
                if plan.of_kind(place.partition("/")[0])
            }
            for name, action_type in world.deeds.items()
        }
        for fixed in ("laundry", "working"):  # the washing machine and the desk stay where they are
            self.places[fixed] = {rng.weighted_choice(self.places[fixed]): 1}
        self.seconds = {
            name: MINUTE * rng.log_uniform(action_type.minutes)
            for name, action_type in world.deeds.items()
            if action_type.minutes
        }
        self.breaks = {
            name: rng.log_uniform(action_type.breaks) / HOUR
            for name, action_type in world.deeds.items()
            if action_type.breaks
        }
        self.alongside = {
            name: {
                other: rng.logit_normal(probability, 1.2 * variety) * self.liking[other]
                for other, probability in action_type.alongside.items()
            }
            for name, action_type in world.deeds.items()
        }


class Resident:
    """`never` names the actions that this resident does not do."""

    def __init__(
        self, person: int, world: World, plan: FloorPlan, habits: Habits, rng: Rng, never: Collection[str] = ()
    ) -> None:
        self._person, self._world, self._plan, self._habits, self._rng = person, world, plan, habits, rng
        self.time, self.slowness, self._never = 0.0, 1.0, never
        self.actions: list[Action] = []
        self._room = plan.entrance
        self._seconds_per_room = rng.log_uniform((2, 6))
        self._toilet_interval = HOUR * rng.log_uniform((1.5, 4.5))
        self._toilet_due = 0.0
        self._sleeps_on_sofa = rng.bernoulli(world.sofa_beds * (3 if person else 0.5))
        self._pastimes = {
            name: rng.log_normal(weight, 0.8 * world.variety) * habits.liking[name]
            for name, weight in world.pastimes.items()
            if habits.places[name] and name not in never
        }
        self._sequences = {
            sequence: {
                name: rng.logit_normal(probability, 0.9 * world.variety) for name, probability in actions.items()
            }
            for sequence, actions in world.rituals.items()
        }

    def do_sequence(self, sequence: str) -> None:
        """Do each action of one of the world's `rituals`, with the resident's own probability."""
        for name, probability in self._sequences[sequence].items():
            just_went = name == "toileting" and self._toilet_due - self.time > 0.8 * self._toilet_interval
            if name not in self._never and self._rng.bernoulli(probability / (4 if just_went else 1)):
                self.do(name)

    def pass_time(self, until: float, mostly: str | None = None) -> None:
        """Fill the time with pastimes, or mostly with the named action."""
        while self.time < until - MINUTE:
            if self.time > self._toilet_due:
                self.do("toileting")
            name = mostly if mostly and self._rng.bernoulli(0.7) else self._rng.weighted_choice(self._pastimes)
            self.do(name, min(self.length(name), max(until - self.time, MINUTE)))

    def length(self, name: str) -> float:
        usual = self._habits.seconds[name]
        return self._rng.log_normal(
            usual * (self.slowness if usual < _SHORT_ACTION_S else 1), self._world.deeds[name].spread
        )

    def do(self, name: str, seconds: float | None = None, *, interruptible: bool = True) -> None:
        action_type, rng, action = self._world.deeds[name], self._rng, Action(name, self._person, self._person)
        remaining = max(self.length(name) if seconds is None else seconds, 5)
        room, seat = self._choose_place(name)
        self.actions.append(action)
        while remaining > 0:
            duration, interruption = self._next_interruption(name, action_type) if interruptible else (remaining, None)
            if action_type.roams:
                (room, seat), duration = self._choose_place(name), MINUTE * rng.log_uniform(action_type.roams)
            duration = remaining if duration > remaining - 20 else duration
            self.time += self._seconds_per_room * len(self._room.path_to(room))
            action.stays.append(Stay(self.time, self.time + duration, room, seat))
            self.time, self._room, remaining = self.time + duration, room, remaining - duration
            if remaining > 0 and interruption and interruption not in self._never:
                self.do(interruption, interruptible=False)
        if name == "toileting" or room is self._plan.out:
            self._toilet_due = self.time + rng.log_normal(self._toilet_interval, 0.4)
        self._add_concurrent_actions(action)

    def _next_interruption(self, name: str, action_type: ActionType) -> tuple[float, str | None]:
        """The seconds until the next interruption, and the action that interrupts."""
        if not action_type.breaks:
            return float("inf"), None
        duration = 30 + self._rng.expovariate(self._habits.breaks[name])
        if not action_type.dark and (due := max(self._toilet_due - self.time, 10 * MINUTE)) < duration:
            return due, "toileting"
        return duration, self._rng.weighted_choice(action_type.broken_by)

    def _choose_place(self, name: str) -> tuple[Room, str]:
        room_kind, _, seat = self._rng.weighted_choice(self._habits.places[name]).partition("/")
        if seat == "bed" and self._sleeps_on_sofa:
            room_kind, seat = "living_room", "sofa"
        if room_kind == "bedroom":
            return self._plan.bedroom_of(self._person), seat
        if room_kind == self._room.kind == "bathroom":  # a shower and the drying off are in one bathroom
            return self._room, seat
        rooms = self._plan.of_kind(room_kind)
        return rooms[0 if name in ("laundry", "working") or self._rng.bernoulli(0.5) else -1], seat

    def _add_concurrent_actions(self, action: Action) -> None:
        first, last = action.stays[0], action.stays[-1]
        for name, probability in self._habits.alongside[action.name].items():
            if self._rng.bernoulli(probability):
                start, end = first.start, last.end
                if name in self._habits.seconds:
                    start = self._rng.uniform(start, end)
                    end = min(start + self.length(name), end)
                here = name in _WHERE_THE_USER_IS
                room = first.room if here else self._choose_place(name)[0]
                self.actions.append(Action(name, None, self._person, [Stay(start, end, room, "")]))
