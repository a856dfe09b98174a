"""A week in a small home that the starter gets wrong, what its owner says about that, and what must follow.

It is plain data, so that the engine's tests and Home Assistant's can share it. The clock is UTC. The labels lie in the
first six days, and the checks on the seventh.
"""

import random
from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86400
START = datetime(2027, 1, 4, tzinfo=UTC).timestamp()
DAYS = 7
LAST_DAY, END = START + (DAYS - 1) * DAY, START + DAYS * DAY


class Entity(NamedTuple):
    """The first fields of the engine's EntityInfo."""

    entity_id: str
    name: str
    area: str
    device_class: str = ""
    unit: str = ""


class Row(NamedTuple):
    time: float
    entity_id: str
    state: str


KITCHEN, LIVING_ROOM, HALLWAY, BATHROOM, BEDROOM = (
    Entity(f"binary_sensor.{area.lower().replace(' ', '_')}_motion", f"{area} motion", area, "motion")
    for area in ("Kitchen", "Living room", "Hallway", "Bathroom", "Bedroom")
)
HOB = Entity("sensor.hob_power", "Hob power", "Kitchen", "power", "W")
FRIDGE = Entity("binary_sensor.fridge_door", "Fridge door", "Kitchen", "door")
CUPBOARD = Entity("binary_sensor.kitchen_cupboard", "Kitchen cupboard", "Kitchen", "door")
SOFA = Entity("binary_sensor.sofa", "Sofa", "Living room", "occupancy")
TV = Entity("media_player.tv", "TV", "Living room", "tv")
SPEAKER = Entity("media_player.speaker", "Speaker", "Living room", "speaker")
BED = Entity("binary_sensor.bed", "Bed", "Bedroom", "occupancy")
TREADMILL = Entity("sensor.plug_7_power", "Plug 7 power", "Living room", "power", "W")  # the starter has no cue for it
ENTITIES = KITCHEN, LIVING_ROOM, HALLWAY, BATHROOM, BEDROOM, HOB, FRIDGE, CUPBOARD, SOFA, TV, SPEAKER, BED, TREADMILL


class Week:
    """`occasions` has each day's (start, end) of "tea", "dinner" and so on. `thirsty` adds about four teas a day."""

    def __init__(self, seed=0, *, thirsty=False):
        self._rng, self._now, self._thirsty = random.Random(seed), START, thirsty
        self.rows = [Row(START, one.entity_id, "0.5" if one.unit else "off") for one in ENTITIES if one is not BED]
        self.rows.append(Row(START, BED.entity_id, "on"))
        self.occasions = defaultdict(list)
        for day in range(DAYS):
            self._live_day(START + day * DAY)
        self.rows.sort()

    def _live_day(self, midnight):
        def at(hour):
            return midnight + hour * HOUR + self._minutes(-20, 20)

        self._now = at(7)
        self._set(BED, "off")
        self._stay(BEDROOM, self._minutes(1, 3))
        self._stay(BATHROOM, self._minutes(4, 8))
        self._open(FRIDGE)
        self._stay(KITCHEN, self._minutes(1, 2))
        # The owner runs at any time of the morning, and the room's motion sensor sees no difference.
        self._potter_until(at(self._rng.uniform(8.5, 11)))
        self._use("run", TREADMILL, "600", "0.5", LIVING_ROOM, self._minutes(20, 35))
        self._potter_until(at(12.2))
        self._cook("lunch", self._minutes(10, 16))
        self._potter_until(at(13.7))
        self._nap()
        self._potter_until(at(16))
        self._make_tea()
        self._potter_until(at(17.1))
        self._use("music", SPEAKER, "playing", "off", LIVING_ROOM, self._minutes(20, 35))
        self._potter_until(at(18.7))
        self._cook("dinner", self._minutes(22, 40))
        self._potter_until(at(20.3))
        self._watch_tv()
        self._stay(BATHROOM, self._minutes(4, 8))
        self._stay(BEDROOM, self._minutes(1, 3))
        self._set(BED, "on")
        self.occasions["night"].append((self._now, midnight + DAY))

    def _cook(self, meal, seconds):
        self._stay(KITCHEN, self._minutes(0.2, 0.5))
        start = self._now
        for door in self._rng.sample([FRIDGE, FRIDGE, CUPBOARD], 3):
            self._open(door)
            self._stay(KITCHEN, self._minutes(0.3, 1))
        self._set(HOB, f"{self._rng.uniform(1400, 2200):.0f}")
        for _ in range(3):
            self._stay(KITCHEN, seconds / 3)
            self._open(self._rng.choice([FRIDGE, CUPBOARD]))
        self._set(HOB, "0.5")
        self.occasions[meal].append((start, self._now))

    def _make_tea(self):
        """The kettle stands on the hob."""
        self._stay(KITCHEN, self._minutes(0.2, 0.5))
        start = self._now
        self._set(HOB, f"{self._rng.uniform(1400, 2200):.0f}")
        self._stay(KITCHEN, self._minutes(1, 2))
        self._open(CUPBOARD)
        self._stay(KITCHEN, self._minutes(3, 5))
        self._set(HOB, "0.5")
        self._stay(KITCHEN, self._minutes(0.5, 1))
        self.occasions["tea"].append((start, self._now))

    def _nap(self):
        self._stay(LIVING_ROOM, self._minutes(0.5, 1))
        self._set(SOFA, "on")
        start, self._now = self._now, self._now + self._minutes(35, 60)
        self._set(SOFA, "off")
        self.occasions["nap"].append((start, self._now))

    def _watch_tv(self):
        """Afterwards the TV runs on, while the owner tidies the room."""
        self._stay(LIVING_ROOM, self._minutes(0.5, 1))
        self._set(TV, "playing")
        self._use("film", SOFA, "on", "off", LIVING_ROOM, self._minutes(70, 110), still=8 * MINUTE)
        start = self._now
        self._stay(LIVING_ROOM, self._minutes(20, 35))
        self._set(TV, "off")
        self.occasions["tidying"].append((start, self._now))

    def _use(self, occasion, entity, on, off, room, seconds, still=40):
        start = self._now
        self._set(entity, on)
        self._stay(room, seconds, still)
        self._set(entity, off)
        self.occasions[occasion].append((start, self._now))

    def _potter_until(self, end):
        if self._thirsty and end - self._now > 75 * MINUTE:
            self._potter(self._now + self._rng.uniform(15 * MINUTE, end - self._now - 30 * MINUTE))
            self._make_tea()
        self._potter(end)

    def _potter(self, end):
        while end - self._now > 2 * MINUTE:
            self._stay(LIVING_ROOM, min(self._minutes(15, 45), end - self._now))
            if end - self._now > 10 * MINUTE:
                self._stay(HALLWAY, self._minutes(0.1, 0.3))
                self._stay(self._rng.choice([BATHROOM, BEDROOM, KITCHEN]), self._minutes(0.5, 2))

    def _stay(self, room, seconds, still=40):
        """The room's motion sensor goes on and off. It rests for `still` seconds at most."""
        end = self._now + seconds
        while self._now < end - 2:
            self._set(room, "on")
            self._now = min(self._now + self._rng.uniform(30, 150), end - 1)
            self._set(room, "off")
            self._now += self._rng.uniform(5, still)
        self._now = end

    def _open(self, door):
        self._set(door, "on")
        self._now += self._rng.uniform(4, 15)
        self._set(door, "off")
        self._now += 1

    def _set(self, entity, state):
        self.rows.append(Row(round(self._now, 1), entity.entity_id, state))

    def _minutes(self, least, most):
        return MINUTE * self._rng.uniform(least, most)


