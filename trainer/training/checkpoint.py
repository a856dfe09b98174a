"""A checkpoint: a folder that keeps a trained model before its conversion."""

import json
from array import array
from dataclasses import replace
from pathlib import Path

from meanwhile.engine.core.migrations import migrated
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.model.manifest import Manifest

from ..io.table import FileError
from ..models.ensemble import TrainedModel
from ..models.networks import home_networks, trainable_models
from ..models.weights import crf_from_arrays, crf_to_arrays, get_weights, read_arrays, set_weights, write_arrays
from .checkpoint_migrations import MIGRATIONS

FORMAT = 3
_FILE = "checkpoint.npz"


def save_checkpoint(folder: Path, model: TrainedModel) -> None:
    """Everything goes into one file, so that a checkpoint is never half old and half new."""
    arrays = {
        "format": FORMAT,
        "manifest": json.dumps(model.manifest.to_dict()),
        "outputs": model.outputs,
        "vetoes": model.vetoes,
        "sample/contexts": model.sample.contexts,
        "sample/updates": model.sample.updates,
        **crf_to_arrays(model.crf),
        **get_weights(model.networks.by_name),
    }
    folder.mkdir(parents=True, exist_ok=True)
    write_arrays(folder / _FILE, arrays)


def load_checkpoint(folder: Path) -> TrainedModel:
    with (folder / _FILE).open("rb") as file:
        try:
            arrays = read_arrays(file)
            if arrays["format"] > FORMAT:
                raise ValueError("it was written by a newer release of Meanwhile")
            arrays = migrated(arrays, int(arrays["format"]), MIGRATIONS)
            manifest, vetoes = Manifest.from_dict(json.loads(str(arrays["manifest"]))), int(arrays["vetoes"])
            of_networks = replace(manifest, outputs=manifest.outputs[: arrays["outputs"] + vetoes])
            networks = trainable_models(of_networks, home_networks(of_networks))
            set_weights(networks.by_name, arrays)
            contexts, updates = (array("d", arrays[f"sample/{name}"].tobytes()) for name in ("contexts", "updates"))
            sample = StepLog(manifest.features, contexts, updates)
            return TrainedModel(manifest, networks, crf_from_arrays(arrays), sample, vetoes)
        except Exception as error:  # damage can surface as any error of zipfile, json, NumPy or Keras
            raise FileError(folder / _FILE, None, f"the checkpoint cannot be used ({error})") from error
