"""Gives one entity a role, by its domain and device class."""

from ...core.units import is_irrelevant
from ..areas import kind_named
from ..entity_info import IGNORE
from ..keywords.hints import HINTS
from ..keywords.products import PRODUCTS
from ..keywords.things import THINGS
from . import integrations
from .appliances import APPLIANCES, running_role
from .clues import Clues
from .detectors import CONTACTS, OCCUPANCY, contact_role, is_camera, occupancy_role
from .meters import flow_role, power_role
from .personal import personal_role

_AMBIENT_ROLES = {
    **dict.fromkeys(
        ["carbon_dioxide", "pm25", "volatile_organic_compounds", "volatile_organic_compounds_parts"], "air"
    ),
    **{same: same for same in ("humidity", "temperature", "illuminance")},
}
_RUNNING_CLASSES = {"power", "running", "heat", "moisture", "outlet", "water", ""}
_UNEXPLAINED_CLASSES = {"sound", "sound_pressure", "distance", "weight"}
_BINARY_DOMAINS = ("binary_sensor", "input_boolean")


def role_of(clues: Clues) -> str:
    if clues.integration in integrations.IRRELEVANT or clues.entity.object_id.startswith("meanwhile_"):
        return IGNORE
    if clues.domain == "person":
        return "person"
    if clues.domain == "vacuum":
        return "robot"
    # A phone is named after its owner, who may be called Kat or Mercedes.
    if clues.integration in integrations.COMPANION_APPS:
        return personal_role(clues) or IGNORE
    if clues.excluded_as("foreign", "car_part", "indicator") or clues.is_product("car"):
        return IGNORE
    if role := personal_role(clues):
        return role
    # Some integrations file an appliance's power or running state under diagnostics.
    is_load = clues.entity.category == "diagnostic" and clues.declared_class in ("power", "running") and clues.thing
    return IGNORE if clues.entity.category and not is_load else _role_by_domain(clues)


def _role_by_domain(clues: Clues) -> str:
    match clues.domain:
        case "media_player":
            return _player_role(clues)
        case "light":
            return _light_role(clues)
        case "event":
            return _event_role(clues)
        case "lock":
            return IGNORE if clues.thing in (*APPLIANCES, "fridge", "cupboard") else "lock"
        case "cover":
            # A patio door's blind is no door.
            is_door = clues.thing == "front_door" and clues.measure in ("door", "") and clues.is_main_state
            return "front_door" if is_door or clues.measure == "garage" else "cover"
        case "input_button":
            return "button"
        case "sensor" | "binary_sensor" | "switch" | "input_boolean" | "fan" | "valve" | "input_select" | "climate":
            return _role_by_class(clues)
    return IGNORE


def _role_by_class(clues: Clues) -> str:
    measure, is_sensor = clues.measure, clues.domain == "sensor"
    if is_irrelevant(clues.entity.unit) or clues.excluded_as("derived"):
        return IGNORE
    if not clues.declared_class and (clues.excluded_as("diagnostic", "weather") or clues.is_detail_of_sensor):
        return IGNORE
    if role := _AMBIENT_ROLES.get(measure):
        return role if _is_room_climate(clues) else IGNORE
    if is_sensor and measure in ("power", "current") and (clues.declared_class or not clues.entity.device_class):
        return power_role(clues)
    if measure == "volume_flow_rate":
        return flow_role(clues)
    if measure in CONTACTS and (clues.domain in _BINARY_DOMAINS or (is_sensor and not clues.entity.unit)):
        return contact_role(clues)
    if measure in OCCUPANCY and clues.domain in _BINARY_DOMAINS:
        return occupancy_role(clues)
    if is_camera(clues) and clues.thing != "doorbell":
        return occupancy_role(clues) if clues.domain == "binary_sensor" and clues.says("person") else IGNORE
    if measure in _RUNNING_CLASSES:
        return running_role(clues)
    # Any other class is of something that people do not cause: batteries, signals, totals, the weather.
    return "other" if measure in _UNEXPLAINED_CLASSES or (measure in OCCUPANCY and not clues.own) else IGNORE


def _is_room_climate(clues: Clues) -> bool:
    """Whether it measures a room's air or light, and not the weather or the inside of a machine."""
    is_inside_appliance = clues.integration in integrations.APPLIANCES and clues.thing
    if is_inside_appliance or clues.thing in ("fridge", "oven", "cooker", "kettle") or clues.says("water"):
        return False
    if clues.room == "outside" or kind_named(clues.own or clues.name) == "outside" or clues.excluded_as("machine"):
        return False
    return not clues.excluded_as("weather") or clues.room not in ("", "other")  # a weather station has an indoor unit


def _player_role(clues: Clues) -> str:
    entity = clues.entity
    if clues.integration in integrations.CAMERAS:
        return IGNORE
    if clues.integration in integrations.SPEAKERS or _is_speaker(entity.model):
        return "speaker"
    if entity.device_class in ("tv", "projector") or clues.integration in integrations.TVS or _is_tv(entity.model):
        return "tv"
    if entity.device_class == "speaker" or _is_speaker(clues.words):
        return "speaker"
    return "tv" if _is_tv(clues.words) else "speaker"


def _is_speaker(text: str) -> bool:
    return PRODUCTS.has("speaker", text) or HINTS.has("speaker", text)


def _is_tv(text: str) -> bool:
    return PRODUCTS.has("tv", text) or THINGS.has("tv", HINTS.without("lookalike", text))


def _light_role(clues: Clues) -> str:
    is_built_in = clues.integration in integrations.APPLIANCES and not HINTS.has(
        "hood", f"{clues.words} {clues.entity.model}"
    )
    is_status = clues.is_product("gadget") and clues.name.endswith(("led", "rgb", "rgb light"))
    return IGNORE if is_built_in or is_status or is_camera(clues) or clues.integration == "unifi" else "light"


def _event_role(clues: Clues) -> str:
    if clues.entity.device_class == "doorbell":
        return "doorbell"
    if clues.measure == "motion":
        return occupancy_role(clues)
    if clues.thing == "doorbell":
        return "doorbell" if clues.is_main_state else IGNORE
    is_message = clues.integration in (*integrations.APPLIANCES, *integrations.CAMERAS, *integrations.LOCKS)
    return IGNORE if not clues.declared_class and (is_message or clues.excluded_as("diagnostic")) else "button"
