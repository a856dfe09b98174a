"""Reports activities that are no longer recognised. Their entities stay until an administrator deletes them."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..config.issues import LOST_ACTIVITIES, async_create_issue, async_delete_issue
from ..config.privacy import visible_activities
from ..engine.core.activities import name_for
from .data import MeanwhileConfigEntry


@callback
def async_update_lost_issue(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    if activities := _lost_activities(hass, entry):
        async_create_issue(hass, LOST_ACTIVITIES, {"activities": ", ".join(map(name_for, activities))})
    else:
        async_delete_issue(hass, LOST_ACTIVITIES)


@callback
def async_delete_lost_entities(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    registry, activities = er.async_get(hass), _lost_activities(hass, entry)
    for entity in er.async_entries_for_config_entry(registry, entry.entry_id):
        if entity.unique_id.removesuffix("_confidence") in activities:
            registry.async_remove(entity.entity_id)


def _lost_activities(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> list[str]:
    """The ids of the activities that have a registered event entity, but are not in the running model."""
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    registered = {entity.unique_id for entity in entities if entity.domain == Platform.EVENT}
    return visible_activities(hass, sorted(registered - entry.runtime_data.activities.keys()))
