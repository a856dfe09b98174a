"""A history and its labels, step by step, as the networks learn from them."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Periods, union
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.step_log import StepIndex, StepLog
from meanwhile.engine.features.steps import Stepper
from meanwhile.engine.inputs.input import Input

from ..io.history import History
from ..io.labels import ALL_TIME, Labels

# A step counts by how long it lasts, but past this with a lesser power: a tick in the dead of night must not outweigh
# a whole meal, and yet cooking that lingers through a silence must cost something.
_FULL_WEIGHT_S, _LESSER_POWER, _LONGEST_S = 15, 0.7, 1800


def step_log_of(
    history: History, inputs: Sequence[Input], settings: FeatureSettings, zone: tzinfo, until: float
) -> StepLog:
    readings = history.readings([source.entity_id for source in inputs], until)
    return StepLog.of(Stepper(inputs, settings, zone), readings, until)


class Target(NamedTuple):
    """What one output is to learn: when to be `active`, of the time that is `known`."""

    active: Periods
    known: Periods
    max_pause: float


class Dataset:
    """What the labels of `days` teach, and if `remarks` is true also those outside any reviewed period.

    `targets` is [steps, 2, outputs]: for what share of a step an activity is active, and its episode under way.
    `known` is [steps, outputs]: for what share of it the labels say so. The outputs are the activities, then `vetoes`.
    """

    def __init__(
        self,
        replay: StepIndex,
        labels: Labels,
        activities: Sequence[Activity],
        days: Periods,
        *,
        remarks: bool = False,
        vetoes: Sequence[Target] = (),
    ) -> None:
        self.replay, self.days = replay, days
        truth, within = labels.truth, days | (ALL_TIME - Periods(labels.days)) if remarks else days
        outputs = [
            *(
                Target(truth.happened(one.id) & within, truth.known(one.id) & within, one.max_pause)
                for one in activities
            ),
            *vetoes,
        ]
        looked_at, starts = union(output.known for output in outputs), replay.times
        ends = np.append(starts[1:], looked_at.ends.max(initial=starts[-1]))
        self.seconds: Floats = looked_at.seconds_between(starts, ends)
        lasting = self.seconds.clip(max=_LONGEST_S) / _FULL_WEIGHT_S
        self.weights: Floats = (_FULL_WEIGHT_S * np.minimum(lasting, lasting**_LESSER_POWER)).astype(np.float32)
        self.targets: Floats = np.zeros((len(starts), 2, len(outputs)), np.float32)
        self.known: Floats = np.ones((len(starts), len(outputs)), np.float16)

        def share(periods: Periods) -> Floats:
            return np.asarray(periods.seconds_between(starts, ends) / self.seconds.clip(1e-3))

        for number, (active, known, max_pause) in enumerate(outputs):
            under_way = Periods(active, bridge=max_pause) & known
            self.targets[:, :, number] = np.column_stack([share(active), share(under_way)])
            if looked_at - known:
                self.known[:, number] = share(known)

    @property
    def shares(self) -> Floats:
        """[2, activities]: in what share of the weighted time each is active, and paused."""
        active, under_way = np.tensordot(self.weights, self.targets, 1) / max(float(self.weights.sum()), 1e-9)
        return np.array([active, (under_way - active).clip(0)], float)
