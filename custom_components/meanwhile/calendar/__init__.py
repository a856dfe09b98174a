"""Two calendars: the timeline, which is read-only, and the labels, which can be edited."""

from functools import partial

from homeassistant.components.calendar import CalendarEntityDescription
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from ..runtime.corrected_timeline import async_corrected_timeline
from ..runtime.data import MeanwhileConfigEntry
from .labels import LabelsCalendar
from .timeline import TimelineCalendar

PARALLEL_UPDATES = 0

TIMELINE = CalendarEntityDescription(key="timeline", translation_key="timeline")
# Disabled by default. Home Assistant does not tell a calendar who edits it, so any user could change the labels.
LABELS = CalendarEntityDescription(key="labels", translation_key="labels", entity_registry_enabled_default=False)


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    data = entry.runtime_data
    async_add_entities(
        [
            TimelineCalendar(data.live, TIMELINE, partial(async_corrected_timeline, hass, entry)),
            LabelsCalendar(data.live, LABELS, data.labels),
        ]
    )
