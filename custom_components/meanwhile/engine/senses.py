"""Which of the starter's activities a home can sense, and which one sensor would help."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from .inputs import Input
from .streams import Streams


class Sense(StrEnum):
    WELL = "well"
    ROUGHLY = "roughly"
    NOT = "not"


class Needs(NamedTuple):
    """Any one cue will do. `helper` is the one sensor that would help most."""

    helper: str
    well: set[str]
    roughly: set[str]


def _bodies(*rooms: str) -> set[str]:
    return {f"{role} in {room}" for role in ("motion", "presence") for room in rooms}


_NEEDS = {
    "away": Needs(
        "a person with a phone, or a contact on the front door",
        {"person"},
        {"front_door", "lock", "door in hallway", "motion in hallway"},
    ),
    "cooking": Needs(
        "a power meter on the hob or oven",
        {"hob", "cooker"},
        {"cooker_door", "fridge", "cupboard in kitchen", "air in kitchen", "fan in kitchen", *_bodies("kitchen")},
    ),
    "showering": Needs(
        "a humidity sensor in the bathroom",
        {"shower", "shower_door", "humidity in bathroom", "water"},
        {"door in bathroom", *_bodies("bathroom")},
    ),
    "sleeping": Needs(
        "a bed sensor",
        {"bed", "presence in bedroom"},
        {"door in bedroom", "light in bedroom", *_bodies("bedroom", "living_room"), "motion in hallway"},
    ),
    "toileting": Needs(
        "a flush sensor",
        {"toilet", "toilet_seat", *_bodies("toilet")},
        {"door in toilet", "door in bathroom", *_bodies("bathroom")},
    ),
    "watching_tv": Needs(
        "the TV as a media player, or on a metering plug", {"tv"}, {"remote", "sofa", *_bodies("living_room")}
    ),
    "eating": Needs("a sensor on a dining chair", {"chair"}, _bodies("dining_room")),
    "washing_dishes": Needs("a contact on the dishwasher's door", {"dishwasher_door"}, {"tap in kitchen"}),
    "grooming": Needs("an electric toothbrush that reports", {"grooming"}, {"tap", "cupboard in bathroom"}),
    "dressing": Needs("a contact on the wardrobe", {"wardrobe"}, set()),
    "working": Needs("a metering plug on the computer", {"computer", "chair in office"}, _bodies("office")),
    "laundry": Needs("a contact on the washing machine's door", {"laundry_door"}, {"motion in utility"}),
    "cleaning": Needs("a sensor on the vacuum cleaner", {"vacuum"}, set()),
    "phone_call": Needs("Android's phone state sensor; iOS has none", {"call"}, set()),
}
STARTER_ACTIVITIES = tuple(_NEEDS)


def helper_for(activity: str) -> str:
    return _NEEDS[activity].helper


def senses(inputs: Sequence[Input]) -> dict[str, Sense]:
    cues = {*Streams(inputs).cues} if inputs else set()
    return {
        activity: Sense.WELL if cues & well else Sense.ROUGHLY if cues & roughly else Sense.NOT
        for activity, (_, well, roughly) in _NEEDS.items()
    }
