"""Scenes with modern devices, scripted change by change. They are independent of the simulator."""

import csv
from datetime import UTC, datetime

import pytest

from meanwhile.engine.core.csv_text import iso
from meanwhile.trainer.io.output import write_csv

MIDNIGHT = datetime(2027, 2, 9, tzinfo=UTC).timestamp()
FLAT = {
    "binary_sensor.kitchen_motion": ("Kitchen motion", "Kitchen", "motion", "", "off"),
    "sensor.hob_power": ("Hob power", "Kitchen", "power", "W", "1.2"),
    "light.kitchen": ("Kitchen", "Kitchen", "", "", "off"),
    "binary_sensor.living_room_presence": ("Living room presence", "Living room", "occupancy", "", "off"),
    "media_player.tv": ("TV", "Living room", "tv", "", "off"),
    "binary_sensor.bathroom_motion": ("Bathroom motion", "Bathroom", "motion", "", "off"),
    "sensor.bathroom_humidity": ("Bathroom humidity", "Bathroom", "humidity", "%", "52"),
    "binary_sensor.bedroom_presence": ("Bedroom presence", "Bedroom", "occupancy", "", "off"),
    "binary_sensor.hallway_motion": ("Hallway motion", "Hallway", "motion", "", "off"),
    "binary_sensor.front_door": ("Front door", "Hallway", "door", "", "off"),
    "person.resident": ("Resident", "", "", "", "home"),
}


def seconds(clock):
    """Seconds since midnight, from '18:30' or '18:30:15'. Hours past 24 are on the next day."""
    if not isinstance(clock, str):
        return clock
    return sum(int(part) * unit for part, unit in zip(clock.split(":"), (3600, 60, 1), strict=False))


class Scene:
    """A flat whose history begins at noon."""

    def __init__(self, meanwhile, folder):
        self._meanwhile, self._folder = meanwhile, folder
        self.entities, self.rows = dict(FLAT), []
        self._owners = {}

    def add(self, entity_id, area, device_class="", unit="", rest="off", person=""):
        self._owners[entity_id] = person
        self.entities[entity_id] = (entity_id.partition(".")[2].replace("_", " "), area, device_class, unit, rest)

    def set(self, entity_id, state, at, by_automation=False):
        self.rows.append((entity_id, state, seconds(at), "true" if by_automation else ""))

    def hold(self, entity_id, start, end, state="on"):
        self.set(entity_id, state, start)
        self.set(entity_id, self.entities[entity_id][-1], end)

    def be_in(self, room, start, end):
        """A presence radar stays on. A motion sensor goes off now and then, and 30 s after the end."""
        if (radar := f"binary_sensor.{room}_presence") in self.entities:
            self.hold(radar, start, seconds(end) + 15)
            return
        for time in range(seconds(start), seconds(end), 110):
            self.hold(f"binary_sensor.{room}_motion", time, min(time + 95, seconds(end) + 30))

    def walk(self, *stops):
        """`stops` alternates times and rooms. Each move passes the hallway's motion sensor."""
        for start, room, end in zip(stops[::2], stops[1::2], stops[2::2], strict=False):
            self.hold("binary_sensor.hallway_motion", seconds(start) - 3, seconds(start) + 27)
            self.be_in(room, start, end)

    def pulse_hob(self, start, end, watts="1800"):
        for time in range(seconds(start), seconds(end), 60):
            self.hold("sensor.hob_power", time, time + 20, watts)

    def recognize(self, until, *options, view="live", described=True):
        """Each activity's stretches, in seconds of the day."""
        history, entities, out = (self._folder / f"{name}.csv" for name in ("history", "entities", "timeline"))
        rows = [(entity_id, fields[-1], seconds("12:00"), "") for entity_id, fields in self.entities.items()]
        rows += sorted(self.rows, key=lambda row: row[2])
        header = ["entity_id", "state", "last_changed", "by_automation"]
        write_csv(history, header, ((one, state, iso(MIDNIGHT + at), why) for one, state, at, why in rows))
        header = ["entity_id", "name", "area", "device_class", "unit", "person"]
        described_rows = ((one, *fields[:-1], self._owners.get(one, "")) for one, fields in self.entities.items())
        write_csv(entities, header, described_rows)
        options = [*options, "--entities", entities] if described else options
        end = iso(MIDNIGHT + seconds(until))
        self.result = self._meanwhile(
            "recognize",
            "--history",
            history,
            "--time-zone",
            "UTC",
            "--until",
            end,
            "--view",
            view,
            "--out",
            out,
            *options,
        )
        assert self.result.exit_code == 0, self.result.output
        stretches = Stretches()
        for row in csv.DictReader(out.read_text().splitlines()):
            if row["state"] == "active":
                times = (datetime.fromisoformat(row[key]).timestamp() - MIDNIGHT for key in ("start", "end"))
                stretches[row["activity"]] = [*stretches[row["activity"]], tuple(times)]
        return stretches


class Stretches(dict):
    def __missing__(self, activity):
        return []

    def is_one(self, activity, start, end, early=60, late=60, lingering=180):
        """Whether the activity has exactly one stretch, with about this start and end. Tolerances are in seconds."""
        wanted = (seconds(start) - early, seconds(start) + late), (seconds(end) - 90, seconds(end) + lingering)
        return len(self[activity]) == 1 and all(
            low <= time <= high for time, (low, high) in zip(self[activity][0], wanted, strict=True)
        )


@pytest.fixture
def scene(meanwhile, tmp_path):
    return Scene(meanwhile, tmp_path)
