"""ARAS (Boğaziçi University): a file a day, a line a second, with 20 sensors and then each resident's activity."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, tzinfo
from pathlib import Path

from meanwhile.engine.core.activities import id_for
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.roles import EntityInfo, guess_area

from ..table import FileError
from .data_set import DataSet
from .lines import lines_of, numbered_name, whole_number

_SENSORS, _RESIDENTS = 20, 2
_SENSOR_LINE = re.compile(r"(\d+)\s+([A-Za-z]{2}\d)\s+(.+)")


def read_aras(paths: Sequence[Path], readme: Path | None, first_day: datetime, zone: tzinfo) -> DataSet:
    data = DataSet()
    sensor_names, activity_names = _read_readme(readme)
    entity_ids = []
    for column in range(1, _SENSORS + 1):
        name = sensor_names.get(column, f"Sensor {column}")
        # Without a device class, a binary sensor with "Temperature" in its name would be taken for a thermometer.
        entity = EntityInfo(f"binary_sensor.{id_for(name)}", name, guess_area(name), "occupancy")
        entity_ids.append(data.add_entity(entity))
    states: list[int | None] = [None] * _SENSORS
    for day, path in _files_by_day(paths):
        midnight = (first_day + timedelta(days=day - 1)).replace(tzinfo=zone).timestamp()
        current: list[tuple[int | None, int]] = [(None, 0)] * _RESIDENTS
        for second, cells in _changes(data, path):
            for column, cell in enumerate(cells[:_SENSORS]):
                if cell != states[column]:
                    states[column] = cell
                    data.add_event(midnight + second, entity_ids[column], "on" if cell else "off")
            for resident, activity in enumerate(cells[_SENSORS:] or [None] * _RESIDENTS):
                previous, since = current[resident]
                if activity != previous:
                    current[resident] = activity, second
                    if previous is not None:
                        name = activity_names.get(previous, f"activity {previous}")
                        data.add_label(name, midnight + since, midnight + second, f"{path.name}, second {since}")
            if not cells:
                data.reviewed.append((midnight, midnight + second))
    return data


def _files_by_day(paths: Sequence[Path]) -> list[tuple[int, Path]]:
    days = dict[int, Path]()
    for path in paths:
        if not (found := re.search(r"day\D?(\d{1,4})\b", path.stem, re.IGNORECASE)):
            raise FileError(path, None, "its name does not give its day; ARAS files are called DAY_1.txt and so on")
        if days.setdefault(int(found[1]), path) != path:
            raise FileError(path, None, f"day {found[1]} is given twice; import one house at a time")
    return sorted(days.items())


def _changes(data: DataSet, path: Path) -> Iterator[tuple[int, Sequence[int | None]]]:
    """Yield (second, cells) for each second that differs from the one before, and last (end, [])."""
    previous_text, second = "", 0
    for line in lines_of(path):
        if second >= DAY:
            data.skipped["past the end of its day"].append(line.location)
            continue
        if line.text != previous_text:
            cells = [whole_number(word) for word in line.words.split()]
            if len(cells) != _SENSORS + _RESIDENTS or None in cells or not {*cells[:_SENSORS]} <= {0, 1}:
                data.skipped["not 20 sensors and 2 activities"].append(line.location)
                second += 0 in cells  # a damaged second still lasts one, but a title or a header does not
                continue
            previous_text = line.text
            yield second, cells
        second += 1
    if second:
        yield second, []


def _read_readme(readme: Path | None) -> tuple[dict[int, str], dict[int, str]]:
    """The names of the sensors and of the activities, from a house's README. A sensor's name is its place and id."""
    sensors, activities = dict[int, str](), dict[int, str]()
    for line in lines_of(readme) if readme else ():
        if found := _SENSOR_LINE.fullmatch(line.text):
            room = re.split(r"\s*\t\s*|\s{2,}", found[3])[-1].partition(" (")[0]
            sensors[int(found[1])] = f"{room} {found[2]}"
        else:
            activities |= numbered_name(line)
    return sensors, activities
