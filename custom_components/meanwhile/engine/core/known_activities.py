"""The starter's activities, with all that the code knows about each. Thresholds are learned, and are in the model."""

from collections.abc import Set
from typing import NamedTuple

from .times import DAY, HOUR

MAX_PAUSE = 900


class ActivityTraits(NamedTuple):
    """The defaults are those of an activity that a user adds."""

    # Any one of these cues lets the starter sense the activity well, or roughly.
    strong_cues: Set[str] = frozenset()
    weak_cues: Set[str] = frozenset()
    # The sensor to recommend to a home that senses it badly.
    best_sensor: str = ""
    # Defaults in seconds: the longest pause, and how long a sure sign may match before it counts as stuck.
    max_pause: float = MAX_PAUSE
    longest_sign: float = 3 * HOUR
    # Not every household wants a private activity on its dashboards, so its entities start disabled.
    private: bool = False
    # Its weight in pre-training. Otherwise long activities would drown the short ones that most automations use.
    loss_weight: float = 0.35


def _occupancy(*rooms: str) -> set[str]:
    return {f"{role} in {room}" for role in ("motion", "presence") for room in rooms}


STARTER_ACTIVITIES = {
    "away": ActivityTraits(
        {"person"},
        {"front_door", "lock", "door in hallway", "motion in hallway"},
        "a person with a phone, or a contact on the front door",
        max_pause=0,
        longest_sign=60 * DAY,
        loss_weight=1,
    ),
    "cooking": ActivityTraits(
        {"hob", "cooker"},
        {"cooker_door", "fridge", "cupboard in kitchen", "air in kitchen", "fan in kitchen", *_occupancy("kitchen")},
        "a power meter on the hob or oven",
        loss_weight=1.5,
    ),
    "showering": ActivityTraits(
        {"shower", "shower_door", "humidity in bathroom", "water"},
        {"door in bathroom", *_occupancy("bathroom")},
        "a humidity sensor in the bathroom",
        loss_weight=1.5,
    ),
    "sleeping": ActivityTraits(
        {"bed", "presence in bedroom"},
        {"door in bedroom", "light in bedroom", *_occupancy("bedroom", "living_room"), "motion in hallway"},
        "a bed sensor",
        longest_sign=16 * HOUR,
        loss_weight=0.7,
    ),
    "toileting": ActivityTraits(
        {"toilet", "toilet_seat", *_occupancy("toilet")},
        {"door in toilet", "door in bathroom", *_occupancy("bathroom")},
        "a flush sensor",
        max_pause=0,
        private=True,
        loss_weight=2,
    ),
    "watching_tv": ActivityTraits(
        {"tv"},
        {"remote", "sofa", *_occupancy("living_room")},
        "the TV as a media player, or on a metering plug",
        longest_sign=12 * HOUR,
        loss_weight=0.8,
    ),
    "eating": ActivityTraits({"chair"}, _occupancy("dining_room"), "a sensor on a dining chair"),
    "washing_dishes": ActivityTraits({"dishwasher_door"}, {"tap in kitchen"}, "a contact on the dishwasher's door"),
    "grooming": ActivityTraits({"grooming"}, {"tap", "cupboard in bathroom"}, "an electric toothbrush that reports"),
    "dressing": ActivityTraits({"wardrobe"}, set(), "a contact on the wardrobe"),
    "working": ActivityTraits(
        {"computer", "chair in office"}, _occupancy("office"), "a metering plug on the computer", longest_sign=12 * HOUR
    ),
    "laundry": ActivityTraits({"laundry_door"}, {"motion in utility"}, "a contact on the washing machine's door"),
    "cleaning": ActivityTraits({"vacuum"}, set(), "a sensor on the vacuum cleaner"),
    "phone_call": ActivityTraits({"call"}, set(), "Android's phone state sensor; iOS has none"),
}
PRIVATE_ACTIVITIES = frozenset(activity for activity, traits in STARTER_ACTIVITIES.items() if traits.private)


def traits_of(activity: str) -> ActivityTraits:
    return STARTER_ACTIVITIES.get(activity, ActivityTraits())
