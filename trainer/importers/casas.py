"""CASAS (Washington State University): a line is `date time sensor value`, and perhaps an annotation."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, tzinfo
from pathlib import Path

from meanwhile.engine.activities import id_for
from meanwhile.engine.inputs import number_in
from meanwhile.engine.roles import guess_area

from ..files.entities import Entity
from ..files.labels import days_touched
from ..periods import Periods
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
            events.append((time, annotation, line))
        if events:
            _add_labels(data, sorted(events, key=lambda event: event[0]), names, zone)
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


def _add_labels(data: DataSet, events: list[tuple[float, list[str], Line]], names: Mapping[int, str], zone: tzinfo) -> None:
    """An annotation marks where an activity begins or ends, or says what each resident is at during this event."""
    before, begun, doing = len(data.labels), dict[str, tuple[float, Line]](), dict[str, tuple[str, float, Line]]()

    def add(name: str, start: float, line: Line, end: float) -> None:
        name = names.get(int(name), f"task {name}") if name.isdecimal() else _RESIDENT.sub("", name)
        data.add_label(name, start, end, line.place)

    for time, words, line in events:
        if boundary := _BOUNDARY.fullmatch(" ".join(words)):
            name, opened = boundary[1], begun.pop(boundary[1].lower(), None)
            if boundary[2].lower() != "end":
                begun[name.lower()] = time, line
                if opened:
                    data.unused["a begin with no end"].append(opened[1].place)
            elif opened:
                add(name, *opened, time)
            else:
                data.unused["an end with no begin"].append(line.place)
        elif words:
            paired = len(words) % 2 == 0 and all(word.isdecimal() for word in words)
            for resident, task in zip(words[::2], words[1::2], strict=True) if paired else [("", " ".join(words))]:
                if (earlier := doing.setdefault(resident, (task, time, line)))[0] != task:
                    add(*earlier, time)
                    doing[resident] = task, time, line
    for last in doing.values():
        add(*last, events[-1][0])
    for _, line in begun.values():
        data.unused["a begin with no end"].append(line.place)
    labelled = days_touched([label[1:] for label in data.labels[before:]], zone)
    data.reviewed += labelled & Periods([(events[0][0], events[-1][0])])
