"""Guesses an entity's role and area from its domain, device class, unit, integration and name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..core.units import device_class_of, is_irrelevant
from .vocabulary import HINTS, MEASURES, ROOMS, THINGS, normalize_name

IGNORE = "ignore"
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
# The kinds of area for a newly trained starter. A model file lists its own.
AREA_KINDS = (
    *("kitchen", "bathroom", "toilet", "bedroom", "living_room", "dining_room", "office", "hallway", "utility"),
    *("outside", "other"),
)

_ROOM_OF_ROLE = {
    **dict.fromkeys(["hob", "cooker", "cooker_door", "kettle", "fridge", "dishwasher", "dishwasher_door"], "kitchen"),
    **dict.fromkeys(["shower", "shower_door", "toilet", "toilet_seat", "grooming"], "bathroom"),
    **dict.fromkeys(["tv", "remote", "sofa"], "living_room"),
    **dict.fromkeys(["bed", "wardrobe"], "bedroom"),
    **dict.fromkeys(["front_door", "lock", "doorbell"], "hallway"),
}
_ROLE_OF_DOMAIN = {"person": "person", "light": "light", "lock": "lock", "vacuum": "robot", "input_button": "button"}
_DOMAINS_JUDGED_BY_NAME = {
    "binary_sensor",
    "sensor",
    "switch",
    "input_boolean",
    "fan",
    "valve",
    "input_select",
    "climate",
}
_ROLE_OF_CLASS = {
    **dict.fromkeys(
        ["carbon_dioxide", "pm25", "volatile_organic_compounds", "volatile_organic_compounds_parts"], "air"
    ),
    **{same: same for same in ("humidity", "temperature", "illuminance", "window")},
}
_CONTACTS = {"door", "opening", "garage_door", "vibration"}
_OCCUPANCY_ROLES = {"motion": "motion", "moving": "motion", "occupancy": "presence", "presence": "presence"}
_LOADS = {"power", "current", "running", "heat", "moisture", "volume_flow_rate", "enum", "switch", "outlet", ""}
# Any other device class or unit is of something that people do not cause: batteries, signals, totals, the weather.
_RELEVANT_CLASSES = {
    *_ROLE_OF_CLASS,
    *_CONTACTS,
    *_OCCUPANCY_ROLES,
    *_LOADS,
    "sound",
    "sound_pressure",
    "distance",
    "weight",
}
_IRRELEVANT_INTEGRATIONS = {
    *("meanwhile", "group", "sun", "met", "openweathermap", "accuweather", "buienradar", "forecast_solar", "waqi"),
    *("systemmonitor", "hassio", "hacs", "backup", "ping", "browser_mod", "spotify", "powercalc", "plant"),
    *("tesla_fleet", "teslemetry", "tessie", "bmw_connected_drive", "renault", "volvo", "subaru", "octoprint"),
}
_ROOM_INTEGRATIONS = {"mqtt_room", "bermuda"}
_TV_INTEGRATIONS = {"webostv", "samsungtv", "androidtv", "androidtv_remote", "braviatv", "philips_js", "roku", "kodi"}

# By the thing in a sensor's name, the role of a contact, a vibration sensor, an occupancy sensor and a running state.
_CONTACT_ROLES = {
    **{
        same: same for same in ("front_door", "fridge", "wardrobe", "cupboard", "bed", "sofa", "chair", "kettle", "tap")
    },
    **{thing: f"{thing}_door" for thing in ("cooker", "dishwasher", "laundry", "shower")},
    "hob": "cooker_door",
    "flush": "toilet",
}
_VIBRATION_ROLES = _CONTACT_ROLES | {"laundry": "laundry", "dishwasher": "dishwasher", "toilet": "toilet_seat"}
_OCCUPIED_ROLES = {**{same: same for same in ("bed", "sofa", "chair", "shower", "tap", "hob")}, "computer": "chair"}
_RUNNING_ROLES = {"flush": "toilet", "toilet": "toilet_seat"}
_FURNITURE = {"front_door", "wardrobe", "cupboard", "bed", "sofa", "chair", "toilet", "doorbell"}


class EntityInfo(NamedTuple):
    """An entity's metadata. `name` includes the name of its `device`, and `category` is its entity category."""

    entity_id: str
    name: str = ""
    area: str = ""
    device_class: str = ""
    unit: str = ""
    role: str = ""
    device: str = ""
    integration: str = ""
    category: str = ""
    person: str = ""

    @property
    def domain(self) -> str:
        return self.entity_id.partition(".")[0]

    @property
    def object_id(self) -> str:
        return self.entity_id.partition(".")[2]


