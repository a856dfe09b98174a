"""Activities, and the rules for their ids."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from mashumaro import DataClassDictMixin
from slugify import slugify

from . import limits
from .errors import MeanwhileError
from .known_activities import MAX_PAUSE, traits_of
from .times import DAY

REVIEWED = "reviewed"
_RESERVED = {REVIEWED, "concurrent_activities", "interleaved_activities", "timeline", "labels"}
_ID = re.compile(r"[a-z0-9]+(_[a-z0-9]+)*")
_LONGEST_ID = 64


@dataclass(frozen=True)
class Activity(DataClassDictMixin):
    """`on`, `off`, `to_start` and `to_stop` are the decoder's parameters for this activity.

    It starts on a probability above `on` and stops on one below `off`, once `to_start` or `to_stop` of evidence has
    accumulated (see `decoding.hysteresis`). `areas` are where it usually happens. `max_pause` and `usual_stretch` are
    in seconds.
    """

    id: str
    name: str
    max_pause: float = MAX_PAUSE
    on: float = 0.6
    off: float = 0.3
    areas: tuple[str, ...] = ()
    usual_stretch: float = 300
    to_start: float = 4
    to_stop: float = 15

    def __post_init__(self) -> None:
        check_id(self.id)
        durations_valid = (
            all(0 <= one <= DAY for one in (self.max_pause, self.to_start, self.to_stop)) and self.usual_stretch > 0
        )
        if not (durations_valid and 0 < self.off <= self.on < 1):
            raise MeanwhileError(f"the settings of the activity '{self.id}' are out of range")


def check_id(activity_id: str) -> None:
    if activity_id in _RESERVED or activity_id.endswith("_confidence"):
        raise MeanwhileError(f"'{activity_id}' cannot be an activity, because Meanwhile uses that name itself")
    if not _ID.fullmatch(activity_id) or len(activity_id) > _LONGEST_ID:
        raise MeanwhileError(f"an activity's name needs 1 to {_LONGEST_ID} letters or digits")


def id_for(name: str) -> str:
    """'Watching TV' is `watching_tv`. Other scripts are transliterated, as in Home Assistant's entity ids."""
    return slugify(name, separator="_")


def name_for(activity_id: str) -> str:
    return re.sub(r"\b[Tt]v\b", "TV", activity_id.replace("_", " ").capitalize())


def name_as_typed(typed: str) -> str:
    """The display name for what a user typed. If that is an id, it is turned into words."""
    return name_for(id_for(typed)) if typed.lower() == id_for(typed) else " ".join(typed.split())


def name_of_new(typed: str, existing: Collection[str]) -> str:
    """The display name of a new activity. Raises if it cannot be added to the `existing` ids."""
    check_id(activity := id_for(typed))
    if activity in existing:
        raise MeanwhileError("there is an activity of that name already")
    limits.check_count("activities", len(existing) + 1, limits.ACTIVITIES)
    return name_as_typed(typed)


def default_max_pause(activity_id: str) -> float:
    return traits_of(activity_id).max_pause
