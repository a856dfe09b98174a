"""A trained model: the networks that learned from a home, and beside them the starter for the unlabelled activities.

The starter runs unchanged for every activity that has no label in a reviewed period, so training cannot harm those.
Distilling the starter into the trained networks, or mixing in simulated homes, forgets too much.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from keras import ops

from meanwhile.converter.convert import KerasNetwork, Trained
from meanwhile.converter.step import Shapes, Step
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.networks.crf import CrfWeights

from .layers import Tensor
from .networks import Networks
from .starter import from_starter

# The graphs' inputs that both networks get whole. Every other input is split between them.
_SHARED_INPUTS = {"kinds", "moment"}
# By graph, the inputs that hold both networks' forward direction and then both networks' backward direction.
_BIDIRECTIONAL_INPUTS = {("forward_2", "values"), ("backward_2", "values"), ("leave", "hidden")}


@dataclass(frozen=True)
class TrainedModel:
    """The `networks` give the first of the manifest's outputs, and the starter gives the rest.

    `sample` is some of the home's steps, for the converter's parity check.
    """

    manifest: Manifest
    networks: Networks
    crf: CrfWeights
    sample: StepLog

    def for_conversion(self) -> Trained:
        """The model for the converter, with the starter joined to each network."""
        live: KerasNetwork = self.networks.live
        settled: KerasNetwork = self.networks.settled
        if kept := self.manifest.outputs[self.networks.outputs :]:
            starter = from_starter(replace(self.manifest, outputs=kept))
            live, settled = ParallelNetworks(live, starter.live), ParallelNetworks(settled, starter.settled)
        return Trained(self.manifest, live, settled, self.crf, self.sample)


class ParallelNetworks:
    """Exports two networks of one architecture as one that is twice as wide, so the device needs no code for both."""

    def __init__(self, trained: KerasNetwork, starter: KerasNetwork) -> None:
        self._trained, self._starter = trained, starter
        self.units = trained.units + starter.units

    def tables(self) -> list[Tensor]:
        return [*self._trained.tables(), *self._starter.tables()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        starter = self._starter.graphs()
        return {
            graph: (partial(_run_both, graph, step, starter[graph][0]), _doubled(shapes))
            for graph, (step, shapes) in self._trained.graphs().items()
        }


def _doubled(shapes: Shapes) -> Shapes:
    return {
        name: (rows, width if name in _SHARED_INPUTS else 2 * (width or 0)) for name, (rows, width) in shapes.items()
    }


def _run_both(graph: str, trained: Step, starter: Step, **inputs: Tensor) -> dict[str, Tensor]:
    halves = {name: _split(graph, name, value) for name, value in inputs.items()}
    first = trained(**{name: half for name, (half, _) in halves.items()})
    second = starter(**{name: half for name, (_, half) in halves.items()})
    return {name: _joined(name, first[name], second[name]) for name in first}


def _split(graph: str, name: str, value: Tensor) -> Any:
    """The trained network's part of an input, and the starter's."""
    if name in _SHARED_INPUTS:
        return value, value
    if (graph, name) not in _BIDIRECTIONAL_INPUTS:
        return ops.split(value, 2, 1)
    quarters = ops.split(value, 4, 1)
    return ops.concatenate(quarters[::2], 1), ops.concatenate(quarters[1::2], 1)


def _joined(name: str, trained: Tensor, starter: Tensor) -> Tensor:
    """Logits are [rows, 2 * outputs]: first all those of being active, and then those of being under way."""
    if not name.endswith("logits"):
        return ops.concatenate([trained, starter], 1)
    active, under_way = zip(ops.split(trained, 2, 1), ops.split(starter, 2, 1), strict=True)
    return ops.concatenate([*active, *under_way], 1)
