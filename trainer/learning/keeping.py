"""Teaching does no harm: for the activities that no reviewed period has a label of, the starter runs on unchanged.

Holding the taught networks to the starter's answers, or mixing in simulated homes, loses too much of what the labelled
days do not show.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from keras import ops

from meanwhile.converter.convert import KerasNetwork, Trained
from meanwhile.converter.export import Shapes, Step, widened
from meanwhile.engine.crf import Weights
from meanwhile.engine.manifest import Manifest
from meanwhile.engine.trail import Trail

from .layers import Tensor
from .networks import Pupils, from_starter

_SHARED = {"kinds", "moment"}
# These hold the forward direction and then the backward one.
_TWO_HALVES = {("forward_2", "values"), ("backward_2", "values"), ("leave", "hidden")}


@dataclass(frozen=True)
class Taught:
    """The manifest's outputs begin with those of the `networks`, and the starter gives the rest."""

    manifest: Manifest
    networks: Pupils
    crf: Weights
    sample: Trail

    @property
    def outputs(self) -> int:
        return int(self.networks.live.out.units) // 2

    def whole(self) -> Trained:
        live, settled = self.networks.joined()
        if kept := self.manifest.outputs[self.outputs :]:
            starter = from_starter(replace(self.manifest, outputs=kept))
            live, settled = Pair(live, starter.live), Pair(settled, starter.settled)
        return Trained(self.manifest, live, settled, self.crf, self.sample)


class Pair:
    """Two networks as one that is as wide as both, so that the device runs them as it runs any other."""

    def __init__(self, first: KerasNetwork, second: KerasNetwork) -> None:
        self._networks, self.units = (first, second), first.units + second.units

    def tables(self) -> list[Tensor]:
        return [table for network in self._networks for table in network.tables()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        """The first network may take and give more than the second: what its glance needs."""
        first, second = (network.graphs() for network in self._networks)
        graphs: dict[str, tuple[Step, Shapes]] = {}
        for graph, (_, shapes) in first.items():
            _, others = second[graph]
            wider = {name: widened(shapes[name], others[name][1]) for name in others.keys() - _SHARED}
            graphs[graph] = partial(_both, graph, first[graph], second[graph]), {**shapes, **wider}
        return graphs


def _both(graph: str, first: tuple[Step, Shapes], second: tuple[Step, Shapes], **inputs: Tensor) -> dict[str, Tensor]:
    (step, shapes), (other_step, other_shapes), others = first, second, {}
    for name in other_shapes:
        inputs[name], others[name] = _parted(graph, name, inputs[name], shapes[name][1])
    outputs = step(**inputs)
    return {**outputs, **{name: _joined(name, [outputs[name], its]) for name, its in other_step(**others).items()}}


def _parted(graph: str, name: str, value: Tensor, first_width: int | None) -> Any:
    if name in _SHARED:
        return value, value
    if (graph, name) not in _TWO_HALVES:
        return ops.split(value, [first_width], 1)
    quarters = ops.split(value, 4, 1)
    return ops.concatenate(quarters[::2], 1), ops.concatenate(quarters[1::2], 1)


def _joined(name: str, values: list[Tensor]) -> Tensor:
    if name == "logits":
        values = [half for halves in zip(*(ops.split(one, 2, 1) for one in values), strict=True) for half in halves]
    return ops.concatenate(values, 1)
