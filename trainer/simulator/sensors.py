"""The simulated flat's sensors, and how they answer to what the residents do."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..files.entities import Entity
from ..files.times import iso
from ..periods import Period, Periods
from .routine import Deed

ENTITIES = [
    Entity("binary_sensor.bathroom_motion", "Bathroom motion", "Bathroom", "motion"),
    Entity("binary_sensor.toilet_flush", "Toilet flush", "Bathroom"),
    Entity("sensor.bathroom_humidity", "Bathroom humidity", "Bathroom", "humidity", "%"),
    Entity("binary_sensor.shower_door", "Shower door", "Bathroom", "door"),
    Entity("binary_sensor.bed", "Bed", "Bedroom", "occupancy"),
    Entity("binary_sensor.bedroom_motion", "Bedroom motion", "Bedroom", "motion"),
    Entity("binary_sensor.dining_chair", "Dining chair", "Dining room", "occupancy"),
    Entity("binary_sensor.front_door", "Front door", "Hallway", "door"),
    Entity("binary_sensor.hallway_motion", "Hallway motion", "Hallway", "motion"),
    Entity("event.doorbell", "Doorbell", "Hallway"),
    Entity("binary_sensor.fridge_door", "Fridge door", "Kitchen", "door"),
    Entity("binary_sensor.kitchen_motion", "Kitchen motion", "Kitchen", "motion"),
    Entity("light.kitchen", "Kitchen light", "Kitchen"),
    Entity("sensor.hob_power", "Hob power", "Kitchen", "power", "W"),
    Entity("binary_sensor.living_room_motion", "Living room motion", "Living room", "motion"),
    Entity("binary_sensor.sofa", "Sofa", "Living room", "occupancy"),
    Entity("media_player.tv", "TV", "Living room", "tv"),
    Entity("device_tracker.phone", "Phone"),
]
_ON_AND_OFF = {"media_player": ("playing", "off"), "device_tracker": ("not_home", "home")}
_MOTION_HOLD = 25
# What somebody does: the room, and the mean seconds between their movements.
_MOVEMENT = {
    "cooking": ("kitchen", 20),
    "showering": ("bathroom", 60),
    "toileting": ("bathroom", 30),
    "watching_tv": ("living_room", 400),
    "answering_door": ("hallway", 25),
    "sleeping": ("bedroom", 5000),
}


class Row(NamedTuple):
    time: float
    entity_id: str
    state: str


class Flat:
    def __init__(self, dice: random.Random) -> None:
        self._dice = dice
        self._on: dict[str, list[Period]] = defaultdict(list)
        self._showers: list[Period] = []
        self._rows: list[Row] = []

    def record(self, deeds: Iterable[Deed], start: float, end: float) -> list[Row]:
        """The history that these deeds leave, in order of time."""
        self._rows = [Row(start, "sensor.hob_power", "1.5"), Row(start, "event.doorbell", "unknown")]
        for deed in deeds:
            self._sense(deed)
        for entity in ENTITIES:
            if (domain := entity.entity_id.partition(".")[0]) not in ("sensor", "event"):
                on, off = _ON_AND_OFF.get(domain, ("on", "off"))
                self._rows.append(Row(start, entity.entity_id, off))
                for first, last in Periods(self._on[entity.entity_id]):
                    self._rows += [Row(first, entity.entity_id, on), Row(last, entity.entity_id, off)]
        self._rows += self._humidity(start, end)
        return sorted((row for row in self._rows if row.time < end), key=lambda row: row.time)

    def _sense(self, deed: Deed) -> None:
        what, start, end = deed
        if what in _MOVEMENT:
            self._move(*_MOVEMENT[what], start, end)
        match what:
            case "sleeping" | "eating":
                self._on[f"binary_sensor.{'bed' if what == 'sleeping' else 'dining_chair'}"].append((start + 2, end))
            case "watching_tv":
                self._on["media_player.tv"].append((start + 1, end))
                self._on["binary_sensor.sofa"].append((start + 4, end))
            case "toileting":
                self._touch("binary_sensor.toilet_flush", end - 8)
            case "showering":
                self._showers.append((start, end))
                self._touch("binary_sensor.shower_door", start + 5, end - 15)
            case "away":
                self._touch("binary_sensor.front_door", start, end - 3)
                self._touch("binary_sensor.hallway_motion", start - 8, end)
                self._on["device_tracker.phone"].append((start + self._dice.uniform(30, 240), end - 20))
            case "answering_door":
                self._rows.append(Row(start - 12, "event.doorbell", iso(start - 12)))
                self._on["binary_sensor.front_door"].append((start + 4, end - 4))
            case "cooking":
                self._cook(start, end)
            case "pottering":
                self._potter(start, end)

    def _cook(self, start: float, end: float) -> None:
        self._on["light.kitchen"].append((start, end + self._dice.uniform(0, 900)))
        self._touch("binary_sensor.fridge_door", *self._moments(start, end, 300))
        for minute in range(int(start) + self._dice.randrange(5, 30), int(end) - 25, 60):  # an induction hob pulses
            watts = self._dice.randrange(1500, 2000)
            self._rows += [Row(minute, "sensor.hob_power", str(watts)), Row(minute + 20, "sensor.hob_power", "1.5")]

    def _potter(self, start: float, end: float) -> None:
        while start < end:
            room = self._dice.choice(["kitchen", "living_room", "living_room", "bedroom", "hallway"])
            leaves = min(start + self._dice.uniform(30, 180 if room in ("kitchen", "hallway") else 900), end)
            self._move(room, 70, start, leaves)
            if room == "kitchen" and self._dice.random() < 0.4:
                self._touch("binary_sensor.fridge_door", start + 8)
            if room == "living_room" and self._dice.random() < 0.4:
                self._on["binary_sensor.sofa"].append((start + 5, leaves))
            start = leaves

    def _move(self, room: str, every: float, start: float, end: float) -> None:
        moments = [start, *self._moments(start, end, every), end - 3]
        self._on[f"binary_sensor.{room}_motion"] += [(moment, moment + _MOTION_HOLD) for moment in moments]

    def _touch(self, entity_id: str, *moments: float) -> None:
        self._on[entity_id] += [(moment, moment + self._dice.uniform(4, 12)) for moment in moments]

    def _moments(self, start: float, end: float, every: float) -> Iterator[float]:
        while (start := start + self._dice.expovariate(1 / every)) < end:
            yield start

    def _humidity(self, start: float, end: float) -> Iterator[Row]:
        showers, humidity, reported = Periods(self._showers), 48.0, None
        minutes = range(int(start), int(end), 60)
        for minute, wet in zip(minutes, showers.contains(minutes), strict=True):
            humidity += (92 - humidity) / 4 if wet else (48 - humidity) / 25 + self._dice.gauss(0, 0.15)
            if round(humidity) != reported:
                reported = round(humidity)
                yield Row(minute, "sensor.bathroom_humidity", str(reported))
