"""Loads the model that `recognize` runs, and notes how well the model fits the history."""

from collections.abc import Mapping
from pathlib import Path

from meanwhile.engine.core.errors import LimitError, MeanwhileError, ModelError
from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.inputs.roles import EntityInfo
from meanwhile.engine.model.manifest import UserOverrides
from meanwhile.engine.model.model_file import Model, check_runs, read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.engine.tflite.runtime import best_runtime

from ..data.input_detection import detect_inputs
from ..io.history import History
from ..io.table import FileError
from .terminal import counted, listed, note


def load_trained(path: Path, history: History, history_path: Path, overrides: UserOverrides) -> Model:
    try:
        model = read_model(path)
        check_runs(model, best_runtime())  # LiteRT checks parts of a graph that the NumPy executor never reads
    except ModelError as error:
        raise FileError(path, None, error) from error
    entity_ids = [source.key for source in model.manifest.inputs]
    if missing := sorted({*entity_ids} - {*history.entity_ids}):
        if len(missing) == len(entity_ids):
            raise FileError(history_path, None, f"it has none of the model's inputs, which are {listed(missing)}")
        note(f"Not in the history, and so taken as unavailable: {listed(missing)}.")
    return model.with_overrides(overrides)


def load_starter(
    entities: Mapping[str, EntityInfo], history: History, history_path: Path, overrides: UserOverrides
) -> Model:
    starter, (inputs, _) = read_model(STARTER), detect_inputs(history, entities)
    try:
        model = for_home(starter, inputs, overrides)
    except LimitError:
        raise
    except MeanwhileError as error:
        raise FileError(history_path, None, f"{error}. To say what each entity is, give --entities") from error
    manifest = model.manifest
    note(f"Using the starter, with {counted(len(manifest.inputs), 'input')}.")
    if unused := sorted({*history.entity_ids} - {*manifest.keys}):
        note(f"Left out, because the starter has no use for them: {listed(unused)}.")
    if uncovered := [key for key in STARTER_ACTIVITIES if key not in {activity.id for activity in manifest.activities}]:
        note(f"These inputs cannot sense {', '.join(uncovered)}.")
    return model
