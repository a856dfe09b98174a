"""Converts trained Keras networks to a model file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.model.model_file import Model, parse_model
from meanwhile.engine.networks.crf import CrfWeights
from meanwhile.engine.tflite.runtime import Network, StoredNetwork

from .export import export_step, keras_runner
from .parity import check_parity
from .step import Shapes, Step


class KerasNetwork(Protocol):
    units: int

    def tables(self) -> Sequence[Any]:
        """The embedding [channels, features, width] of each sub-network. All are equally wide."""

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
    tables = np.stack(network.tables(), 2)  # [channels, features, sub-networks, width]
    scales = np.abs(tables).max(-1).clip(1e-9) / 127
    rounded = np.round(tables / scales[..., None]).astype(np.int8)
    return StoredNetwork(graphs, rounded.reshape(*scales.shape[:2], -1), scales, network.units)


def in_keras(network: KerasNetwork) -> Network:
    """The network with the same interface as a converted one, but running in Keras."""
    runners = {name: keras_runner(*graph) for name, graph in network.graphs().items()}
    return Network(runners, np.concatenate(network.tables(), -1), network.units)
