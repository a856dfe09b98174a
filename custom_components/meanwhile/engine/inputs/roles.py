"""The roles, and the description of a home's entities by role and area. The rules are in `guessing/`."""

from collections.abc import Iterable

from .areas import AREA_KINDS, area_kind, guess_area, kind_named
from .entity_info import IGNORE, EntityInfo
from .guessing.clues import Clues
from .guessing.rules import role_of
from .guessing.siblings import roles_among
from .keywords.hints import HINTS

__all__ = [
    "AMBIENT_ROLES",
    "AREA_KINDS",
    "IGNORE",
    "ROLES",
    "EntityInfo",
    "area_kind",
    "describe",
    "guess_area",
    "guess_role",
]

ROLES = (
    *("motion", "presence", "room", "person", "charging", "focus", "sleep_confidence"),
    *("front_door", "lock", "doorbell", "door", "window", "cover"),
    *("bed", "sofa", "chair", "wardrobe", "cupboard"),
    *("toilet", "toilet_seat", "shower", "shower_door", "tap", "water", "grooming"),
    *("hob", "oven", "cooker", "cooker_door", "kettle", "fridge", "dishwasher", "dishwasher_door"),
    *("laundry", "laundry_door", "vacuum", "robot"),
    *("tv", "remote", "speaker", "computer", "call"),
    *("light", "fan", "button", "switch", "power", "mains"),
    *("humidity", "air", "temperature", "illuminance", "other"),
)
AMBIENT_ROLES = {"humidity", "temperature", "air"}

_ROOM_OF_ROLE = {
    **dict.fromkeys(["hob", "oven", "cooker", "cooker_door", "kettle", "fridge"], "kitchen"),
    **dict.fromkeys(["dishwasher", "dishwasher_door"], "kitchen"),
    **dict.fromkeys(["shower", "shower_door", "toilet", "toilet_seat", "grooming"], "bathroom"),
    **dict.fromkeys(["tv", "remote", "sofa"], "living_room"),
    **dict.fromkeys(["bed", "wardrobe"], "bedroom"),
    **dict.fromkeys(["front_door", "lock", "doorbell"], "hallway"),
}
_ROLES_IN_NO_ROOM = {"person", "room", "charging", "focus", "sleep_confidence", "mains"}


def describe(entities: Iterable[EntityInfo]) -> list[EntityInfo]:
    """Fill in each entity's name, role and, if possible, area. Values that were given are kept."""
    given = list(entities)
    areas = {area_kind(entity.area): entity.area for entity in sorted(given, key=lambda one: -len(one.area))}
    described = []
    for entity, role in zip(given, roles_among([*map(Clues, given)]), strict=True):
        kind = _likely_room(entity, role)
        area = entity.area or (kind and areas.get(kind, kind.replace("_", " ").capitalize()))
        name = entity.name or entity.object_id.replace("_", " ").capitalize()
        person = entity.entity_id if entity.domain == "person" else entity.person
        described.append(entity._replace(name=name, area=area, role=role, person=person))
    return described


def guess_role(entity: EntityInfo) -> str:
    """One of ROLES, or IGNORE for an entity that says nothing about people. `describe` also weighs its siblings."""
    return role_of(Clues(entity))


def _likely_room(entity: EntityInfo, role: str) -> str:
    """The kind of area that the entity is named after, or else the usual one for its role."""
    if role in _ROLES_IN_NO_ROOM:
        return ""
    words = f"{entity.name} {entity.object_id}"
    named = kind_named(words)
    if named and (named, role) != ("outside", "front_door"):  # a patio door is named after where it leads
        return named
    # Of fans only a hood has a usual room, because an extractor may be a bathroom's.
    return "kitchen" if role == "fan" and HINTS.has("hood", f"{words} {entity.model}") else _ROOM_OF_ROLE.get(role, "")
