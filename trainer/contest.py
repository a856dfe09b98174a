"""A newly trained model against the running one, on reviewed days that neither trained on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from meanwhile.converter.convert import convert
from meanwhile.engine.inputs import Input
from meanwhile.engine.model_file import Model
from meanwhile.engine.periods import Period, Periods

from .evaluation import recognize_days
from .figures import Figures, figures_of
from .files.history import History
from .files.labels import Labels
from .learning.training import Options, Progress, train

FEWEST_DAYS = 3
_MOST_DAYS = 7


class Contest(NamedTuple):
    days: list[Period]
    running: Figures
    new: Figures

    @property
    def new_is_better(self) -> bool:
        return (self.new.f1 or 0) > (self.running.f1 or 0)


def days_to_compare(labels: Labels, running: Model) -> list[Period]:
    """The latest that the running model has not seen, up to a third of all. None if there are too few."""
    taught = Periods(running.manifest.taught)
    fresh = [day for day in labels.days if not taught.seconds_between(*day) and labels.on([day]).stretches]
    days = fresh[::-1][: min(len(labels.days) // FEWEST_DAYS, _MOST_DAYS)][::-1]
    return days if labels.on([day for day in labels.days if day not in days]).stretches else []


def compare(
    history: History,
    labels: Labels,
    inputs: Sequence[Input],
    running: Model,
    days: list[Period],
    options: Options,
    progress: Progress,
) -> Contest:
    """By the live view. Sure signs would be the same for both, and are left out."""
    outcome = train(history, labels.on([day for day in labels.days if day not in days]), inputs, options, progress)
    progress("Comparing", 1)
    truth = labels.on(days)
    pauses = {activity: options.max_pause(activity) for activity in truth.stretches}
    running, (new, _) = replace(running, manifest=replace(running.manifest, signs=())), convert(outcome.taught.whole())
    timelines = (
        [span for run in Periods(days) for span in recognize_days(model, history, [run], options, settling=False).live]
        for model in (running, new)
    )
    return Contest(days, *(figures_of(truth, spans, pauses) for spans in timelines))
