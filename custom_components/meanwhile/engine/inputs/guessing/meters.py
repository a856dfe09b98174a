"""The roles of power and flow meters."""

from ..entity_info import IGNORE
from ..keywords.exclusions import EXCLUSIONS
from ..keywords.hints import HINTS
from ..keywords.products import PRODUCTS
from . import integrations
from .appliances import APPLIANCES
from .clues import Clues

_METERED_THINGS = {*APPLIANCES, "light", "fan", "tv", "computer", "shower", "tap"}


def power_role(clues: Clues) -> str:
    thing = clues.thing
    if thing == "fridge" or clues.is_product("robot") or clues.excluded_as("export"):
        return IGNORE  # a fridge and a robot's dock run by themselves
    if thing in _METERED_THINGS:
        return thing
    # A solar inverter or a home battery also measures the house: "Inverter grid power", but not "Grid battery power".
    if clues.excluded_as("machine") and not _measures_house(clues):
        return IGNORE
    if clues.says("plug") or not (_is_main_meter(clues) or clues.says("house") or _measures_house(clues)):
        return "power"
    return IGNORE if clues.says("phase") or is_current(clues) else "mains"


def flow_role(clues: Clues) -> str:
    if clues.thing in ("shower", "tap"):
        return clues.thing
    is_water = clues.says("water") or clues.integration in integrations.WATER_METERS
    return "water" if is_water and not clues.excluded_as("machine") and clues.room != "outside" else IGNORE


def is_current(clues: Clues) -> bool:
    return clues.measure == "current" or clues.entity.unit in ("A", "mA")


def _is_main_meter(clues: Clues) -> bool:
    if clues.integration in integrations.ELECTRICITY_METERS or clues.says("meter") or clues.is_product("meter"):
        return True
    # A channel that the user has named is one circuit.
    is_total = "total" in f"{clues.entity.name} {clues.entity.object_id}".lower()
    return PRODUCTS.has("circuit_meter", clues.words) or (is_total and clues.is_product("circuit_meter"))


def _measures_house(clues: Clues) -> bool:
    text = clues.own or clues.name
    if HINTS.has("house", text):
        return not EXCLUSIONS.has("machine", HINTS.after("house", text))
    return text.endswith(("load power", "power load")) and "backup" not in text