class Said(NamedTuple):
    """The first fields of the engine's Label."""

    activity: str
    start: float
    end: float
    happened: bool


class Check(NamedTuple):
    """Whether the activity is to be active on an occasion of the last day, but for its first `grace` seconds."""

    activity: str
    start: float
    end: float
    active: bool
    grace: float

    def holds(self, stretches):
        """`stretches` are the (start, end) in which it was active."""
        start = self.start + self.grace
        share = sum(max(min(end, self.end) - max(begin, start), 0) for begin, end in stretches) / (self.end - start)
        return share >= 0.8 if self.active else share == 0


class Scene(NamedTuple):
    """The starter fails `mended` and passes `kept`. After the labels all must hold. `added` names a new activity."""

    labels: list[Said]
    mended: Check
    kept: list[Check]
    added: str | None = None


def scenes_of(week):
    def said(activity, occasion, days, *, happened):
        return [Said(activity, *week.occasions[occasion][day], happened) for day in days]

    def check(activity, occasion, *, active):
        """Noticing a start or an end may take a while. A false start gets no grace."""
        grace = 3 * MINUTE if active or (activity, occasion) == ("watching_tv", "tidying") else 0
        return Check(activity, *week.occasions[occasion][-1], active, grace)

    def new_activity(activity, name, occasion, others):
        kept = [check(activity, other, active=False) for other in others]
        labels = said(activity, occasion, (2, 3, 4, 5), happened=True)
        return Scene(labels, check(activity, occasion, active=True), kept, name)

    return {
        "tea": Scene(
            said("cooking", "tea", (3, 5), happened=False),
            check("cooking", "tea", active=False),
            [check("cooking", "lunch", active=True), check("cooking", "dinner", active=True)],
        ),
        "missed": Scene(
            said("sleeping", "nap", (3, 5), happened=True),
            check("sleeping", "nap", active=True),
            [check("sleeping", "film", active=False), check("sleeping", "night", active=True)],
        ),
        # Shortening a guess labels what is left of it, and denies the rest.
        "ended_late": Scene(
            said("watching_tv", "film", (3, 5), happened=True) + said("watching_tv", "tidying", (3, 5), happened=False),
            check("watching_tv", "tidying", active=False),
            [check("watching_tv", "film", active=True)],
        ),
        "new_activity": new_activity("listening_to_music", "Listening to music", "music", ("tea", "dinner", "film")),
        "no_cue": new_activity("running", "Running", "run", ("lunch", "music", "tidying")),
    }


WEEK = Week()
SCENES = scenes_of(WEEK)