def describe(entities: Iterable[EntityInfo]) -> list[EntityInfo]:
    """Fill in each entity's name, role and, if possible, area. Values that were given are kept."""
    given = list(entities)
    areas = {area_kind(entity.area): entity.area for entity in sorted(given, key=lambda one: -len(one.area))}
    metered = {entity.device or entity.object_id.rpartition("_")[0] for entity in given if _class_of(entity) == "power"}
    people = any(entity.domain == "person" and entity.role != IGNORE for entity in given)
    described = []
    for entity in given:
        role = entity.role or guess_role(entity)
        if not entity.role and entity.domain == "device_tracker" and people:
            role = IGNORE  # a person already stands for their trackers
        if not entity.role and entity.domain == "switch" and role not in (IGNORE, "light", "fan"):
            role = "switch" if (entity.device or entity.object_id) in metered else role  # a meter's relay stays on
        kind = "" if role in ("person", "room") else _room_named(entity) or _usual_room(entity, role)
        area = entity.area or (kind and areas.get(kind, kind.replace("_", " ").capitalize()))
        name = entity.name or entity.object_id.replace("_", " ").capitalize()
        described.append(entity._replace(name=name, area=area, role=role))
    return described


def _usual_room(entity: EntityInfo, role: str) -> str:
    """The usual kind of area for a role. Of fans only a hood has one, because an extractor may be a bathroom's."""
    hood = role == "fan" and HINTS.has("hood", f"{entity.name} {entity.object_id}")
    return "kitchen" if hood else _ROOM_OF_ROLE.get(role, "")


def guess_area(name: str) -> str:
    """The area that a name mentions, or an empty string for no area."""
    return (ROOMS.find(name) or "").replace("_", " ").capitalize()


def area_kind(area: str) -> str:
    return ROOMS.find(area) or "other"


def guess_role(entity: EntityInfo) -> str:
    """One of ROLES, or IGNORE for an entity that says nothing about people."""
    # Tasmota calls a plug's power "ENERGY Power", and it is no total.
    words = normalize_name(f"{entity.name} {entity.object_id}").replace("energy power", "power")
    thing = _thing_named(entity)
    if entity.integration in _IRRELEVANT_INTEGRATIONS or entity.object_id.startswith("meanwhile_"):
        return IGNORE
    if entity.domain != "person" and (HINTS.has("irrelevant", words) or (entity.category and thing != "call")):
        return IGNORE
    match entity.domain:
        case "device_tracker":
            by_name = HINTS.has("phone", words) or not (entity.integration or thing)
            return "person" if by_name or entity.integration == "mobile_app" else IGNORE
        case "media_player":
            by_name = thing == "tv" and not HINTS.has("soundbar", words) and entity.device_class != "speaker"
            return (
                "tv" if by_name or entity.device_class == "tv" or entity.integration in _TV_INTEGRATIONS else "speaker"
            )
        case "event":
            is_doorbell = thing == "doorbell" or entity.device_class == "doorbell"
            return "motion" if _class_of(entity) == "motion" else "doorbell" if is_doorbell else "button"
        case "sensor" if entity.integration in _ROOM_INTEGRATIONS:
            return "room" if entity.integration == "mqtt_room" or entity.object_id.endswith("_area") else IGNORE
        case "cover":
            return "front_door" if thing == "front_door" or entity.device_class == "garage" else "cover"
    return (
        _role_by_class(entity, thing)
        if entity.domain in _DOMAINS_JUDGED_BY_NAME
        else _ROLE_OF_DOMAIN.get(entity.domain, IGNORE)
    )


