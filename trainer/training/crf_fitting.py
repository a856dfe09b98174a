"""Fits the CRF's weights by L-BFGS with a Gaussian prior (eq. 14), on the networks' outputs for held-out days."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from meanwhile.engine.core.arrays import Array, Floats, Indices
from meanwhile.engine.networks.crf import ACTIVE, IDLE, PAUSED, STATES, CrfWeights, FactorGraph, infer
from meanwhile.engine.networks.crf_features import WEIGHT_SHAPES, node_feature, weights_from_names

# The prior's standard deviations. That of the nodes is tight, because a few held-out days say little about how far to
# trust the networks. Left free, the node weights fit those days' wrong labels, and rare activities are lost.
_PRIOR_DEVIATIONS = {"nodes": 0.005, "links": 0.1, "skips": 0.3}
_ITERATIONS = 40
_MAX_NODES = 60_000
# A chain that is truly idle throughout is used only if the feature `bilstm_active` passes this somewhere.
_SUSPECTED_ABOVE = -0.7


@dataclass(frozen=True)
class Example:
    """A factor graph with its true `states` [steps, chains]. The states of the chains in `unknown` mean nothing."""

    graph: FactorGraph
    states: Indices
    unknown: Collection[int] = ()


def prior_weights() -> CrfWeights:
    """The starter's prior: trust the networks, change state rarely, and pause only between stretches."""
    return _prior(bias=-0.8, bilstm=2.5, sync_lstm=1.1)


def trained_prior_weights() -> CrfWeights:
    """A trained model's prior. A BiLSTM that has learned the home gets more trust beside the sync-LSTM."""
    return _prior(bias=-0.2, bilstm=2.6, sync_lstm=0.5)


def _prior(bias: float, bilstm: float, sync_lstm: float) -> CrfWeights:
    """The arguments are the weights for the state ACTIVE."""

    def by_state(active: float = 0, paused: float = 0) -> Floats:
        weights = np.zeros(STATES)
        weights[ACTIVE], weights[PAUSED] = active, paused
        return weights

    nodes = {
        "bias": by_state(active=bias, paused=0.1),
        "bilstm_active": by_state(active=bilstm),
        "bilstm_under_way": by_state(paused=0.15),
        "sync_lstm_active": by_state(active=sync_lstm),
        "sync_lstm_under_way": by_state(paused=0.15),
    }
    transitions = -4.5 * (1 - np.eye(STATES))
    transitions[IDLE, PAUSED] = transitions[PAUSED, IDLE] = -9
    return weights_from_names({"nodes": nodes, "links": {"bias": transitions}})


def fit_crf(examples: Sequence[Example], prior: CrfWeights | None = None) -> CrfWeights:
    """The most probable weights. `prior` is the prior's mean, and is `prior_weights()` by default."""
    prior = prior or prior_weights()
    deviations = {part: np.full(one.shape, _PRIOR_DEVIATIONS[part]) for part, one in prior._asdict().items()}
    mean, precision = flattened(prior), flattened(CrfWeights(**deviations)) ** -2
    chains = [chain for example in examples for chain in _informative_chains(example)]
    if not chains:
        return unflattened(mean)
    keep_every = sum(len(chain.states) for chain in chains) // _MAX_NODES + 1
    example = side_by_side(
        [chains[number] for number in np.random.default_rng(0).permutation(len(chains))[::keep_every]]
    )
    # A diagonal preconditioner: L-BFGS is quick only if the loss has about the same curvature in every direction.
    scale = 1 / np.sqrt(flattened(_curvature(example)) + precision)

    def objective(scaled: Floats) -> tuple[float, Floats]:
        offset = scaled * scale
        loss, gradient = negative_log_likelihood(example, unflattened(mean + offset))
        return loss + precision @ offset**2 / 2, (flattened(gradient) + precision * offset) * scale

    options = {"maxiter": _ITERATIONS, "maxfun": _ITERATIONS + 10}
    return unflattened(mean + scale * minimize(objective, 0 * mean, jac=True, method="L-BFGS-B", options=options).x)


