"""The skip-chain CRF of the 2020 paper (eq. 11-13), and loopy belief propagation on it.

Each chain is one activity over some steps, and each node is idle, active or paused.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .features import Floats
from .trail import Steps

STATES = 3
IDLE, ACTIVE, PAUSED = range(STATES)

_ROUNDS = 3
_TINY = 1e-200
_LARGEST_SCORE = 100


class Weights(NamedTuple):
    """[node features, state], and [features, state before, state after] for links of the chain and for skips."""

    nodes: Floats
    links: Floats
    skips: Floats


@dataclass(frozen=True)
class Field:
    """Features [steps, chains, features] of nodes, [steps - 1, chains, features] of links, and [skips, features].

    `skip_ends` is [skips, 2]: the two nodes of each skip edge, numbered as step * chains + chain.
    `known` is [steps, chains, state], added to the nodes' scores for what is known regardless of the weights.
    """

    nodes: Floats
    links: Floats
    skips: Floats
    skip_ends: Steps
    known: Floats


class Beliefs(NamedTuple):
    """The chances of each node's state and of each edge's two states, and the Bethe estimate of log S in eq. 11."""

    nodes: Floats
    links: Floats
    skips: Floats
    log_partition: float


def infer(field: Field, weights: Weights, rounds: int = _ROUNDS) -> Beliefs:
    """Each round solves the chains exactly, given the skip edges' messages, and then renews those messages."""
    scores = field.nodes @ weights.nodes + field.known
    links = _exp(np.tensordot(field.links, weights.links, 1))  # eq. 12
    skips = _exp(np.tensordot(field.skips, weights.skips, 1))  # eq. 13
    messages: Floats = np.ones((len(skips), 2, STATES))
    for rounds_left in reversed(range(rounds if len(skips) else 1)):
        told = scores.copy()
        np.add.at(told.reshape(-1, STATES), field.skip_ends, np.log(messages))
        top = told.max(-1, keepdims=True)
        nodes = np.exp(told - top) + _TINY
        forward, backward, log_partition = _sweep(nodes, links)
        beliefs = _normalised(forward * backward / nodes)
        # What each end of a skip edge believes for every reason but that edge.
        first, last = (beliefs.reshape(-1, STATES)[field.skip_ends] / messages).swapaxes(0, 1)
        if rounds_left:
            messages = _normalised(np.stack([skips @ last[..., None], skips.mT @ first[..., None]], 1)[..., 0])
    link_beliefs = forward[:-1, :, :, None] * links * backward[1:, :, None, :]
    skip_beliefs = first[:, :, None] * skips * last[:, None, :]
    log_partition += top.sum() + np.log(skip_beliefs.sum((1, 2))).sum()
    return Beliefs(beliefs, _normalised(link_beliefs, 2), _normalised(skip_beliefs, 2), float(log_partition))


def _sweep(nodes: Floats, links: Floats) -> tuple[Floats, Floats, float]:
    """Forward and backward messages [steps, chains, state], each with its own node's term. One loop runs both ways."""
    moves = np.concatenate([links * nodes[1:, :, None], (links.mT * nodes[:-1, :, None])[::-1]], axis=1)
    passed = np.empty((len(nodes), 2 * nodes.shape[1], STATES))
    totals = np.empty((*passed.shape[:2], 1))
    ones = np.ones((STATES, 1))
    passed[0] = np.concatenate([nodes[0], nodes[-1]])
    for step, here in enumerate(passed):
        if step:
            np.einsum("ns,nst->nt", passed[step - 1], moves[step - 1], out=here)
        np.divide(here, np.dot(here, ones, out=totals[step]), out=here)
    forward, backward = np.split(passed, 2, axis=1)
    return forward, backward[::-1], np.log(totals[:, : nodes.shape[1]]).sum()


def _exp(scores: Floats) -> Floats:
    factors: Floats = np.exp(scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE))
    return factors


def _normalised(values: Floats, axes: int = 1) -> Floats:
    shares: Floats = values / values.sum(tuple(range(-axes, 0)), keepdims=True)
    return shares
