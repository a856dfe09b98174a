"""The roles of what people carry or work on: phones, watches and computers."""

import re

from ..entity_info import IGNORE
from ..keywords.hints import HINTS
from ..keywords.things import THINGS
from . import integrations
from .clues import Clues


def _ending(words: str) -> re.Pattern[str]:
    """A name or id that ends so. Home Assistant adds a number to an id that is taken."""
    return re.compile(rf"\b(?:{words})(?: \d+)?$")


# The companion apps' ids for their sensors are English. These occur nowhere else.
_ROLE_OF_NAME = {
    "call": _ending("phone state|call monitor.*|(?:camera|webcam|audio input|microphone|mic) ?(?:in use|active)"),
    "sleep_confidence": _ending("sleep confidence"),
    "focus": _ending("do not disturb sensor|bedtime mode"),
}
# These need some sign that the device is a phone.
_ROLE_ON_PHONE = {
    "call": _ending("audio mode"),
    "focus": _ending("focus|do not disturb"),
    "charging": _ending("charging|battery state|battery status|plugged in"),
}
_ACTIVE, _AREA, _ANDROID_CHARGING = _ending("active"), _ending("area"), _ending("is charging")
_ANDROID_MODEL = re.compile(r"\bsm [a-z]\d{3}")


def personal_role(clues: Clues) -> str | None:
    """The role, or None if the entity is not of a personal device."""
    is_app = clues.integration in integrations.COMPANION_APPS
    if clues.domain == "device_tracker":
        is_unknown = not (clues.integration or clues.thing)
        return "person" if not _stays_at_home(clues) and (is_app or is_unknown or clues.says("phone")) else IGNORE
    if clues.domain not in ("sensor", "binary_sensor"):
        return None
    if clues.integration in integrations.ROOM_TRACKERS:
        return "room" if clues.integration == "mqtt_room" or _ends(clues, _AREA) else IGNORE
    if clues.thing == "computer" and _ends(clues, _ROLE_ON_PHONE["focus"]):
        return "focus"
    is_phone = _is_phone(clues)
    for role, pattern in (*_ROLE_OF_NAME.items(), *(_ROLE_ON_PHONE.items() if is_phone else ())):
        if _ends(clues, pattern):
            return IGNORE if role == "charging" and _stays_at_home(clues) else role
    if is_phone and clues.domain == "binary_sensor" and clues.measure in ("plug", "battery_charging"):
        return IGNORE if _stays_at_home(clues) else "charging"
    if is_app:  # of the many other sensors, only a Mac's "Active" is of use
        is_mac = clues.own == "active" or THINGS.has("computer", f"{clues.words} {clues.entity.model}")
        return "computer" if is_mac and clues.domain == "binary_sensor" and _ends(clues, _ACTIVE) else IGNORE
    if is_phone and clues.domain == "sensor" and _ends(clues, _AREA):
        return "room"
    return IGNORE if clues.says("phone") and clues.measure in ("illuminance", "temperature") else None


def _ends(clues: Clues, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, (clues.name, clues.own, clues.entity.object_id.replace("_", " "))))


def _is_phone(clues: Clues) -> bool:
    if clues.integration in integrations.COMPANION_APPS or HINTS.has("phone", f"{clues.words} {clues.entity.model}"):
        return True
    if clues.integration or clues.is_product("robot"):
        return False
    return bool(clues.entity.person or _ANDROID_MODEL.search(clues.words) or _ends(clues, _ANDROID_CHARGING))


def _stays_at_home(clues: Clues) -> bool:
    """Where a tablet or a computer is, and whether it charges, says little about its owner."""
    words = f"{clues.words} {clues.entity.model}"
    return HINTS.has("tablet", words) or THINGS.has("computer", words)
