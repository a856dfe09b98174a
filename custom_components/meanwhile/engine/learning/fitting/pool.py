"""A sample of the replayed steps with the adapters' inputs, so that time and memory do not grow with the history."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...core.arrays import Array, Floats, Indices
from ...core.periods import Periods
from ...decoding.smoother import training_lookaheads
from ...features.formulas import CLOCK_FEATURES, CONTEXT_FEATURES, KNOWN_FEATURE
from ...features.windows import Features, batches_of, future_window, join_directions, past_window
from ...model.manifest import Manifest
from ...networks.adapter import HOURS, LOGIT_SCALE, adapter_inputs
from ..replayed_days import Checkpoint
from .replayed_steps import ReplayedSteps

INPUT_SCALE = 63  # inputs are kept as int8, times this
MOST_CHANNELS = 72
_GOLDEN = 0.618034  # multiples of the golden ratio spread evenly
_ROWS, _TRIAL_ROWS = 20_000, 1500


class Pool:
    """Each row is one of `steps`, and stands for `multiplicity` replayed steps.

    `inputs` is int8 [rows, inputs]. Its last columns are the logits of the activities numbered in `sources`.
    `groups` is [inputs]: the channel of each, or a higher number for the clock, the context and the logits.
    `present` are the inputs that describe only the last minutes.
    """

    def __init__(
        self,
        replayed: ReplayedSteps,
        manifest: Manifest,
        density: Floats,
        labelled: Sequence[Periods],
        sources: Sequence[int],
        checkpoint: Checkpoint,
        *,
        hindsight: bool = False,
    ) -> None:
        """Steps are drawn in proportion to `density`. In a large home, the channels are chosen by `labelled`."""
        self._replayed, self._settings, self._checkpoint = replayed, manifest.features, checkpoint
        self.hindsight = hindsight
        self.sources, self.recorded_s = [*sources], replayed.recorded.seconds
        self.steps, self.multiplicity = _draw(density, _ROWS)
        self.seconds: Floats = replayed.seconds[self.steps] * self.multiplicity
        self.weights: Floats = replayed.weights[self.steps] * self.multiplicity
        channels = np.arange(manifest.all_channels)
        if len(channels) > MOST_CHANNELS:
            channels = self._telling_channels(channels, _draw(density, _TRIAL_ROWS)[0], labelled)
        # Longer scales would only tell a few labelled days apart, and so would whether an input is available.
        kinds = [kind for kind, short in enumerate(manifest.features.short_term) if short and kind != KNOWN_FEATURE]
        kinds += [kind + manifest.features.width for kind in kinds if hindsight]
        columns = np.array([(kind, position) for position in range(len(channels)) for kind in kinds])
        inputs = np.concatenate(
            [
                _as_int8(adapter_inputs(features, columns, replayed.logits[steps][..., self.sources]))
                for steps, features in self._features(self.steps, channels)
            ]
        )
        varies = inputs.max(0).astype(int) - inputs.min(0) > 2
        varies[len(columns) :] = True
        self.inputs, columns = inputs.compress(varies, axis=1), columns[varies[: len(columns)]]
        self.columns: Indices = np.column_stack([columns[:, 0], channels[columns[:, 1]]])
        self.present: Indices = np.flatnonzero(np.isin(self.columns[:, 0], manifest.features.present))
        clock, context, logits = manifest.all_channels + np.arange(3)
        self.clock_group = int(clock)
        others = [CLOCK_FEATURES, (CONTEXT_FEATURES - CLOCK_FEATURES) * (1 + hindsight), HOURS, 2 * len(sources)]
        self.groups: Indices = np.append(self.columns[:, 1], np.repeat([clock, context, clock, logits], others))

    def use_logits(self, logits: Floats) -> None:
        """Put in the logits [rows, 2, activities] that one adapter gave, for the next to read."""
        values = logits[..., self.sources].reshape(len(logits), -1) * LOGIT_SCALE
        self.inputs[:, self.inputs.shape[1] - values.shape[1] :] = _as_int8(values)

    def _features(self, steps: Indices, channels: Indices) -> Iterator[tuple[Indices, Features]]:
        for index, own, numbers in self._replayed.by_day(steps):
            for batch in batches_of(np.arange(len(own)), len(channels)):
                self._checkpoint()
                features = past_window(index, numbers[batch], channels).features(self._settings)
                if self.hindsight:
                    ahead = training_lookaheads(own[batch] * _GOLDEN % 1)
                    horizon = np.minimum(index.times[numbers[batch]] + ahead, index.times[-1])
                    future = future_window(index, numbers[batch], horizon)
                    future = future._replace(states=future.states[:, channels])
                    features = join_directions(features, future.features(self._settings))
                yield own[batch], features

    def _telling_channels(self, channels: Indices, steps: Indices, labelled: Sequence[Periods]) -> Indices:
        """Each set of labelled periods in turn takes the channel that has a feature which correlates best with it."""
        targets = np.array([self._replayed.share(periods, steps) for periods in labelled], np.float32)
        targets -= targets.mean(1, keepdims=True)
        moments = np.zeros((len(labelled) + 2, sum(self._settings.short_term), len(channels)))
        for batch, features in self._features(steps, channels):
            values = features.channels[np.flatnonzero(self._settings.short_term)].swapaxes(0, 1)
            moments[:-2] += np.tensordot(targets[:, steps.searchsorted(batch)], values, 1)
            moments[-2:] += values.sum(0), np.square(values).sum(0)
        *covariances, sums, squares = moments
        correlations = np.abs(covariances) / np.sqrt((squares - sums**2 / len(steps)).clip(0) + 0.1)
        ranks = (-correlations.max(1)).argsort(axis=1, kind="stable").argsort(axis=1)
        return np.sort(ranks.min(0).argsort(kind="stable")[:MOST_CHANNELS])


def _draw(density: Floats, count: int) -> tuple[Indices, Floats]:
    """Systematic sampling: distinct steps in order, and how many steps each stands for."""
    cumulative = np.cumsum(density, dtype=float)
    spacing = cumulative[-1] / count
    steps, draws = np.unique(cumulative.searchsorted((np.arange(count) + 0.5) * spacing), return_counts=True)
    return steps, draws * spacing / density[steps]


def _as_int8(values: Floats) -> Array:
    return np.rint(values * INPUT_SCALE).clip(-127, 127).astype(np.int8)
