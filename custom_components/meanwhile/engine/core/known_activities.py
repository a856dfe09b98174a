"""The starter's activities and their fixed traits.

Thresholds are learned, so they are in the model file. The sensor to recommend for an activity is a text, so it is in
the integration's translations, as `best_sensor_<id>`.
"""

from collections.abc import Set
from typing import NamedTuple

from .times import DAY, HOUR

MAX_PAUSE = 900


class ActivityTraits(NamedTuple):
    """The defaults apply to an activity that a user adds."""

    # With any strong cue, the starter senses the activity well. With any weak cue, it senses it roughly.
    strong_cues: Set[str] = frozenset()
    weak_cues: Set[str] = frozenset()
    # Defaults in seconds: the longest pause, and how long a sure sign may match before it counts as stuck.
    max_pause: float = MAX_PAUSE
    longest_sign: float = 3 * HOUR
    # Not every household wants a private activity on its dashboards, so its entities start disabled.
    private: bool = False
    # Its strong cues say outright that it is over, so the starter does not sit out doubt about them.
    stops_at_once: bool = False
    # The loss weight in pre-training. Without it, long activities would dominate the short ones that automations use.
    loss_weight: float = 0.35


def _occupancy(*rooms: str) -> set[str]:
    return {f"{role} in {room}" for role in ("motion", "presence", "room") for room in rooms}


_SIGNS_OF_SLEEP = {
    *("door in bedroom", "light in bedroom", "motion in hallway", "focus", "sleep_confidence"),
    *_occupancy("bedroom", "living_room"),
}

STARTER_ACTIVITIES = {
    "away": ActivityTraits(
        strong_cues={"person"},
        weak_cues={"front_door", "lock", "door in hallway", "motion in hallway"},
        max_pause=0,
        longest_sign=60 * DAY,
        loss_weight=1,
    ),
    "cooking": ActivityTraits(
        strong_cues={"hob", "oven", "fan in kitchen"},
        weak_cues={
            "cooker",
            "mains",
            "cooker_door",
            "fridge",
            "cupboard in kitchen",
            "air in kitchen",
            *_occupancy("kitchen"),
        },
        loss_weight=1.5,
    ),
    "showering": ActivityTraits(
        strong_cues={"shower", "shower_door", "humidity in bathroom", "water"},
        weak_cues={"door in bathroom", *_occupancy("bathroom")},
        loss_weight=1.5,
    ),
    "sleeping": ActivityTraits(
        strong_cues={"bed", "presence in bedroom"},
        weak_cues=_SIGNS_OF_SLEEP,
        longest_sign=16 * HOUR,
        loss_weight=0.8,
    ),
    "everyone_asleep": ActivityTraits(
        strong_cues={"bed", "presence in bedroom"}, weak_cues=_SIGNS_OF_SLEEP, longest_sign=16 * HOUR, loss_weight=0.8
    ),
    "toileting": ActivityTraits(
        strong_cues={"toilet", "toilet_seat", *_occupancy("toilet")},
        weak_cues={"door in toilet", "door in bathroom", *_occupancy("bathroom")},
        max_pause=0,
        private=True,
        loss_weight=2,
    ),
    "watching_tv": ActivityTraits(
        strong_cues={"tv"},
        weak_cues={"remote", "sofa", *_occupancy("living_room")},
        longest_sign=12 * HOUR,
        stops_at_once=True,
        loss_weight=0.8,
    ),
    "eating": ActivityTraits(strong_cues={"chair"}, weak_cues=_occupancy("dining_room")),
    "washing_dishes": ActivityTraits(strong_cues={"dishwasher_door"}, weak_cues={"tap in kitchen"}),
    "grooming": ActivityTraits(strong_cues={"grooming"}, weak_cues={"tap", "cupboard in bathroom"}),
    "dressing": ActivityTraits(strong_cues={"wardrobe"}),
    "working": ActivityTraits(
        strong_cues={"computer", "chair in office"},
        weak_cues=_occupancy("office"),
        longest_sign=12 * HOUR,
        loss_weight=0.7,
    ),
    "laundry": ActivityTraits(strong_cues={"laundry_door"}, weak_cues={"laundry", "motion in utility"}),
    "cleaning": ActivityTraits(strong_cues={"vacuum"}),
    "phone_call": ActivityTraits(strong_cues={"call"}, stops_at_once=True, loss_weight=0.6),
}
PRIVATE_ACTIVITIES = frozenset(activity for activity, traits in STARTER_ACTIVITIES.items() if traits.private)


def traits_of(activity: str) -> ActivityTraits:
    return STARTER_ACTIVITIES.get(activity, ActivityTraits())
