"""Reads what an entity's metadata says: the thing that it is named after, what it measures, and where it is."""

import re
from functools import cached_property

from ...core.units import device_class_of
from ..areas import area_kind, kind_named
from ..entity_info import EntityInfo
from ..keywords.exclusions import EXCLUSIONS
from ..keywords.hints import HINTS
from ..keywords.measures import MEASURES
from ..keywords.products import PRODUCTS
from ..keywords.rooms import ROOMS
from ..keywords.things import THINGS
from ..vocabulary import normalize_name
from . import integrations


class Clues:
    """`words` are the entity's name, id and translation key together.

    `own` is what tells it from its device's other entities, and is empty if the device is not known.
    """

    def __init__(self, entity: EntityInfo) -> None:
        self.entity, self.domain, self.integration = entity, entity.domain, entity.integration
        self.name = _plain(entity.name or entity.object_id)
        suffix = entity.name.removeprefix(entity.device) if entity.name.startswith(entity.device or "\n") else ""
        # The translation key is the same in every language, and survives renaming.
        self.own = _plain(entity.translation_key or suffix)
        self.words = f"{self.name} {_plain(entity.object_id)} {self.own}".strip()

    def says(self, hint: str) -> bool:
        return HINTS.has(hint, self.words)

    def excluded_as(self, *kinds: str) -> bool:
        return any(EXCLUSIONS.has(kind, self.words) for kind in kinds)

    def is_product(self, kind: str) -> bool:
        return PRODUCTS.has(kind, f"{self.entity.model} {self.words}")

    @cached_property
    def room(self) -> str:
        """The kind of area, or an empty string if it has no area and names none."""
        return area_kind(self.entity.area) if self.entity.area else kind_named(self.words)

    @cached_property
    def declared_class(self) -> str:
        """The device class that the entity has, or that its unit implies. Some classes say nothing."""
        given = self.entity.device_class or device_class_of(self.entity.unit) or ""
        return "" if given in ("enum", "switch") else given

    @cached_property
    def measure(self) -> str:
        """The declared device class, or else the one that the name suggests."""
        if self.declared_class or self.domain not in ("sensor", "binary_sensor", "event"):
            return self.declared_class
        return MEASURES.find(self.own or self.words) or ""

    @cached_property
    def thing(self) -> str:
        """The key in THINGS that the entity belongs to, or an empty string."""
        if known := integrations.THING_OF.get(self.integration):
            return known
        model = self.entity.model if self.integration in integrations.APPLIANCES else ""
        found = [_thing_in(text) for text in (self.own, model, self.name, self.entity.object_id)]
        thing = next(filter(None, found), "")
        if thing == "oven" and "cooker" in found:
            return "cooker"  # integrations treat a microwave as an oven
        if thing == "wardrobe" and self.room in ("kitchen", "bathroom", "utility"):
            return "cupboard"
        # Outside English, one word serves for a cupboard and a wardrobe.
        in_bedroom = "bedroom" in (self.room, kind_named(self.words))
        return (
            "wardrobe" if thing == "cupboard" and in_bedroom and not re.search("cabinet|drawer", self.words) else thing
        )

    @cached_property
    def is_main_state(self) -> bool:
        """Whether it is the state of the thing itself, as "Washer status" is and "Washer filter status" is not."""
        if self.domain.startswith("input_"):  # a helper is a setting, unless its whole name says otherwise
            return not _further_words(self.name)
        text = self.own or (self.name if _thing_in(self.name) else self.entity.object_id)
        if not self.own and not _thing_in(text):
            text = self.name.rpartition(" ")[2]  # only the registry says what it is, and the rest may be its name
        return not _further_words(THINGS.after(self.thing, text) if self.thing else text)

    @cached_property
    def is_detail_of_sensor(self) -> bool:
        """Whether only its device's name says what it measures, as in "Presence sensor target 1 tracked"."""
        if self.declared_class or not self.measure or not MEASURES.has(self.measure, self.name):
            return False
        # One further word may be a place that no table knows.
        return len(_further_words(MEASURES.after(self.measure, self.name))) > 1


def _further_words(text: str) -> list[str]:
    """The words that name no thing, room, door or running state."""
    rest = MEASURES.without("door", THINGS.without_any(ROOMS.without_any(text)))
    rest = HINTS.without("qualifier", HINTS.without("state", rest))
    return [word for word in rest.split() if word.isalpha() and len(word) > 1]


def _plain(text: str) -> str:
    # Tasmota calls a plug's power "ENERGY Power", and Shelly the sum of three phases "Total active power".
    words = re.sub("energy power|total (active )?power", "power", normalize_name(text))
    return normalize_name(PRODUCTS.without("misleading", words))


def _thing_in(text: str) -> str:
    return THINGS.find(HINTS.without("lookalike", text)) or ""
