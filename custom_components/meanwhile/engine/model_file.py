"""The `.meanwhile` file: a zip of a JSON manifest, TFLite graphs and plain arrays. No pickle, no code."""

import io
import json
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from . import limits
from .errors import MeanwhileError, ModelError, NewerModelError
from .executor import Executor
from .features import MOMENT_FEATURES, Floats
from .manifest import Manifest
from .network import LiveNetwork
from .streams import Streams

FORMAT = 1
FIRST_READ_BY = "0.1.0"  # the first release that reads FORMAT

_MANIFEST = "manifest.json"
_LIVE_GRAPH = "live.tflite"
_LIVE_EMBEDDING = "live_embedding.f16"


@dataclass(frozen=True)
class Model:
    """`live_embedding` is [channels, features, width]: each channel's role weights plus its own term."""

    manifest: Manifest
    live_graph: bytes
    live_embedding: Floats

    @cached_property
    def content(self) -> bytes:
        """The file. The same model always gives the same bytes."""
        manifest = {"format": FORMAT, "first_read_by": FIRST_READ_BY, **self.manifest.to_dict()}
        members = {
            _MANIFEST: json.dumps(manifest, indent=1).encode(),
            _LIVE_GRAPH: self.live_graph,
            _LIVE_EMBEDDING: self.live_embedding.astype("<f2").tobytes(),
        }
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in members.items():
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
        embedding = np.frombuffer(archive.read(_LIVE_EMBEDDING), "<f2")
        shape = manifest.channels, manifest.features.width, -1
        return Model(manifest, archive.read(_LIVE_GRAPH), embedding.reshape(shape))


def _try_a_step(model: Model) -> None:
    """On the NumPy executor, so that a bad graph raises here and never reaches compiled code."""
    manifest = model.manifest
    network = LiveNetwork(Executor(model.live_graph), model.live_embedding, Streams(manifest.inputs), manifest.units)
    features = np.ones((manifest.features.width, 2, manifest.channels), np.float32)
    with np.errstate(all="ignore"):
        chances = network.run(features, np.ones((2, MOMENT_FEATURES), np.float32))
    if chances.shape != (2, 2, len(manifest.activities)) or not np.isfinite(chances).all():
        raise ValueError("its network does not match its manifest")
