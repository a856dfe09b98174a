"""CASAS (Washington State University): a line is `date time sensor value`, and perhaps an annotation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

from meanwhile.engine.activities import id_for
from meanwhile.engine.inputs import number_in
from meanwhile.engine.periods import Periods
from meanwhile.engine.roles import Entity, guess_area

from ..files.labels import days_touched
from .data_set import DataSet, Line, Row, lines_of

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
_YEARS = range(1990, 2200)


class Annotated(NamedTuple):
    time: float
    annotation: str
    line: Line


def read_casas(paths: Sequence[Path], task_names: Path | None, zone: tzinfo) -> DataSet:
    data = DataSet()
    names = data.read_names(task_names)
    values: dict[str, list[tuple[float, str, Line]]] = defaultdict(list)
    for path in paths:
        events = []
        for line in lines_of(path):
            try:
                day, clock, sensor, value, *annotation = line.text.replace(",", " ").split()
                moment = datetime.fromisoformat(f"{day} {clock}")
                if moment.year not in _YEARS or not id_for(sensor):
                    raise ValueError(line)
            except ValueError:
                data.unused["not a date, a time, a sensor and a value"].append(line.place)
                continue
            time = moment.replace(tzinfo=moment.tzinfo or zone).timestamp()
            values[sensor.upper()].append((time, value.lower(), line))
            events.append(Annotated(time, " ".join(annotation), line))
        if events:
            _add_labels(data, sorted(events, key=lambda event: event.time), names, zone)
    for sensor, readings in values.items():
        _add_sensor(data, sensor, readings)
    return data


def _add_sensor(data: DataSet, sensor: str, readings: list[tuple[float, str, Line]]) -> None:
    """A sensor is a switch, a number or a set of words, by what it mostly says."""
    kinds = ["switch" if v in _SWITCH_STATES else "word" if number_in(v) is None else "number" for _, v, _ in readings]
    kind = Counter(kinds).most_common(1)[0][0]
    what, device_class, unit = _SENSORS.get(sensor.rstrip("0123456789"), ("Sensor", "", ""))
    entity_id = f"{'binary_sensor' if kind == 'switch' else 'sensor'}.{id_for(sensor)}"
    data.add_entity(Entity(entity_id, f"{what} {sensor}", guess_area(sensor), device_class, unit))
    for (time, value, line), its_kind in zip(readings, kinds, strict=True):
        if its_kind != kind and kind != "word":
            data.unused["a value that its sensor cannot have"].append(line.place)
        else:
            state = _SWITCH_STATES[value] if kind == "switch" else value if kind == "number" else id_for(value)
            data.rows.append(Row(time, entity_id, state))


def _add_labels(data: DataSet, events: list[Annotated], names: Mapping[int, str], zone: tzinfo) -> None:
    """An annotation marks where an activity begins or ends, or says what each resident is at during its event."""
    labels = [*_between_marks(data, events), *_by_event(events)]
    for name, first, end in labels:
        plain = names.get(int(name), f"task {name}") if name.isdecimal() else _RESIDENT.sub("", name)
        data.add_label(plain, first.time, end, first.line.place)
    labelled = days_touched([(first.time, end) for _, first, end in labels], zone)
    data.reviewed += labelled & Periods([(events[0].time, events[-1].time)])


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


def _by_event(events: list[Annotated]) -> Iterator[tuple[str, Annotated, float]]:
    """A resident stays at a task until an event shows them at another."""
    doing = dict[str, tuple[str, Annotated]]()
    for event in events:
        if (words := event.annotation.split()) and not _BOUNDARY.fullmatch(event.annotation):
            paired = len(words) % 2 == 0 and all(word.isdecimal() for word in words)
            for resident, task in zip(words[::2], words[1::2], strict=True) if paired else [("", event.annotation)]:
                if (earlier := doing.setdefault(resident, (task, event)))[0] != task:
                    yield *earlier, event.time
                    doing[resident] = task, event
    for last in doing.values():
        yield *last, events[-1].time