def negative_log_likelihood(example: Example, weights: CrfWeights, rounds: int = 3) -> tuple[float, CrfWeights]:
    """The negative log-likelihood, and its gradient: the expected feature totals minus the observed ones."""
    graph, (nodes, links, skips) = example.graph, _one_hot_marginals(example)
    marginals = infer(graph, weights, rounds)
    observed = _feature_totals(graph, nodes, links, skips)
    expected = _feature_totals(graph, marginals.nodes, marginals.links, marginals.skips)
    score = flattened(observed) @ flattened(weights) + (graph.known * nodes).sum()
    return marginals.log_partition - score, unflattened(flattened(expected) - flattened(observed))


def flattened(weights: CrfWeights) -> Floats:
    return np.concatenate([part.ravel() for part in weights])


def unflattened(values: Floats) -> CrfWeights:
    parts = np.split(values, np.cumsum([np.prod(shape) for shape in WEIGHT_SHAPES])[:-1])
    return CrfWeights(*(part.reshape(shape) for part, shape in zip(parts, WEIGHT_SHAPES, strict=True)))


def side_by_side(chains: Sequence[Example]) -> Example:
    """Join single chains into one example. Short chains are padded with all-zero features, which add no gradient."""
    longest = max(len(chain.states) for chain in chains)

    def joined(parts: list[Array], length: int) -> Array:
        padded = [np.pad(part, [(0, length - len(part))] + [(0, 0)] * (part.ndim - 1)) for part in parts]
        return np.concatenate(padded, axis=1)

    graphs = [chain.graph for chain in chains]
    graph = FactorGraph(
        nodes=joined([graph.nodes for graph in graphs], longest),
        links=joined([graph.links for graph in graphs], longest - 1),
        skips=np.concatenate([graph.skips for graph in graphs]),
        skip_ends=np.concatenate([graph.skip_ends * len(chains) + number for number, graph in enumerate(graphs)]),
        known=joined([graph.known for graph in graphs], longest),
    )
    return Example(graph, joined([chain.states for chain in chains], longest))


def _informative_chains(example: Example) -> list[Example]:
    """Each known chain in which the activity happens or the BiLSTM suspects it, as an example of its own."""
    graph, count, chains = example.graph, example.states.shape[1], []
    # Every feature of a node is scaled by the node's weight, which is what the bias feature holds.
    bilstm_active = node_feature(graph, "bilstm_active") / node_feature(graph, "bias").clip(1e-9)
    informative = (example.states != IDLE).any(0) | (bilstm_active.max(0) > _SUSPECTED_ABOVE)
    informative[list(example.unknown)] = False
    for chain in np.flatnonzero(informative):
        own_skips = graph.skip_ends[:, 0] % count == chain
        alone = FactorGraph(
            nodes=graph.nodes[:, [chain]],
            links=graph.links[:, [chain]],
            skips=graph.skips[own_skips],
            skip_ends=graph.skip_ends[own_skips] // count,
            known=graph.known[:, [chain]],
        )
        chains.append(Example(alone, example.states[:, [chain]]))
    return chains


def _one_hot_marginals(example: Example) -> tuple[Floats, Floats, Floats]:
    """The true states, in the form of the marginals of nodes, links and skips."""
    nodes = np.eye(STATES)[example.states]
    first, last = nodes.reshape(-1, STATES)[example.graph.skip_ends].swapaxes(0, 1)
    return nodes, nodes[:-1, :, :, None] * nodes[1:, :, None, :], first[:, :, None] * last[:, None, :]


def _feature_totals(graph: FactorGraph, nodes: Floats, links: Floats, skips: Floats) -> CrfWeights:
    """For each weight, the sum of its feature over the graph, weighted by these marginals."""
    steps_and_chains = ([0, 1], [0, 1])
    return CrfWeights(
        np.tensordot(graph.nodes, nodes, steps_and_chains),
        np.tensordot(graph.links, links, steps_and_chains),
        np.tensordot(graph.skips, skips, (0, 0)),
    )


def _curvature(example: Example) -> CrfWeights:
    """A rough diagonal of the Hessian: the totals of the squared features."""
    graph = example.graph
    squared = replace(graph, nodes=graph.nodes**2, links=graph.links**2, skips=graph.skips**2)
    return _feature_totals(squared, *_one_hot_marginals(example))
