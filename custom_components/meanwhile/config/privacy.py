"""Private activities are neither shown nor stored until the household enables one of their entities."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..engine.core.known_activities import PRIVATE_ACTIVITIES


def hidden_activities(hass: HomeAssistant) -> set[str]:
    """The ids of the private activities that have no enabled entity."""
    registry = er.async_get(hass)

    def is_enabled(activity: str) -> bool:
        domains = ("sensor", "binary_sensor", "event")
        entity_ids = filter(None, (registry.async_get_entity_id(domain, DOMAIN, activity) for domain in domains))
        return any(not registry.entities[entity_id].disabled for entity_id in entity_ids)

    return {activity for activity in PRIVATE_ACTIVITIES if not is_enabled(activity)}


def visible_activities(hass: HomeAssistant, activities: Iterable[str]) -> list[str]:
    """These activity ids without the hidden ones."""
    left_out = hidden_activities(hass)
    return [activity for activity in activities if activity not in left_out]
