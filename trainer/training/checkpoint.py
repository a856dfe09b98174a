"""A folder that keeps trained networks before conversion."""

import io
import json
from array import array
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from meanwhile.engine.core.migrations import migrated
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.networks.crf import CrfWeights

from ..io.output import write_whole
from ..io.table import FileError
from ..models.ensemble import TrainedModel
from ..models.networks import home_networks, trainable_models

FORMAT = 2
# The first takes format 1 to format 2, and so on.
_MIGRATIONS = (lambda arrays: {**arrays, "vetoes": 0},)
_FILE = "checkpoint.npz"


def save_checkpoint(folder: Path, taught: TrainedModel) -> None:
    """One file, so that a checkpoint is never half old and half new."""
    arrays: dict[str, Any] = {
        "format": FORMAT,
        "manifest": json.dumps(taught.manifest.to_dict()),
        "outputs": taught.outputs,
        "vetoes": taught.vetoes,
        "moments": taught.sample.contexts,
        "rewrites": taught.sample.updates,
        **{f"crf_{name}": part for name, part in taught.crf._asdict().items()},
        **{f"weight_{number}": np.array(weight) for number, weight in enumerate(taught.networks.weights)},
    }
    content = io.BytesIO()
    np.savez(content, **arrays)
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / _FILE, content.getvalue())


def load_checkpoint(folder: Path) -> TrainedModel:
    with (folder / _FILE).open("rb") as file:
        try:
            arrays = dict(np.load(file))
            if arrays["format"] > FORMAT:
                raise ValueError("it was written by a newer release of Meanwhile")
            arrays = migrated(arrays, int(arrays["format"]), _MIGRATIONS)
            vetoes = int(arrays["vetoes"])
            manifest = Manifest.from_dict(json.loads(arrays["manifest"].item()))
            taught = replace(manifest, outputs=manifest.outputs[: arrays["outputs"] + vetoes])
            networks = trainable_models(taught, home_networks(taught))
            for number, weight in enumerate(networks.weights):
                weight.assign(arrays[f"weight_{number}"])
            crf = CrfWeights(*(arrays[f"crf_{name}"] for name in CrfWeights._fields))
            sample = StepLog(
                manifest.features, *(array("d", arrays[name].tobytes()) for name in ("moments", "rewrites"))
            )
        except Exception as error:  # damage can surface as any error of zipfile, json, NumPy or Keras
            raise FileError(folder / _FILE, None, f"the checkpoint cannot be used ({error})") from error
    return TrainedModel(manifest, networks, crf, sample, vetoes)
