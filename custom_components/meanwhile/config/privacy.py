"""Private activities are neither shown nor stored until the household enables one of their entities."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..engine.core.known_activities import PRIVATE_ACTIVITIES


def hidden(hass: HomeAssistant) -> set[str]:
    registry = er.async_get(hass)

    def chosen(activity: str) -> bool:
        platforms = ("sensor", "binary_sensor", "event")
        entity_ids = filter(None, (registry.async_get_entity_id(name, DOMAIN, activity) for name in platforms))
        return any(not registry.entities[entity_id].disabled for entity_id in entity_ids)

    return {activity for activity in PRIVATE_ACTIVITIES if not chosen(activity)}


def shown(hass: HomeAssistant, activities: Iterable[str]) -> list[str]:
    left_out = hidden(hass)
    return [activity for activity in activities if activity not in left_out]
