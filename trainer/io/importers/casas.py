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
from .lines import TIME, Clock, Line, lines_of

# An item's sensor says ABSENT while the item is in use.
_SWITCH_STATES = {
    **dict.fromkeys(["on", "open", "absent", "start"], "on"),
    **dict.fromkeys(["off", "close", "closed", "present", "end", "stop"], "off"),
}
# A sensor's letters: what it is, its device class and its unit.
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
_BOUNDARY = re.compile(r"(.+?)[\s=_]+\"?(begin|start|end)\"?", re.IGNORECASE)
_RESIDENT = re.compile(r"^R\d+[._]", re.IGNORECASE)
_EVENT = re.compile(rf"({TIME}) (\S+) (\S+) ?(.*)")
_SENSOR_ID = re.compile(r"[A-Z]{1,4}\d{1,3}(-[A-Z])?", re.IGNORECASE)
_LINES_JUDGED = 5000


class Annotated(NamedTuple):
    time: float
    annotation: str
    line: Line


class Readings:
    """What one sensor said, and where. In columns, since there can be millions."""

    def __init__(self) -> None:
        self.times, self.line_numbers = array("d"), array("q")
        self.values, self.paths = list[str](), list[Path]()

    def add(self, time: float, value: str, line: Line) -> None:
        self.times.append(time)
        self.values.append(sys.intern(value))
        self.paths.append(line.path)
        self.line_numbers.append(line.number)

    def place(self, number: int) -> str:
        return Line(self.paths[number], self.line_numbers[number], "").place


def read_casas(paths: Sequence[Path], task_names: Path | None, zone: tzinfo) -> DataSet:
    data = DataSet()
    names = data.read_names(task_names)
    sensors = defaultdict[str, Readings](Readings)
    for path in paths:
        if cause := _why_foreign(path):
            data.unused[f"in a file of another format, {cause}"] += (line.place for line in lines_of(path))
            continue
        clock, times, annotated = Clock(path, zone), array("d"), dict[tuple[float, str], Line]()
        for line in lines_of(path):
            event = _EVENT.fullmatch(line.words)
            if not event or (time := clock.read(event[1], line)) is None:
                data.unused["not a date, a time, a sensor and a value"].append(line.place)
                continue
            times.append(time)
            sensors[event[2].upper()].add(time, event[3].lower(), line)
            if event[4]:
                annotated.setdefault((time, event[4]), line)  # once, though copies overlap
        if times:
            events = sorted((Annotated(*key, line) for key, line in annotated.items()), key=lambda one: one.time)
            _add_labels(data, events, (min(times), max(times)), names, zone)
    for sensor, readings in sensors.items():
        if id_for(sensor):
            _add_sensor(data, sensor, readings)
        else:
            data.unused["a sensor with no name"] += map(readings.place, range(len(readings.times)))
    return data


def _why_foreign(path: Path) -> str | None:
    """Any log has a time and then some words, so those words must look like CASAS's."""
    events = [event for line in islice(lines_of(path), _LINES_JUDGED) if (event := _EVENT.fullmatch(line.words))]
    if 2 * sum(_kind_of(event[3].lower()) == "word" for event in events) > len(events):
        return "where most values are neither numbers nor such as ON and OPEN"
    annotated = [event for event in events if event[4]]
    has_marks = any(_BOUNDARY.fullmatch(event[4]) for event in annotated)
    if not has_marks and 2 * sum(not _SENSOR_ID.fullmatch(event[2]) for event in annotated) > len(annotated):
        return (
            f"with no sensor such as M001 and no begin or end mark to show that '{annotated[0][4][:40]}' is an activity"
        )
    return None


def _add_sensor(data: DataSet, sensor: str, readings: Readings) -> None:
    """A sensor is a switch, a number or a set of words, by what it mostly says."""
    kinds = {value: _kind_of(value) for value in {*readings.values}}
    kind = Counter(map(kinds.__getitem__, readings.values)).most_common(1)[0][0]
    states = {
        value: id_for(value) if kind == "word" else _SWITCH_STATES.get(value, value)
        for value, its_kind in kinds.items()
        if kind in (its_kind, "word")
    }
    what, device_class, unit = _SENSORS.get(sensor.rstrip("0123456789"), ("Sensor", "", ""))
    entity_id = f"{'binary_sensor' if kind == 'switch' else 'sensor'}.{id_for(sensor)}"
    data.add_entity(EntityInfo(entity_id, f"{what} {sensor}", guess_area(sensor), device_class, unit))
    for number, (time, value) in enumerate(zip(readings.times, readings.values, strict=True)):
        if value in states:
            data.add_event(time, entity_id, states[value])
        else:
            data.unused["a value that its sensor cannot have"].append(readings.place(number))


def _kind_of(value: str) -> str:
    return "switch" if value in _SWITCH_STATES else "word" if parse_number(value) is None else "number"


def _add_labels(data: DataSet, events: list[Annotated], span: Period, names: Mapping[int, str], zone: tzinfo) -> None:
    """An annotation marks where an activity begins or ends, or says what each resident is at during its event."""
    labels = [*_between_marks(data, events), *_by_event(events, span[1])]
    for name, first, end in labels:
        plain = names.get(int(name), f"task {name}") if name.isdecimal() else _RESIDENT.sub("", name)
        data.add_label(plain, first.time, end, first.line.place)
    labelled = days_touched([(first.time, end) for _, first, end in labels], zone)
    data.reviewed += labelled & Periods([span])


def _between_marks(data: DataSet, events: list[Annotated]) -> Iterator[tuple[str, Annotated, float]]:
    begun = dict[str, Annotated]()
    for event in events:
        if mark := _BOUNDARY.fullmatch(event.annotation):
            first = begun.pop(mark[1].lower(), None)
            if mark[2].lower() != "end":
                begun[mark[1].lower()] = event
                if first:
                    data.unused["a begin with no end"].append(first.line.place)
            elif first:
                yield mark[1], first, event.time
            else:
                data.unused["an end with no begin"].append(event.line.place)
    for first in begun.values():
        data.unused["a begin with no end"].append(first.line.place)


def _by_event(events: list[Annotated], end: float) -> Iterator[tuple[str, Annotated, float]]:
    """A resident stays at a task until an event shows them at another."""
    doing = dict[str, tuple[str, Annotated]]()
    for event in events:
        if not _BOUNDARY.fullmatch(event.annotation):
            words = event.annotation.split()
            paired = len(words) % 2 == 0 and all(word.isdecimal() for word in words)
            for resident, task in zip(words[::2], words[1::2], strict=True) if paired else [("", event.annotation)]:
                if (earlier := doing.setdefault(resident, (task, event)))[0] != task:
                    yield *earlier, event.time
                    doing[resident] = task, event
    for last in doing.values():
        yield *last, end
