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
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.networks.crf import CrfWeights

from .layers import Tensor
from .networks import TrainableModels, from_starter

_SHARED = {"kinds", "moment"}
# These hold the forward direction and then the backward one.
_TWO_HALVES = {("forward_2", "values"), ("backward_2", "values"), ("leave", "hidden")}
# A veto caps the activity's logit, steeply, so one that is clearly off leaves the starter's as it is. Training
# weights rare positives up, so it takes a logit above zero to switch the activity off.
_VETO_FROM, _VETO_GAIN = 1.0, 4.0


@dataclass(frozen=True)
class TrainedModel:
    """The manifest's outputs begin with those of the `networks`, and the starter gives the rest.

    The networks go on with a veto for each of the first `vetoes` of the rest.
    """

    manifest: Manifest
    networks: TrainableModels
    crf: CrfWeights
    sample: StepLog
    vetoes: int = 0

    @property
    def outputs(self) -> int:
        return int(self.networks.live.out.units) // 2 - self.vetoes

    def whole(self) -> Trained:
        live, settled = self.networks.joined()
        if kept := self.manifest.outputs[self.outputs :]:
            starter = from_starter(replace(self.manifest, outputs=kept))
            live, settled = Pair(live, starter.live, self.vetoes), Pair(settled, starter.settled, self.vetoes)
        return Trained(self.manifest, live, settled, self.crf, self.sample)


class Pair:
    """Two networks as one that is as wide as both, so that the device runs them as it runs any other.

    The first's last `vetoes` outputs are not given out. They switch off the second's first ones.
    """

    def __init__(self, first: KerasNetwork, second: KerasNetwork, vetoes: int = 0) -> None:
        self._networks, self._vetoes, self.units = (first, second), vetoes, first.units + second.units

    def tables(self) -> list[Tensor]:
        return [table for network in self._networks for table in network.tables()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        """The first network may take and give more than the second: what its glance needs."""
        first, second = (network.graphs() for network in self._networks)
        graphs: dict[str, tuple[Step, Shapes]] = {}
        for graph, (_, shapes) in first.items():
            _, others = second[graph]
            wider = {name: widened(shapes[name], others[name][1]) for name in others.keys() - _SHARED}
            graphs[graph] = partial(_both, graph, self._vetoes, first[graph], second[graph]), {**shapes, **wider}
        return graphs


def _both(
    graph: str, vetoes: int, first: tuple[Step, Shapes], second: tuple[Step, Shapes], **inputs: Tensor
) -> dict[str, Tensor]:
    (step, shapes), (other_step, other_shapes), others = first, second, {}
    for name in other_shapes:
        inputs[name], others[name] = _parted(graph, name, inputs[name], shapes[name][1])
    outputs = dict(step(**inputs))
    for name, its in other_step(**others).items():
        both = [outputs[name], its]
        outputs[name] = _joined_logits(both, vetoes) if name == "logits" else ops.concatenate(both, 1)
    return outputs


def _parted(graph: str, name: str, value: Tensor, first_width: int | None) -> Any:
    if name in _SHARED:
        return value, value
    if (graph, name) not in _TWO_HALVES:
        return ops.split(value, [first_width], 1)
    quarters = ops.split(value, 4, 1)
    return ops.concatenate(quarters[::2], 1), ops.concatenate(quarters[1::2], 1)


def _joined_logits(both: list[Tensor], vetoes: int) -> Tensor:
    """Each network's are [steps, 2 outputs]: for being active, and then for being under way."""
    parts = []
    for first, second in zip(*(ops.split(logits, 2, 1) for logits in both), strict=True):
        if not vetoes:
            parts += [first, second]
            continue
        (*own, veto), (vetoed, *rest) = _cut(first, first.shape[1] - vetoes), _cut(second, vetoes)
        parts += [*own, ops.minimum(vetoed, (_VETO_FROM - veto) * _VETO_GAIN), *rest]
    return ops.concatenate(parts, 1)


def _cut(values: Tensor, column: int) -> list[Tensor]:
    """Without an empty part."""
    return list(ops.split(values, [column], 1)) if 0 < column < values.shape[1] else [values]
