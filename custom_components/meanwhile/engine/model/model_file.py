"""The `.meanwhile` file: a zip of a JSON manifest, TFLite graphs and plain arrays. No pickle, no code."""

import io
import json
import re
import textwrap
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC
from functools import cached_property
from pathlib import Path, PurePosixPath

import numpy as np

from ..core import limits
from ..core.arrays import Array
from ..core.errors import MeanwhileError, ModelError, NewerModelError
from ..core.migrations import migrated
from ..features.step_log import StepLog
from ..features.windows import past_window
from ..inputs.input import Input
from ..networks.adapter import Adapter, AdapterRunner
from ..networks.bilstm import run_bilstm
from ..networks.crf import CrfWeights
from ..networks.crf_features import weights_by_name, weights_from_names
from ..networks.sync_lstm import SyncLstmRunner
from ..tflite.executor import Executor
from ..tflite.graph import read_graph
from ..tflite.runtime import Runner, Runtime, StoredNetwork
from ..tflite.shape_check import check_inputs, check_sizes
from .embedding_codec import MEMBERS, EncodedEmbedding, decode_embedding, encode_embedding
from .manifest import Manifest, UserOverrides
from .migrations import MIGRATIONS, Members

# Raise the format, and add a migration, for any op, kind or field that earlier releases would refuse or misread.
FORMAT = 2
# The first release that reads this format. 0.1.0 refuses a model that names a later release, whatever its format.
FIRST_READ_BY = "0.2.0"

_MANIFEST = "manifest.json"
_CRF = "crf.json"
_ADAPTERS = "adapters.json"
_RELEASE = re.compile(r"[0-9]{1,6}\.[0-9]{1,6}\.[0-9]{1,6}")
_LONGEST_CAUSE = 200


@dataclass(frozen=True)
class Model:
    """`live` is the sync-LSTM, and `settled` the BiLSTM. Each of the `adapters` corrects the result of the last."""

    manifest: Manifest
    live: StoredNetwork
    settled: StoredNetwork
    crf: CrfWeights
    adapters: tuple[Adapter, ...] = ()

    def __post_init__(self) -> None:
        limits.check_count("adapters", len(self.adapters), limits.ADAPTERS)

    def knows(self, activity: str) -> bool:
        """Whether anything but a sure sign can show the activity."""
        return activity in self.manifest.outputs or any(activity in one.base_weights for one in self.adapters)

    def load_adapters(self) -> AdapterRunner:
        return AdapterRunner(self.adapters, [activity.id for activity in self.manifest.activities])

    def with_extra_inputs(self, inputs: Iterable[Input]) -> Model:
        """Add those of the inputs that the model lacks, for an adapter to learn from, as far as the limits allow."""
        manifest = self.manifest
        extra, keys, channels = [*manifest.extra_inputs], {*manifest.keys}, manifest.all_channels
        present = {source.key for source in manifest.all_inputs}
        for source in inputs:
            fits = len(keys | {source.key}) <= limits.INPUTS and channels + source.channels <= limits.CHANNELS
            if fits and source.key not in present:
                extra.append(source)
                keys.add(source.key)
                channels += source.channels
        return replace(self, manifest=replace(manifest, extra_inputs=(*extra,)))

    def with_overrides(self, overrides: UserOverrides) -> Model:
        activities = overrides.activities(self.manifest.activities)
        return replace(self, manifest=replace(self.manifest, activities=activities, signs=tuple(overrides.signs)))

    @cached_property
    def content(self) -> bytes:
        """The file's bytes. The same model always gives the same bytes."""
        networks = {"live": self.live, "settled": self.settled}
        units = {folder: network.units for folder, network in networks.items()}
        manifest = {"format": FORMAT, "first_read_by": FIRST_READ_BY, "units": units, **self.manifest.to_dict()}
        members = {
            _MANIFEST: json.dumps(manifest, indent=1).encode(),
            _CRF: json.dumps(weights_by_name(self.crf)).encode(),
            _ADAPTERS: json.dumps([adapter.to_dict() for adapter in self.adapters]).encode(),
        }
        for folder, network in networks.items():
            members |= {f"{folder}/{name}.tflite": graph for name, graph in network.graphs.items()}
            encoded = encode_embedding(network.embedding, network.scales)
            members |= {f"{folder}/{name}": part for name, part in zip(MEMBERS, encoded, strict=True)}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in sorted(members.items()):
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def read_model(path: Path) -> Model:
    with path.open("rb") as file:
        return parse_model(file.read(limits.MODEL_BYTES + 1))


def parse_model(content: bytes) -> Model:
    """Parse a model and run it on test steps. Any fault raises a ModelError."""
    _check_size(len(content), limits.MODEL_BYTES, "")
    with _as_model_error():
        model = _unpack(content)
    # On the NumPy executor, so that a bad graph raises here and never reaches compiled code.
    check_runs(model, _checked_executor)
    return model


