"""Kinds of area, and the area that a name mentions."""

import re

from .keywords.rooms import ROOMS
from .vocabulary import normalize_name

# The kinds of area for a newly trained starter. A model file lists its own.
AREA_KINDS = (
    *("kitchen", "bathroom", "toilet", "bedroom", "living_room", "dining_room", "office", "hallway", "utility"),
    *("outside", "other"),
)


def area_kind(area: str) -> str:
    return ROOMS.find(area) or "other"


def kind_named(name: str) -> str:
    """The kind of area that an entity's name mentions, or an empty string."""
    # A switch with two buttons is "2 gang", which is a hallway in Dutch.
    return ROOMS.find(re.sub(r"\d ?gang", "", normalize_name(name))) or ""


def guess_area(name: str) -> str:
    """The area that a name mentions, or an empty string for no area."""
    return kind_named(name).replace("_", " ").capitalize()
