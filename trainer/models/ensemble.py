"""A trained model: the networks that learned from a home, and beside them the starter for the unlabelled activities.

The starter runs unchanged for every activity that has no label in a reviewed period, so training cannot harm those.
Distilling the starter into the trained networks, or mixing in simulated homes, forgets too much.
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
from .networks import TrainableModels
from .starter import from_starter

# The graphs' inputs that both networks get whole. Every other input is split between them.
_SHARED_INPUTS = {"kinds", "moment"}
# By graph, the inputs that hold both networks' forward direction and then both networks' backward direction.
_BIDIRECTIONAL_INPUTS = {("forward_2", "values"), ("backward_2", "values"), ("leave", "hidden")}
# A veto caps its activity's logit at (threshold - veto) * gain. The gain is steep, so that a veto that is clearly off
# has no effect. The threshold is above zero because training gives rare positives extra weight.
_VETO_THRESHOLD, _VETO_GAIN = 1.0, 4.0


@dataclass(frozen=True)
class TrainedModel:
    """The `networks` give the first of the manifest's outputs, and the starter gives the rest.

    The networks' last `vetoes` outputs are not in the manifest. They are the vetoes of the starter's first outputs.
    `sample` is some of the home's steps, for the converter's parity check.
    """

    manifest: Manifest
    networks: TrainableModels
    crf: CrfWeights
    sample: StepLog
    vetoes: int = 0

    @property
    def outputs(self) -> int:
        """How many of the manifest's outputs the networks give."""
        return self.networks.outputs - self.vetoes

    def for_conversion(self) -> Trained:
        """The model for the converter, with the starter joined to each network."""
        live, settled = self.networks.for_export()
        if kept := self.manifest.outputs[self.outputs :]:
            starter = from_starter(replace(self.manifest, outputs=kept))
            live = ParallelNetworks(live, starter.live, self.vetoes)
            settled = ParallelNetworks(settled, starter.settled, self.vetoes)
        return Trained(self.manifest, live, settled, self.crf, self.sample)


class ParallelNetworks:
    """Exports two networks as one that is as wide as both, so that the device needs no code for an ensemble.

    The last `vetoes` outputs of `trained` are not exported. They switch off the first outputs of `starter`.
    """

    def __init__(self, trained: KerasNetwork, starter: KerasNetwork, vetoes: int = 0) -> None:
        self._trained, self._starter, self._vetoes = trained, starter, vetoes
        self.units = trained.units + starter.units

    def tables(self) -> list[Tensor]:
        return [*self._trained.tables(), *self._starter.tables()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        """The trained network's graphs may have further inputs and outputs, for its MLP."""
        trained, starter = self._trained.graphs(), self._starter.graphs()
        graphs: dict[str, tuple[Step, Shapes]] = {}
        for graph, (_, shapes) in trained.items():
            _, others = starter[graph]
            wider = {name: widened(shapes[name], others[name][1]) for name in others.keys() - _SHARED_INPUTS}
            graphs[graph] = partial(_run_both, graph, self._vetoes, trained[graph], starter[graph]), {**shapes, **wider}
        return graphs


def _run_both(
    graph: str, vetoes: int, trained: tuple[Step, Shapes], starter: tuple[Step, Shapes], **inputs: Tensor
) -> dict[str, Tensor]:
    (trained_step, trained_shapes), (starter_step, starter_shapes), starter_inputs = trained, starter, {}
    for name in starter_shapes:
        inputs[name], starter_inputs[name] = _split_input(graph, name, inputs[name], trained_shapes[name][1])
    outputs = dict(trained_step(**inputs))
    for name, starter_output in starter_step(**starter_inputs).items():
        both = [outputs[name], starter_output]
        outputs[name] = _join_logits(both, vetoes) if name == "logits" else ops.concatenate(both, 1)
    return outputs


def _split_input(graph: str, name: str, value: Tensor, trained_width: int | None) -> Any:
    """The trained network's part of an input, and the starter's."""
    if name in _SHARED_INPUTS:
        return value, value
    if (graph, name) not in _BIDIRECTIONAL_INPUTS:
        return ops.split(value, [trained_width], 1)
    quarters = ops.split(value, 4, 1)
    return ops.concatenate(quarters[::2], 1), ops.concatenate(quarters[1::2], 1)


def _join_logits(both: list[Tensor], vetoes: int) -> Tensor:
    """Join both networks' logits [steps, 2 * outputs]: first all those of being active, then of being under way."""
    parts = []
    for trained, starter in zip(*(ops.split(logits, 2, 1) for logits in both), strict=True):
        if not vetoes:
            parts += [trained, starter]
            continue
        (*own, veto), (vetoed, *rest) = _split_at(trained, trained.shape[1] - vetoes), _split_at(starter, vetoes)
        parts += [*own, ops.minimum(vetoed, (_VETO_THRESHOLD - veto) * _VETO_GAIN), *rest]
    return ops.concatenate(parts, 1)


def _split_at(values: Tensor, column: int) -> list[Tensor]:
    """The columns before and from `column`, leaving out a part that would be empty."""
    return list(ops.split(values, [column], 1)) if 0 < column < values.shape[1] else [values]
