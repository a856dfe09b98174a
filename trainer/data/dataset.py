"""The training targets and weights of each step of a history."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.core.periods import ALL_TIME, Periods, union
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.step_log import StepIndex, StepLog
from meanwhile.engine.features.steps import Stepper
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.learning.step_weights import step_weights

from ..io.history import History
from ..io.labels import Labels


def step_log_of(
    history: History, inputs: Sequence[Input], settings: FeatureSettings, zone: tzinfo, until: float
) -> StepLog:
    readings = history.readings([source.key for source in inputs], until)
    return StepLog.of(Stepper(inputs, settings, zone), readings, until)


class _Target(NamedTuple):
    """The ground truth of one output: when it is `active`, within the time in which it is `known`."""

    active: Periods
    known: Periods
    max_pause: float


class Dataset:
    """The labels of `days`, step by step. With `outside_reviews`, also those outside every reviewed period.

    `targets` is [steps, 2, outputs]: the share of a step in which an activity is active, and its episode under way.
    `known` is [steps, outputs]: the share of a step's labelled time in which that output's target is known.
    `seconds` and `weights` are [steps]: each step's labelled time, and its weight in the loss.
    """

    def __init__(
        self,
        index: StepIndex,
        labels: Labels,
        activities: Sequence[Activity],
        days: Periods,
        *,
        outside_reviews: bool = False,
    ) -> None:
        self.index, self.settings, self.days = index, index.settings, days
        truth, within = labels.truth, days | (ALL_TIME - Periods(labels.days)) if outside_reviews else days
        outputs = [
            _Target(truth.happened(activity.id) & within, truth.known(activity.id) & within, activity.max_pause)
            for activity in activities
        ]
        labelled, starts = union(output.known for output in outputs), index.times
        ends = np.append(starts[1:], labelled.ends.max(initial=starts[-1]))
        self.seconds: Floats = labelled.seconds_between(starts, ends)
        self.weights = step_weights(self.seconds)
        self.targets: Floats = np.zeros((len(starts), 2, len(outputs)), np.float32)
        self.known: Floats = np.ones((len(starts), len(outputs)), np.float16)

        def share(periods: Periods) -> Floats:
            return np.asarray(periods.seconds_between(starts, ends) / self.seconds.clip(1e-3))

        for number, (active, known, max_pause) in enumerate(outputs):
            under_way = Periods(active, bridge=max_pause) & known
            self.targets[:, :, number] = np.column_stack([share(active), share(under_way)])
            if labelled - known:
                self.known[:, number] = share(known)

    @property
    def shares(self) -> Floats:
        """[2, outputs]: the share of the weighted time in which each output is active, and in which it is paused."""
        active, under_way = np.tensordot(self.weights, self.targets, 1) / max(float(self.weights.sum()), 1e-9)
        return np.array([active, (under_way - active).clip(0)], float)

    def is_labelled(self, steps: Indices) -> np.typing.NDArray[np.bool_]:
        """Whether each step has any weight. A step past the end has none."""
        return (steps < len(self.weights)) & (self.weights.take(steps, mode="clip") > 0)
