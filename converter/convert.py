"""Trained Keras networks to a model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from meanwhile.engine.crf import Weights
from meanwhile.engine.manifest import Manifest
from meanwhile.engine.model_file import Model, parse_model
from meanwhile.engine.runtime import Network, StoredNetwork
from meanwhile.engine.trail import Trail

from .export import Shapes, Step, export_step, keras_runner
from .parity import check_parity


class KerasNetwork(Protocol):
    """`parts` is how many networks lie side by side in it. Each one's embedding is scaled apart."""

    parts: int
    units: int
    embedding: Any

    def graphs(self) -> Mapping[str, tuple[Step, Shapes]]: ...


@dataclass(frozen=True)
class Trained:
    """`sample` is some steps of the home, on which the converted networks are checked."""

    manifest: Manifest
    live: KerasNetwork
    settled: KerasNetwork
    crf: Weights
    sample: Trail


def convert(trained: Trained) -> tuple[Model, float]:
    """The model as it reads back from its file, and the share of steps on which it decides otherwise than Keras."""
    draft = Model(trained.manifest, quantise(trained.live), quantise(trained.settled), trained.crf)
    model = parse_model(draft.content)
    return model, check_parity(model, in_keras(trained.live), in_keras(trained.settled), trained.sample.replay())


def quantise(network: KerasNetwork) -> StoredNetwork:
    graphs = {name: export_step(*graph) for name, graph in network.graphs().items()}
    table = np.array(network.embedding.table())
    parts = table.reshape(*table.shape[:2], network.parts, -1)
    scales = np.abs(parts).max(-1).clip(1e-9) / 127
    rounded = np.round(parts / scales[..., None]).astype(np.int8)
    return StoredNetwork(graphs, rounded.reshape(table.shape), scales, network.units)


def in_keras(network: KerasNetwork) -> Network:
    """The same parts, unconverted."""
    runners = {name: keras_runner(*graph) for name, graph in network.graphs().items()}
    return Network(runners, np.array(network.embedding.table()), network.units)
