"""The starter's weights, from which training on a home starts."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.model.model_file import Model, read_model
from meanwhile.engine.model.starter import STARTER, cue_channels
from meanwhile.engine.networks.crf import CrfWeights

from .networks import Networks, home_networks, starter_networks
from .weights import (
    BY_CHANNEL,
    BY_CUE,
    crf_from_arrays,
    crf_to_arrays,
    get_weights,
    read_arrays,
    set_weights,
    write_arrays,
)

# Has the weights that lie inside the starter's TFLite graphs, from which Keras cannot read them back, and the prior
# for a trained model's CRF. The embeddings are read from the starter's model file.
STARTER_WEIGHTS = Path(__file__).with_name("starter.npz")


@cache
def read_starter() -> Model:
    return read_model(STARTER)


def read_crf_prior() -> CrfWeights:
    """The mean of the prior for a trained model's CRF. Its links and skips were fitted on simulated homes."""
    return crf_from_arrays(read_arrays(STARTER_WEIGHTS))


def write_starter_weights(path: Path, networks: Networks, crf_prior: CrfWeights) -> None:
    arrays = get_weights(networks.by_name) | crf_to_arrays(crf_prior)
    write_arrays(path, {name: one.astype(np.float16) for name, one in arrays.items() if "/embedding/" not in name})


def from_starter(manifest: Manifest) -> Networks:
    """A home's networks with the starter's weights. An output that the starter does not have starts at random."""
    starter = read_starter()
    pretrained, networks = _pretrained_weights(starter), home_networks(manifest)
    arrays = get_weights(networks.by_name)
    for name, values in pretrained.items():
        if "/logits/" in name:
            arrays[name] = _with_known_outputs(arrays[name], manifest.outputs, values, starter.manifest.outputs)
        elif "/area_kind/" in name:
            arrays[name] = values[[starter.manifest.area_kinds.index(kind) for kind in manifest.area_kinds]]
        elif not name.endswith(BY_CHANNEL):
            arrays[name] = values
    set_weights(networks.by_name, arrays)
    return networks


def _pretrained_weights(starter: Model) -> dict[str, Floats]:
    """The weights of the starter's networks, with the rounding that its model file has."""
    networks = starter_networks(starter.manifest).by_name
    arrays = {name: values for name, values in get_weights(networks).items() if name.endswith(BY_CHANNEL)}  # zeros
    arrays |= {name: _rounded(values.astype(np.float32)) for name, values in read_arrays(STARTER_WEIGHTS).items()}
    for name, table in {"live": starter.live.table, "settled": starter.settled.table}.items():
        arrays |= {f"{name}/{BY_CUE}/{cue}": table[channel] for cue, channel in cue_channels(starter).items()}
    set_weights(networks, arrays)  # which checks that every weight is there, and has the right shape
    return get_weights(networks)


def _rounded(values: Floats) -> Floats:
    """Round a matrix to 8 bits with one scale per column, as the converter does. Vectors stay as they are."""
    if values.ndim != 2:
        return values
    scale = np.abs(values).max(0).clip(1e-9) / 127
    rounded: Floats = np.round(values / scale) * scale
    return rounded


def _with_known_outputs(
    initial: Floats, outputs: Sequence[str | None], pretrained: Floats, pretrained_outputs: Sequence[str | None]
) -> Floats:
    """The last layer's weights [..., 2 * outputs], with the pretrained columns for the activities that have some."""
    merged, pretrained = (values.reshape(*values.shape[:-1], 2, -1) for values in (initial, pretrained))
    for column, activity in enumerate(outputs):
        if activity is not None and activity in pretrained_outputs:
            merged[..., column] = pretrained[..., pretrained_outputs.index(activity)]
    return merged.reshape(initial.shape)
