"""What homes are like, as read from YAML."""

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
from .checks import check_world

Range = tuple[float, float]
Weights = dict[str, float]


class Strict(DataClassDictMixin):
    class Config(BaseConfig):
        forbid_extra_keys = True


@dataclass(frozen=True)
class RoomKind(Strict):
    """`second` is the chance of a second one, `onto` what it opens onto, and `also_called` chances of other names."""

    chance: float = 1
    second: float = 0
    onto: Weights = field(default_factory=dict)
    also_called: Weights = field(default_factory=dict)


@dataclass(frozen=True)
class Life(Strict):
    """`wakes` is an hour. `outings` and `dozes` are how many a day, and the rest chances on a weekday.

    `pace` is how many times as long as others they take over the short things.
    """

    weight: float
    wakes: Range
    outings: Range
    naps: float
    works_out: float = 0
    works_in: float = 0
    dozes: float = 0
    pace: Range = (1, 1)


@dataclass(frozen=True)
class Usage(Strict):
    """How a deed uses a thing. `at` and `until` are shares of the deed; with no `until` a use lasts `seconds`.

    `first` is the chance that the deed opens with it, and `early` the seconds by which it comes before.
    One that is `attended` stops while the deed is interrupted.
    """

    chance: float = 1
    at: Range = (0, 1)
    until: Range | None = None
    times: Range = (1, 1)
    seconds: Range = (2, 14)
    first: float = 0
    early: float = 0
    attended: bool = False


@dataclass(frozen=True)
class DeedKind(Strict):
    """Something that people do. A place is a kind of room, and after a slash what they sit or lie on.

    `stirs` is the seconds between movements, `breaks` is per hour, and `roams` the minutes spent in each room.
    `private` closes doors, and `dark` puts the light out.
    """

    places: Weights
    activity: str = ""
    minutes: Range | None = None
    spread: float = 0.45
    stirs: float = 60
    private: bool = False
    dark: bool = False
    roams: Range | None = None
    breaks: Range | None = None
    broken_by: Weights = field(default_factory=dict)
    alongside: Weights = field(default_factory=dict)
    uses: dict[str, Usage] = field(default_factory=dict)


@dataclass(frozen=True)
class Kit(Strict):
    """`hold` is the seconds for which most of its motion sensors stay on."""

    weight: float
    residents: dict[int, float]
    fitted: dict[str, Range]
    hold: Range = (1, 5)
    neglect: Range = (0.15, 4)
    modern: bool = False


@dataclass(frozen=True)
class SensorKind(Strict):
    """Each of `rooms` gets `chance` times its family's fitting of these, up to `most`, and at times an `extra` one.

    With `each` there is one per resident. One notices a `share` of the uses of `thing`, in one of its `ways`.
    It is `frail` times as prone to faults as others, and `jumpy` times to firing for no reason.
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
class World(Strict):
    """`guests` and `holidays` are chances for a day, `pets` and `robots` for a home, and `sofa_beds` for a resident.

    `variety` scales how far one home's habits lie from the next one's.
    """

    guests: float
    sofa_beds: float
    holidays: float
    pets: float
    robots: float
    rooms: dict[str, RoomKind]
    lives: dict[str, Life]
    rituals: dict[str, Weights]
    pastimes: Weights
    deeds: dict[str, DeedKind]
    witnesses: dict[str, tuple[str, ...]]
    kits: dict[str, Kit]
    sensors: tuple[SensorKind, ...]
    faults: Weights
    variety: float = 1

    @property
    def activities(self) -> list[str]:
        return sorted({"away", *(deed.activity for deed in self.deeds.values() if deed.activity)})


def read_world(overlay: Path | None = None) -> World:
    """The built-in world. An overlay's deeds replace those of the same name, and its other keys replace the whole."""
    built_in = Path(__file__).with_name("world.yaml")
    try:
        fields, changes = _fields(built_in), _fields(overlay) if overlay else {}
        world = World.from_dict(fields | changes | {"deeds": fields["deeds"] | changes.get("deeds", {})})
        check_world(world)
    except (yaml.YAMLError, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        cause: BaseException = error
        while cause.__context__:  # the outer errors quote whole sections
            cause = cause.__context__
        said = textwrap.shorten(str(cause), 200)
        raise FileError(overlay or built_in, None, f"it does not describe a world ({said})") from error
    return world


def _fields(path: Path) -> Any:
    return _plain(yaml.constructor.SafeConstructor().construct_document(read_yaml(path)))


def _plain(value: Any, key: str = "") -> Any:
    """Letter case matters only in the names of sensors. A key with no value is left out."""
    if isinstance(value, dict):
        return {_plain(name): _plain(its, _plain(name)) for name, its in value.items() if its is not None}
    if isinstance(value, list):
        return [_plain(one) for one in value]
    if not isinstance(value, str) or key == "name":
        return value
    return id_for(value) if key == "activity" else key_of(value)
