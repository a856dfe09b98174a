"""The `.meanwhile` file: a zip of a JSON manifest, TFLite graphs and plain arrays. No pickle, no code."""

import io
import json
import zipfile
from dataclasses import dataclass, replace
from datetime import UTC
from functools import cached_property
from pathlib import Path, PurePosixPath

import numpy as np

from . import limits
from .crf import Weights
from .errors import MeanwhileError, ModelError, NewerModelError
from .evidence import check_weights
from .executor import Executor
from .hindsight import look_over
from .live import LiveNetwork
from .manifest import Manifest, Wishes
from .runtime import StoredNetwork
from .steps import Stepper
from .streams import Streams
from .trail import Trail
from .views import look_back

FORMAT = 1
FIRST_READ_BY = "0.1.0"  # the first release that reads FORMAT

_MANIFEST = "manifest.json"
_CRF = "crf.json"
_EMBEDDING, _SCALES = "embedding.i8", "scales.f32"


@dataclass(frozen=True)
class Model:
    """`live` is the sync-LSTM, and `settled` the BiLSTM."""

    manifest: Manifest
    live: StoredNetwork
    settled: StoredNetwork
    crf: Weights

    def with_wishes(self, wishes: Wishes) -> "Model":
        activities = wishes.activities(self.manifest.activities)
        return replace(self, manifest=replace(self.manifest, activities=activities, signs=tuple(wishes.signs)))

    @cached_property
    def content(self) -> bytes:
        """The file. The same model always gives the same bytes."""
        networks = {"live": self.live, "settled": self.settled}
        units = {folder: network.units for folder, network in networks.items()}
        manifest = {"format": FORMAT, "first_read_by": FIRST_READ_BY, "units": units, **self.manifest.to_dict()}
        members = {
            _MANIFEST: json.dumps(manifest, indent=1).encode(),
            _CRF: json.dumps({name: part.tolist() for name, part in self.crf._asdict().items()}).encode(),
        }
        for folder, network in networks.items():
            members |= {f"{folder}/{name}.tflite": graph for name, graph in network.graphs.items()}
            members[f"{folder}/{_EMBEDDING}"] = network.embedding.tobytes()
            members[f"{folder}/{_SCALES}"] = network.scales.astype("<f4").tobytes()
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in sorted(members.items()):
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def read_model(path: Path) -> Model:
    with path.open("rb") as file:
        return parse_model(file.read(limits.MODEL_BYTES + 1))


def parse_model(content: bytes) -> Model:
    """A model that is known to run, or a ModelError."""
    _check_size(len(content), limits.MODEL_BYTES, "")
    try:
        model = _unpack(content)
        _try_a_step(model)
    except ModelError:
        raise
    except MeanwhileError as error:
        raise ModelError(str(error)) from error
    except Exception as error:  # damage can surface as any error of zipfile, json, flatbuffers or NumPy
        raise ModelError(f"the file is damaged or is not a Meanwhile model ({error})") from error
    return model


def _check_size(size: int, limit: int, form: str) -> None:
    if size > limit:
        raise ModelError(f"the model is larger than the limit of {limit // limits.MIB} MiB{form}")


def _unpack(content: bytes) -> Model:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()), limits.MODEL_UNPACKED_BYTES, " unpacked")
        fields = json.loads(archive.read(_MANIFEST))
        if fields["format"] > FORMAT:
            raise NewerModelError(str(fields.get("first_read_by", "its newest release")))
        manifest = Manifest.from_dict(fields)
        shape = manifest.channels, manifest.features.width
        return Model(
            manifest,
            _network(archive, "live", fields["units"]["live"], shape),
            _network(archive, "settled", fields["units"]["settled"], (shape[0], 2 * shape[1])),
            Weights(**{name: np.array(part, float) for name, part in json.loads(archive.read(_CRF)).items()}),
        )


def _network(archive: zipfile.ZipFile, folder: str, units: int, shape: tuple[int, int]) -> StoredNetwork:
    limits.check_count("LSTM units", units, limits.LSTM_UNITS)
    members = (PurePosixPath(name) for name in archive.namelist())
    graphs = {member.stem: archive.read(str(member)) for member in members if member.match(f"{folder}/*.tflite")}
    embedding = np.frombuffer(archive.read(f"{folder}/{_EMBEDDING}"), "i1").reshape(*shape, -1)
    scales = np.frombuffer(archive.read(f"{folder}/{_SCALES}"), "<f4").reshape(*shape, -1)
    return StoredNetwork(graphs, embedding, scales, units)


def _try_a_step(model: Model) -> None:
    """On the NumPy executor, so that a bad graph raises here and never reaches compiled code."""
    manifest = model.manifest
    stepper = Stepper(manifest.inputs, manifest.features, UTC)
    stepper.step_at(0)
    replay, steps = Trail.of(stepper, [], 1).replay(), np.zeros(2, np.int64)
    live = LiveNetwork(model.live.load(Executor), Streams(manifest.inputs))
    with np.errstate(all="ignore"):
        results = (
            live.run(look_back(replay, steps).features(manifest.features)),
            look_over(model.settled.load(Executor), replay, steps, 1).logits,
        )
    if any(logits.shape != (2, 2, len(manifest.outputs)) or not np.isfinite(logits).all() for logits in results):
        raise ValueError("its networks do not match its manifest")
    check_weights(model.crf)
