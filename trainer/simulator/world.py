"""The simulator's configuration, which describes what homes are like. The fields are the keys of `world.yaml`."""

import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from mashumaro import DataClassDictMixin
from mashumaro.config import BaseConfig

from meanwhile.engine.core.activities import id_for

from ..io.table import FileError
from ..io.yaml_file import key_of, read_yaml
from .validation import check_world

Range = tuple[float, float]
Weights = dict[str, float]


class StrictFields(DataClassDictMixin):
    """Refuses unknown keys."""

    class Config(BaseConfig):
        forbid_extra_keys = True


@dataclass(frozen=True)
class RoomType(StrictFields):
    """`chance` is the probability that a home has this room, and `second` that it has a second one.

    `onto` weighs the rooms that it opens onto. `also_called` has the probabilities of other names.
    """

    chance: float = 1
    second: float = 0
    onto: Weights = field(default_factory=dict)
    also_called: Weights = field(default_factory=dict)


@dataclass(frozen=True)
class Lifestyle(StrictFields):
    """`wakes` is an hour of the day. `outings` and `dozes` are counts a day.

    `naps`, `works_out` and `works_in` are probabilities for a weekday. `pace` scales the length of short actions.
    `sleeps` and `works_until` are hours: of a night's sleep, and from waking to the end of work or school.
    `phone` is the probability of having one. A `child` lives with adults, and a `minded` one is never at home alone.
    """

    weight: float
    wakes: Range
    outings: Range
    naps: float
    works_out: float = 0
    works_in: float = 0
    dozes: float = 0
    pace: Range = (1, 1)
    sleeps: Range | None = None
    works_until: Range = (7, 14)
    phone: float = 1
    child: bool = False
    minded: bool = False
    never: tuple[str, ...] = ()


@dataclass(frozen=True)
class ObjectUsage(StrictFields):
    """How an action uses an object, with probability `chance`.

    `at` and `until` are fractions of the action's length. Without `until`, a use lasts `seconds`.
    `first` is the probability that the action starts with a use. `early` moves each use earlier by that many seconds.
    An `attended` use stops while the action is interrupted. `forgotten` is the probability that it is left on after.
    """

    chance: float = 1
    at: Range = (0, 1)
    until: Range | None = None
    times: Range = (1, 1)
    seconds: Range = (2, 14)
    first: float = 0
    early: float = 0
    attended: bool = False
    forgotten: float = 0


@dataclass(frozen=True)
class ActionType(StrictFields):
    """Something that people do. A place is a room type, with an optional seat after a slash.

    `stirs` is the seconds between movements, `breaks` the interruptions per hour, and `roams` the minutes in each room.
    A `private` action closes doors, and a `dark` action turns the light off. `resembles` names an activity that sensors
    could mistake it for.
    """

    places: Weights
    activity: str = ""
    resembles: str = ""
    minutes: Range | None = None
    spread: float = 0.45
    stirs: float = 60
    private: bool = False
    dark: bool = False
    roams: Range | None = None
    breaks: Range | None = None
    broken_by: Weights = field(default_factory=dict)
    alongside: Weights = field(default_factory=dict)
    uses: dict[str, ObjectUsage] = field(default_factory=dict)


@dataclass(frozen=True)
class SensorSetup(StrictFields):
    """A style of equipping a home.

    `fitted` scales the number of sensors of each family, and `neglect` the probabilities of faults.
    `hold` is the seconds for which most motion sensors stay on.
    `rare_tv` is the probability that the household seldom has its TV on.
    """

    weight: float
    residents: dict[int, float]
    fitted: dict[str, Range]
    hold: Range = (1, 5)
    neglect: Range = (0.15, 4)
    modern: bool = False
    rare_tv: float = 0


@dataclass(frozen=True)
class SensorType(StrictFields):
    """Each of `rooms` gets on average `chance` times the family's `fitted` of these sensors, up to `most`.

    `extra` is the probability of one more. With `each`, there is one per resident who uses the object there, or else
    per resident with a phone.
    A sensor detects a `share` of the uses of the object `thing`. `ways` weighs its possible sensor models.
    `jumpy` scales the probabilities of false triggers, and `frail` those of other faults.
    """

    name: str
    role: str
    ways: Weights
    modern_ways: Weights = field(default_factory=dict)
    device_class: str = ""
    family: str = ""
    thing: str = ""
    rooms: tuple[str, ...] = ()
    chance: float = 1
    most: int = 1
    extra: float = 0
    each: bool = False
    share: Range = (1, 1)
    frail: float = 1
    jumpy: float = 1
    watts: Range = (100, 100)


@dataclass(frozen=True)
class World(StrictFields):
    """`guests` and `holidays` are probabilities per day, `pets` and `robots` per home, and `sofa_beds` per resident.

    `owners` is the probability that a home says whose each personal device is.
    `variety` scales how much habits differ between homes.
    """

    guests: float
    sofa_beds: float
    holidays: float
    pets: float
    robots: float
    owners: float
    rooms: dict[str, RoomType]
    lives: dict[str, Lifestyle]
    rituals: dict[str, Weights]
    pastimes: Weights
    deeds: dict[str, ActionType]
    witnesses: dict[str, tuple[str, ...]]
    kits: dict[str, SensorSetup]
    sensors: tuple[SensorType, ...]
    faults: Weights
    variety: float = 1

    @property
    def activities(self) -> list[str]:
        return sorted(
            {"away", "everyone_asleep", *(action.activity for action in self.deeds.values() if action.activity)}
        )


def read_world(overlay: Path | None = None) -> World:
    """Read the built-in world. An overlay's `deeds` replace those of the same name; other keys are replaced whole."""
    built_in = Path(__file__).with_name("world.yaml")
    try:
        fields, changes = _read_fields(built_in), _read_fields(overlay) if overlay else {}
        world = World.from_dict(fields | changes | {"deeds": fields["deeds"] | changes.get("deeds", {})})
        check_world(world)
    except (yaml.YAMLError, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        cause: BaseException = error
        while cause.__context__:  # the outer errors quote whole sections
            cause = cause.__context__
        message = textwrap.shorten(str(cause), 200)
        raise FileError(overlay or built_in, None, f"it does not describe a world ({message})") from error
    return world


def _read_fields(path: Path) -> Any:
    return _normalized(yaml.constructor.SafeConstructor().construct_document(read_yaml(path)))


def _normalized(value: Any, key: str = "") -> Any:
    """Normalize the letter case of everything but sensors' names, and drop keys with no value."""
    if isinstance(value, dict):
        return {
            _normalized(name): _normalized(item, _normalized(name)) for name, item in value.items() if item is not None
        }
    if isinstance(value, list):
        return [_normalized(item) for item in value]
    if not isinstance(value, str) or key == "name":
        return value
    return id_for(value) if key == "activity" else key_of(value)
