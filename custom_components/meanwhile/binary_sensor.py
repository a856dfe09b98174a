"""On from the start of an episode to its end, pauses included."""

from homeassistant.components.binary_sensor import BinarySensorEntity
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .engine.core.activities import Activity
from .entity import EpisodeEntity, async_follow_activities
from .runtime.data import MeanwhileConfigEntry, MeanwhileData
from .runtime.live_state import Status

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_follow_activities(hass, entry, async_add_entities, EpisodeSensor)


class EpisodeSensor(EpisodeEntity, BinarySensorEntity):
    def __init__(self, data: MeanwhileData, activity: Activity) -> None:
        super().__init__(data, Platform.BINARY_SENSOR, activity)

    @property
    def is_on(self) -> bool | None:
        return self._episode is not None if self._data.live.status is not Status.WARMING_UP else None
