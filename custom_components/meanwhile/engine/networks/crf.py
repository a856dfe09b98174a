"""The skip-chain CRF of the 2020 paper (eq. 11-13), and loopy belief propagation on it.

Each chain is one activity over some steps, and each node is idle, active or paused.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Indices

STATES = 3
IDLE, ACTIVE, PAUSED = range(STATES)

_ROUNDS = 3
_TINY = 1e-200
_LARGEST_SCORE = 100


class CrfWeights(NamedTuple):
    """[node features, state], and [features, state before, state after] for the chain's links and for skip edges."""

    nodes: Floats
    links: Floats
    skips: Floats


@dataclass(frozen=True)
class FactorGraph:
    """The features of nodes [steps, chains, features], links [steps - 1, chains, features] and skips [skips, features].

    `skip_ends` is [skips, 2]: the two nodes of each skip edge, numbered as step * chains + chain.
    `known` is [steps, chains, state]: log potentials that clamp a node, whatever the weights are.
    """

    nodes: Floats
    links: Floats
    skips: Floats
    skip_ends: Indices
    known: Floats


class Marginals(NamedTuple):
    """Of each node's state and of each edge's two states, with the Bethe estimate of log S in eq. 11."""

    nodes: Floats
    links: Floats
    skips: Floats
    log_partition: float


def infer(graph: FactorGraph, weights: CrfWeights, rounds: int = _ROUNDS) -> Marginals:
    """Each round solves the chains exactly, given the skip edges' messages, and then updates those messages."""
    scores = graph.nodes @ weights.nodes + graph.known
    links = _exp(np.tensordot(graph.links, weights.links, 1))  # eq. 12
    skips = _exp(np.tensordot(graph.skips, weights.skips, 1))  # eq. 13
    messages: Floats = np.ones((len(skips), 2, STATES))
    for rounds_left in reversed(range(rounds if len(skips) else 1)):
        log_potentials = scores.copy()
        np.add.at(log_potentials.reshape(-1, STATES), graph.skip_ends, np.log(messages))
        top = log_potentials.max(-1, keepdims=True)
        nodes = np.exp(log_potentials - top) + _TINY
        forward, backward, log_partition = _forward_backward(nodes, links)
        beliefs = _normalised(forward * backward / nodes)
        # The belief at each end of a skip edge, without that edge's own message.
        first, last = (beliefs.reshape(-1, STATES)[graph.skip_ends] / messages).swapaxes(0, 1)
        if rounds_left:
            messages = _normalised(np.stack([skips @ last[..., None], skips.mT @ first[..., None]], 1)[..., 0])
    link_beliefs = forward[:-1, :, :, None] * links * backward[1:, :, None, :]
    skip_beliefs = first[:, :, None] * skips * last[:, None, :]
    log_partition += top.sum() + np.log(skip_beliefs.sum((1, 2))).sum()
    return Marginals(beliefs, _normalised(link_beliefs, 2), _normalised(skip_beliefs, 2), float(log_partition))


def _forward_backward(nodes: Floats, links: Floats) -> tuple[Floats, Floats, float]:
    """Forward and backward messages [steps, chains, state], each times its node's potential, and the log partition.

    The reversed chains are stacked beside the forward ones, so that one loop runs both directions.
    """
    transitions = np.concatenate([links * nodes[1:, :, None], (links.mT * nodes[:-1, :, None])[::-1]], axis=1)
    messages = np.empty((len(nodes), 2 * nodes.shape[1], STATES))
    totals = np.empty((*messages.shape[:2], 1))
    ones = np.ones((STATES, 1))
    messages[0] = np.concatenate([nodes[0], nodes[-1]])
    for step, message in enumerate(messages):
        if step:
            np.einsum("ns,nst->nt", messages[step - 1], transitions[step - 1], out=message)
        np.divide(message, np.dot(message, ones, out=totals[step]), out=message)
    forward, backward = np.split(messages, 2, axis=1)
    return forward, backward[::-1], np.log(totals[:, : nodes.shape[1]]).sum()


def _exp(scores: Floats) -> Floats:
    factors: Floats = np.exp(scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE))
    return factors


def _normalised(values: Floats, axes: int = 1) -> Floats:
    shares: Floats = values / values.sum(tuple(range(-axes, 0)), keepdims=True)
    return shares
