"""The labels of a simulated home: what happened, without what no sensor could detect."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import ALL_TIME, NO_TIME, Periods, union

from .events import HomeEvents
from .floor_plan import Room
from .resident import Action, Stay
from .sensors.sensor import Sensor, periods_of
from .world import World

_MIN_ABSENCE_S = 300
_WALK_S = 25  # a walk this short between two parts of an action is no pause
_MARGIN_S, _DOOR_MARGIN_S = 45, 240
_SHOW_A_SLEEPER = {"bed", "sofa", "motion", "presence", "light", "door"}
_SHOW_THEIR_OWNER = {"room", "focus", "sleep_confidence"}

# By activity.
Stretches = dict[str, Periods]


class SensedTruth:
    """`changes` has each sensor's times of change. Labels without evidence would teach the networks to guess."""

    def __init__(
        self, world: World, events: HomeEvents, actions: Sequence[Action], changes: Sequence[tuple[Sensor, Floats]]
    ) -> None:
        self._world, self._events, self._changes = world, events, changes
        self._stays: dict[str, list[tuple[int, Stay]]] = defaultdict(list)
        resembling: dict[str, list[Stay]] = defaultdict(list)
        for action in actions:
            self._stays[world.deeds[action.name].activity] += [(action.user, stay) for stay in action.stays]
            resembling[world.deeds[action.name].resembles] += action.stays
        self.near_misses = {key: Periods(stay.period for stay in stays) for key, stays in resembling.items() if key}

        at_home: dict[bool, list[Stay]] = defaultdict(list)
        for action in actions:
            if action.person is not None:
                asleep = world.deeds[action.name].activity == "sleeping"
                at_home[asleep] += [stay for stay in action.stays if stay.room is not events.plan.out]
        asleep_at_all, awake = (Periods((stay.period for stay in at_home[one]), 60) for one in (True, False))
        self._everyone_asleep = Periods(
            (asleep_at_all - awake).array[np.diff((asleep_at_all - awake).array)[:, 0] > 60]
        )
        away = self._shown_absences(ALL_TIME - Periods((asleep_at_all | awake).array, _MIN_ABSENCE_S))

        self.by_room: dict[Room, Stretches] = {
            room: {key: found for key in world.activities if (found := self._detected(key, room))}
            for room in events.plan.rooms
        }
        self.household = {
            key: Periods(union(one.get(key, NO_TIME) for one in self.by_room.values()).array, _WALK_S)
            for key in world.activities
        } | {"away": away, "everyone_asleep": self._everyone_asleep}

    def of_person(self, person: int) -> Stretches:
        return {
            key: Periods((stay.period for user, stay in self._stays[key] if user == person), _WALK_S) & periods
            for key, periods in self.household.items()
            if periods and self._stays[key]
        }

    def _detected(self, activity: str, room: Room) -> Periods:
        stays = [(user, stay) for user, stay in self._stays[activity] if stay.room is room]
        if activity == "watching_tv":
            return self._with_evidence(activity, room, self._watching(room, [stay for _, stay in stays]))
        if not stays:
            return NO_TIME
        here = Periods((stay.period for _, stay in stays), _WALK_S)
        if activity != "sleeping":
            return self._with_evidence(activity, room, here)
        # Silence is evidence of sleep in a room with a sensor, and elsewhere only if the whole home is silent.
        if any(sensor.room is room and sensor.role in _SHOW_A_SLEEPER for sensor, _ in self._changes):
            return here
        shown = {sensor.person for sensor, _ in self._changes if sensor.role in _SHOW_THEIR_OWNER}
        return Periods(stay.period for user, stay in stays if user in shown) | (here & self._everyone_asleep)

    def _watching(self, room: Room, stays: Sequence[Stay]) -> Periods:
        """It takes a TV that is on. Whoever sits by one that was left on is watching too."""
        if not (uses := self._events.uses.get((room, "tv"))):
            return NO_TIME
        visits = self._events.visits[room]
        seated = periods_of([visit for visit in visits if visit.spot in ("sofa", "chair") and visit.movement_interval])
        dozing = Periods(stay.period for _, stay in self._stays["sleeping"] if stay.room is room)
        return Periods(use[:2] for use in uses) & (Periods(stay.period for stay in stays) | (Periods(seated) - dozing))

    def _with_evidence(self, activity: str, room: Room, stretches: Periods) -> Periods:
        """The stretches of those episodes in or near which a sensor changed, or a witness's object was in use."""
        if not stretches:
            return NO_TIME
        roles = self._world.witnesses.get(activity, ())
        witnesses = [(sensor, times) for sensor, times in self._changes if sensor.role in roles]
        near = [(sensor, times) for sensor, times in witnesses or self._changes if sensor.room in (room, None)]
        changed = np.sort(np.concatenate([[], *(times for sensor, times in near if witnesses or sensor.room)]))
        episodes = Periods(stretches.array, bridge=_WALK_S if activity == "phone_call" else 900).array
        detected = changed.searchsorted(episodes[:, 1] + _MARGIN_S) > changed.searchsorted(episodes[:, 0] - _MARGIN_S)
        if witnesses and activity == "watching_tv":  # a TV that stays on shows no change
            detected |= any(len(times) > 0 for _, times in near)
        return Periods(stretches.array, _WALK_S) & Periods(episodes[detected])

    def _shown_absences(self, absences: Periods) -> Periods:
        """A home with a working door sensor and no phone is never empty unless the door says so.

        The same silence is that of somebody who has fallen, which is the worse thing to get wrong.
        """
        doors = np.sort(np.concatenate([[], *(times for one, times in self._changes if one.role == "front_door")]))
        if not len(doors) or any(sensor.role == "person" for sensor, _ in self._changes):
            return absences
        left = absences.starts
        return Periods(
            absences.array[doors.searchsorted(left + _DOOR_MARGIN_S) > doors.searchsorted(left - _DOOR_MARGIN_S)]
        )
