"""The labels of a simulated home: what happened, without what no sensor could detect."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from meanwhile.engine.core.periods import Period, Periods

from .floor_plan import FloorPlan, Room
from .resident import Action, Stay
from .sensors.sensor import Sensor
from .world import World

_MIN_ABSENCE_S = 300
_WALK_S = 25  # a walk this short between two parts of an action is no pause
_MARGIN_S = 45


def true_stretches(
    world: World, plan: FloorPlan, actions: Sequence[Action], changes: Sequence[tuple[Sensor, list[float]]]
) -> dict[str, Periods]:
    """`changes` has each sensor's times of change. Labels without evidence would teach the networks to guess."""
    stays: dict[str, list[Stay]] = defaultdict(list)
    for action in actions:
        stays[world.deeds[action.name].activity] += action.stays
    truth = {}
    for activity in world.activities:
        roles = world.witnesses.get(activity, ())
        evidence = [(sensor, times) for sensor, times in changes if sensor.role in roles] or changes
        detected: list[Period] = []
        for room in plan.rooms:
            here = Periods([stay.period for stay in stays[activity] if stay.room is room], bridge=_WALK_S)
            if activity == "sleeping":  # silence is evidence of sleep
                detected += [] if room in _unmonitored_bedrooms(plan, changes) else here
            elif here:
                detected += _with_sensor_change(
                    here, [t for sensor, times in evidence if sensor.room in (room, None) for t in times]
                )
        truth[activity] = Periods(detected, bridge=_WALK_S)
    at_home = [
        stay.period
        for action in actions
        if action.person is not None
        for stay in action.stays
        if stay.room is not plan.out
    ]
    return truth | {"away": Periods([(-np.inf, np.inf)]) - Periods(at_home, bridge=_MIN_ABSENCE_S)}


def _unmonitored_bedrooms(plan: FloorPlan, changes: Sequence[tuple[Sensor, list[float]]]) -> set[Room]:
    monitored = {sensor.room for sensor, _ in changes if sensor.role in ("bed", "motion", "presence")}
    bedrooms = {*plan.of_kind("bedroom")}
    return bedrooms - monitored if bedrooms & monitored else set()


def _with_sensor_change(stretches: Periods, times: list[float]) -> list[Period]:
    """The stretches of those episodes in or near which a sensor changed."""
    episodes, ordered = Periods(stretches, bridge=900).array, np.sort(times)
    detected = ordered.searchsorted(episodes[:, 1] + _MARGIN_S) > ordered.searchsorted(episodes[:, 0] - _MARGIN_S)
    return list(stretches & Periods(episodes[detected]))
