"""Reads the training data of the commands that learn, and notes how the files were interpreted."""

from collections.abc import Iterable
from datetime import tzinfo
from pathlib import Path
from typing import NamedTuple

from meanwhile.engine.core import limits
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.core.periods import Periods, union
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.inputs.sure_signs import matched_periods

from ..data.input_detection import detect_inputs
from ..io.entities import read_entities
from ..io.history import History, read_history
from ..io.labels import Labels, read_labels
from ..io.table import FileError
from .options import Signs
from .terminal import counted, listed, note


class TrainingData(NamedTuple):
    history: History
    labels: Labels
    inputs: list[Input]


def read_training_data(
    history_path: Path,
    labels_path: Path,
    entities_path: Path | None,
    zone: tzinfo,
    activities: Iterable[str] = (),
    signs: Signs = (),
    *,
    typed: bool = True,
) -> TrainingData:
    """`activities` are those that options name. `typed` is false for labels that came straight from Home Assistant."""
    entities = read_entities(entities_path)
    history = read_history(history_path, zone)
    inputs, left_out = detect_inputs(history, entities)
    if not inputs:
        raise FileError(history_path, None, "none of its entities says anything about people")
    labels = read_labels(labels_path, zone, history, [source.key for source in inputs], typed=typed)
    labels = with_sure_signs(labels, signs, history, history_path, reviewed_only=True)
    areas = len({source.area for source in inputs})
    limits.check_count("areas", areas, limits.AREAS)
    limits.check_count(
        "inputs and states of enumerated inputs", sum(source.channels for source in inputs), limits.CHANNELS
    )
    limits.check_count("activities", len(labels.names), limits.ACTIVITIES)
    check_max_pauses(activities, sorted({*labels.names, *STARTER_ACTIVITIES}))
    note(
        f"{counted(len(history.times), 'row')} of {counted(len(inputs), 'input')} in {counted(areas, 'area')}; "
        f"{counted(len(labels.occurring), 'activity', 'activities')} on {counted(len(labels.days), 'reviewed day')}."
    )
    note_hourly_means(history)
    note_left_out(left_out)
    note_labels(labels)
    return TrainingData(history, labels, inputs)


def with_sure_signs(labels: Labels, signs: Signs, history: History, path: Path, *, reviewed_only: bool) -> Labels:
    check_signs(signs, history, path)
    for name, sign in signs:
        matched = Periods(matched_periods(sign, history.readings([sign.key], history.end), history.end))
        labels = labels.with_sure_sign(
            sign.activity, name, matched & Periods(labels.days) if reviewed_only else matched
        )
    return labels


def note_left_out(entity_ids: list[str]) -> None:
    if entity_ids:
        note(f"Left out, because they say nothing about people or never had a state: {listed(entity_ids)}.")


def note_hourly_means(history: History) -> None:
    if history.hourly_means:
        start, end = map(iso, history.hourly_means)
        note(f"Left out, because the download has only hourly means there: the history from {start} to {end}.")


def note_labels(labels: Labels) -> None:
    for text in labels.notes:
        note(text)
    truth, busy = labels.truth, union(labels.stretches.values())
    labelled = {key for key in labels.names if truth.happened(key) or truth.denied(key)}
    if unused := sorted(labels.names.keys() - labelled):
        note(f"Left out, because no label of theirs lies within the history: {listed(unused)}.")
    if unknown := sorted({*labels.explicitly_checked} - {*labels.names, *STARTER_ACTIVITIES}):
        note(f"Covered by a review, but never labelled: {listed(unknown)}.")
    if empty := sum(not busy.seconds_between(*day) for day in labels.days):
        note(f"Learned as times in which nothing happened: {counted(empty, 'reviewed day')} with no label.")


def check_max_pauses(named: Iterable[str], activities: list[str]) -> None:
    if unknown := sorted({*named} - {*activities}):
        raise MeanwhileError(f"--max-pause names {listed(unknown)}, but the activities are {', '.join(activities)}")


def check_signs(signs: Signs, history: History, path: Path) -> None:
    if missing := sorted({sign.key for _, sign in signs} - {*history.entity_ids}):
        raise FileError(path, None, f"it has no row of {listed(missing)}, which --sure-sign names")
