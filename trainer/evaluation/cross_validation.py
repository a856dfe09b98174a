"""Cross-validation by whole days."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.decoding.smoother import FINAL_AFTER
from meanwhile.engine.decoding.timeline import Span, Timelines
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.model.model_file import Model
from meanwhile.engine.replay import WARM_UP_S

from ..data.recognition import recognize
from ..io.history import History
from ..io.labels import Labels
from ..training.adapting import Progress
from ..training.pipeline import train_model
from ..training.train import Options


class Fold(NamedTuple):
    timelines: Timelines
    losses: dict[str, list[float]]


def blocks_of(days: Sequence[Period], folds: int) -> list[list[Period]]:
    """Split the days into blocks of consecutive days, so that a night is not half trained on and half scored."""
    return [[days[number] for number in block] for block in np.array_split(range(len(days)), folds)]


def cross_validate(
    history: History, labels: Labels, inputs: Sequence[Input], options: Options, folds: int, progress: Progress
) -> Iterator[Fold]:
    """Recognise each block of days with a converted model that was trained on the other blocks' labels."""
    for number, block in enumerate(blocks_of(labels.days, folds)):

        def advance(stage: str, share: float, number: int = number) -> None:
            progress(f"Fold {number + 1} of {folds}: {stage}", (number + share) / folds)

        training_labels = labels.restricted_to([day for day in labels.days if day not in block])
        if labels.occurring and not training_labels.occurring:
            raise MeanwhileError(f"every label lies in fold {number + 1}, which leaves it nothing to learn from")
        model, _, outcome, _ = train_model(history, training_labels, inputs, options, advance)
        advance("Recognising", 1)
        timelines = recognize_period(model, history, (block[0][0], block[-1][1]), options)
        yield Fold(Timelines(*(clip_spans(spans, Periods(block)) for spans in timelines)), outcome.losses)


def recognize_period(
    model: Model, history: History, period: Period, options: Options, *, settling: bool = True
) -> Timelines:
    """Recognise a period. The timelines begin with the warm-up, and run until the period's settled view is final."""
    start, end = period
    return recognize(model, history.since(start - WARM_UP_S), options.zone, end + FINAL_AFTER, settling=settling)


def clip_spans(spans: Sequence[Span], periods: Periods) -> list[Span]:
    """Clip the spans to the periods."""
    return [
        span._replace(start=max(span.start, start), end=min(span.end, end))
        for start, end in periods
        for span in spans
        if span.start < end and span.end > start
    ]
