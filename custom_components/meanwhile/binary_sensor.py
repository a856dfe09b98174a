"""On from the start of an episode to its end, pauses included."""

from homeassistant.components.binary_sensor import BinarySensorEntity
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .engine.activities import Activity
from .entity import EpisodeEntity, async_follow_activities
from .household import Household, MeanwhileConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_follow_activities(hass, entry, async_add_entities, EpisodeSensor)


class EpisodeSensor(EpisodeEntity, BinarySensorEntity):
    def __init__(self, household: Household, activity: Activity) -> None:
        super().__init__(household, Platform.BINARY_SENSOR, activity)

    @property
    def is_on(self) -> bool | None:
        return self._episode is not None if self._household.knows else None
