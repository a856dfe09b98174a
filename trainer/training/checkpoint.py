"""A checkpoint: a folder that keeps a trained model before its conversion, and the adapter fitted after it."""

import json
from array import array
from dataclasses import replace
from pathlib import Path

from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.learning.adaptation import Adaptation
from meanwhile.engine.model.manifest import Manifest

from ..io.table import FileError
from ..models.ensemble import TrainedModel
from ..models.networks import home_networks
from ..models.weights import crf_from_arrays, crf_to_arrays, get_weights, read_arrays, set_weights, write_arrays

FORMAT = 4
_FILE = "checkpoint.npz"


def save_checkpoint(folder: Path, model: TrainedModel, adaptation: Adaptation | None) -> None:
    """Everything goes into one file, so that a checkpoint is never half old and half new."""
    arrays = {
        "format": FORMAT,
        "manifest": json.dumps(model.manifest.to_dict()),
        "outputs": model.networks.outputs,
        "adaptation": json.dumps(adaptation and adaptation.to_dict()),
        "sample/contexts": model.sample.contexts,
        "sample/updates": model.sample.updates,
        **crf_to_arrays(model.crf),
        **get_weights(model.networks.by_name),
    }
    folder.mkdir(parents=True, exist_ok=True)
    write_arrays(folder / _FILE, arrays)


def load_checkpoint(folder: Path) -> tuple[TrainedModel, Adaptation | None]:
    with (folder / _FILE).open("rb") as file:
        try:
            arrays = read_arrays(file)
            if arrays["format"] > FORMAT:
                raise ValueError("it was written by a newer release of Meanwhile")
            if arrays["format"] < FORMAT:
                raise ValueError("it has networks that this release no longer builds; run `train` again")
            manifest, adaptation = (json.loads(str(arrays[name])) for name in ("manifest", "adaptation"))
            manifest = Manifest.from_dict(manifest)
            networks = home_networks(replace(manifest, outputs=manifest.outputs[: arrays["outputs"]]))
            set_weights(networks.by_name, arrays)
            contexts, updates = (array("d", arrays[f"sample/{name}"].tobytes()) for name in ("contexts", "updates"))
            sample = StepLog(manifest.features, contexts, updates)
            model = TrainedModel(manifest, networks, crf_from_arrays(arrays), sample)
            return model, adaptation and Adaptation.from_dict(adaptation)
        except Exception as error:  # damage can surface as any error of zipfile, json, NumPy or Keras
            raise FileError(folder / _FILE, None, f"the checkpoint cannot be used ({error})") from error
