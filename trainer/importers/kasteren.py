"""Van Kasteren's houses (University of Amsterdam): a line is `start end id`, for sensors and for activities alike."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, tzinfo
from pathlib import Path

from meanwhile.engine.activities import id_for
from meanwhile.engine.periods import Period, Periods
from meanwhile.engine.roles import Entity, guess_area

from ..files.labels import days_touched
from .data_set import DataSet, Row, lines_of, numbered_name

_TIME = r"(\d+-[a-z]{3}-\d{4}\s+\d+:\d+:\d+)"
_INTERVAL = re.compile(rf"{_TIME}[\s,;]+{_TIME}[\s,;]+(\d+)([\s,;].*)?", re.IGNORECASE)
_HEADER = re.compile(r"start time.*|[-\s]+", re.IGNORECASE)
_BRIEFEST = 0.5  # times are in whole seconds, so a brief use ends when it starts


def read_kasteren(
    sensors: Path, activities: Path, sensor_names: Path | None, activity_names: Path | None, zone: tzinfo
) -> DataSet:
    data = DataSet()
    names, uses = data.read_names(sensor_names), defaultdict[int, list[Period]](list)
    for number, start, end, place in _intervals(data, sensors, names, zone):
        if end < start:
            data.unused["a sensor event that ends before it starts"].append(place)
        else:
            uses[number].append((start, max(end, start + _BRIEFEST)))
    for number, periods in uses.items():
        name = names.get(number, f"Sensor {number}")
        slug = id_for(f"{name} {number}" if number in names else name)
        entity_id = data.add_entity(Entity(f"binary_sensor.{slug}", name, guess_area(slug)))
        for start, end in Periods(periods):
            data.rows += [Row(start, entity_id, "on"), Row(end, entity_id, "off")]

    names = data.read_names(activity_names)
    for number, start, end, place in list(_intervals(data, activities, names, zone)):
        data.add_label(names.get(number, f"activity {number}"), start, end, place)
    times = [row.time for row in data.rows] + [label[2] for label in data.labels]
    if data.rows:
        data.reviewed += days_touched([label[1:] for label in data.labels], zone) & Periods([(min(times), max(times))])
    return data


def _intervals(
    data: DataSet, path: Path, names: dict[int, str], zone: tzinfo
) -> Iterator[tuple[int, float, float, str]]:
    """Some copies list the names above the table. Those are added to `names`."""
    for line in lines_of(path):
        if found := _INTERVAL.fullmatch(line.text):
            try:
                start, end = (
                    datetime.strptime(text, "%d-%b-%Y %H:%M:%S").replace(tzinfo=zone).timestamp()
                    for text in found.group(1, 2)
                )
            except ValueError:
                data.unused["a time that cannot be read"].append(line.place)
            else:
                yield int(found[3]), start, end, line.place
        elif name := numbered_name(line.text):
            names.update(name | names)
        elif not _HEADER.fullmatch(line.text):
            data.unused["not a start, an end and an id"].append(line.place)
