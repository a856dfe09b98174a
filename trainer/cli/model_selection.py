"""Loads the model that `recognize` runs or `learn` builds on, and notes how well the model fits the history."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from meanwhile.engine.core.errors import LimitError, MeanwhileError, ModelError
from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.inputs.roles import EntityInfo
from meanwhile.engine.model.manifest import UserOverrides
from meanwhile.engine.model.model_file import Model, check_runs, read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.engine.tflite.runtime import best_runtime

from ..io.history import History
from ..io.table import FileError
from .terminal import counted, listed, note


def load_trained(
    path: Path, entities: Mapping[str, EntityInfo], history: History, history_path: Path, overrides: UserOverrides
) -> Model:
    try:
        model = read_model(path)
        check_runs(model, best_runtime())  # LiteRT checks parts of a graph that the NumPy executor never reads
    except ModelError as error:
        raise FileError(path, None, error) from error
    manifest = model.manifest
    missing = sorted({source.key for source in manifest.all_inputs} - {*history.entity_ids})
    if all(source.key in missing for source in manifest.inputs):
        keys = sorted(source.key for source in manifest.inputs)
        raise FileError(history_path, None, f"it has none of the model's inputs, which are {listed(keys)}")
    if missing:
        note(f"Not in the history, and so taken as unavailable: {listed(missing)}.")
    manifest = manifest.with_inputs(_with_units(manifest.all_inputs, entities))
    return replace(model, manifest=manifest).with_overrides(overrides)


def _with_units(inputs: Sequence[Input], entities: Mapping[str, EntityInfo]) -> tuple[Input, ...]:
    """This history's units may differ from those that the model was trained with."""
    units = {key: entity.unit for key, entity in entities.items()}
    return tuple(replace(source, unit=units.get(source.key) or source.unit) for source in inputs)


def load_starter(inputs: Sequence[Input], history_path: Path, overrides: UserOverrides) -> Model:
    starter = read_model(STARTER)
    try:
        model = for_home(starter, inputs, overrides)
    except LimitError:
        raise
    except MeanwhileError as error:
        raise FileError(history_path, None, f"{error}. To say what each entity is, give --entities") from error
    manifest = model.manifest
    note(f"Using the starter, with {counted(len(manifest.inputs), 'input')}.")
    if uncovered := [key for key in STARTER_ACTIVITIES if key not in {activity.id for activity in manifest.activities}]:
        note(f"These inputs cannot sense {', '.join(uncovered)}.")
    return model
