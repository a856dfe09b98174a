"""The roles of contacts, and of sensors of motion, presence and vibration."""

from ..entity_info import IGNORE
from ..keywords.hints import HINTS
from ..keywords.measures import MEASURES
from ..keywords.products import PRODUCTS
from . import integrations
from .clues import Clues

CONTACTS = {"door", "window", "opening", "garage_door", "vibration"}
OCCUPANCY = {"motion", "moving", "occupancy", "presence"}

# By the thing in a sensor's name, the role of a contact, a vibration sensor and an occupancy sensor.
_CONTACT_ROLES = {
    **{
        same: same for same in ("front_door", "fridge", "wardrobe", "cupboard", "bed", "sofa", "chair", "kettle", "tap")
    },
    **{thing: f"{thing}_door" for thing in ("cooker", "dishwasher", "laundry", "shower")},
    **dict.fromkeys(["hob", "oven"], "cooker_door"),
    **{"flush": "toilet", "doorbell": "doorbell"},
}
_VIBRATION_ROLES = _CONTACT_ROLES | {"laundry": "laundry", "dishwasher": "dishwasher", "toilet": "toilet_seat"}
_OCCUPIED_ROLES = {
    **{same: same for same in ("bed", "sofa", "chair", "shower", "tap", "hob")},
    **{"computer": "chair", "toilet": "toilet_seat"},
}


def contact_role(clues: Clues) -> str:
    thing = _thing(clues)
    if clues.domain == "sensor" and not _is_enumerated_door(clues):
        return IGNORE
    if clues.measure == "vibration":
        return _VIBRATION_ROLES.get(thing, "other")
    if thing in ("doorbell", "front_door") and not clues.declared_class:  # cameras and locks are named after doors
        return thing if clues.is_main_state else IGNORE
    # Many integrations give every contact the same class, so the name decides.
    is_window = MEASURES.has("window", clues.words) or (clues.measure == "window" and not _names_door(clues))
    if thing == "front_door" or clues.measure == "garage_door":
        return "front_door"
    if is_window or clues.room == "outside":
        return "window" if clues.room != "outside" else _CONTACT_ROLES.get(thing, IGNORE)
    if clues.integration in integrations.LOCKS:
        return "front_door"
    return _CONTACT_ROLES.get(thing, "door")


def occupancy_role(clues: Clues) -> str:
    thing = _thing(clues)
    if thing == "doorbell":  # its camera sees the street
        return "doorbell" if clues.measure != "motion" and clues.is_main_state else IGNORE
    if is_camera(clues):
        # Most cameras are outside, so one counts only where its area is known. One at the door sees the street.
        return IGNORE if clues.room in ("", "other") or thing == "front_door" else "motion"
    if clues.room == "outside":
        return "motion"
    stated = _stated_technology(clues)
    if stated == "motion":
        return stated  # such a sensor sees the room, whatever it is placed beside
    return _OCCUPIED_ROLES.get(thing) or stated or ("motion" if clues.measure in ("motion", "moving") else "presence")


def is_camera(clues: Clues) -> bool:
    return clues.integration in integrations.CAMERAS or HINTS.has("camera", f"{clues.words} {clues.entity.model}")


def _stated_technology(clues: Clues) -> str:
    """`motion` for a PIR sensor and `presence` for radar, if the model or a name says which it is."""
    # A device may have both, so the entity's own name comes before the model.
    own = clues.own or clues.name.rpartition(" ")[2]
    for text in (own, clues.entity.model, clues.name, clues.entity.object_id):
        if PRODUCTS.has("radar", text):
            return "presence"
        after_radar = HINTS.after("radar", text)
        if PRODUCTS.has("pir", text) or HINTS.has("pir", after_radar):
            return "motion"
        if HINTS.has("radar", text):
            return "presence"
    return ""


def _thing(clues: Clues) -> str:
    """In an area that is a toilet, that word means the room."""
    return "" if clues.thing == clues.room == "toilet" else clues.thing


def _names_door(clues: Clues) -> bool:
    return bool(clues.thing in _CONTACT_ROLES or MEASURES.has("door", clues.name.replace("contact", "")))


def _is_enumerated_door(clues: Clues) -> bool:
    """Whether a sensor's name ends at the door or its state, unlike "Door battery" or "Door last opened"."""
    rest = MEASURES.after(clues.measure, clues.own or clues.name) if clues.measure in MEASURES.words else "?"
    return not HINTS.without("state", rest).strip()
