"""Converts trained Keras networks to a model file."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.model.model_file import Model, parse_model
from meanwhile.engine.networks.crf import CrfWeights
from meanwhile.engine.tflite.runtime import Network, StoredNetwork

from .export import Shapes, Step, export_step, keras_runner
from .parity import check_parity


class KerasNetwork(Protocol):
    units: int

    def tables(self) -> Sequence[Any]:
        """The embedding [channels, features, width] of each sub-network. They are concatenated along the width."""

    def graphs(self) -> Mapping[str, tuple[Step, Shapes]]: ...


@dataclass(frozen=True)
class Trained:
    """The input of the conversion. `sample` is some steps of the home, for the parity check."""

    manifest: Manifest
    live: KerasNetwork
    settled: KerasNetwork
    crf: CrfWeights
    sample: StepLog


def convert(trained: Trained) -> tuple[Model, float]:
    """Return the model as read back from its file, and the share of steps on which its states differ from Keras's."""
    draft = Model(trained.manifest, quantise(trained.live), quantise(trained.settled), trained.crf)
    model = parse_model(draft.content)
    return model, check_parity(model, in_keras(trained.live), in_keras(trained.settled), trained.sample)


def quantise(network: KerasNetwork) -> StoredNetwork:
    graphs = {name: export_step(*graph) for name, graph in network.graphs().items()}
    tables = [np.array(table) for table in network.tables()]
    # Each table has its own scales. The file has one per equal part of the width, so a wide table repeats its own.
    part, rounded, scales = math.gcd(*(table.shape[2] for table in tables)), [], []
    for table in tables:
        scale = np.abs(table).max(-1, keepdims=True).clip(1e-9) / 127
        rounded.append(np.round(table / scale).astype(np.int8))
        scales.append(scale.repeat(table.shape[2] // part, -1))
    return StoredNetwork(graphs, np.concatenate(rounded, -1), np.concatenate(scales, -1), network.units)


def in_keras(network: KerasNetwork) -> Network:
    """The network with the same interface as a converted one, but running in Keras."""
    runners = {name: keras_runner(*graph) for name, graph in network.graphs().items()}
    return Network(runners, np.concatenate(network.tables(), -1), network.units)
