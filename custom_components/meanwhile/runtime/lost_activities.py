"""Activities that the model or the inputs no longer give. Their entities stay until an administrator deletes them."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..config.issues import async_set_issue
from ..config.privacy import shown
from ..engine.core.activities import name_for
from .data import MeanwhileConfigEntry

LOST_ACTIVITIES = "lost_activities"


def lost(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> list[str]:
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    registered = {entity.unique_id for entity in entities if entity.domain == Platform.EVENT}
    return shown(hass, sorted(registered - entry.runtime_data.activities.keys()))


@callback
def async_update_lost_issue(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    names = ", ".join(map(name_for, lost(hass, entry)))
    async_set_issue(hass, LOST_ACTIVITIES, {"activities": names} if names else None, fixable=True)


@callback
def async_delete_lost(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    registry, activities = er.async_get(hass), lost(hass, entry)
    for entity in er.async_entries_for_config_entry(registry, entry.entry_id):
        if entity.unique_id.removesuffix("_confidence") in activities:
            registry.async_remove(entity.entity_id)
