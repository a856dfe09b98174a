"""CASAS (Washington State University): a line is `date time sensor value`, and perhaps an annotation."""

import re
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import tzinfo
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from meanwhile.engine.core.activities import id_for
from meanwhile.engine.core.numbers import parse_number
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.inputs.roles import EntityInfo, guess_area

from ..days import days_touched
from .data_set import DataSet
from .lines import TIME, Line, LineTimeParser, lines_of

# An item's sensor reports ABSENT while the item is in use.
_SWITCH_STATES = {
    **dict.fromkeys(["on", "open", "absent", "start"], "on"),
    **dict.fromkeys(["off", "close", "closed", "present", "end", "stop"], "off"),
}
# By the letters of a sensor's id: its description, device class and unit.
_SENSORS = {
    "M": ("Motion", "motion", ""),
    "MA": ("Area motion", "motion", ""),
    "D": ("Door", "door", ""),
    "I": ("Item", "", ""),
    "T": ("Temperature", "temperature", "°C"),
    "LS": ("Light level", "illuminance", ""),
    "BATP": ("Battery", "battery", "%"),
    "BATV": ("Battery", "voltage", ""),
}
_BOUNDARY = re.compile(r"(?P<activity>.+?)[\s=_]+\"?(?P<edge>begin|start|end)\"?", re.IGNORECASE)
_RESIDENT = re.compile(r"^R\d+[._]", re.IGNORECASE)
_EVENT = re.compile(rf"(?P<time>{TIME}) (?P<sensor>\S+) (?P<value>\S+) ?(?P<annotation>.*)")
_SENSOR_ID = re.compile(r"[A-Z]{1,4}\d{1,3}(-[A-Z])?", re.IGNORECASE)
_SAMPLE_LINES = 5000


class Annotation(NamedTuple):
    time: float
    text: str
    line: Line


class SensorReadings:
    """One sensor's values and the lines that they came from. Kept as columns, because there can be millions."""

    def __init__(self) -> None:
        self.times, self.line_numbers = array("d"), array("q")
        self.values, self.paths = list[str](), list[Path]()

    def add(self, time: float, value: str, line: Line) -> None:
        self.times.append(time)
        self.values.append(sys.intern(value))
        self.paths.append(line.path)
        self.line_numbers.append(line.number)

    def location(self, number: int) -> str:
        return Line(self.paths[number], self.line_numbers[number], "").location


def read_casas(paths: Sequence[Path], task_names: Path | None, zone: tzinfo) -> DataSet:
    data = DataSet()
    names = data.read_names(task_names)
    sensors = defaultdict[str, SensorReadings](SensorReadings)
    for path in paths:
        if cause := _format_mismatch(path):
            data.skipped[f"in a file of another format, {cause}"] += (line.location for line in lines_of(path))
            continue
        time_parser, times, annotated = LineTimeParser(path, zone), array("d"), dict[tuple[float, str], Line]()
        for line in lines_of(path):
            event = _EVENT.fullmatch(line.words)
            if not event or (time := time_parser.parse(event["time"], line)) is None:
                data.skipped["not a date, a time, a sensor and a value"].append(line.location)
                continue
            times.append(time)
            sensors[event["sensor"].upper()].add(time, event["value"].lower(), line)
            if event["annotation"]:
                annotated.setdefault((time, event["annotation"]), line)  # overlapping copies repeat annotations
        if times:
            events = sorted(
                (Annotation(*key, line) for key, line in annotated.items()), key=lambda annotation: annotation.time
            )
            _add_labels(data, events, (min(times), max(times)), names, zone)
    for sensor, readings in sensors.items():
        if id_for(sensor):
            _add_sensor(data, sensor, readings)
        else:
            data.skipped["a sensor with no name"] += map(readings.location, range(len(readings.times)))
    return data


