"""A history and its labels, step by step, as the networks learn from them."""

from collections.abc import Sequence
from datetime import tzinfo

import numpy as np

from meanwhile.engine.activities import Activity
from meanwhile.engine.features import FeatureSettings, Floats
from meanwhile.engine.inputs import Input
from meanwhile.engine.periods import Periods, union
from meanwhile.engine.steps import Stepper
from meanwhile.engine.trail import Replay, Trail

from ..files.history import History
from ..files.labels import Labels

# A step counts by how long it lasts, but past this with a lesser power: a tick in the dead of night must not outweigh
# a whole meal, and yet cooking that lingers through a silence must cost something.
_FULL_WEIGHT_S, _LESSER_POWER, _LONGEST_S = 15, 0.7, 1800
_NEVER = Periods([])


def trail_of(history: History, inputs: Sequence[Input], settings: FeatureSettings, zone: tzinfo, until: float) -> Trail:
    readings = history.readings([source.entity_id for source in inputs], until)
    return Trail.of(Stepper(inputs, settings, zone), readings, until)


class Lessons:
    """What the labels of `days` teach, and if `remarks` is true also those outside any reviewed period.

    `targets` is [steps, 2, activities]: for what share of a step an activity is active, and its episode under way.
    `known` is [steps, activities]: for what share of it the labels say so.
    """

    def __init__(
        self, replay: Replay, labels: Labels, activities: Sequence[Activity], days: Periods, *, remarks: bool = False
    ) -> None:
        self.replay, self.days = replay, days
        affirmed, denied = (labels.affirmed, labels.denied) if remarks else ({}, {})
        looked_at, starts = union([days, *affirmed.values(), *denied.values()]), replay.times
        ends = np.append(starts[1:], max(looked_at.ends[-1], starts[-1]))
        self.seconds: Floats = looked_at.seconds_between(starts, ends)
        lasting = self.seconds.clip(max=_LONGEST_S) / _FULL_WEIGHT_S
        self.weights: Floats = (_FULL_WEIGHT_S * np.minimum(lasting, lasting**_LESSER_POWER)).astype(np.float32)
        self.targets: Floats = np.zeros((len(starts), 2, len(activities)), np.float32)
        self.known: Floats = np.ones((len(starts), len(activities)), np.float16)

        def share(periods: Periods) -> Floats:
            return np.asarray(periods.seconds_between(starts, ends) / self.seconds.clip(1e-3))

        for number, activity in enumerate(activities):
            said, reviewed = affirmed.get(activity.id, _NEVER), labels.stretches.get(activity.id, _NEVER) & days
            stretches = union([reviewed, said])
            under_way = Periods(stretches, bridge=activity.max_pause) & looked_at
            self.targets[:, :, number] = np.column_stack([share(stretches), share(under_way)])
            if affirmed or denied:
                self.known[:, number] = share(union([days, said, denied.get(activity.id, _NEVER)]))

    @property
    def shares(self) -> Floats:
        """[2, activities]: in what share of the weighted time each is active, and paused."""
        active, under_way = np.tensordot(self.weights, self.targets, 1) / max(float(self.weights.sum()), 1e-9)
        return np.array([active, (under_way - active).clip(0)], float)
