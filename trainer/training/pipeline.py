"""From a history and its labels to a model: fine-tune the networks, convert them, and fit the adapter."""

from collections.abc import Sequence
from typing import NamedTuple

from meanwhile.converter.convert import convert
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.learning.adaptation import Adaptation
from meanwhile.engine.model.model_file import Model

from ..io.history import History
from ..io.labels import Labels
from .adapting import Progress, adapted, fit_adapter
from .train import NothingToLearnError, Options, Outcome, train

_MOST_DAYS = 300
_FINE_TUNING = 0.8  # its share of the time, roughly


class Result(NamedTuple):
    """`model` has the adapter. `differing` is the share of steps on which quantising changed a decision."""

    model: Model
    differing: float
    outcome: Outcome
    adaptation: Adaptation | None


def train_model(
    history: History, labels: Labels, inputs: Sequence[Input], options: Options, progress: Progress
) -> Result:
    outcome = train(history, labels, inputs, options, lambda stage, done: progress(stage, done * _FINE_TUNING))
    progress("Converting to TFLite", _FINE_TUNING)
    base, differing = convert(outcome.model.for_conversion())

    def adapting(stage: str, done: float) -> None:
        progress(stage, _FINE_TUNING + done * (1 - _FINE_TUNING))

    fine_tuned = bool(outcome.losses)
    adaptation = fit_adapter(
        base, history, labels, options.zone, adapting, seed=options.seed, in_sample=fine_tuned, most_days=_MOST_DAYS
    )
    if not (fine_tuned or adaptation):
        raise NothingToLearnError
    return Result(adapted(base, adaptation), differing, outcome, adaptation)
