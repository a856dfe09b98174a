"""What an input tells about people, and what kind of room an area is, from English names."""

import re
from collections.abc import Mapping

IGNORE = "ignore"

# In each table the first match wins, so the particular comes before the general.
_ROLE_NAMES = {
    "front_door": "(front|entrance|entry|main|back|garage) ?door",
    "dishwasher": "dish ?washer",
    "laundry": "washing machine|washer|(?<!hair )dryer|hamper",
    "hob": "hob|stove|cooktop|cooker|burner|oven|range hood",
    "small_appliance": "microwave|toaster|kettle|coffee|air ?fryer|blender",
    "fridge": "fridge|refrigerator|freezer",
    "shower": "shower|bathtub",
    "toilet": "flush|toilet(?! door| motion| light)",
    "tap": "tap|faucet|sink|basin",
    "seat": "sofa|couch|(arm)?chair|seat",
    "bed": "bed(?! room)|mattress",
    "wardrobe": "wardrobe|dresser|closet",
    "cupboard": "cupboard|cabinet|drawer",
    "tv": "tv|television|projector",
    "computer": "computer|pc|laptop|desk",
    "call": "call|telephone|phone state",
}
_ROLE_OF_CLASS = {
    "motion": "motion",
    "occupancy": "presence",
    "presence": "presence",
    "door": "door",
    "garage_door": "front_door",
    "opening": "door",
    "window": "window",
    "vibration": "motion",
    "power": "power",
    "current": "power",
    "volume_flow_rate": "tap",
    "humidity": "humidity",
    "temperature": "temperature",
    "illuminance": "illuminance",
    "carbon_dioxide": "air",
    "pm25": "air",
    "volatile_organic_compounds": "air",
    "volatile_organic_compounds_parts": "air",
    "tv": "tv",
    "speaker": "speaker",
    "receiver": "speaker",
}
_CLASS_NAMES = {
    "battery": "battery",
    "signal_strength": "rssi|signal strength|link ?quality",
    "energy": "energy",
    "voltage": "voltage",
    "humidity": "humidity",
    "temperature": "temperature",
    "illuminance": "illuminance|lux|light level",
    "carbon_dioxide": "co2",
    "motion": "motion|pir",
    "occupancy": "occupancy|presence",
    "window": "window",
    "door": "door|contact",
    "power": "power",
}
_ROLE_OF_DOMAIN = {
    "person": "person",
    "device_tracker": "person",
    "light": "light",
    "cover": "cover",
    "lock": "lock",
    "media_player": "speaker",
    "switch": "switch",
    "input_boolean": "switch",
    "fan": "switch",
    "event": "button",
    "button": "button",
    "input_button": "button",
}
# These say the same whatever they are called: a lamp by the sofa is no seat.
_NAMELESS_DOMAINS = {"person", "device_tracker", "light", "cover", "lock"}
AMBIENT_ROLES = {"humidity", "temperature", "air"}
_SILENT_CLASSES = {"battery", "battery_charging", "signal_strength", "energy", "voltage", "frequency", "update"}
_SILENT_DOMAINS = {"sun", "weather", "update", "automation", "script", "zone"}

_AREA_NAMES = {
    "kitchen": "kitchen|pantry",
    "bathroom": "(bath|shower) ?room|en ?suite",
    "toilet": "toilet|wc|restroom",
    "bedroom": "bed ?room|nursery|guest room",
    "dining_room": "dining( ?room)?",
    "living_room": "living( ?room)?|lounge|den|family room",
    "office": "office|study",
    "hallway": "hall(way)?|corridor|entrance|entry(way)?|landing|stairs|foyer",
    "utility": "utility( room)?|laundry( room)?|garage|basement|cellar",
    "outside": "garden|outside|outdoor|porch|patio|balcony|yard",
}

ROLES = tuple(
    dict.fromkeys([*_ROLE_NAMES, *_ROLE_OF_CLASS.values(), *_ROLE_OF_DOMAIN.values(), "other"]),
)
AREA_KINDS = (*_AREA_NAMES, "other")


def domain_of(entity_id: str) -> str:
    return entity_id.partition(".")[0]


def guess_role(entity_id: str, name: str = "", device_class: str = "") -> str:
    """One of ROLES, or IGNORE for an entity that says nothing about people."""
    domain, _, object_id = entity_id.partition(".")
    if domain in _NAMELESS_DOMAINS:
        return _ROLE_OF_DOMAIN[domain]
    device_class = device_class or _named(_CLASS_NAMES, f"{name} {object_id}") or ""
    if domain in _SILENT_DOMAINS or device_class in _SILENT_CLASSES or object_id.startswith("meanwhile_"):
        return IGNORE
    by_class = _ROLE_OF_CLASS.get(device_class)
    if by_class and by_class in {*AMBIENT_ROLES, "illuminance", "window"}:
        return by_class
    return _named(_ROLE_NAMES, name or object_id) or by_class or _ROLE_OF_DOMAIN.get(domain, "other")


def guess_area(entity_id: str) -> str:
    """The room that an entity id names, or an empty string."""
    return (_named(_AREA_NAMES, entity_id) or "").replace("_", " ").capitalize()


def area_kind(area: str) -> str:
    return _named(_AREA_NAMES, area) or "other"


def _named(patterns: Mapping[str, str], text: str) -> str | None:
    words = re.sub(r"[\W_]+", " ", text.lower())
    return next((key for key, pattern in patterns.items() if re.search(rf"\b({pattern})s?\b", words)), None)
