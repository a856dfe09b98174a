from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.networks.crf import ACTIVE, STATES, CrfWeights, FactorGraph, infer
from meanwhile.engine.networks.crf_features import WEIGHT_SHAPES
from meanwhile.trainer.training.crf_fitting import (
    Example,
    fit_crf,
    flattened,
    negative_log_likelihood,
    prior_weights,
    side_by_side,
    unflattened,
)

seeds = st.integers(0, 10**6)


def random_crf(seed, steps, skips, spread=0.3):
    rng = np.random.default_rng(seed)
    nodes, links, skip = (shape[0] for shape in WEIGHT_SHAPES)
    field = FactorGraph(
        rng.normal(size=(steps, 1, nodes)),
        rng.normal(size=(steps - 1, 1, links)),
        rng.normal(size=(len(skips), skip)),
        np.array(skips, int).reshape(-1, 2),
        rng.normal(size=(steps, 1, STATES)),
    )
    return field, CrfWeights(*(rng.normal(0, spread, shape) for shape in WEIGHT_SHAPES))


def brute_force(field, weights):
    """Eq. 11, summed over every assignment."""
    steps, marginals = len(field.nodes), np.zeros((len(field.nodes), STATES))
    for states in product(range(STATES), repeat=steps):
        score = sum(field.nodes[t, 0] @ weights.nodes[:, z] + field.known[t, 0, z] for t, z in enumerate(states))
        score += sum(field.links[t, 0] @ weights.links[:, states[t], states[t + 1]] for t in range(steps - 1))
        for features, (u, v) in zip(field.skips, field.skip_ends, strict=True):
            score += features @ weights.skips[:, states[u], states[v]]
        marginals[range(steps), states] += np.exp(score)
    return marginals / marginals[0].sum(), np.log(marginals[0].sum())


def assert_matches_brute_force(field, weights, tolerance):
    beliefs, (marginals, log_partition) = infer(field, weights), brute_force(field, weights)
    assert beliefs.nodes[:, 0] == pytest.approx(marginals, abs=tolerance)
    assert beliefs.log_partition == pytest.approx(log_partition, abs=5 * tolerance)


@given(seeds, st.integers(1, 5))
def test_a_chain_is_solved_exactly(seed, steps):
    assert_matches_brute_force(*random_crf(seed, steps, [], spread=1), 1e-9)


@given(seeds)
def test_a_skip_edge_that_closes_no_loop_is_solved_exactly(seed):
    field, weights = random_crf(seed, 5, [(0, 4)], spread=1)
    field.links[2] = 0
    assert_matches_brute_force(field, weights, 1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_loops_are_solved_closely_and_the_skip_edges_matter(seed):
    field, weights = random_crf(seed, 7, [(0, 4), (1, 6), (0, 6)])
    assert_matches_brute_force(field, weights, 0.015)
    without = infer(replace(field, skips=0 * field.skips), weights)
    assert np.abs(without.nodes - infer(field, weights).nodes).max() > 0.03


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_is_the_numerical_one(seed):
    rng, weights = np.random.default_rng(seed), random_crf(seed, 2, [])[1]
    chains = [(random_crf(seed + steps, steps, [(0, 4), (2, 5)])[0], steps) for steps in (6, 9)]
    example = side_by_side([Example(field, rng.integers(STATES, size=(steps, 1))) for field, steps in chains])

    def loss(values):
        return negative_log_likelihood(example, unflattened(values), rounds=25)[0]

    at, step = flattened(weights), 1e-5
    numerical = [(loss(at + nudge) - loss(at - nudge)) / (2 * step) for nudge in step * np.eye(len(at))]
    assert flattened(negative_log_likelihood(example, weights, rounds=25)[1]) == pytest.approx(numerical, abs=1e-5)


def test_fitting_learns_what_only_skip_edges_can_tell():
    """Each chain's start shows in its evidence; its end, far away, repeats the start and shows nothing."""
    examples = []
    for number in range(200):
        field, _ = random_crf(0, 5, [(0, 4)])
        field = FactorGraph(
            0 * field.nodes, 0 * field.links, np.eye(1, field.skips.shape[1]), field.skip_ends, 0 * field.known
        )
        states = np.zeros((5, 1), int)
        states[[0, 4]] = ACTIVE * (number % 2)
        field.known[0, 0, states[0, 0]] = 9
        examples.append(Example(field, states))
    weights = fit_crf(examples)
    idle, active = (infer(example.graph, weights).nodes[4, 0, ACTIVE] for example in examples[:2])
    assert idle < 0.15
    assert active > 0.8


def test_with_no_examples_the_prior_stands():
    assert flattened(fit_crf([])).tolist() == flattened(prior_weights()).tolist()
