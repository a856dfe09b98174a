"""Compares a newly trained model with the running one, on reviewed days that neither trained on.

The device learns from every reviewed day at once. So its learning is undone, and done again without the compared days.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mean
from typing import NamedTuple

from meanwhile.engine.core.periods import Period, Periods, union
from meanwhile.engine.decoding.smoother import FINAL_AFTER
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.model.model_file import Model
from meanwhile.engine.replay import WARM_UP_S

from ..io.history import History
from ..io.labels import Labels
from ..training.adapting import Progress, adapted, fit_adapter
from ..training.pipeline import train_model
from ..training.train import Options
from .cross_validation import recognize_period
from .metrics import ActivityMetrics, Metrics, metrics_of

FEWEST_DAYS = 3
_MAX_DAYS = 7


class Comparison(NamedTuple):
    days: list[Period]
    running: Metrics
    new: Metrics

    @property
    def points(self) -> tuple[float, float]:
        """The running model's and the new model's score: the mean F1, minus a point for each false start a day.

        An activity that never happened has no F1. If either model showed that activity, it scores from 100 for a
        model with no false start down to 0 for a model with one every day.
        """
        sides = self.running, self.new
        counted = [
            key
            for key, metrics in self.running.activities.items()
            if metrics.stretches or any(side.activities[key].false_starts for side in sides)
        ]

        def score(metrics: ActivityMetrics) -> float:
            if metrics.stretches:
                return metrics.time.f1 or 0
            return 100 * max(1 - metrics.false_starts / len(self.days), 0)

        running, new = (
            mean([score(side.activities[key]) for key in counted] or [100]) - side.false_starts_per_day
            for side in sides
        )
        return running, new

    @property
    def new_is_better(self) -> bool:
        running, new = self.points
        return new > running


def days_to_compare(labels: Labels, running: Model) -> list[Period]:
    """The latest days that the running model's base has not trained on, up to a third of all. Empty if too few."""
    trained_on = Periods(_base_of(running).manifest.taught)
    unseen = [day for day in labels.days if not trained_on.seconds_between(*day)]
    days = unseen[::-1][: min(len(labels.days) // FEWEST_DAYS, _MAX_DAYS)][::-1]
    others = labels.restricted_to([day for day in labels.days if day not in days])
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
    """Train a model without `days`, and compare the live views. Sure signs would be the same, so they are left out."""
    others = labels.restricted_to([day for day in labels.days if day not in days])
    new = train_model(history, others, inputs, options, progress).model
    progress("Comparing", 1)
    return score_models(history, labels, relearned(running, history, others, options), new, days, options)


def relearned(running: Model, history: History, labels: Labels, options: Options) -> Model:
    """The running model without sure signs, as it would be if the device had learned from these labels only."""
    base = _base_of(running)
    base = replace(base, manifest=replace(base.manifest, signs=()))
    if not running.manifest.before_learning:  # learning is switched off, or has found nothing
        return base
    taught = Periods(running.manifest.taught)  # a reset leaves out the days that were reviewed before it
    labels = labels.restricted_to([day for day in labels.days if taught.seconds_between(*day)])
    return adapted(base, fit_adapter(base, history, labels, options.zone, lambda _stage, _done: None))


def _base_of(running: Model) -> Model:
    if not (before := running.manifest.before_learning):
        return running
    manifest = replace(running.manifest, activities=before.activities, taught=before.taught, before_learning=None)
    return replace(running, manifest=manifest, adapters=running.adapters[: before.adapters])


def score_models(
    history: History, labels: Labels, running: Model, new: Model, days: list[Period], options: Options
) -> Comparison:
    """Score both models on `days`, and on all denied time outside the reviewed days.

    An activity that no label or review names is left out: the reviews of 0.1.0 do not say which ones were hidden.
    """
    modelled = {activity.id for model in (running, new) for activity in model.manifest.activities}
    named = modelled & {*labels.names, *labels.explicitly_checked}
    labels = labels.restricted_to(days)
    pauses = {activity: options.max_pause(activity) for activity in sorted({*labels.occurring, *named})}
    within = union([Periods(days), *map(labels.truth.denied, pauses)])
    periods = Periods(within, bridge=WARM_UP_S + FINAL_AFTER)  # so that no time is replayed twice
    timelines = (
        [span for period in periods for span in recognize_period(model, history, period, options, settling=False).live]
        for model in (running, new)
    )
    return Comparison(days, *(metrics_of(labels, spans, pauses, within) for spans in timelines))
