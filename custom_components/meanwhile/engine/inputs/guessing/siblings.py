"""Corrects the guessed roles by the other entities of each device."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..areas import kind_named
from ..entity_info import IGNORE
from ..keywords.exclusions import EXCLUSIONS
from ..keywords.hints import HINTS
from ..vocabulary import normalize_name
from .clues import Clues
from .meters import is_current
from .rules import role_of

# What integrations append to a device's name. Without it, the ids of a device's entities are alike.
_READING = re.compile(
    r"\b(?:active|current|power|consumption|energy|electric|rms|w|a|is|charging|battery|state|status|machine|job|"
    r"operation|operating|person|motion|occupancy|detected|ding|doorbell|visitor|left|right|either|both|fast|"
    r"grid|load|net|import|total|usage|all)\b"
)


def roles_among(entities: Sequence[Clues]) -> list[str]:
    """Each entity's role. A role that was given is kept."""
    vehicles = _vehicles(entities)
    has_people = any(one.domain == "person" and one.entity.role != IGNORE for one in entities)
    metered = {_device(one) for one in entities if one.domain == "sensor" and one.measure in ("power", "current")}

    def guess(one: Clues) -> str:
        if one.domain not in ("vacuum", "person") and _belongs_to(one, vehicles):
            return IGNORE
        if one.domain == "device_tracker" and has_people:
            return IGNORE  # a person already stands for their trackers
        role = role_of(one)
        is_relay = one.domain == "switch" and role not in (IGNORE, "light", "fan") and _device(one) in metered
        return "switch" if is_relay else role  # a meter's relay stays on

    roles = [one.entity.role or guess(one) for one in entities]
    for index in _repeats(entities, roles):
        roles[index] = entities[index].entity.role or IGNORE
    return roles


def _vehicles(entities: Sequence[Clues]) -> set[str]:
    """The names of cars and robots, whose doors, chargers and states are not the home's."""
    names = set()
    for one in entities:
        if one.domain in ("vacuum", "lawn_mower"):
            names.add(normalize_name(one.entity.device or one.entity.object_id))
        elif one.domain in ("sensor", "binary_sensor") and EXCLUSIONS.has("car_part", one.entity.object_id):
            names.add(normalize_name(one.entity.device) or EXCLUSIONS.before("car_part", one.entity.object_id))
    # One that is named after its room shares that name with other devices.
    return {name for name in names if name and not kind_named(name) and HINTS.without("qualifier", name).strip()}


def _belongs_to(one: Clues, vehicles: set[str]) -> bool:
    if one.entity.device:
        return normalize_name(one.entity.device) in vehicles
    return any(f"{normalize_name(one.entity.object_id)} ".startswith(f"{name} ") for name in vehicles)


def _device(one: Clues) -> str:
    """The device's name, or where that is not known, what its entities' ids have in common."""
    return one.entity.device or " ".join(_READING.sub("", one.entity.object_id.replace("_", " ")).split())


def _repeats(entities: Sequence[Clues], roles: Sequence[str]) -> list[int]:
    """The entities that say what another of the same device and role says better."""
    groups = defaultdict[tuple[str, str, str, bool], list[int]](list)
    for index, (one, role) in enumerate(zip(entities, roles, strict=True)):
        # An appliance's state and its power do not repeat each other.
        groups[role, _device(one), one.entity.area, bool(one.entity.unit)].append(index)
    repeats = []
    for (role, *_), members in groups.items():
        ranks = {index: _rank(entities[index], role) for index in members}
        best = min(ranks, key=lambda index: (ranks[index], entities[index].entity.entity_id))
        # Equals are a device's several channels or zones. A meter has only one total.
        repeats += [index for index in members if ranks[index] > ranks[best] or (role == "mains" and index != best)]
    return repeats


def _rank(one: Clues, role: str) -> int:
    """0 for the best entity of its kind, and 1 for one that serves only in its absence."""
    match role:
        case "mains":
            return not one.says("consumption")  # with solar panels, the grid's power is not the house's
        case "charging":
            return one.domain != "binary_sensor"
        case "doorbell":
            return one.domain != "event"
        case "bed":
            return bool(re.search(r"\b(?:either|both|fast)\b", one.words))
        case "motion":
            return not one.says("person")  # a camera's plain motion may be a shadow
    is_power_button = not one.entity.unit and one.domain != "sensor" and one.name.endswith("power")
    return is_current(one) or is_power_button or bool(re.search(r"\bjob\b", one.words))
