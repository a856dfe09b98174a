"""What a household would want to be told: what truly happened, but for what no sensor had any sign of."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from meanwhile.engine.core.periods import Period, Periods

from .plan import Plan, Room
from .resident import Deed, Stay
from .sensor import Sensor
from .world import World

_SHORTEST_ABSENCE = 300
_FEW_STEPS = 25  # between two parts of a deed, which are no pause
_AROUND = 45


def true_stretches(
    world: World, plan: Plan, deeds: Sequence[Deed], changes: Sequence[tuple[Sensor, list[float]]]
) -> dict[str, Periods]:
    """`changes` are each sensor's times. Labels with no sign would teach the networks to guess in silence."""
    stays: dict[str, list[Stay]] = defaultdict(list)
    for deed in deeds:
        stays[world.deeds[deed.what].activity] += deed.stays
    truth = {}
    for activity in world.activities:
        witnesses = [pair for pair in changes if pair[0].kind.role in world.witnesses.get(activity, ())] or changes
        noticed: list[Period] = []
        for room in plan.rooms:
            here = Periods([stay[:2] for stay in stays[activity] if stay.room is room], bridge=_FEW_STEPS)
            if activity == "sleeping":  # which silence does tell
                noticed += [] if room in _unwatched_bedrooms(plan, changes) else here
            elif here:
                noticed += _signalled(
                    here, [t for sensor, times in witnesses if sensor.room in (room, None) for t in times]
                )
        truth[activity] = Periods(noticed, bridge=_FEW_STEPS)
    at_home = [stay[:2] for deed in deeds if deed.who is not None for stay in deed.stays if stay.room is not plan.out]
    return truth | {"away": Periods([(-np.inf, np.inf)]) - Periods(at_home, bridge=_SHORTEST_ABSENCE)}


def _unwatched_bedrooms(plan: Plan, changes: Sequence[tuple[Sensor, list[float]]]) -> set[Room]:
    watched = {sensor.room for sensor, _ in changes if sensor.kind.role in ("bed", "motion", "presence")}
    bedrooms = {*plan.of_kind("bedroom")}
    return bedrooms - watched if bedrooms & watched else set()


def _signalled(stretches: Periods, times: list[float]) -> list[Period]:
    episodes, ordered = Periods(stretches, bridge=900).array, np.sort(times)
    noticed = ordered.searchsorted(episodes[:, 1] + _AROUND) > ordered.searchsorted(episodes[:, 0] - _AROUND)
    return list(stretches & Periods(episodes[noticed]))
