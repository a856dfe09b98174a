"""Cues: the kinds of input that the starter knows. A cue is a role, for some roles together with a kind of area."""

from .roles import area_kind

_ROOMS_OF_ROLE = {
    "motion": "kitchen bathroom toilet bedroom dining_room living_room office hallway utility outside",
    "presence": "kitchen bathroom toilet bedroom dining_room living_room office",
    "room": "kitchen bathroom toilet bedroom dining_room living_room office",
    "door": "bathroom toilet bedroom hallway",
    "light": "kitchen bathroom bedroom living_room office",
    "cupboard": "kitchen bathroom",
    "chair": "living_room office",
    "tap": "kitchen",
    "fan": "kitchen bathroom",
    "humidity": "kitchen bathroom",
    "air": "kitchen",
}
_ROLES_ANYWHERE = (
    *("motion", "presence", "person", "front_door", "lock", "doorbell", "door", "window", "button", "light"),
    *("bed", "sofa", "chair", "wardrobe", "cupboard", "toilet", "toilet_seat", "shower", "shower_door", "tap", "water"),
    *("grooming", "hob", "cooker", "cooker_door", "kettle", "fridge", "dishwasher", "dishwasher_door", "laundry"),
    *("laundry_door", "vacuum", "robot", "tv", "remote", "speaker", "computer", "call"),
    *("room", "oven", "mains", "charging", "focus", "sleep_confidence"),
)
CUES = (*_ROLES_ANYWHERE, *(f"{role} in {room}" for role, rooms in _ROOMS_OF_ROLE.items() for room in rooms.split()))

# Only for these cues is being off informative. Any other input has no effect until it changes.
TELLING_AT_REST = {"tv", "person"}
# The roles of a phone's own states. A phone goes where its owner goes, so its area means nothing.
PHONE_ROLES = {"person", "charging", "focus", "sleep_confidence"}


def cue_of(role: str, area: str) -> str | None:
    """The most specific cue for an input, or None if the starter cannot use the input."""
    room = area_kind(area)
    choices = f"{role} in {room}", f"{role} in {'bathroom' if room == 'toilet' else room}", role
    return next((cue for cue in choices if cue in CUES), None)
