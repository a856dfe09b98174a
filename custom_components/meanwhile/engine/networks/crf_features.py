"""The CRF's features, from the outputs of the two networks. Other code addresses them by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from mashumaro import DataClassDictMixin

from ..core.activities import Activity
from ..core.arrays import Floats, Indices, runs_of, sigmoid
from ..features.step_context import INTERVAL, LAST_CHANGE, TIME
from .bilstm import BiLstmOutput
from .crf import PAUSED, STATES, CrfWeights, FactorGraph

NODE_FEATURES = (
    *("bias", "bilstm_active", "bilstm_under_way", "sync_lstm_active", "sync_lstm_under_way"),
    *("probability", "others_probability"),
)
LINK_FEATURES = "bias", "rise", "absolute_rise", "log_duration", "input_changed"
SKIP_FEATURES = "bias", "similarity", "log_gap", "adjacent"
_FEATURES = {"nodes": NODE_FEATURES, "links": LINK_FEATURES, "skips": SKIP_FEATURES}
WEIGHT_SHAPES = (len(NODE_FEATURES), STATES), (len(LINK_FEATURES), STATES, STATES), (len(SKIP_FEATURES), STATES, STATES)
RULED_OUT = -50.0  # as a log potential

# By "nodes", "links" and "skips", and then by feature.
NamedWeights = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class CrfSettings(DataClassDictMixin):
    """The numbers in the features that the CRF's weights cannot absorb."""

    logit_limit: float = 6
    # A node's features are weighted by sqrt(duration) * usual_stretch ** -stretch_power, with both lengths capped.
    longest_step_s: float = 600
    longest_stretch_s: float = 900
    stretch_power: float = 0.6
    # Skip edges join each run of steps above this probability to so many later runs.
    skip_threshold: float = 0.5
    skips_per_stretch: int = 3

    def __post_init__(self) -> None:
        lengths = 1 <= self.longest_step_s <= 1e6 and 10 <= self.longest_stretch_s <= 1e6
        skips = 0 < self.skip_threshold < 1 and 0 <= self.skips_per_stretch <= 16
        if not (lengths and skips and 0 < self.logit_limit <= 100 and 0 <= self.stretch_power <= 2):
            raise ValueError("the CRF's settings are out of range")


def factor_graph(
    contexts: Floats, sync_lstm: Floats, bilstm: BiLstmOutput, activities: Sequence[Activity], settings: CrfSettings
) -> FactorGraph:
    """One chain per activity. `contexts` is [steps, context columns], and both logits are [steps, 2, activities]."""
    limit = settings.logit_limit
    logits = np.concatenate([bilstm.logits, sync_lstm], axis=1).clip(-limit, limit)
    bilstm_active, bilstm_under_way, sync_lstm_active, sync_lstm_under_way = logits.swapaxes(0, 1)
    probability = sigmoid(bilstm_active)
    # The last step's duration is not known yet, and is taken as one tick.
    duration = np.append(contexts[1:, INTERVAL], 30).clip(1, settings.longest_step_s)[:, None] / 10
    usual_stretch = np.clip([activity.usual_stretch for activity in activities], 10, settings.longest_stretch_s) / 300
    weight = np.sqrt(duration) * usual_stretch**-settings.stretch_power
    nodes = {
        "bias": 1.0,
        "bilstm_active": bilstm_active / 3,
        "bilstm_under_way": bilstm_under_way / 3,
        "sync_lstm_active": sync_lstm_active / 3,
        "sync_lstm_under_way": sync_lstm_under_way / 3,
        "probability": probability,
        "others_probability": probability.sum(1, keepdims=True) - probability,
    }
    rise = np.diff(bilstm_active, axis=0) / 2
    links = {
        "bias": 1.0,
        "rise": rise,
        "absolute_rise": np.abs(rise),
        "log_duration": np.log(duration[:-1]) / 2,
        "input_changed": (contexts[1:, TIME] == contexts[1:, LAST_CHANGE])[:, None],
    }
    known = np.zeros((*probability.shape, STATES))
    known[:, [activity.max_pause == 0 for activity in activities], PAUSED] = RULED_OUT
    return FactorGraph(
        _stacked(nodes, NODE_FEATURES) * weight[..., None],
        _stacked(links, LINK_FEATURES),
        *_skip_edges(contexts[:, TIME], probability, bilstm.codes, activities, settings),
        known,
    )


def node_feature(graph: FactorGraph, name: str) -> Floats:
    """[steps, chains]"""
    return graph.nodes[..., NODE_FEATURES.index(name)]


def weights_by_name(weights: CrfWeights) -> NamedWeights:
    return {part: dict(zip(_FEATURES[part], rows.tolist(), strict=True)) for part, rows in weights._asdict().items()}


def weights_from_names(named: NamedWeights) -> CrfWeights:
    """A feature that is not named gets the weight zero."""
    weights = CrfWeights(*map(np.zeros, WEIGHT_SHAPES))
    for part, features in named.items():
        for name, values in features.items():
            if name not in _FEATURES.get(part, ()) or not np.abs(values).max() < 1e3:
                raise ValueError("its CRF does not have the expected weights")
            getattr(weights, part)[_FEATURES[part].index(name)] = values
    return weights


def _stacked(features: Mapping[str, Any], names: Sequence[str]) -> Floats:
    return np.stack(np.broadcast_arrays(*(features[name] for name in names)), axis=-1)


def _skip_edges(
    times: Floats, probability: Floats, codes: Floats, activities: Sequence[Activity], settings: CrfSettings
) -> tuple[Floats, Indices]:
    """The features and the ends of the edges from the end of each likely stretch to the next few starts."""
    rows, ends = [], []
    for chain, activity in enumerate(activities):
        stretches = runs_of(probability[:, chain] > settings.skip_threshold).tolist()
        mean_codes = [codes[start:end].mean(0) for start, end in stretches]
        mean_codes = [code / (np.linalg.norm(code) + 1e-6) for code in mean_codes]
        for earlier, (_, end) in enumerate(stretches):
            for later in range(earlier + 1, min(earlier + 1 + settings.skips_per_stretch, len(stretches))):
                start = stretches[later][0]
                if (gap := times[start] - times[end]) <= activity.max_pause:
                    features = {
                        "bias": 1,
                        "similarity": 4 * (mean_codes[earlier] @ mean_codes[later] - 0.75),  # a cosine, centred
                        "log_gap": np.log(gap / 60) / 2,
                        "adjacent": later == earlier + 1,
                    }
                    rows.append([features[name] for name in SKIP_FEATURES])
                    ends.append([(end - 1) * len(activities) + chain, start * len(activities) + chain])
    return np.array(rows, float).reshape(-1, len(SKIP_FEATURES)), np.array(ends, np.int64).reshape(-1, 2)
