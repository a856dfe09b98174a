"""The calendars of the timeline and of the labels."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from ..runtime.data import MeanwhileConfigEntry
from .labels import LabelsCalendar
from .timeline import TimelineCalendar

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_entities([TimelineCalendar(entry), LabelsCalendar(entry.runtime_data)])
