"""Van Kasteren's houses (University of Amsterdam): a line is `start end id`, for sensors and for activities alike."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import tzinfo
from pathlib import Path

from meanwhile.engine.core.activities import id_for
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.inputs.roles import EntityInfo, guess_area

from ..days import days_touched
from .data_set import DataSet
from .lines import TIME, LineTimeParser, lines_of, numbered_name, whole_number

_INTERVAL = re.compile(rf"({TIME}) ({TIME}) (\S+)( .*)?")
_HEADER = re.compile(r"start time.*|[-\s]+", re.IGNORECASE)
_MIN_USE_S = 0.5  # times are in whole seconds, so a brief use ends when it starts


def read_kasteren(
    sensors: Path, activities: Path, sensor_names: Path | None, activity_names: Path | None, zone: tzinfo
) -> DataSet:
    data = DataSet()
    names, uses = data.read_names(sensor_names), defaultdict[int, list[Period]](list)
    for number, start, end, location in _intervals(data, sensors, names, zone):
        if end < start:
            data.skipped["a sensor event that ends before it starts"].append(location)
        else:
            uses[number].append((start, max(end, start + _MIN_USE_S)))
    for number, periods in uses.items():
        name = names.get(number, f"Sensor {number}")
        slug = id_for(f"{name} {number}" if number in names else name)
        entity_id = data.add_entity(EntityInfo(f"binary_sensor.{slug}", name, guess_area(slug)))
        for start, end in Periods(periods):
            data.add_event(start, entity_id, "on")
            data.add_event(end, entity_id, "off")

    names = data.read_names(activity_names)
    for number, start, end, location in list(_intervals(data, activities, names, zone)):
        data.add_label(names.get(number, f"activity {number}"), start, end, location)
    times = [*data.times, *(label.end for label in data.labels)]
    if data.times:
        data.reviewed += days_touched([(label.start, label.end) for label in data.labels], zone) & Periods(
            [(min(times), max(times))]
        )
    return data


def _intervals(
    data: DataSet, path: Path, names: dict[int, str], zone: tzinfo
) -> Iterator[tuple[int, float, float, str]]:
    """Yield (id, start, end, location). Some copies list names above the table, and those are added to `names`."""
    time_parser = LineTimeParser(path, zone)
    for line in lines_of(path):
        found = _INTERVAL.fullmatch(line.words)
        if found and (number := whole_number(found[3])) is not None:
            start, end = time_parser.parse(found[1], line), time_parser.parse(found[2], line)
            if start is None or end is None:
                data.skipped["a time that cannot be read"].append(line.location)
            else:
                yield number, start, end, line.location
        elif not found and (name := numbered_name(line)):
            names.update({key: text for key, text in name.items() if key not in names})
        elif not _HEADER.fullmatch(line.words):
            data.skipped["not a start, an end and an id"].append(line.location)
