"""The roles of entities that say whether something is running: switches, and appliances' own states."""

from ..entity_info import IGNORE
from . import integrations
from .clues import Clues

APPLIANCES = ("hob", "oven", "cooker", "kettle", "dishwasher", "laundry", "grooming", "vacuum")
# Only a binary sensor says that one of these is in use.
_FURNITURE = {"front_door", "wardrobe", "cupboard", "bed", "sofa", "chair", "toilet", "doorbell", "fridge"}
_ROLE_OF_THING = {"flush": "toilet", "toilet": "toilet_seat"}
_SWITCHED_DOMAINS = ("switch", "input_boolean", "fan")


def running_role(clues: Clues) -> str:
    thing, domain = clues.thing, clues.domain
    if clues.measure == "moisture":  # elsewhere it detects leaks
        is_wet_in_use = thing in ("tap", "shower", "flush", "toilet") and not clues.excluded_as("diagnostic")
        return _ROLE_OF_THING.get(thing, thing) if is_wet_in_use and domain == "binary_sensor" else IGNORE
    if domain == "fan":
        return "fan" if thing in ("fan", "hob") else "switch"  # an air purifier is a fan entity too
    if domain == "switch" and clues.integration in integrations.APPLIANCES:
        return IGNORE  # even "Power" is on while the appliance waits
    if (clues.own or (thing and clues.integration)) and not clues.is_main_state:
        return IGNORE  # one of a device's many settings and details
    unexplained = "switch" if domain in _SWITCHED_DOMAINS else "other"
    if thing in _FURNITURE and domain not in ("binary_sensor", "input_boolean"):
        return IGNORE if thing in ("fridge", "doorbell") else unexplained
    if (thing == "vacuum" and clues.is_product("robot")) or (domain == "switch" and clues.name.endswith(" led")):
        return IGNORE
    # A plug's relay stays on, whether or not the appliance is in use.
    is_relay = domain == "switch" and thing != "light" and (clues.measure == "outlet" or clues.says("plug"))
    if not thing or is_relay or clues.entity.unit or domain == "climate":
        return unexplained
    return _ROLE_OF_THING.get(thing, thing) if clues.is_main_state else IGNORE