def _role_by_class(entity: EntityInfo, thing: str) -> str:
    measure, room = _class_of(entity), area_kind(entity.area) if entity.area else _room_named(entity)
    if measure not in _RELEVANT_CLASSES or is_irrelevant(entity.unit):
        return IGNORE
    if role := _ROLE_OF_CLASS.get(measure):
        return IGNORE if room == "outside" else role
    if thing == "toilet" and room == "toilet" and measure != "":
        thing = ""  # the room is meant
    if entity.domain in ("binary_sensor", "input_boolean"):
        if measure == "vibration":
            return _VIBRATION_ROLES.get(thing, "other")
        if measure in _CONTACTS:
            return _CONTACT_ROLES.get(thing, "front_door" if measure == "garage_door" else "door")
        if role := _OCCUPANCY_ROLES.get(measure):
            if role == "motion" and thing in ("bed", "toilet", "computer"):
                return role  # a night light's sensor under the bed sees people getting up
            return "toilet_seat" if thing == "toilet" else _OCCUPIED_ROLES.get(thing, role)
    return _running_role(entity, thing, measure) if measure in _LOADS else "other"


def _running_role(entity: EntityInfo, thing: str, measure: str) -> str:
    metering = measure in ("power", "current") and entity.domain == "sensor"
    relay = entity.domain == "switch" and (
        measure == "outlet" or HINTS.has("plug", f"{entity.name} {entity.object_id}")
    )
    own = entity.name.removeprefix(entity.device)
    if (
        entity.device
        and own
        and measure in ("", "enum", "switch")
        and not (THINGS.find(own) or HINTS.has("state", own))
    ):
        return IGNORE  # one of a device's many settings and details
    if thing == "fridge" and (metering or entity.domain != "binary_sensor"):
        return IGNORE  # a fridge runs by itself
    if measure == "moisture" and thing not in ("tap", "shower", "flush", "toilet"):
        return IGNORE
    if measure == "volume_flow_rate":
        return thing if thing in ("shower", "tap") else "water"
    unfit = (thing in _FURNITURE and entity.domain not in ("binary_sensor", "input_boolean")) or (
        entity.unit and not metering
    )
    if not thing or unfit or (relay and thing != "light") or entity.domain == "climate":
        return "power" if metering else "switch" if entity.domain in ("switch", "input_boolean", "fan") else "other"
    return _RUNNING_ROLES.get(thing, thing)


def _class_of(entity: EntityInfo) -> str:
    """The entity's device class, or the one that its unit or name suggests. Empty if it has none."""
    if given := entity.device_class or device_class_of(entity.unit):
        return given
    if entity.domain not in ("sensor", "binary_sensor", "event"):
        return ""
    own = entity.name.removeprefix(entity.device)
    return MEASURES.find(own if entity.device and own else f"{entity.name} {entity.object_id}") or ""


def _thing_named(entity: EntityInfo) -> str:
    """The key in THINGS that the entity is named after: by its own name, then its device's, then its id."""
    for text in (entity.name.removeprefix(entity.device), entity.name, entity.object_id):
        if thing := THINGS.find(HINTS.without("lookalike", text)):
            return "wardrobe" if thing == "cupboard" and _is_bedroom_wardrobe(entity, text) else thing
    return ""


def _is_bedroom_wardrobe(entity: EntityInfo, text: str) -> bool:
    """Outside English, one word serves for a cupboard and a wardrobe."""
    return "bedroom" in (area_kind(entity.area), _room_named(entity)) and not re.search(
        "cabinet|drawer", normalize_name(text)
    )


def _room_named(entity: EntityInfo) -> str:
    # A switch with two buttons is "2 gang", which is a hallway in Dutch.
    return ROOMS.find(re.sub(r"\d ?gang", "", normalize_name(f"{entity.name} {entity.object_id}"))) or ""
