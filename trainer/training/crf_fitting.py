"""Fits the CRF's weights by L-BFGS with a Gaussian prior (eq. 14), on what the networks say of days new to them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from meanwhile.engine.core.arrays import Array, Floats, Indices
from meanwhile.engine.networks.crf import ACTIVE, IDLE, PAUSED, STATES, CrfWeights, FactorGraph, infer
from meanwhile.engine.networks.crf_features import WEIGHT_SHAPES

# The prior's standard deviations. A few held-out days say little of how far to believe the networks: left free, the
# node weights learn those days' wrong labels, and rare activities are lost.
_SPREADS = CrfWeights(*(np.full(shape, spread) for shape, spread in zip(WEIGHT_SHAPES, (0.005, 0.1, 0.3), strict=True)))
_ITERATIONS = 40
_MOST_NODES = 60_000


@dataclass(frozen=True)
class Example:
    """`states` is [steps, chains]: what each node truly was. That is not known of the chains in `unknown`."""

    field: FactorGraph
    states: Indices
    unknown: Collection[int] = ()


def prior_weights() -> CrfWeights:
    """With no labels to say otherwise: believe the networks, change state rarely, and pause only between stretches."""
    nodes, links, skips = (np.zeros(shape) for shape in WEIGHT_SHAPES)
    nodes[[0, 1, 3], ACTIVE] = -0.8, 2.5, 1.1
    nodes[[0, 2, 4], PAUSED] = 0.1, 0.15, 0.15
    links[0] = -4.5 * (1 - np.eye(STATES))
    links[0, IDLE, PAUSED] = links[0, PAUSED, IDLE] = -9
    return CrfWeights(nodes, links, skips)


def taught_prior() -> CrfWeights:
    """A BiLSTM that has learned the home is believed more, beside the live network, than the starter's is."""
    weights = prior_weights()
    weights.nodes[[0, 1, 3], ACTIVE] = -0.2, 2.6, 0.5
    return weights


def fit_crf(examples: Sequence[Example], centre: CrfWeights | None = None) -> CrfWeights:
    """The prior is centred on `centre`, if that is given."""
    prior, precision = flattened(centre or prior_weights()), flattened(_SPREADS) ** -2
    chains = [chain for example in examples for chain in _chains(example)]
    if not chains:
        return unflattened(prior)
    keep_every = sum(len(chain.states) for chain in chains) // _MOST_NODES + 1
    example = side_by_side(
        [chains[number] for number in np.random.default_rng(0).permutation(len(chains))[::keep_every]]
    )
    # In units of its feature's size each weight has about the same curvature, which L-BFGS needs to be quick.
    scale = 1 / np.sqrt(flattened(_curvature(example)) + precision)

    def objective(scaled: Floats) -> tuple[float, Floats]:
        away = scaled * scale
        loss, gradient = surprise(example, unflattened(prior + away))
        return loss + precision @ away**2 / 2, (flattened(gradient) + precision * away) * scale

    options = {"maxiter": _ITERATIONS, "maxfun": _ITERATIONS + 10}
    return unflattened(prior + scale * minimize(objective, 0 * prior, jac=True, method="L-BFGS-B", options=options).x)


def surprise(example: Example, weights: CrfWeights, rounds: int = 3) -> tuple[float, CrfWeights]:
    """The negative log-likelihood, and its gradient: the features that are expected less those that were seen."""
    field, truth = example.field, _certain(example)
    beliefs = infer(field, weights, rounds)
    seen, expected = _totals(field, *truth), _totals(field, beliefs.nodes, beliefs.links, beliefs.skips)
    score = flattened(seen) @ flattened(weights) + (field.known * truth[0]).sum()
    return beliefs.log_partition - score, unflattened(flattened(expected) - flattened(seen))


def flattened(weights: CrfWeights) -> Floats:
    return np.concatenate([part.ravel() for part in weights])


def unflattened(values: Floats) -> CrfWeights:
    parts = np.split(values, np.cumsum([np.prod(shape) for shape in WEIGHT_SHAPES])[:-1])
    return CrfWeights(*(part.reshape(shape) for part, shape in zip(parts, WEIGHT_SHAPES, strict=True)))


def side_by_side(chains: Sequence[Example]) -> Example:
    """Single chains as one field. Short ones are padded with nodes that have no features, and so teach nothing."""
    longest = max(len(chain.states) for chain in chains)

    def joined(parts: list[Array], length: int) -> Array:
        padded = [np.pad(part, [(0, length - len(part))] + [(0, 0)] * (part.ndim - 1)) for part in parts]
        return np.concatenate(padded, axis=1)

    fields = [chain.field for chain in chains]
    field = FactorGraph(
        nodes=joined([field.nodes for field in fields], longest),
        links=joined([field.links for field in fields], longest - 1),
        skips=np.concatenate([field.skips for field in fields]),
        skip_ends=np.concatenate([field.skip_ends * len(chains) + number for number, field in enumerate(fields)]),
        known=joined([field.known for field in fields], longest),
    )
    return Example(field, joined([chain.states for chain in chains], longest))


def _chains(example: Example) -> list[Example]:
    """One by one, without the unknown ones, and those in which nothing happens and nothing is suspected."""
    field, count, chains = example.field, example.states.shape[1], []
    telling = (example.states != IDLE).any(0) | ((field.nodes[..., 1] / field.nodes[..., 0].clip(1e-9)).max(0) > -0.7)
    telling[list(example.unknown)] = False
    for chain in np.flatnonzero(telling):
        own = field.skip_ends[:, 0] % count == chain
        alone = FactorGraph(
            field.nodes[:, [chain]],
            field.links[:, [chain]],
            field.skips[own],
            field.skip_ends[own] // count,
            field.known[:, [chain]],
        )
        chains.append(Example(alone, example.states[:, [chain]]))
    return chains


def _certain(example: Example) -> tuple[Floats, Floats, Floats]:
    """The truth in the form of beliefs."""
    nodes = np.eye(STATES)[example.states]
    first, last = nodes.reshape(-1, STATES)[example.field.skip_ends].swapaxes(0, 1)
    return nodes, nodes[:-1, :, :, None] * nodes[1:, :, None, :], first[:, :, None] * last[:, None, :]


def _totals(field: FactorGraph, nodes: Floats, links: Floats, skips: Floats) -> CrfWeights:
    steps_and_chains = ([0, 1], [0, 1])
    return CrfWeights(
        np.tensordot(field.nodes, nodes, steps_and_chains),
        np.tensordot(field.links, links, steps_and_chains),
        np.tensordot(field.skips, skips, (0, 0)),
    )


def _curvature(example: Example) -> CrfWeights:
    field = example.field
    return _totals(replace(field, nodes=field.nodes**2, links=field.links**2, skips=field.skips**2), *_certain(example))
