"""A newly trained model against the running one, on reviewed days that neither trained on."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mean
from typing import NamedTuple

from meanwhile.converter.convert import convert
from meanwhile.engine.core.periods import Period, Periods, union
from meanwhile.engine.decoding.smoother import FINAL_AFTER
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.model.model_file import Model
from meanwhile.engine.replay import WARM_UP_S

from ..io.history import History
from ..io.labels import Labels
from ..training.train import Options, Progress, train
from .cross_validation import recognize_period
from .metrics import ActivityMetrics, Metrics, metrics_of

FEWEST_DAYS = 3
_MOST_DAYS = 7


class Comparison(NamedTuple):
    days: list[Period]
    running: Metrics
    new: Metrics

    @property
    def points(self) -> tuple[float, float]:
        """The running model's and the new one's: the mean F1, less a point for each false start a day.

        An activity that never happened has no F1. If either model showed it, it counts as 100 where it stayed off,
        and as 0 where it started falsely every day.
        """
        sides = self.running, self.new
        counted = [
            key
            for key, one in self.running.activities.items()
            if one.stretches or any(side.activities[key].false_starts for side in sides)
        ]

        def worth(one: ActivityMetrics) -> float:
            return one.time.f1 or 0 if one.stretches else 100 * max(1 - one.false_starts / len(self.days), 0)

        running, new = (
            mean([worth(side.activities[key]) for key in counted] or [100]) - side.false_starts_per_day
            for side in sides
        )
        return running, new

    @property
    def new_is_better(self) -> bool:
        running, new = self.points
        return new > running


def days_to_compare(labels: Labels, running: Model) -> list[Period]:
    """The latest that the running model has not seen, up to a third of all. None if there are too few."""
    taught = Periods(running.manifest.taught)
    fresh = [day for day in labels.days if not taught.seconds_between(*day)]
    days = fresh[::-1][: min(len(labels.days) // FEWEST_DAYS, _MOST_DAYS)][::-1]
    others = labels.on([day for day in labels.days if day not in days])
    return days if others.occurring or not labels.occurring else []


def compare(
    history: History,
    labels: Labels,
    inputs: Sequence[Input],
    running: Model,
    days: list[Period],
    options: Options,
    progress: Progress,
) -> Comparison:
    """By the live view. Sure signs would be the same for both, and are left out."""
    outcome = train(history, labels.on([day for day in labels.days if day not in days]), inputs, options, progress)
    progress("Comparing", 1)
    new, _ = convert(outcome.taught.whole())
    return judge(history, labels, replace(running, manifest=replace(running.manifest, signs=())), new, days, options)


def judge(
    history: History, labels: Labels, running: Model, new: Model, days: list[Period], options: Options
) -> Comparison:
    """On those days, and in all time that was denied outside the reviewed days.

    An activity that no label or review names is left out: the reviews of 0.1.0 do not say which ones were hidden.
    """
    given = {one.id for model in (running, new) for one in model.manifest.activities} & {*labels.names, *labels.checked}
    labels = labels.on(days)
    pauses = {activity: options.max_pause(activity) for activity in sorted({*labels.occurring, *given})}
    within = union([Periods(days), *map(labels.truth.denied, pauses)])
    runs = Periods(within, bridge=WARM_UP_S + FINAL_AFTER)  # so that no time is replayed twice
    timelines = (
        [span for run in runs for span in recognize_period(model, history, run, options, settling=False).live]
        for model in (running, new)
    )
    return Comparison(days, *(metrics_of(labels, spans, pauses, within) for spans in timelines))
