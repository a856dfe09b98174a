"""The base model's logits over one day, which are what an adapter is fitted to.

Replaying costs far more than fitting, and does not depend on the labels. So a caller may keep the replayed days for as
long as the base model, its inputs, the time zone and the day's readings stay the same.
"""

import io
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import tzinfo

import numpy as np

from ..core.arrays import Floats
from ..core.blas import single_threaded_blas
from ..core.periods import Period, Periods
from ..core.times import DAY
from ..features.settings import FeatureSettings
from ..features.step_log import StepIndex, StepLog
from ..features.windows import batches_of, past_window
from ..inputs.gaps import gaps_in
from ..inputs.input import Reading
from ..model.model_file import Model
from ..networks.adapter import clipped
from ..networks.sync_lstm import SyncLstmRunner
from ..tflite.runtime import Runtime, best_runtime
from .labels import Label, labelled_periods

MOST_DAYS = 60
_FEWEST_DAYS = 10  # unlabelled days show what the base model does elsewhere, which the adapter must keep
_MOST_STEPS = 4096  # of a day; a busier day is thinned, so that memory does not grow with the home
_WARM_UP_STEPS = 128

# Called often during long work. It may raise to cancel the work.
Checkpoint = Callable[[], None]


@dataclass(frozen=True)
class ReplayedDay:
    """`logits` is float16 [steps, 2, activities], clipped. `recorded` is the part of the day that is no gap."""

    index: StepIndex
    logits: Floats
    recorded: Periods

    def to_bytes(self) -> bytes:
        np.savez(file := io.BytesIO(), *self.index.arrays, self.logits, self.recorded.array)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes, settings: FeatureSettings) -> ReplayedDay:
        """Damage raises some exception, because the zip has checksums."""
        contexts, keys, states, logits, recorded = np.load(io.BytesIO(content)).values()
        return cls(StepIndex(settings, contexts, keys, states), logits, Periods(recorded))


def days_to_learn_from(labels: Collection[Label], available: Collection[int], most: int = MOST_DAYS) -> list[int]:
    """Choose among the UTC days, counted from 1970, that have history. With no label on any, there are none.

    The latest days that people labelled come first, then those of sure signs, and then the days nearest to them.
    """
    days = np.array(sorted(available, reverse=True), np.int64)
    by_users, by_any = (
        days[labelled_periods(chosen).seconds_between(days * DAY, (days + 1) * DAY) > 0]
        for chosen in ((label for label in labels if label.by_user), labels)
    )
    if not len(by_any):
        return []
    # Sure signs label nearly every day, and a few weeks of them teach as much as a year.
    labelled = [*dict.fromkeys([*by_users.tolist(), *by_any[: 2 * _FEWEST_DAYS].tolist()])][:most]
    nearest = days[np.abs(days[:, None] - labelled).min(1).argsort(kind="stable")]
    return sorted({*labelled, *nearest[:_FEWEST_DAYS].tolist()})


def replay_day(
    model: Model,
    readings: Sequence[Reading],
    zone: tzinfo,
    period: Period,
    *,
    runtime: Runtime | None = None,
    checkpoint: Checkpoint = lambda: None,
) -> ReplayedDay | None:
    """Replay a UTC day, or as much of it as is past. Return None if no input reported.

    `readings` begin with every input's state WARM_UP_S before the period, and none is after it.
    """
    manifest, (start, end), inputs = model.manifest, period, len(model.manifest.all_inputs)
    gaps = gaps_in((one for one in readings if one.input < len(manifest.inputs)), start, end)
    if not (recorded := Periods([period]) - gaps):
        return None
    log = StepLog.of(manifest.stepper(zone), (one for one in readings if one.input < inputs), end)
    if not len(log):
        return None
    index = log.indexed()
    first = max(int(index.times.searchsorted(start, "right")) - 1, 0)  # the step that holds at the start
    network, adapters = (
        SyncLstmRunner(model.live.load(runtime or best_runtime()), manifest.streams),
        model.load_adapters(),
    )
    parts = []
    with single_threaded_blas():
        for steps in batches_of(np.arange(max(first - _WARM_UP_STEPS, 0), len(log)), index.channels):
            checkpoint()
            features = past_window(index, steps).features(manifest.features)
            parts.append(
                clipped(adapters.run(features, manifest.by_activity(network.run(features)))).astype(np.float16)
            )
    kept = np.linspace(first, len(log) - 1, min(len(log) - first, _MOST_STEPS)).round().astype(np.int64)
    return ReplayedDay(index.only(kept), np.concatenate(parts)[kept - len(log)], recorded)