def _format_mismatch(path: Path) -> str | None:
    """Why the file is not in CASAS's format, or None. Any log has a time and some words, so the words are checked."""
    events = [event for line in islice(lines_of(path), _SAMPLE_LINES) if (event := _EVENT.fullmatch(line.words))]
    if 2 * sum(_kind_of(event["value"].lower()) == "word" for event in events) > len(events):
        return "where most values are neither numbers nor such as ON and OPEN"
    annotated = [event for event in events if event["annotation"]]
    has_marks = any(_BOUNDARY.fullmatch(event["annotation"]) for event in annotated)
    if not has_marks and 2 * sum(not _SENSOR_ID.fullmatch(event["sensor"]) for event in annotated) > len(annotated):
        example = annotated[0]["annotation"][:40]
        return f"with no sensor such as M001 and no begin or end mark to show that '{example}' is an activity"
    return None


def _add_sensor(data: DataSet, sensor: str, readings: SensorReadings) -> None:
    """Add a sensor as a switch, a number or an enumeration, whichever most of its values are."""
    kinds = {value: _kind_of(value) for value in {*readings.values}}
    kind = Counter(map(kinds.__getitem__, readings.values)).most_common(1)[0][0]
    states = {
        value: id_for(value) if kind == "word" else _SWITCH_STATES.get(value, value)
        for value, value_kind in kinds.items()
        if kind in (value_kind, "word")
    }
    description, device_class, unit = _SENSORS.get(sensor.rstrip("0123456789"), ("Sensor", "", ""))
    entity_id = f"{'binary_sensor' if kind == 'switch' else 'sensor'}.{id_for(sensor)}"
    data.add_entity(EntityInfo(entity_id, f"{description} {sensor}", guess_area(sensor), device_class, unit))
    for number, (time, value) in enumerate(zip(readings.times, readings.values, strict=True)):
        if value in states:
            data.add_event(time, entity_id, states[value])
        else:
            data.skipped["a value that its sensor cannot have"].append(readings.location(number))


def _kind_of(value: str) -> str:
    return "switch" if value in _SWITCH_STATES else "word" if parse_number(value) is None else "number"


def _add_labels(data: DataSet, events: list[Annotation], span: Period, names: Mapping[int, str], zone: tzinfo) -> None:
    """An annotation marks an activity's begin or end, or names each resident's task at that event."""
    labels = [*_labels_between_marks(data, events), *_labels_by_event(events, span[1])]
    for name, first, end in labels:
        activity = names.get(int(name), f"task {name}") if name.isdecimal() else _RESIDENT.sub("", name)
        data.add_label(activity, first.time, end, first.line.location)
    labelled = days_touched([(first.time, end) for _, first, end in labels], zone)
    data.reviewed += labelled & Periods([span])


def _labels_between_marks(data: DataSet, events: list[Annotation]) -> Iterator[tuple[str, Annotation, float]]:
    begun = dict[str, Annotation]()
    for event in events:
        if mark := _BOUNDARY.fullmatch(event.text):
            first = begun.pop(mark["activity"].lower(), None)
            if mark["edge"].lower() != "end":
                begun[mark["activity"].lower()] = event
                if first:
                    data.skipped["a begin with no end"].append(first.line.location)
            elif first:
                yield mark["activity"], first, event.time
            else:
                data.skipped["an end with no begin"].append(event.line.location)
    for first in begun.values():
        data.skipped["a begin with no end"].append(first.line.location)


def _labels_by_event(events: list[Annotation], end: float) -> Iterator[tuple[str, Annotation, float]]:
    """A resident's task lasts until an event names another task for that resident."""
    current = dict[str, tuple[str, Annotation]]()
    for event in events:
        if not _BOUNDARY.fullmatch(event.text):
            words = event.text.split()
            paired = len(words) % 2 == 0 and all(word.isdecimal() for word in words)
            for resident, task in zip(words[::2], words[1::2], strict=True) if paired else [("", event.text)]:
                if (previous := current.setdefault(resident, (task, event)))[0] != task:
                    yield *previous, event.time
                    current[resident] = task, event
    for last in current.values():
        yield *last, end