def format_of(content: bytes) -> int:
    """The format in which a model file was written, or a NewerModelError if this release does not know it."""
    with _as_model_error(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return _known_format(archive)


def check_runs(model: Model, runtime: Runtime) -> None:
    with _as_model_error(), np.errstate(all="ignore"):
        _run_test_steps(model, runtime)


@contextmanager
def _as_model_error() -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except MeanwhileError as error:
        raise ModelError(str(error)) from error
    except Exception as error:  # damage can surface as any error of zipfile, json, flatbuffers or NumPy
        inner = error.__context__  # mashumaro wraps what a field's own check says
        cause = textwrap.shorten(str(inner if isinstance(inner, MeanwhileError) else error), _LONGEST_CAUSE)
        raise ModelError(f"the file is damaged or is not a Meanwhile model ({cause})") from error


def _check_size(size: int, limit: int, form: str) -> None:
    if size > limit:
        raise ModelError(f"the model is larger than the limit of {limit // limits.MIB} MiB{form}")


def _unpack(content: bytes) -> Model:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        written_in = _known_format(archive)  # first, because a later format may have other limits
        limits.check_count("members of the model", len(archive.infolist()), limits.MODEL_MEMBERS)
        _check_size(sum(member.file_size for member in archive.infolist()), limits.MODEL_UNPACKED_BYTES, " unpacked")
        members: Members = {name: _read(archive, name) for name in archive.namelist()}
    members = migrated(members, written_in, MIGRATIONS)
    fields = json.loads(members[_MANIFEST])
    manifest = Manifest.from_dict(fields)
    limits.check_count("sure signs", len(manifest.signs), limits.SURE_SIGNS)
    shape = manifest.channels, manifest.features.width
    return Model(
        manifest,
        _network(members, "live", fields["units"]["live"], shape),
        _network(members, "settled", fields["units"]["settled"], (shape[0], 2 * shape[1])),
        _crf(members),
        tuple(map(Adapter.from_dict, json.loads(members.get(_ADAPTERS, b"[]")))),
    )


def _known_format(archive: zipfile.ZipFile) -> int:
    """The format alone decides. `first_read_by` only tells the user which release to install."""
    fields = json.loads(_read(archive, _MANIFEST))
    written_in = fields["format"]
    if not isinstance(written_in, int) or written_in > FORMAT:
        release = _RELEASE.match(str(fields.get("first_read_by")))
        raise NewerModelError(release[0] if release else None)
    return written_in


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    """Read at most the member's declared size. Only for deflate does zipfile stop decompressing at that size."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is not compressed with deflate")
    if name.endswith(".json"):
        _check_size(member.file_size, limits.MODEL_JSON_BYTES, f" for its {name}")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _network(members: Members, folder: str, units: int, shape: tuple[int, int]) -> StoredNetwork:
    limits.check_count("LSTM units", units, limits.LSTM_UNITS)
    paths = (PurePosixPath(name) for name in members)
    graphs = {path.stem: members[str(path)] for path in paths if path.match(f"{folder}/*.tflite")}
    encoded = EncodedEmbedding(*(members[f"{folder}/{name}"] for name in MEMBERS))
    return StoredNetwork(graphs, *decode_embedding(encoded, shape), units)


def _crf(members: Members) -> CrfWeights:
    weights = weights_from_names(named := json.loads(members[_CRF]))
    if weights_by_name(weights) != named:
        raise ValueError("its CRF does not have the expected weights")
    return weights


def _checked_executor(content: bytes) -> Runner:
    graph = read_graph(content)
    check_sizes(graph)
    executor = Executor(content)

    def run(**inputs: Array) -> Mapping[str, Array]:
        check_inputs(graph, {name: values.shape for name, values in inputs.items()})
        return executor(**inputs)

    return run


def _run_test_steps(model: Model, runtime: Runtime) -> None:
    manifest = model.manifest
    stepper = manifest.stepper(UTC)
    stepper.step_at(0)
    index, steps = StepLog.of(stepper, [], 1).indexed(), np.zeros(2, np.int64)
    live = SyncLstmRunner(model.live.load(runtime), manifest.streams)
    results = (
        live.run(past_window(index, steps).features(manifest.features)),
        run_bilstm(model.settled.load(runtime), index, steps, 1).logits,
    )
    if any(logits.shape != (2, 2, len(manifest.outputs)) or not np.isfinite(logits).all() for logits in results):
        raise ValueError("its networks do not match its manifest")
    sync_lstm, bilstm = (manifest.by_activity(logits[:1]) for logits in results)
    if not np.isfinite(model.load_adapters().run_on_both(index, 1, sync_lstm, bilstm)).all():
        raise ValueError("its adapters do not match its manifest")
