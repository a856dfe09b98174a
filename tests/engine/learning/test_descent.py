from types import SimpleNamespace

import numpy as np
import pytest

from meanwhile.engine.learning.fitting.descent import MEMBERS, Ensemble, Hyperparameters, _dropout_masks
from meanwhile.engine.networks.adapter import forward

SHAPE = 5, (4, 3), 2 * 3  # inputs, hidden layers, and two logits for each of three activities


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def ensemble(rng):
    ensemble = Ensemble(*SHAPE)
    ensemble.flat[:] = rng.normal(0, 0.7, len(ensemble.flat))
    return ensemble


def test_the_gradient_is_that_of_finite_differences(ensemble, rng):
    inputs, error, gradient = rng.normal(size=(7, 5)), rng.normal(size=(MEMBERS, 7, 6)), Ensemble(*SHAPE)
    ensemble.backpropagate(inputs, ensemble.activations(inputs), error, gradient)
    slopes = []
    for number, weight in enumerate(ensemble.flat.copy()):
        losses = []
        for change in (1e-3, -1e-3, 0):
            ensemble.flat[number] = weight + change
            losses.append((ensemble.activations(inputs)[-1] * error).sum())
        slopes.append((losses[0] - losses[1]) / 2e-3)
    assert gradient.flat == pytest.approx(slopes, abs=0.01)


def test_the_merged_network_gives_the_members_mean(ensemble, rng):
    inputs, scales, shifts = rng.normal(size=(7, 5)), np.array([1, 0.5, 0]), np.array([0, -3, 1])
    expected = (ensemble.activations(inputs)[-1].mean(0).reshape(7, 2, 3) + shifts) * scales
    assert forward(ensemble.merged(scales, shifts), inputs).reshape(7, 2, 3) == pytest.approx(expected, abs=1e-5)


def test_the_clock_is_dropped_even_where_no_channel_is(rng):
    pool = SimpleNamespace(groups=np.array([0, 1, 2]), clock_group=1)
    hparams = Hyperparameters((4,), 1, group_lasso=0, input_dropout=0, channel_dropout=0, clock_dropout=0.3)
    assert (_dropout_masks(pool, hparams, rng) == 0).mean(0) == pytest.approx([0, 0.3, 0], abs=0.05)
