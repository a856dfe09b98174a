"""Weights as arrays by name, as the starter's weights, checkpoints and the pre-training's work folder store them.

A name is the network's, the layers' and the weight's, such as `live/lstm_1/projection/kernel`. Each cue's embedding
and each CRF feature has a name of its own: `live/embedding/by_cue/hob`, `crf/nodes/bias`.
"""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import keras
import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.inputs.cues import CUES
from meanwhile.engine.networks.crf import CrfWeights
from meanwhile.engine.networks.crf_features import (
    LINK_FEATURES,
    NODE_FEATURES,
    SKIP_FEATURES,
    weights_by_name,
    weights_from_names,
)

from ..data.layout import cue_row
from ..io.output import write_whole

BY_CUE, BY_CHANNEL = "embedding/by_cue", "embedding/by_channel"

Arrays = Mapping[str, Floats]


def variables_of(networks: Mapping[str, keras.Model]) -> dict[str, keras.Variable]:
    """The variables of the named networks, by name."""
    return {
        f"{name}/{variable.path.removeprefix(f'{network.name}/')}": variable
        for name, network in networks.items()
        for variable in network.weights
    }


def get_weights(networks: Mapping[str, keras.Model]) -> dict[str, Floats]:
    arrays: dict[str, Floats] = {}
    for name, variable in variables_of(networks).items():
        values = np.array(variable)
        arrays |= {f"{name}/{cue}": values[cue_row(cue)] for cue in CUES} if name.endswith(BY_CUE) else {name: values}
    return arrays


def set_weights(networks: Mapping[str, keras.Model], arrays: Arrays) -> None:
    """Assign every variable. A cue that `arrays` lacks gets zeros, and any other missing name is a KeyError."""
    for name, variable in variables_of(networks).items():
        if name.endswith(BY_CUE):
            values = np.zeros(variable.shape, np.float32)
            for cue in CUES:
                values[cue_row(cue)] = arrays.get(f"{name}/{cue}", 0)
        else:
            values = arrays[name].astype(np.float32)
        variable.assign(values)


def crf_to_arrays(crf: CrfWeights) -> dict[str, Floats]:
    return {
        f"crf/{part}/{feature}": np.array(values)
        for part, features in weights_by_name(crf).items()
        for feature, values in features.items()
    }


def crf_from_arrays(arrays: Arrays) -> CrfWeights:
    parts = {"nodes": NODE_FEATURES, "links": LINK_FEATURES, "skips": SKIP_FEATURES}
    return weights_from_names(
        {part: {feature: arrays[f"crf/{part}/{feature}"] for feature in features} for part, features in parts.items()}
    )


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    write_whole(path, content.getvalue())


def read_arrays(file: Path | BinaryIO) -> dict[str, Any]:
    with np.load(file) as arrays:
        return dict(arrays)
