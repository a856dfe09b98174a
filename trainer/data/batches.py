"""Assembles augmented training batches from the windows of one or several homes."""

from collections.abc import Iterator, Sequence

import numpy as np

from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.decoding.smoother import FINAL_AFTER, training_lookaheads
from meanwhile.engine.features.windows import Features, future_window, join_directions, past_window

from .augmentation import Augmentation
from .hparams import Hyperparameters
from .layout import side_by_side
from .sampler import WindowSampler

# A network's inputs, and the loss weights [homes, windows, steps, 2, 2 * outputs]. The inputs are the channels'
# features [channels, windows * steps, features], the moments [homes, windows, steps, features] and a Layout.
# Where the streams have targets, their loss weights follow the homes'.
Batch = tuple[tuple[Floats | Indices, ...], Floats]


class Batches:
    """Endless batches. Each has several homes side by side, taken from the endless iterator `homes`."""

    def __init__(self, homes: Iterator[WindowSampler], hparams: Hyperparameters, rng: np.random.Generator) -> None:
        self._homes, self._hparams, self._rng = homes, hparams, rng
        self._augmentation = Augmentation(hparams, rng)

    def live(self, max_streams: int, first_home: int = 0) -> Iterator[Batch]:
        """For the sync-LSTM. A window often continues the one before, because the device never resets the state.

        The inputs end with [homes, windows]: 1 where a window keeps the state of the last batch, and otherwise 0.
        Sources that feed one network in turn each give another `first_home`, so that their states stay apart.
        """
        hparams, rng = self._hparams, self._rng
        homes = [next(self._homes) for _ in range(hparams.homes)]
        starts = np.array([home.draw(rng) for home in homes])
        while True:
            starts += hparams.steps
            jumps, features, loss_weights = rng.random(starts.shape) > hparams.continue_probability, [], []
            for slot in range(hparams.homes):
                if jumps[slot].mean() >= 0.5 and (other := next(self._homes)) is not homes[slot]:
                    homes[slot], jumps[slot] = other, True
                home, dataset = homes[slot], homes[slot].dataset
                jumps[slot] |= ~dataset.is_labelled(starts[slot])
                starts[slot] = np.where(jumps[slot], home.draw(rng), starts[slot])
                steps, weights = home.windows(starts[slot])
                weights[:, jumps[slot], : hparams.burn_in_steps] = 0
                (past,) = self._augmentation.time_warped_features(dataset.settings, past_window(dataset.index, steps))
                features.append(self._augmentation.with_dropout(past))
                loss_weights.append(weights)
            keeps_state = ~jumps | (rng.random(jumps.shape) < hparams.keep_state_probability)
            inputs, batch_weights = _batch(homes, features, loss_weights, max_streams, first_home)
            yield (*inputs, keeps_state.astype(np.float32)), batch_weights

    def settled(self) -> Iterator[Batch]:
        """For the BiLSTM. The windows are independent, and their features see some of the future."""
        while True:
            homes = [next(self._homes) for _ in range(self._hparams.homes)]
            features, loss_weights = zip(*map(self._bidirectional_windows, homes), strict=True)
            yield _batch(homes, features, loss_weights, 0, 0)

    def _bidirectional_windows(self, home: WindowSampler) -> tuple[Features, Floats]:
        hparams, dataset, augmentation = self._hparams, home.dataset, self._augmentation
        index = dataset.index
        steps, loss_weights = home.windows(home.draw(self._rng))
        ahead = training_lookaheads(self._rng.random(hparams.windows))
        window_ends = index.times[steps[hparams.steps - 1 :: hparams.steps]]
        horizon = np.minimum((window_ends + ahead).repeat(hparams.steps), index.times[steps] + FINAL_AFTER)
        past, future = past_window(index, steps), future_window(index, steps, horizon)
        augmentation.add_stuck_channels(dataset.settings, past, future)
        features = join_directions(*augmentation.time_warped_features(dataset.settings, past, future))
        return augmentation.with_dropout(features), loss_weights


def _batch(
    homes: Sequence[WindowSampler],
    features: Sequence[Features],
    loss_weights: Sequence[Floats],
    max_streams: int,
    first_home: int,
) -> Batch:
    channels = np.concatenate([one.channels.T for one in features])
    moments = np.array([one.moments for one in features]).reshape(len(homes), *loss_weights[0].shape[1:3], -1)
    rows = [*(one[:1] for one in loss_weights), *(one[1:] for one in loss_weights)]
    normalised = np.concatenate(rows, dtype=np.float32)
    # The loss is a mean over all rows, and its size should depend on the homes' alone.
    normalised *= len(normalised) / len(homes) / max(float(normalised[: len(homes)].sum(-2).mean()), 1e-3)
    return (channels, moments, *side_by_side([home.layout for home in homes], max_streams, first_home)), normalised
