"""Reads what `train` and `evaluate` learn from, and says what was made of it."""

from collections.abc import Iterable
from datetime import tzinfo
from pathlib import Path
from typing import NamedTuple

from meanwhile.engine import limits
from meanwhile.engine.errors import MeanwhileError
from meanwhile.engine.inputs import Input
from meanwhile.engine.periods import Periods
from meanwhile.engine.senses import STARTER_ACTIVITIES
from meanwhile.engine.sure_signs import times_shown

from ..files.entities import read_entities
from ..files.history import History, read_history
from ..files.labels import Labels, read_labels
from ..files.table import FileError
from ..survey import survey
from .options import Signs
from .terminal import counted, note

_MOST_NAMED = 8


class Material(NamedTuple):
    history: History
    labels: Labels
    inputs: list[Input]


def read_material(
    history_path: Path,
    labels_path: Path,
    entities_path: Path | None,
    zone: tzinfo,
    activities: Iterable[str] = (),
    signs: Signs = (),
) -> Material:
    """`activities` are those that options name."""
    entities = read_entities(entities_path)
    history = read_history(history_path, zone)
    labels = read_labels(labels_path, zone, history)
    check_signs(signs, history, history_path)
    for name, sign in signs:
        shown = times_shown(sign, history.readings([sign.entity_id], history.end))
        labels = labels.adding(sign.activity, name, Periods(shown))
    inputs, left_out = survey(history, entities)
    if not inputs:
        raise FileError(history_path, None, "none of its entities says anything about people")
    areas = len({source.area for source in inputs})
    limits.check_count("areas", areas, limits.AREAS)
    limits.check_count("inputs and states of enumerated inputs", sum(one.channels for one in inputs), limits.CHANNELS)
    limits.check_count("activities", len(labels.names), limits.ACTIVITIES)
    check_max_pauses(activities, sorted({*labels.names, *STARTER_ACTIVITIES}))
    note(
        f"{counted(len(history.times), 'row')} of {counted(len(inputs), 'input')} in {counted(areas, 'area')}; "
        f"{counted(len(labels.stretches), 'activity', 'activities')} on {counted(len(labels.days), 'reviewed day')}."
    )
    if labels.days_are_assumed:
        note("The labels mark no period as reviewed, so each day that has a label counts as completely labelled.")
    if left_out:
        note(f"Left out, because they say nothing about people or never had a state: {some(left_out)}.")
    if unused := sorted(labels.names.keys() - {*labels.stretches, *labels.affirmed, *labels.denied}):
        note(f"Left out, because no label of theirs lies within the history: {some(unused)}.")
    return Material(history, labels, inputs)


def check_max_pauses(named: Iterable[str], activities: list[str]) -> None:
    if unknown := sorted({*named} - {*activities}):
        raise MeanwhileError(f"--max-pause names {some(unknown)}, but the activities are {', '.join(activities)}")


def check_signs(signs: Signs, history: History, path: Path) -> None:
    if missing := sorted({sign.entity_id for _, sign in signs} - {*history.entity_ids}):
        raise FileError(path, None, f"it has no row of {some(missing)}, which --sure-sign names")


def some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")
