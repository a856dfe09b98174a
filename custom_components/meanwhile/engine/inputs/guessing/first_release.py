"""Tells a role that release 0.1.0 guessed from one that the user set. That release stored both alike."""

from ..entity_info import IGNORE, EntityInfo
from ..keywords.things import THINGS
from .clues import Clues
from .detectors import CONTACTS

# The role that it gave by the device class or the domain alone.
_BY_CLASS = {
    **dict.fromkeys(["occupancy", "presence"], "presence"),
    **dict.fromkeys(["motion", "moving"], "motion"),
    **dict.fromkeys(["door", "opening"], "door"),
    **dict.fromkeys(["power", "current"], "power"),
    **dict.fromkeys(["carbon_dioxide", "pm25", "volatile_organic_compounds"], "air"),
    **{same: same for same in ("window", "humidity", "temperature", "illuminance")},
    "volume_flow_rate": "water",
}
_BY_DOMAIN = {"media_player": "speaker", "light": "light", "lock": "lock", "event": "button", "fan": "switch"}
# What it mistook for each of these. Where today's role is another, it found that too, so the user chose otherwise.
_MISTAKEN = {
    "presence": {"motion", "doorbell"},
    "motion": {"presence", "doorbell"},
    "door": {"window", "front_door"},
    "window": {"door", "front_door"},
    "speaker": {"tv"},
    "power": {"mains"},
    "other": {"charging", "focus", "sleep_confidence", "mains", "call", "room", "doorbell"},
}
# A thing anywhere in the name gave its own role, or one of these.
_BY_THING = {"oven": "cooker", "computer": "chair", "toilet": "toilet_seat", "flush": "toilet"}


def was_guessed(entity: EntityInfo, stored_role: str) -> bool:
    """Whether the stored role is a known mistake of 0.1.0. `entity` has today's role."""
    clues = Clues(entity)
    words = f"{entity.name} {entity.object_id}"
    things = {thing for thing in THINGS.words if THINGS.has(thing, words) and entity.domain not in ("light", "event")}
    if clues.measure == "motion":
        things -= {"bed", "toilet", "computer"}  # it knew that a motion sensor there sees the room
    named = {*things, *map(_BY_THING.get, things)}
    if stored_role in named or (clues.measure in CONTACTS and stored_role.removesuffix("_door") in named):
        return True
    plain = _BY_CLASS.get(clues.measure) or _BY_DOMAIN.get(entity.domain)
    if entity.role == IGNORE:
        return stored_role == plain
    return stored_role in (plain, "other") and entity.role in _MISTAKEN.get(stored_role, ())
